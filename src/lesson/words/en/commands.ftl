## Explaining one number

explain-b-title = The intercept b
explain-w-title = The weight vector w
explain-row-title = f at row { $number }
explain-point-title = f at a new point
explain-compares =
    { $is_scaled ->
        [yes] This compares { $first } with { $second }, after scaling:
       *[no] This compares { $first } with { $second }:
    }
explain-alpha-intro = A multiplier is tied to where its point lies. This is { $point }.
explain-alpha-rule = { $place } goes with { $multiplier }.
explain-alpha-reason =
    { $state ->
        [clear] The other points already keep this one on the safe side of the edge, so it has no need to appear in $f$.
       *[free] Its multiplier is just large enough to keep it on the edge.
        [capped] Its multiplier is as large as the cap allows, and that is not enough to carry it clear of the edge.
    }
explain-alpha-own-term = Its own term adds { $term } to $y·f(x)$. The other terms and $b$ come to { $rest }, and the total must be 1:
explain-alpha-both =
    Both are above 0, which can happen only where $ε = 0$. Then the two edges are one line, and only their difference matters.
explain-alpha-one-of-many = This value is one of many.
explain-w-mapped =
    With this kernel $w$ lives in feature space. It has one entry for each of the { $count } entries of $φ(x)$, where $x[1]$ is the
    first feature.
explain-w-intro =
    $w$ is the support vectors added up, each times its coefficient in $f$. { $goal ->
       *[classify] It points across the margin, towards the class with $y = +1$.
        [regress] Each entry is how much $f$ rises for one unit of that feature.
        [enclose] It points across the region's edge, towards the inside.
    }
explain-f-intro = Each support vector contributes its coefficient in $f$, times its kernel value with $x$:
explain-f-value = That is the prediction.
explain-f-inside =
    { $is_positive ->
       *[yes] That is not below 0, so the point is inside.
        [no] That is below 0, so the point is an outlier.
    }
explain-f-class =
    { $is_positive ->
       *[yes] That is not below 0, so the prediction is { $class }.
        [no] That is below 0, so the prediction is { $class }.
    }
explain-f-tally = { $class } { $count }
explain-f-vote =
    { $is_positive ->
       *[yes] That is not below 0, so this pair votes for { $class }.
        [no] That is below 0, so this pair votes for { $class }.
    } All the pairs together vote: { $tallies }. The prediction is { $winner }.
explain-f-own-class = The row's own class is { $class }.
explain-f-own-target = The row's own target is { $target }.
explain-f-not-replayed = This is the optimal model. The recipe that you asked to replay is not used here.

## Checking a solution

check-title =
    { $is_right ->
       *[yes] Your solution is right
        [no] Your solution is not the optimum
    }
check-right-alpha =
    $α$ is optimal, to the digits given: it is inside its limits, it meets the equality, and every point lies where its
    multiplier says.
check-right-w = $w$ is optimal, to the digits given: it equals { $sum } for the optimal multipliers.
check-right-b = $b$ is optimal, to the digits given: with it, every point lies where its multiplier says.
check-right-support = Those are the support vectors.
check-right-margin = The margin's width is $2 / ‖w‖$ for the optimal $w$, to the digits given.
check-follows = { $name } is not the optimum's, but it follows rightly from what you had before it.
part-support = The list of support vectors
part-margin = The margin's width
check-near-alpha =
    $α$ is as near as a solver gets. It meets the constraints, and its objective is above the least, { $least }, by a share
    of { $share }.
check-near = { $name } is as near as a solver gets: it leaves $f$ within { $off } of the optimum's.
check-wrong = { $name } is wrong.
check-all-rows = This is judged on all { $rows } rows. The trace holds some out; to check its numbers, add { $option }.
check-on-test-rows = Of the { $all } test rows, your solution gets { $yours } right, and the optimum { $right }.
check-others-too = Other multipliers are optimal too, so yours may differ from the ones in the trace.
fault-point-zero = There is no point 0.
fault-support-missed = It leaves out { $point }, which has { $multiplier }.
fault-no-support = It includes { $point }, which is clear of the edge with { $place }.
fault-width = $2 / ‖w‖$ comes to { $right }, and not { $given }.
fault-negative = No multiplier may be negative, but { $point } has { $alpha }.
fault-above-cap = No multiplier may pass { $cap }, but { $point } has { $alpha }, too large by { $excess }.
fault-classes-unbalanced = The classes must balance, $Σᵢ αᵢ yᵢ = 0$, but the sum is { $sum }: the class with $y = { $y }$ has too much.
fault-unbalanced = Row { $row } of $Aα$ must come to { $total }, but comes to { $sum }.
fault-misplaced =
    A KKT condition fails at { $point }: { $multiplier } there demands { $demand }. With $b = { $b }$ it has { $found }, which
    is off by { $off }.
fault-far =
    It meets the constraints, but its objective is { $objective }, and the least is { $least }. That is too high by a share of
    { $share }, far more than a solver leaves.
fault-not-from-alpha = It must equal { $sum } for the optimal multipliers, but { $entry } is off by { $off }.
fault-inside-margin = A hard margin needs $y·f(x) ≥ 1$ at every point, but { $point } has { $margin }, short by { $off }.
fault-costlier =
    { $is_soft ->
       *[yes] It must make $½ ‖w‖²$ plus $C$ times the total slack as small as possible.
        [no] It must make $½ ‖w‖²$ as small as possible.
    } Yours gives { $cost }, which is { $excess } above the least. Its lowest $y·f(x)$ is { $margin }, at { $point }.
slip-from-zero = Likely slip: counting from 0, as Python does. The points count from 1.
slip-half-width = Likely slip: $1 / ‖w‖$ is the distance from the boundary to one edge, and the width is twice that.
slip-no-root = Likely slip: dividing by $‖w‖²$. Take its square root first.
slip-needless =
    Likely slip: taking every point as a support vector. Putting a point on the edge that is not needed there can give a
    negative multiplier. Set each such multiplier to 0 and solve again without it.
slip-signed = Likely slip: these carry the signs of the labels, as scikit-learn's `dual_coef_` does. Drop the signs.
slip-forgot-cap =
    Likely slip: leaving out the cap, as for a hard margin. Hold each multiplier that passes { $cap } at that cap, and solve
    for the others.
slip-missed = Likely slip: leaving out a support vector. That point ends up past the edge, so give it a multiplier and solve again.
slip-scaled-alpha =
    Likely slip: the support vectors are right, but every multiplier is about { $factor } times the right one. { $svm ->
       *[other] Look for a lost factor, or digits cut off and not rounded.
        [nu-svc] Here they add up to $νn$. Textbooks divide them by $n$, and scikit-learn by $ρ$.
        [one-class] Here they add up to $νn$. Textbooks divide them by that.
    }
slip-flipped-w =
    { $with_b ->
       *[yes] Likely slip: a flipped sign. Change the signs of $w$ and $b$.
        [no] Likely slip: a flipped sign. Change the sign of $w$.
    }
slip-towards = It must point towards the class with $y = +1$, which is { $class }.
slip-scaled-w =
    Likely slip: an unnormalised $w$. It lies along the right line, but its length matters too. { $with_b ->
       *[yes] Divide both $w$ and $b$ by { $factor }.
        [no] Divide $w$ by { $factor }.
    }
slip-flipped-b = Likely slip: a flipped sign. Here $f(x) = w·x + b$, and some books and programs write $w·x − b$.
slip-b-from =
    { $is_support ->
       *[yes] Likely slip: taking $b$ from { $point }, which is a support vector at { $cap } and need not lie on the edge.
        [no] Likely slip: taking $b$ from { $point }, which is not a support vector and need not lie on the edge.
    } Use a free support vector.

## Checking a program's arrays

arrays-right = Your arrays are right
arrays-wrong = The first difference is in stage { $stage }
arrays-others = Not checked: { $names }.
arrays-b-is-the-intercept = Your `b` is taken for the intercept. Here `b` is otherwise the right side of the equality, which comes with `A`.
arrays-swapped =
    The signs are right only if your $y = +1$ is the class { $class }, which flips $w$ and the intercept. If it is not,
    they are wrong: save $A$ too, and that is checked.
arrays-passed =
    Stage { $stage }: { $names } { $count ->
        [one] is right.
       *[other] are right.
    }
arrays-stage = Stage { $stage }:
arrays-shape = { $name } has the shape ({ $theirs }), and should have ({ $ours }).
arrays-shape-hint =
    { $is_alpha ->
        [yes] Give a multiplier for each of the { $n } training rows, zeros included.
       *[no] This run has { $n } training rows; see that your program has the same, in the same order.
    }
arrays-value = { $name } is { $theirs }, and should be { $ours }.
arrays-entry = { $entry }, which NumPy calls { $in_numpy }, is { $theirs }, and should be { $ours }.
arrays-limit = $Gα ≤ h$ sets { $theirs }, and should set { $ours }.
arrays-no-limit =
    { $is_upper ->
       *[yes] no upper limit on { $alpha }
        [no] no lower limit on { $alpha }
    }
arrays-mixed-row = row { $row } of $G$ should limit one multiplier, and so have one entry that is not 0.
arrays-too-few =
    { $count ->
        [one] $A$ is empty or all zeros, and should hold one equality.
       *[other] $A$ should hold { $count } different equalities, and holds fewer.
    }
arrays-no-cause =
    None of the usual bugs gives these numbers. See that the settings, the scaling and the order of the rows are your
    program's. Then work the entry out by hand.
arrays-stopped = The later stages are built on this one, so they were not checked.
arrays-reproduced =
    { $is_either ->
        [yes] Each of these bugs gives your numbers. Save the earlier arrays too, to tell which.
       *[no] Your numbers can be reproduced like this.
    }
arrays-cause =
    { $code ->
       *[distance-not-squared] The distance is not squared: the kernel is $exp(−γ ‖x − z‖²)$, and `np.linalg.norm` gives $‖x − z‖$.
        [sigma-for-gamma] The value of $γ$ is used as $σ$, in $exp(−‖x − z‖² / { $detail })$. Multiply the squared distance by $γ$ instead.
        [no-minus] The minus sign is missing from the exponent of $exp(−γ ‖x − z‖²)$.
        [no-constant] The constant is missing from inside the polynomial kernel's bracket.
        [plain-dot-product] The plain dot product is used in place of the kernel.
        [labels-missing] The labels are missing from $P$, which is $yᵢ yⱼ K[i,j]$: use `np.outer(y, y) * K`.
        [sign-of-p] $P$ has the wrong sign. The dual is maximised and a solver minimises, and that leaves $P$ positive.
        [factor-of-a-half] $P$ is { $detail } times the right one, so a factor of $½$ is out of place. The solver itself puts the $½$ before $αᵀPα$.
        [sign-of-q] $q$ has the wrong sign. The dual is maximised and a solver minimises, so the signs of its linear terms flip.
        [ones-for-labels] $A$ is all ones, and should hold the labels: the equality is $Σᵢ αᵢ yᵢ = 0$.
        [zero-one-labels] The labels are 0 and 1, and the formulas need $−1$ and $+1$.
        [no-equality] The equality is missing. It comes from the intercept: without it, the two classes need not balance.
        [no-upper-bound] The upper bound is missing, which makes this a hard margin. Stack the identity under $G$, and the caps under $h$.
        [no-lower-bound] The lower bound is missing. $G$ needs minus the identity too, with zeros in $h$.
        [sign-of-g] $G$ has the wrong sign. To say $α ≥ 0$ in the form $Gα ≤ h$, write $−α ≤ 0$.
        [fixed-cut]
            Support vectors are picked by a fixed cut, $α > { $detail }$. A solver's noise can pass such a cut, and true multipliers can
            fall short of it. Cut relative to the largest multiplier.
        [b-from-first] $b$ is taken from the first support vector, which is not a free one and so need not lie on the edge.
        [b-from-every] $b$ is the mean over every support vector. Only the free ones are sure to lie on the edge, so use those.
        [b-from-all] $b$ is the mean over all the points, as with no cut on $α$ or too low a one. Use only the free support vectors.
    }

## Comparing settings

sweep-title = Sweep
sweep-intro =
    A score on the training rows flatters a model that has memorised them. Cross-validation does not: it cuts the { $rows }
    training rows into { $folds } folds, and scores each fold with a model, and a scaling, fitted on the others.
sweep-scores =
    { $kind ->
       *[accuracy]
            The scores are accuracies. Where both are low the model may be too simple: it underfits. Where the training one
            is high and the validated one falls behind, it has learned noise: it overfits.
        [balanced] The scores are balanced accuracies: the mean of each class's own accuracy, so a rare class counts in full.
        [f1]
            The scores are F1, the harmonic mean of precision and recall. It is that of the class with $y = +1$, or with more
            classes the mean of theirs.
        [auc] The scores are AUC: the chance that a row with $y = +1$ has a higher $f$ than one with $y = −1$.
        [rmse]
            The scores are RMSE, so lower is better. Where both are high the model may be too simple: it underfits. Where
            the training one is low and the validated one is not, it has learned noise: it overfits.
        [outside]
            With no label, nothing says which rows ought to be outliers. So the scores are the share of rows left outside,
            and the best is the one whose validated share is nearest its $ν$. Far above $ν$, the region hugs the training
            rows: it overfits.
    }
sweep-spread = $±$ is the standard deviation across the folds, and a smaller difference between two settings may be luck.
sweep-settings =
    { $svm ->
       *[c-svc] A larger $C$ lets $f$ follow the training rows more closely.
        [nu-svc] A smaller $ν$ lets $f$ follow the training rows more closely.
        [svr] A larger $C$ or a smaller $ε$ lets $f$ follow the training rows more closely.
        [nu-svr] A larger $C$ lets $f$ follow the training rows more closely, and a larger $ν$ narrows the tube.
        [one-class] A smaller $ν$ makes the region take in more of the training rows.
    }
sweep-gamma = A larger $γ$ lets $f$ bend more sharply.
sweep-margin =
    { $is_pair ->
        [yes] The margin is the width $2 / ‖w‖$ among the mapped points, for the pair with the narrowest.
       *[no] The margin is the width $2 / ‖w‖$ among the mapped points.
    }
sweep-mark-best = best
sweep-mark-fold-failed = a fold failed
sweep-best = The best is { $settings }, with { $score } validated.
sweep-test = On the test rows, which played no part in the choice, it scores { $score }.
sweep-trace-it = To trace it:
sweep-no-answer =
    No setting has a certified answer on every fold. { $fits_all_rows ->
        [yes] The first has one on all the training rows together, but not on some fold's share of them. To see it:
       *[no] To see why the first has none:
    }
sweep-drowning = In these units one feature, { $feature }, holds most of the variance. Sweep again with { $option } before you choose.

## Around the document

timings-title = Timings
wrote = Wrote { $path }
wrote-figures =
    { $count ->
        [one] Wrote 1 figure in { $folder }
       *[other] Wrote { $count } figures in { $folder }
    }
wrote-no-animation = No animation was written, because the solver has no path to show.
wrote-no-model = No model was saved, because there is no certified answer.
page-sections = Sections
page-present = Present
page-leave = Leave
page-present-hint = Space or the arrow keys move, Escape leaves
page-solver-step = Solver step
page-go-to-row = Go to its row
page-go-to-plot = Go to the plot
page-glance = At a glance

## The live page

live-title = svm-trace: move a point, and watch the SVM being solved
live-language = Language
live-data = Walkthrough
live-own = your own points
live-load = Open…
live-explain = Explain each stage
live-theme = Light or dark
live-export = Export
live-export-png = Picture (PNG)
live-export-svg = Picture (SVG)
live-export-handout = Handout (HTML)
live-export-walkthrough = Walkthrough file
live-export-json = Numbers (JSON)
live-copy-link = Copy a link to this
live-command = This command gives the same run. If it names a file, export the walkthrough file first.
live-plot = The plot
live-add = Add
live-relabel = Relabel
live-delete = Delete
live-snap = Snap
live-undo = Undo
live-reset = Reset
live-machine = Machine
live-kernel = Kernel
live-scale = Scale
live-solver = Solver
live-degree = Degree
live-hard = hard
live-hint = Drag a point, or click to add one. Keys: N and P pick, arrows move, R relabels, A adds, Delete deletes.
live-hint-fixed = The plot cannot show all there is to these points, so they stay put. The settings still move.
live-hint-step = This is one of the solver's steps. Slide it to the end to see the answer.
live-notice = Before you read on
live-renumbered = On this page, the rows that are left are numbered afresh from 1.
live-pair = Each pair of classes has its own SVM. The stages follow { $negative } against { $positive }.
live-failed = The engine did not answer. If the page came from svm-trace live, start that again.
live-needs-scripts = This page needs JavaScript.

## The summary

summary-model = Model
summary-scores = Scores
summary-figures = Figures
summary-weights = Weights
summary-machine = machine
summary-kernel = kernel
summary-settings = settings
summary-scale = scaling
summary-rows = rows
summary-rows-value = { $train } training, { $test } test
summary-accuracy = accuracy
summary-baseline = always naming { $class }
summary-balanced = balanced accuracy
summary-log-loss = log loss
summary-outside = share outside
summary-by-class =
    { $is_test ->
       *[yes] By class, on the test rows.
        [no] By class, on the training rows.
    } Precision is the share of the rows given a class that have it, recall is the share of those that have it that were
    found, and F1 is their harmonic mean.
summary-weights-intro =
    { $is_scaled ->
        [yes] $f(x) = w·x + b$ on the scaled features, with the largest weights first.
       *[no] $f(x) = w·x + b$, with the largest weights first. Each is in its own feature's units.
    }
head-test = test
head-score = score
head-precision = precision
head-recall = recall
head-feature = feature
