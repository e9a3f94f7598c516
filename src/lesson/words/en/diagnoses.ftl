warning-title = No answer
warning =
    { $is_pair ->
        [yes] A pair of classes has no certified answer ({ $code }), so there is no model.
       *[no] This problem has no certified answer ({ $code }).
    } What follows is as far as it got, and the last section says why.
diagnosis-title =
    { $is_fatal ->
        [yes] No answer: { $code }
       *[no] Note: { $code }
    }
diagnosis-pair =
    { $others ->
        [0] This is { $negative } against { $positive }.
        [one] This is { $negative } against { $positive }, and likewise 1 other pair.
       *[other] This is { $negative } against { $positive }, and likewise { $others } other pairs.
    }

## Why there is no answer

failure-nu-infeasible =
    Each class's multipliers must add up to $νn/2 = { $total }$, and none may pass 1. But class { $class } has only
    { $count } of the { $n } points. So $ν$ can be at most $2 × { $count } / { $n }$, which is about { $most }.
failure-nu-other-pair = Another pair of classes allows only about { $most }.
failure-overlap =
    The classes overlap, so no hard margin exists. Take the weighted average { $low } of class { $negative }, and { $high } of
    class { $positive }.
failure-overlap-point = Both are the point { $point }, which therefore lies in the convex hull of each class.
failure-overlap-mapped =
    Here $φ(x)$ is the longer vector that the kernel stands for. Both are the same point, which therefore lies in the convex
    hull of each class.
failure-overlap-so = $f$ would have to be at most $−1$ and at least $+1$ there.
failure-conflict =
    Rows { $first } and { $second } have the same features but different classes. A hard margin would need $f$ to be at least
    $+1$ and at most $−1$ at the same point, whatever the kernel.
failure-not-convex =
    On these points the kernel is not a dot product of any vectors: $K$ has the eigenvalue { $eigenvalue } once its row and
    column means are taken off. So the objective need not be a bowl, and a flat spot that a solver finds need not be the
    lowest.
failure-not-psd =
    The matrix is not positive semidefinite: it has the eigenvalue { $eigenvalue }. A kernel matrix holds dot products, and
    no matrix of dot products has a negative eigenvalue.
failure-among-some = That shows already among { $count } of the rows.
failure-convexity-unknown =
    This kernel need not make the objective a bowl, and that can be tested only up to { $most } rows. Without the test, no
    minimum can be proved.
failure-overflow = Entries of $K$ pass { $limit }, so the products that a solver needs would overflow.
failure-vanishes =
    { $goal ->
       *[classify] At this $ν$ the two classes can push so that they cancel:
        [enclose] At this $ν$ the points can be weighted so that they cancel, because they surround the origin:
    } $αᵀPα$ falls to { $squared }, which cannot be told well enough from 0. That leaves $f$ no shape that can be trusted.
failure-work-limit = SMO stopped at its work limit, at step { $count }, short of the tolerance { $tolerance }.
failure-tolerance = Rounding keeps the tolerance { $tolerance } from being proved.
failure-no-hard-margin = No hard margin was found: with this kernel the classes overlap, or come closer than 16 digits can resolve.
failure-unproved = No route proved both a relative duality gap under { $limit } and every point in its place.
failure-evidence =
    The attempt leaves a point { $violation } from where it should be, and rounding alone could move that by { $doubt }.
    Entries of $K$ reach { $largest }; the larger they and the multipliers are, the more digits cancel in $f$.

## What to know about an answer

finding-test-accuracy = Test accuracy is { $share }.
finding-test-rmse = The test RMSE is { $rmse }.
finding-test-outside = { $share } of the test rows are outside.
finding-two-rows = { $first } and { $second }
finding-conflicting-rows =
    Some training rows have the same features but different classes: rows { $pairs }. No model can get both rows of such a
    pair right. The answer still holds; check whether a label is mistyped or a feature is missing.
finding-no-free = No support vector that could pin { $name } down is free.
finding-no-free-books = A book or another program may print any value that the limits allow.
finding-not-unique = The points on the edges can share out their multipliers in more than one way.
finding-may-vary = Adding $δ × { $changes }$ to { $names } gives another optimum for any $δ$ from { $low } to { $high }.
finding-not-unique-books = A book or another solver may print a different $α$ for the same $f$, and `check` accepts them all.
finding-zero-w =
    The multipliers cancel, so $w = 0$ and $f(x) = { $f }$ everywhere. That is the true optimum: with this kernel, no other
    $f$ costs less.
finding-all-in-tube =
    Every target is within $ε$ of { $f }, so the constant $f(x) = { $f }$ costs nothing, and there is no support vector.
finding-identity =
    $K$ is nearly the identity matrix: a typical point's kernel value with itself is 1, and those with all the others add up
    to only { $total }. One point tells the model little about another, so it memorises them: { $support } of { $n } are
    support vectors, and away from them $f$ is little more than $b$.
finding-constant =
    $K$ is nearly constant: its entries run from about { $low } to { $high }, so this kernel can hardly tell the points apart.
    That would take multipliers far above $C$. Instead { $stuck } of { $n } are stuck at $C$.
finding-drowning =
    In these units one feature, { $feature }, holds about { $share } of all the variance. It dominates $K$, so the others
    count for far less than they would on a common scale.
finding-stiff =
    The targets have a deviation of { $targets }, and $f$ has only { $f }. In regression $C$ is in the target's units, and
    this one is too small to let $f$ follow them: nearly every support vector is stuck at $C$.
finding-class-tally = { $right } of { $all } for { $class }
finding-class-missed =
    { $count ->
        [one] The model all but misses a class.
       *[other] The model all but misses { $count } classes.
    } { $is_test ->
       *[yes] Test rows right: { $tallies }.
        [no] Training rows right: { $tallies }.
    } Accuracy is { $accuracy }, and the mean of each class's own accuracy, the balanced accuracy, is { $balanced }.
finding-projection =
    A flat plot presses the points onto the plane in which they vary most (PCA), and the model depends on directions outside
    it. So { $misplaced } of the { $shown } rows drawn appear on the other side from where the model puts them. The numbers
    above are unaffected.

## What helps

remedy-soft = A soft margin lets some points stay inside, at a price.
remedy-c =
    { $is_larger ->
       *[yes] A larger $C$ lets $f$ follow the rows more closely.
        [no] A smaller $C$ is far easier to solve.
    }
remedy-nu =
    { $is_larger ->
       *[yes] A larger $ν$ spreads the multipliers over more points.
        [no] A smaller $ν$ asks less of each class.
    }
remedy-epsilon = A narrower tube makes $f$ follow the targets.
remedy-rbf = The RBF kernel can curve freely, and is valid on any data.
remedy-coef = With a constant of 0 or more, this kernel is valid on any data.
remedy-scale = Put the features on a common scale.
remedy-gamma-scale = Let $γ$ follow the variance of the data.
remedy-gamma-auto = Let $γ$ follow the number of features.
remedy-balanced = Give each class the same weight in all.
remedy-solver = Let svm-trace choose the solver.
remedy-tol = Ask for fewer digits.
remedy-not-cured = No change that was tried cured it outright.
remedy-tried = This was tried on the training rows, or a sample of them:
remedy-tried-accuracy = In a trial on some of the training rows, this reached a balanced accuracy of { $share } on others:
remedy-tried-r2 = In a trial on some of the training rows, this reached an R² of { $r2 } on others:
remedy-look =
    { $code ->
        [conflicting-rows] See how the model settles the first of them:
        [no-free-support-vector] See which points set the limits:
        [alpha-not-unique] Look at one of them:
       *[other] No change of settings that was tried helps. See how $f$ is made up at one row:
    }
remedy-view = Along $f$ itself, every row is on its true side. To plot only that:
remedy-none =
    No change of settings that was tried cures this. { $hint ->
        [kernel] Check how the matrix was computed, and save all its digits.
        [others] Deal with the other diagnosis first.
       *[data] Check the data for extreme values.
    }
