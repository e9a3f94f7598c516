figure-plain-title = Support vector machine
figure-font-advice = Some names are shown by number because no font here has their characters. Install one, such as Noto Sans CJK.
figure-class = class { $number }
figure-pair = This is the pair { $negative } against { $positive }.
figure-hard-margin = hard margin
figure-sample = Shows an even sample of { $shown } of the { $all } rows.
figure-sample-of-points = Shows an even sample of { $shown } of the { $all } training points.

## The main plot

figure-scaled = { $name } (scaled)
figure-component =
    { $kind ->
        [brief] PC { $number } ({ $share })
        [kernel] Kernel principal component { $number } ({ $share })
       *[plain] Principal component { $number } ({ $share })
    }
figure-actual = actual: { $target }
figure-predicted = predicted: $f(x)$
figure-training-row = training row
figure-tube = the tube, $±ε$
figure-outside-tube = slack: outside the tube
figure-inside = inside
figure-outlier = outlier
figure-support = support vector
figure-support-with =
    { $is_brief ->
        [yes] { $rule }
       *[no] support vector, { $rule }
    }
figure-stray = a row beyond the axes
figure-cut-off =
    { $count ->
        [one] 1 row lies beyond the axes.
       *[other] { $count } rows lie beyond the axes.
    }
figure-scaled-lengths = The ticks are in the file's units, and all else in scaled ones.
figure-misclassified =
    { $is_test ->
       *[yes] misclassified test row
        [no] misclassified
    }
figure-target =
    { $is_test ->
        [yes] test row { $label }
       *[no] row { $label }
    }
figure-training-rows = { $count } training rows
figure-features =
    { $count ->
        [one] 1 feature
       *[other] { $count } features
    }
figure-accuracy = Accuracy: { $share } ({ $right } of { $all } test rows)
figure-rmse = RMSE: { $rmse } ({ $all } test rows)
figure-outliers = { $count } of { $all } test rows outside
figure-flat = $w = 0$, so $f$ is the same everywhere and there is no boundary.
figure-too-fine = The kernel is so narrow that $f$ has islands too small to show here.
figure-slice =
    { $is_pca ->
       *[yes] Lines show $f$ on the PCA plane;
        [no] Lines show $f$ with other features at their means;
    } { $misplaced } of { $shown } rows appear on the other side from where the whole model puts them.
figure-slice-brief = A flat slice: it misplaces { $misplaced } of { $shown } rows.
figure-both-views = The plane misplaces { $misplaced } of { $shown } rows, and $f$ misplaces none.
figure-closest-contest = $f(x)$, closest contest
figure-contests = Right of 0, a row's own class beats every other.
figure-data-caption = The rows: { $facts }.
figure-boundary-caption =
    { $goal ->
       *[classify] The rows, the support vectors and the model's boundary. { $facts }.
        [regress] The rows, the support vectors and the model's tube. { $facts }.
        [enclose] The rows, the support vectors, the model's region and its outliers. { $facts }.
    }

## Geometry

figure-geometry-caption = The model's geometry, drawn to scale. { $facts }.
figure-w =
    { $is_true_length ->
       *[yes] $w = { $w }$
        [no] direction of $w = { $w }$
    }
figure-slack = slack, $ξ / ‖w‖$ long
figure-hulls = convex hull of a class
figure-nearest = the hulls' nearest points
figure-in-both = a point in both hulls
figure-yours = your solution
figure-your-margin = Your $f$ is 0 on the solid line of its colour, and ±1 on the dashed ones. A line that is missing does not cross the plot.
figure-lift-title = What the kernel does
figure-lift-subtitle =
    { $is_line ->
        [yes] With one more axis, the boundary is a straight line
       *[no] With one more axis, the boundary is a flat plane
    }
figure-lift-height =
    { $is_all ->
        [yes] $w·φ(x)$
       *[no] curved part of $w·φ(x)$
    }
figure-lift-caption =
    The training points as given, and lifted along one direction of feature space, where the boundary is { $is_line ->
        [yes] a straight line.
       *[no] a flat plane.
    }
figure-path-title = What $C$ does
figure-path-subtitle = Each point's multiplier as a share of its cap, and the width of the margin
figure-path-jumps = At a $C$ where many $α$ are optimal, dots show one of them.
figure-own-c = this run's $C$
figure-path-caption = Each point's multiplier as a share of its cap, and the margin's width, against $C$.

## The matrices

figure-kernel-title = Kernel matrix $K$
figure-order =
    { $goal ->
       *[classify] Sorted by class
        [regress] Sorted by target
        [enclose] In the order of the rows
    }
figure-lighter = lighter means larger
figure-kernel-caption = The kernel matrix. Lighter means a larger entry.
figure-blocks-title = The matrices $P$, $A$ and $G$
figure-blocks-reach = the entries of $P$ reach $±{ $largest }$, and those of $A$ and $G$ are 0 or $±1$
figure-blocks-caption = $P$ is made of the entries of $K$ and their signs, $A$ adds multipliers up, and $G$ has one entry for each limit.
figure-negative = negative
figure-positive = positive

## The solver's path

figure-convergence-title = The solver's convergence
figure-convergence-subtitle =
    { $method ->
       *[clarabel] Clarabel stopped at iteration { $count }
        [smo] SMO stopped at step { $count }
    }
figure-convergence-caption = The objective along the way, and how far it may still be from the minimum. { $subtitle }.
figure-dual-objective = dual objective
figure-gap =
    { $method ->
       *[clarabel] gap
        [smo] largest violation
    }
figure-frame =
    { $method ->
       *[clarabel] Clarabel iteration { $number } of { $count }
        [smo] SMO step { $number } of { $count }
    }
figure-frame-caption =
    { $method ->
       *[clarabel] The model and the multipliers at iteration { $number }.
        [smo] The model and the multipliers at step { $number }.
    }

## A marker for each point

figure-point-axis = training point $i$
figure-cap = the cap
figure-alpha-title =
    { $goal ->
       *[other] Multipliers $α$
        [regress] Coefficients $c = α − α*$
    }
figure-alpha-subtitle = { $count } of { $n } points are support vectors
figure-alpha-caption = The multiplier of each training point. { $subtitle }.
figure-intercept-title = Candidates for the intercept
figure-intercept-subtitle = The offset that would put each point on its edge
figure-intercept-axis = offset from this point
figure-intercept-caption = The offset that would put each point on its edge. Only the free support vectors have to be there.
figure-free-gives = free: gives it
figure-all-optimal = every value here is optimal
figure-margins-title =
    { $goal ->
       *[classify] Where each point lies: $y·f(x)$ and the hinge loss
        [regress] Where each point lies: its residual and the $ε$-insensitive loss
        [enclose] Where each point lies: $f(x)$ and its slack
    }
figure-margins-subtitle = { $count } of { $n } training points are past the edge; all the slack adds up to { $total }
figure-margins-caption =
    Each training point's { $place }, and the slack that it costs. Unlike a flat picture, this is true in any number of
    dimensions.
figure-wrong-side = wrong side
figure-in-margin = inside the margin

## A sweep

figure-sweep-title = Sweep: { $name }
figure-sweep-best = The best, framed, is { $settings }
figure-sweep-none = No setting has an answer
figure-sweep-scores =
    { $kind ->
       *[accuracy] Accuracy in training / cross-validated
        [balanced] Balanced accuracy in training / cross-validated
        [f1] F1 in training / cross-validated
        [auc] AUC in training / cross-validated
        [rmse] RMSE in training / cross-validated
        [outside] Rows outside in training / cross-validated
    }
figure-sweep-validated =
    { $kind ->
       *[accuracy] Cross-validated accuracy
        [balanced] Cross-validated balanced accuracy
        [f1] Cross-validated F1
        [auc] Cross-validated AUC
        [rmse] Cross-validated RMSE
        [outside] Cross-validated share of rows outside
    }
figure-sweep-error =
    { $kind ->
       *[accuracy] error rate
        [balanced] 1 − balanced accuracy
        [f1] 1 − F1
        [auc] 1 − AUC
        [rmse] RMSE
        [outside] share outside
    }
figure-sweep-cross-validated = cross-validated, $±$ its spread
figure-sweep-curve-caption = The training and cross-validated error against { $name }. { $best }.
figure-sweep-slices = Each panel is a flat slice; the scores come from all the features.
figure-sweep-predicted = Each panel shows the prediction, upwards, against the target.
figure-sweep-caption = The model for each setting, with its training and cross-validated score. { $best }.
figure-sweep-map-caption = { $what } for each setting. { $best }.

## Scores

figure-scored-rows =
    { $is_test ->
       *[yes] Test rows: { $count }
        [no] Training rows: { $count }
    }
figure-sample-of-rows = An even sample of { $shown } of the { $all } rows is drawn.
figure-curves-title = ROC and precision–recall curves
figure-curves-caption = What the model would score if it named the class with $y = +1$ above some other threshold than $f(x) = 0$. { $rows }.
figure-positive-class = the positive class is { $class }
figure-auc = AUC { $auc }
figure-every-threshold = every threshold on $f$
figure-own-threshold = the model's own, $f(x) = 0$
figure-chance = guessing
figure-false-rate = false positive rate
figure-confusion-title = Confusion matrix
figure-true-class = true class
figure-predicted-class = predicted class
figure-confusion-caption = How many rows of each class were given each class. A darker cell is a larger share of its true class. { $rows }.
figure-residuals-title = Residuals
figure-residuals-caption = How far each target is from its prediction. A pattern here is one that the model has missed. { $rows }.
figure-probability-title = From $f$ to a probability
figure-probability-caption = Platt's curve, and the training rows that it was fitted to, each at its $f$ from a model that never saw it.
figure-held-out-f = cross-validated $f(x)$
figure-sigmoid = Platt's curve
figure-band-share = share among nearby rows
figure-grid-caption = Squared paper to draw on.
