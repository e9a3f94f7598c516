## Stage 1

kernel-title = Kernel matrix
kernel-intro =
    The kernel $K$ turns two points into one number. Its matrix holds that for every pair of training points, so its shape,
    (rows, columns), is square.
kernel-why =
    Why: the problem depends on the points only through their dot products, so any function that acts as a dot product can
    take its place.
kernel-linear = With the plain dot product, $f$ is linear: it has no curves.
kernel-poly =
    This one equals a dot product of longer vectors, made of products of up to { $degree } features, so $f$ can curve
    although those vectors are never written down.
kernel-poly-straight = At degree 1 this one only stretches and shifts the dot product, so $f$ is still linear.
kernel-poly-negative = With its negative constant this one need not be a dot product of any vectors, and stage 4 tests for that.
kernel-rbf = This one is 1 for equal points and fades to 0 with distance, so $f$ is a sum of bumps and can follow almost any shape.
kernel-sigmoid =
    This one squashes the dot product to between −1 and 1. For most data it is not itself a dot product of any vectors, and
    stage 4 tests for that.
kernel-precomputed =
    This one was given as numbers. They are dot products of some vectors exactly when $K$ is symmetric and has no negative
    eigenvalue, and stage 4 tests for that.
kernel-feature-map =
    { $features ->
        [one] The kernel is the dot product of these longer vectors:
       *[other] The kernel is the dot product of these longer vectors, where $x[1]$ is the first feature of $x$:
    }

## Stage 2

objective-two-halves = The solver sees one long vector $α$: every $αᵢ$, and then every $αᵢ*$.
objective-intro = The best multipliers minimise a quadratic function, the objective.
    Solvers take such a problem in a standard form. Their array `b` is written $b′$ here, because $b$ is the intercept:
objective-why =
    { $svm ->
       *[c-svc]
            Why: think of $αᵢ$ as how hard point $i$ pushes the margin away. The term $qᵀα = −Σᵢ αᵢ$ rewards pushing, and
            $½ αᵀPα$ charges for the steeper $f$, and so the narrower margin, that results. $Aα = b′$ says that the two
            classes push equally hard.
        [nu-svc]
            Why: think of $αᵢ$ as how hard point $i$ pushes the margin away. Here the total is not up to the solver: each
            row of $A$ picks out one class, which must push with $νn/2$ in all. So $q$ has nothing to reward, and the solver
            only shares the push out so that $αᵀPα$ is least.
        [svr]
            Why: $q$ rewards pulling $f$ up at a high target and down at a low one, and charges $ε$ for any pull, so a
            point inside the tube does not bother. $½ αᵀPα$ charges for the steeper $f$ that results. $Aα = b′$ says that the
            pulls up and down cancel.
        [nu-svr]
            Why: $q$ rewards pulling $f$ up at a high target and down at a low one, and $½ αᵀPα$ charges for the steeper $f$
            that results. No $ε$ is given. In its place the first row of $A$ fixes the total pull upwards and the second the
            total pull downwards.
        [one-class]
            Why: $Aα = b′$ fixes the total of the multipliers, so they make a weighted sum of the points, as the kernel sees
            them. $αᵀPα$ is that sum's squared length. It is least when the weight goes to the points that have the smallest
            kernel values with the rest, and those mark the region's edge.
    }
objective-on-paper = On paper it is usual to flip the sign and maximise. This is called the dual problem:

## Stage 3

bounds-intro = The limits on each multiplier go into one more matrix, a row for each limit:
bounds-row = Row 1 reads $−α₁ ≤ 0$, which is $α₁ ≥ 0$.
bounds-rows = Row 1 reads $−α₁ ≤ 0$, and row { $row } reads $α₁ ≤ { $cap }$.
bounds-why =
    { $svm ->
        [hard]
            Why: a point can push the margin away but never pull it closer, so no multiplier is negative. This is a hard
            margin: nothing caps the push, so no point may stay inside the margin.
       *[c-svc]
            Why: a point can push the margin away but never pull it closer, so no multiplier is negative. The cap $C$ makes
            the margin soft: a point that pushes with all of $C$ and still cannot clear the margin is left inside it. That
            limits an outlier's multiplier, though from far enough away it can still turn the boundary.
        [nu-svc]
            Why: no point can pull the margin closer, and none may push with more than 1. The total is $νn$, so at least
            that many points must share it, and at most that many can be at the cap. Textbooks divide every $α$ by $n$, and
            leave $f$ undivided by $ρ$; the boundary is the same.
        [svr]
            Why: each multiplier pulls only one way, so none is negative. The cap $C$ is the price of each unit by which a
            point is outside the tube: one that pulls with all of $C$ and still is not reached is left outside.
        [nu-svr]
            Why: each multiplier pulls only one way, and with at most $C$. The total is $Cνn$, so at most $νn$ points can be
            at the cap, and only those can be outside the tube. Textbooks write $C/n$ for this cap.
        [one-class]
            Why: no point may carry more than 1. The total is $νn$, so at least that many points must share it, and at most
            that many can be at the cap. Textbooks divide every $α$, and so $f$, by $νn$; the region is the same.
    }
bounds-weighted = The classes are weighted, so the cap is { $low } for { $negative } and { $high } for { $positive }.

## Stage 4

solve-title = Solver result
solve-not-started = The solver was not started. The diagnosis below says why.
solve-no-answer = These numbers are not an answer. The diagnosis below says why.
solve-attempts = There were { $count } attempts. The last solver's own report follows them.
solve-method =
    { $method ->
       *[clarabel] Clarabel
        [smo] SMO
        [interior-point] An interior-point method, run to give SMO a start,
        [coordinate-descent] Moving one multiplier at a time, to give SMO a start,
        [active-set] The active-set method
    }
solve-attempt-optimal = { $method } reported a minimum at iteration { $count }.
solve-attempt-unbounded = { $method } reported at iteration { $count } that the objective falls for ever.
solve-attempt-stopped = { $method } stopped short at iteration { $count }.
solve-clarabel =
    Clarabel is an interior-point solver: it moves all the multipliers at once, and closes in on the minimum without
    putting any exactly on a limit.
solve-form-centred = To lose fewer digits it is handed an equivalent form, in which $K$ has its row and column means taken off.
solve-form-factored =
    To lose fewer digits it is handed an equivalent form, in which { $sum } is an extra unknown and $αᵀPα$ is its squared
    length.
solve-form-unit = It works on $α$ in units of { $unit }.
solve-dictionary =
    Here `x` is $α$, not the data, and `y` is the price of the rule $Aα = b′$, not the labels. `s` is the room left under
    each limit and `z` is that limit's price. A solver calls whatever it is given the primal problem. It was given the
    SVM's dual, so its "primal objective" is stage 2's.
solve-two-prices = With two rules there are two prices: $b₊$ and $−b₋$ of stage 6.
solve-gap = Its "dual objective" is a floor under that, and a tiny gap between them means that there is little left to gain.
solve-smo =
    SMO (sequential minimal optimisation) moves two multipliers at a time, the fewest that can keep $Aα = b′$. For two, the
    minimum has a simple formula. It aims to leave no pair out of balance by more than { $goal }.
solve-smo-blocks = With this many points, it picks each pair from a block of those most out of balance.
solve-unpolished =
    With this many rows the answer is left at that tolerance, so numbers are given only to the digits that it fixes. It
    fixes the free multipliers least, and they are only rough. A smaller { $option } gives more.
solve-rescued =
    That is not close enough to the minimum, so an active-set method found it: it solves the conditions of stage 5 as
    equations, and moves points in and out until all hold.
solve-many-optima =
    Many $α$ are optimal here. So that every solver prints the same one, the conditions of stage 5 are solved as equations
    from a fixed start.
solve-polished =
    A solver may stop near the minimum, not on it. So each multiplier that has settled is put exactly on its limit, and the
    others are found from the conditions of stage 5, solved as equations.

## The solver's steps

steps-clarabel =
    At the minimum, each limit has either no room left or no price, so room × price is 0. The solver asks only that each
    such product equal a small number. It takes one Newton step towards that (it replaces the equations by their tangents,
    and solves those), makes the number smaller, and repeats. The residuals say how far the other equations are from
    holding. Once they are small, the gap is about the sum of the products.
steps-settled = A multiplier counts as settled once it is within { $near } of its final value, a thousandth of the largest.
steps-smo-errors =
    { $svm ->
       *[c-svc] Each step uses the errors $Eᵢ = f(xᵢ) − yᵢ$, where $f$ is made from the $α$ and $b$ so far.
        [nu-svc] Each step uses the errors $Eᵢ = Σⱼ αⱼ yⱼ K[j,i]$.
        [one-class] Each step uses the errors $Eᵢ = f(xᵢ)$. Every multiplier has the sign $s = +1$.
        [svr] Each step uses the errors $Eᵢ = f(xᵢ) − tᵢ + sᵢ ε$, where the sign $s$ is +1 for an $α$ and −1 for an $α*$.
        [nu-svr] Each step uses the errors $Eᵢ = Σⱼ cⱼ K[j,i] − tᵢ$. The sign $s$ is +1 for an $α$ and −1 for an $α*$.
    }
steps-smo-choice =
    Multiplier $i$ has the lowest error of those whose $α{ $sign }$ can still rise. Multiplier $j$, of those whose
    $α{ $sign }$ can still fall, promises the largest drop in the objective, $(Eᵢ − Eⱼ)² / (2η)$. Here $η$ is the objective's
    second derivative along the move, and $L$ and $H$ are the least and the most that $αⱼ$ can be with both multipliers
    inside their limits.
steps-smo-same-balance = The two must be in the same row of $Aα = b′$.
steps-smo-given =
    { $given ->
        [one] The first pair was given, and after that the solver chooses.
       *[other] The first { $given } pairs were given, and after that the solver chooses.
    }
steps-smo-intercept =
    $b$ starts at { $b }. After a step, $bᵢ$ is the value that would make $Eᵢ$ zero, and $bⱼ$ likewise. The new $b$ is the one whose
    multiplier is clear of its limits, or else their mean. With $Δα$ for a multiplier's change:
steps-smo-start =
    { $is_given ->
        [yes] As asked, it starts from:
       *[no] $α = 0$ would break $Aα = b′$, so it starts from:
    }
steps-step = Step { $number }:
steps-not-shown =
    { $count ->
        [one] … 1 step not shown …
       *[other] … { $count } steps not shown …
    }

## Stage 5

support-title = Support vectors
support-intro =
    { $goal ->
       *[other] The support vectors are the points with $αᵢ > 0$. Every other point drops out of $f$.
        [regress] The support vectors are the points whose coefficient $cᵢ = αᵢ − αᵢ*$ is not 0. Every other point drops out of $f$.
    }
support-replayed-cut =
    As asked, these lists and the predictions use every raw $α > { $cut }$, which is { $count } points; the optimum has
    { $right }. { $is_lucky ->
        [yes] That is luck, and the recipe is wrong
       *[no] The recipe is wrong
    }: a fixed cut can mistake the solver's noise for support vectors, and in other units it loses real ones. The tables
    describe the optimum.
support-why =
    { $goal ->
       *[classify]
            Why: $y·f(x)$ says where a point lies: above 1 it is clear of the margin, at 1 on its edge, and below 0 on the
            wrong side. At the minimum a point pushes only from the edge or past it, which ties each multiplier to a place.
            These ties are the KKT (Karush–Kuhn–Tucker) conditions:
        [regress]
            Why: the residual $t − f(x)$ says where a point lies: between $−ε$ and $ε$ it is inside the tube. At the minimum
            a point pulls only from the tube's edge or past it, and $c$ has the sign of its residual. These ties are the KKT
            (Karush–Kuhn–Tucker) conditions:
        [enclose]
            Why: $f(x)$ says where a point lies: above 0 it is inside the region, and below 0 it is an outlier. At the
            minimum a point carries weight only on the region's edge or past it, which ties each multiplier to a place.
            These ties are the KKT (Karush–Kuhn–Tucker) conditions:
    }
support-meaning-clear =
    { $goal ->
       *[classify] not in the margin
        [regress] in the tube
        [enclose] in the region
    }
support-meaning-free = on its edge
support-meaning-capped =
    { $goal ->
       *[classify] on the edge or worse
        [regress] on the edge, or out
        [enclose] on the edge, or out
    }
support-slack =
    { $goal ->
       *[classify] A point's slack is how far $y·f(x)$ falls short of 1. The table uses the $b$ of stage 6.
        [regress] A point's slack is how far it is outside the tube. The table uses the $b$ of stage 6.
        [enclose] A point's slack is how far $f(x)$ falls below 0. The table uses the $b$ of stage 6.
    }
support-nu =
    { $goal ->
       *[classify] $ν$ bounds two counts. At most $νn$ points are inside the margin or on the wrong side,
        [regress] $ν$ bounds two counts. At most $νn$ points are outside the tube,
        [enclose] $ν$ bounds two counts. At most $νn$ points are outliers,
    } and at least $νn$ are support vectors. Here those counts are { $past } and { $support }, and $νn = { $bound }$.
support-nu-no-tube =
    At most $νn = { $bound }$ points can be outside the tube, and { $past } are. The tube has shrunk to $ε = 0$, so $ν$ no
    longer sets a least number of support vectors.
support-w-unlisted = This $φ$ is not a short list, so $w$ is left as that sum. $f$ needs only $w·φ(x)$, which the kernel gives.
support-linear = With the linear kernel the sum in $f$ collapses to $f(x) = w·x + b$:

## Stage 6

intercept-title = Intercept
intercept-intro =
    { $svm ->
       *[c-svc] A free support vector lies on the edge of the margin, so $f(xᵢ) = yᵢ$ there. That is one equation for the one unknown left:
        [svr]
            A free support vector lies on an edge of the tube, so $f(xᵢ) = tᵢ − ε$ if its $α$ is free, and $tᵢ + ε$ if its $α*$
            is. That is one equation for the one unknown left:
        [one-class] A free support vector lies on the region's edge, so $f(xᵢ) = 0$ there. That gives $b$, which books write as $−ρ$:
        [nu-svc]
            Each edge of the margin has an offset of its own, which a free support vector on it gives: $b₊$ for $y = +1$ and
            $b₋$ for $y = −1$. The boundary is halfway, and dividing by $ρ$ puts the edges at $±1$:
        [nu-svr]
            Each edge of the tube has an offset of its own, which a free support vector on it gives: $b₊$ from an $α$ and
            $b₋$ from an $α*$. The function runs halfway, and $ε$ is what is left on each side:
    }
intercept-says-this = this is { $name }
intercept-says-limit =
    { $is_floor ->
       *[yes] only a floor
        [no] only a ceiling
    }
intercept-says-limit-of =
    { $is_floor ->
       *[yes] a floor for { $name }
        [no] a ceiling for { $name }
    }
intercept-from = That is from { $point }.
intercept-only-free = It is the only free one that gives { $name }.
intercept-all-agree = Every free one gives the same { $name }.
intercept-mean = The free ones agree to within the solver's tolerance, and { $name } is their mean.
intercept-none-free = No free support vector gives { $name } here, so there is no such equation. Each point only sets a floor or a ceiling.
intercept-interval = Every { $name } from { $low } to { $high } is optimal, and the midpoint is taken.
intercept-limits-meet = Here the highest floor and the lowest ceiling for { $name } both come to { $value }.
intercept-at-least = Every { $name } from { $low } upwards is optimal, and that end is taken.
intercept-at-most = Every { $name } up to { $high } is optimal, and that end is taken.
intercept-why =
    Why: the multipliers give $f$ its shape, and the intercept $b$ slides it up or down until every point lies where its
    state says. A point that is not free need not lie on an edge, so it can only set a limit from one side.
intercept-agrees = The solver's `y` in stage 4 is the same number, reached another way: { $y }.
intercept-replay-fails = The cut left no support vector to take $b$ from, so the recipe fails and the right $b$ is used.
intercept-replayed =
    As asked, the predictions take $b = { $b }$ from the first support vector, { $point }. { $is_free ->
        [yes] The recipe is wrong in general, and works here only because that point happens to be free.
       *[no] The recipe is wrong: that point is not free, so it need not lie on the margin.
    }
intercept-slip =
    A common slip is to take the first support vector. Here it has $α = C$ and is not on the margin's edge: it would give
    $b = { $b }$.
intercept-slip-effect = That gets { $slipped } of { $all } test rows right, against { $right }.
intercept-written-out =
    { $features ->
        [one] Written out, with $x$ as the feature:
       *[other] Written out, with $x[1]$ as the first feature:
    }
intercept-original-units =
    Scaling turned each feature into (value − centre) / spread. For the file's own units, divide each entry of $w$ by its
    spread, and subtract the dot product of the new $w$ and the centres from $b$:
intercept-unit-rows = Each row was divided by its own length, so in the file's units $f(x) = w·x / ‖x‖ + b$.

## Prediction

prediction-title = Prediction
prediction-sign =
    { $is_pair ->
        [yes] The sign of $f$ at a new point decides this pair's vote:
       *[no] The sign of $f$ at a new point decides:
    } below 0 is { $negative }, and otherwise it is { $positive }.
prediction-value = The prediction for a new point is $f$ itself.
prediction-inside = A new point is an outlier where $f$ is below 0, and otherwise it is inside.
prediction-vote = Every pair casts such a vote, and the class with the most wins. A tie goes to the class listed first.
prediction-none = Some pair has no answer, so nothing is predicted.
prediction-no-answer = no answer
prediction-first-row = For the first test row, row { $row }:
prediction-listed =
    { $goal ->
       *[classify] The test rows that it gets wrong:
        [regress] The test rows that it misses by most:
        [enclose] The outliers, the lowest $f$ first:
    }
prediction-side =
    { $is_inside ->
       *[yes] inside
        [no] outside
    }
prediction-result =
    { $is_wrong ->
        [yes] wrong
       *[no] right
    }
prediction-confusion =
    { $is_test ->
       *[yes] The confusion matrix counts the test rows by their class and their prediction:
        [no] The confusion matrix counts the training rows by their class and their prediction:
    }
prediction-right =
    { $is_test ->
       *[yes] That is { $right } of { $all } test rows, or { $share }.
        [no] That is { $right } of { $all } training rows, or { $share }.
    }
prediction-baseline = Always naming { $class }, the commonest class in training, would get { $share }.
prediction-outside = In all, { $share } are outside, against $ν = { $nu }$.
prediction-errors =
    Over these { $all } rows, RMSE is the root of the mean squared residual and MAE is the mean size of one, both in the
    target's units. R² is 1 for a perfect fit, and 0 for one no better than their mean target.
prediction-caution = The model was fitted to these rows, so its score says little about new ones.
prediction-unlabelled =
    { $is_all ->
       *[yes] The test rows that have no label:
        [no] The first test rows that have no label. For a file of them all, use `--save` and `svm-trace predict`.
    }

## Probabilities

probability-title = Probabilities
probability-intro =
    $f$ is a score and not a probability, so Platt's method fits an S-shaped curve from one to the other. A training row's own
    $f$ would flatter the model. So the rows are cut into { $folds } folds, and each gets its $f$ from a model fitted to the others.
probability-coupling =
    Each pair has such a curve, for the chance of one class given that it is one of those two. The probabilities of all the
    classes are the ones that add up to 1 and whose ratios come nearest to every pair's odds.
probability-of = { $class } { $p }
probability-first-row =
    { $is_test ->
       *[yes] For the first test row, row { $row }: { $shares }.
        [no] For the first training row, row { $row }: { $shares }.
    }
probability-loss = Log loss is the mean of minus the logarithm of the probability given to a row's own class, so lower is better.
probability-may-disagree = The likeliest class need not be the predicted one.
probability-midpoint = The prediction turns at $f = 0$, but the curve was fitted afterwards, and passes $½$ at $f = { $f }$.
probability-backwards =
    Here the curve does not even rise with $f$: on rows that it had not seen, the model did no better than chance. Trust neither.
probability-by-vote = The prediction counts votes, however narrow, and the probabilities weigh how sure each pair is.
probability-disagree = They disagree on { $count } of these { $all } rows.

## The certificate

checks-title = Checks
checks-intro = These use only the data and the answer, and take nothing on trust from the solver.
checks-exact = They were done in exact fractions, with no rounding.
checks-labels-balance =
    { $is_exact ->
        [yes] `check y*alpha`: $yᵀα = 0$, and each $α$ is inside its limits.
       *[no] `check y*alpha`: $yᵀα = 0$, to within { $error }, and each $α$ is inside its limits.
    }
checks-balance =
    { $is_exact ->
        [yes] $Aα = b′$, and each $α$ is inside its limits.
       *[no] $Aα = b′$, to within { $error }, and each $α$ is inside its limits.
    }
checks-kkt-exact = KKT conditions: all { $n } points lie where their state says, exactly.
checks-kkt = KKT conditions: all { $n } points lie where their state says, to within { $error }.
checks-kkt-tolerance = KKT conditions: all { $n } points lie where their state says, to within { $error }; { $option } allows { $allowed }.
checks-cost =
    { $svm ->
        [hard] Duality gap: a model's cost is $½ αᵀPα$, which grows as the margin narrows.
       *[c-svc] Duality gap: a model's cost is $½ αᵀPα$, which grows as the margin narrows, plus $C$ times the total slack.
        [nu-svc] Duality gap: a model's cost is $½ αᵀPα − νnρ$, plus $ρ$ times the total slack.
        [svr] Duality gap: a model's cost is $½ αᵀPα$, which grows as $f$ steepens, plus $C$ times the total slack.
        [nu-svr] Duality gap: a model's cost is $½ αᵀPα + Cνnε$, plus $C$ times the total slack.
        [one-class] Duality gap: a model's cost is $½ αᵀPα + νnb$, plus the total slack.
    }
checks-gap =
    This one's is { $cost }. No model can cost less than minus the objective, { $bound }. The relative gap between the two is
    { $gap }.
checks-pairs = { $passed } of { $all } pairs pass these checks, with the KKT conditions met to within { $error }.

## In scikit-learn

scikit-title = In scikit-learn
scikit-names =
    { $svm ->
       *[c-svc] With `y_train` as $±1$, `dual_coef_` holds $αᵢyᵢ$ for the points in `support_`, and `intercept_` is $b$.
        [nu-svc] With `y_train` as $±1$, `dual_coef_` holds $αᵢyᵢ / ρ$ for the points in `support_`, and `intercept_` is $b$.
        [svr] `dual_coef_` holds $cᵢ$ for the points in `support_`, `intercept_` is $b$, and `predict` gives $f$.
        [nu-svr] `dual_coef_` holds $cᵢ$ for the points in `support_`, `intercept_` is $b$, and `predict` gives $f$.
        [one-class] `dual_coef_` holds $αᵢ$ for the points in `support_`, `intercept_` is $b$, and `decision_function` gives $f$.
    }
scikit-pairs =
    Number the classes in `y_train` from 0, in the order above. With more than two, scikit-learn makes the earlier class of
    each pair positive, so `intercept_` holds $−b$ and `dual_coef_` holds { $svm ->
        [nu-svc] $−αᵢyᵢ / ρ$
       *[c-svc] $−αᵢyᵢ$
    }.
scikit-rho = LIBSVM's `rho` is $−b$ if its model file lists the class with $y = +1$ first, and $b$ if not.
scikit-hard = `SVC` has no hard margin, but a $C$ above every $α$ gives the same answer.
scikit-room = Where no support vector is free, it may return another of the optimal values of $b$.
