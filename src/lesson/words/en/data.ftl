## Words that every part uses

language-name = English
title = Support vector machine: { $name }
list-separator = { ", " }
sentence-separator = { " " }
list-and-more = { $items } and { $more } more
point = point { $i }
point-and-row = point { $i } (row { $row })
feature = feature { $number }
column = column { $number }
column-named = column { $number } ({ $name })
state-zero = zero
state-free = free
state-at-cap = at { $cap }

## Words inside formulas

math-minimise = minimise
math-subject-to = subject to
math-means = means
math-as-given = as given
math-unclipped = unclipped
math-clipped = clipped
math-new = new
math-original = original
math-margin-width = margin width
math-prepared =
    { $has_gaps ->
        [yes] prepared
       *[no] scaled
    }

## Headings of tables

head-row = row
head-rows = rows
head-test-row = test row
head-training-rows = training rows
head-test-rows = test rows
head-class = class
head-state = state
head-multiplier = multiplier
head-coefficient = coefficient
head-contribution = contribution
head-times = × { $feature }
head-place = place
head-meaning = meaning
head-points = points
head-slack = slack
head-b-from-it = $b$ from it
head-value = value
head-it-says = it says
head-predicted = predicted
head-its-probability = its probability
head-result = result
head-confusion = class / predicted
head-support = support
head-degree = degree
head-margin = margin
head-training = training
head-validated = validated
head-step = step
head-primal = primal
head-dual = dual
head-gap = gap
head-residuals = residuals
head-settled = settled

## The results that a brief trace keeps

fact-line = { $name }: { $value }
fact-pair = pair
fact-pair-value = { $negative } against { $positive }, one of { $pairs }
fact-solver = solver
fact-solver-value =
    { $name }, { $count ->
        [one] 1 iteration
       *[other] { $count } iterations
    }
fact-objective = objective
fact-support =
    { $is_pair ->
        [yes] support vectors of this pair
       *[no] support vectors
    }
fact-all-support = support vectors of all pairs
fact-support-count = { $count } of { $n }
fact-support-kinds = { $count } of { $n } ({ $free } free, { $capped } at { $cap })
fact-intercept-used = intercept used
fact-accuracy =
    { $is_test ->
       *[yes] Accuracy
        [no] Training accuracy
    }
fact-log-loss =
    { $is_test ->
       *[yes] Log loss
        [no] Training log loss
    }
fact-outliers =
    { $is_test ->
       *[yes] Test rows outside
        [no] Training rows outside
    }
fact-rmse =
    { $is_test ->
       *[yes] RMSE
        [no] Training RMSE
    }
fact-mae =
    { $is_test ->
       *[yes] MAE
        [no] Training MAE
    }
fact-r2 =
    { $is_test ->
       *[yes] R²
        [no] Training R²
    }

## What was decided while reading

note-label = The label is { $column }.
note-target = The target is { $column }.
note-rivals = It could also be { $rivals }; { $option } would say so.
note-no-label = No label is used. { $option } names one to score against.
note-label-as-feature =
    No label is used, so { $column } is a feature, although it looks like classes. { $label } scores against it, and { $drop }
    leaves it out.
note-unused-name = The walkthrough gives a second name to { $name }, but nothing in the trace is called that.
note-libsvm = LIBSVM format: the label comes first, and a feature that is not listed is 0.
note-sheet = Read the sheet { $name }.
note-not-data = Not read as data: { $lines }.
note-line = line { $line } ({ $text })
note-dropped-empty = Dropped { $column }: it is empty.
note-dropped-id = Dropped { $column }: it only seems to identify the rows. { $option } can keep it.
note-dropped-dates = Dropped { $column }: it holds dates or times.
note-dropped-remarks = Dropped { $column }: it holds only a few remarks.
note-dropped-marked = Dropped { $column }: the file marks it as no feature.
note-dropped-as-asked = Dropped as asked: { $names }.
note-skipped =
    { $count ->
        [one] 1 row has a missing value, and is skipped: { $rows }.
       *[other] { $count } rows have a missing value, and are skipped: { $rows }.
    }
note-gaps-in = Leaving out { $column } with { $drop } would keep { $count } of them. { $fill } fills the gaps.
note-filled =
    Missing values are filled with the training rows' mean or commonest value: { $values } in { $rows ->
        [one] 1 row
       *[other] { $rows } rows
    }.
note-merged = In { $column }, these spellings are one value: { $groups }. { $option } tells letter case apart.
note-merged-labels = These spellings of the label are one class: { $groups }.
note-expanded = Text columns became one 0/1 feature for each value: { $columns }.
note-unknown-value =
    In { $count ->
        [one] 1 row
       *[other] { $count } rows
    }, { $name } has a value that the training file lacks, so all its features are 0.
note-unknown-features =
    Features that the training file lacks were left out of { $count ->
        [one] 1 row
       *[other] { $count } rows
    }.
note-placeholder = Every row has the label { $label }, which is no class, so it is taken for a placeholder.
note-unlabelled =
    { $count ->
        [one] 1 row has no label, so it is predicted but not scored.
       *[other] { $count } rows have no label, so they are predicted but not scored.
    }
note-test-file = Test file: { $note }

## Rows that a saved model cannot use

unusable-gap = { $column } has no value
unusable-text = { $column } has '{ $text }', which is not a usable number
unusable-line = line { $line } cannot be cut into the file's columns
unusable-overflow = its values are so large that $f$ overflows
predict-unusable = No prediction for { $count } of the { $all } rows. The first is row { $row }: { $reason }.
predict-fill = A model that is trained with { $option } fills the gaps in new rows too.

## The data section

data-title = Data
data-features =
    { $count ->
        [one] 1 feature: { $names }.
       *[other] { $count } features: { $names }.
    }
data-kernel = There are no features: each row holds its kernel values with { $count } points.
data-all-training = All { $train } rows are used for training.
data-held-out = Of { $all } rows, { $train } are for training and { $test } held out for testing.
data-test-file = The { $train } rows are for training, and the test file gives { $test } for testing.
data-scale-unit = Each row is scaled to length 1.
data-scale-standard = Each feature is scaled to mean 0 and deviation 1 on the training rows.
data-scale-minmax = Each feature is scaled to run from −1 to 1 on the training rows.
data-normal-class = The label plays no part in training. In the scores, { $class } should be inside, and any other class outside.
data-pairs =
    An SVM tells two classes apart, so one is trained for each of the { $pairs } pairs and they vote. The six stages and
    their counts follow { $negative } against { $positive }; { $option } picks another.
## The problem

problem-title = The problem
problem-aim =
    { $svm ->
        [hard]
            The aim is a function $f(x) = w·{ $x } + b$ that has the sign of each point's label $y$. Its boundary is where
            $f(x) = 0$, and its margin is the band between $f = −1$ and $f = +1$, which is $2 / ‖w‖$ wide. An SVM makes that band
            as wide as it can, while keeping every point out of it:
       *[c-svc]
            The aim is a function $f(x) = w·{ $x } + b$ that has the sign of each point's label $y$. Its boundary is where
            $f(x) = 0$, and its margin is the band between $f = −1$ and $f = +1$, which is $2 / ‖w‖$ wide. An SVM weighs a wide band
            against the slack $ξᵢ$ by which each point intrudes on it:
        [nu-svc]
            The aim is a function $v·{ $x } + a$ that has the sign of each point's label $y$. Its margin is the band between $−ρ$
            and $ρ$, and $f$ is that function divided by $ρ$. $ν$-SVC widens the band until about a share $ν$ of the $n$ points
            intrude on it, each by a slack $ξᵢ$:
        [svr]
            The aim is a function $f(x) = w·{ $x } + b$ that comes near each point's target $t$. A miss of up to $ε$ is free, so $f$
            has a tube around it. $ε$-SVR weighs a flat $f$ against the slack $ξᵢ$ or $ξᵢ*$ by which each point is outside the tube:
        [nu-svr]
            The aim is a function $f(x) = w·{ $x } + b$ that comes near each point's target $t$. A miss of up to $ε$ is free, so $f$
            has a tube around it. $ν$-SVR narrows the tube until about a share $ν$ of the $n$ points are outside, each by a
            slack $ξᵢ$ or $ξᵢ*$:
        [one-class]
            The aim is a function $f(x) = w·{ $x } + b$ that is 0 or more on a region that holds most of the points. A one-class
            SVM tightens that region until about a share $ν$ of the $n$ points are left out, each by a slack $ξᵢ$:
    }
problem-map = Here $φ(x)$ is the point with the extra features that the kernel $K$ stands for.
problem-dual =
    That is the primal problem. The six stages solve its dual, which has the same answer; `svm-trace derive` shows why.
    { $goal ->
       *[other] The dual has one unknown for each training point $xᵢ$, its multiplier $αᵢ$:
        [regress] The dual has two multipliers for each training point $xᵢ$: $αᵢ$ pulls $f$ up, and $αᵢ*$ pulls it down:
    }
