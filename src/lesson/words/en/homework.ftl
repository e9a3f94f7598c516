## Every sheet

sheet-name = Name: { $name }  ·  Marks: { $blank } of { $total }
sheet-marks =
    { $count ->
        [one] 1 mark
       *[other] { $count } marks
    }
sheet-question = { $text } [{ $marks }]
sheet-problem =
    { $svm ->
        [hard] An SVM with a hard margin
       *[c-svc] An SVM with a soft margin and { $settings }
        [nu-svc] $ν$-SVC with { $settings }
        [svr] $ε$-SVR with { $settings }
        [nu-svr] $ν$-SVR with { $settings }
        [one-class] A one-class SVM with { $settings }
    } is trained on { $n } points, with { $kernel }. Its model is $f(x) = { $f }$.
sheet-pair = This sheet is about two of the classes: { $negative } has $y = −1$, and { $positive } has $y = +1$.
sheet-smo-start = SMO starts from $α = { $alpha }$ and $b = { $b }$.
sheet-smo-rules =
    A step has $Eᵢ = f(xᵢ) − yᵢ$ and $η = K[i,i] + K[j,j] − 2 K[i,j]$. It adds $yⱼ (Eᵢ − Eⱼ) / η$ to $αⱼ$, clips that so that both
    multipliers stay in their limits, and moves $αᵢ$ to keep the balance. The new $b$ puts a free one of the two on its edge.
questions-title = Questions

## A worksheet's questions

ask-constraints =
    { $is_linear ->
        [yes] State the primal problem, and write out the constraints of the first { $count } points in terms of the weights.
       *[no] State the primal problem, and write out the constraints of the first { $count } points.
    }
ask-whole-k = Work out the kernel matrix $K$. It is symmetric, so one triangle is enough.
ask-most-alike = Of the points listed, which two does the kernel take to be most alike, and why?
ask-entries = Work out { $entries }.
ask-whole-p = A solver minimises $½ αᵀPα + qᵀα$ subject to $Aα = b′$. Write down $P$, $q$, $A$ and $b′$.
ask-p = A solver minimises $½ αᵀPα + qᵀα$ subject to $Aα = b′$. Work out { $entries }, and give the shapes of $P$, $q$ and $A$.
ask-dual = Write out the dual objective $W(α)$ term by term, and its constraints.
ask-shapes = State the dual problem. What are the shapes of $P$ and $G$ when it is handed to a solver?
ask-limits =
    The limits on the multipliers are written $Gα ≤ h$. Give the shapes of $G$ and $h$, and write out { $is_capped ->
        [yes] row 1 and row { $row }.
       *[no] row 1.
    }
ask-step = Take step { $number }, with $i = { $i }$ and $j = { $j }$. Give the errors, $η$, the two new multipliers and the new $b$.
ask-objective = Work out the least value of the objective, $½ αᵀPα + qᵀα$.
ask-by-eye = Plot the points, and pick out the support vectors.
ask-given-free =
    { $count ->
        [one] Point { $points } is the only free support vector.
       *[other] The free support vectors are points { $points }.
    }
ask-given-capped =
    { $count ->
        [one] Point { $points } has $α = C$.
       *[other] Points { $points } have $α = C$.
    }
ask-alpha =
    { $is_unique ->
       *[yes] Find every multiplier.
        [no] Find multipliers that are optimal. There is more than one answer.
    }
sheet-given-k = the kernel matrix below
ask-states =
    { $is_capped ->
        [yes] Which of the points listed are support vectors, and which of those are free?
       *[no] Which of the points listed are support vectors?
    } What does that say of { $place } at each?
ask-w = Work out $w$.
ask-b = Find $b$.
ask-draw = Draw the boundary and both edges of the margin.
ask-b-given = Point $i = { $i }$ is a free support vector, so $f$ is { $edge } there. It has ${ $sum } = { $value }$. Find $b$.
ask-b-range = No support vector is free. Find every $b$ that is optimal.
ask-b-why = No support vector is free. Say why that leaves $b$ a range of values, and how one is chosen.
ask-b-from-two =
    { $goal ->
       *[classify] The offsets $b₊$ and $b₋$ put each class's free support vectors at 0. Find $ρ$ and $b$.
        [regress] The offsets $b₊$ and $b₋$ take $f$ through the free support vectors above and below the tube. Find $ε$ and $b$.
    }
ask-margin = How wide is the margin, from edge to edge?

## Homework

set-title =
    { $kind ->
       *[hard-margin] Homework: a hard margin
        [soft-margin] Homework: a soft margin
        [kernel] Homework: a polynomial kernel
        [smo] Homework: two steps of SMO
    }
set-key-title = Key for { $name }. { $title }
set-given-capped = Point { $i } ends with $α = C$, and two more are free support vectors.
set-given-support = The support vectors are points { $points }. Plot all the points, and see that no line parts the classes.
set-forms = Answer in fractions, roots or at least two decimals, with commas in a list.
set-column = ({ $name })
set-support =
    { $kind ->
       *[hard-margin] Plot the points. Which three are the support vectors?
        [soft-margin] Plot the points. Which are the three support vectors?
    }
set-alpha = Put each free support vector on its edge, balance the classes, and solve. List all { $n } multipliers.
set-slack = What is the slack of point { $i }?
set-f = Work out $f$ at the new point { $point }.
set-eta = Step { $number } moves $i = { $i }$ and $j = { $j }$. Work out $η$.
set-errors = Now work out { $first } and { $second }.
set-alpha-after = List all four multipliers after step { $number }.
set-b-after = Find $b$ after step { $number }.
steps-given-title = The steps
head-part = part
head-answer = answer
head-marks = marks

## Marking

feedback-all-right = All right.
feedback-differs = In { $name }, { $number } is { $ours }, and not { $theirs }.
feedback-also-wrong = Also wrong: { $names }.
feedback-follows = Marks for following through from a slip: { $names }.
feedback-blank = Left blank: { $names }.
feedback-unreadable = The entry for { $name } could not be read.
feedback-date = The entry for { $name } is a date: a spreadsheet may have made one of a fraction.
feedback-count = The number of values for { $name } is { $given }, and should be { $needed }.
feedback-none = No answers were handed in.
feedback-unknown = No problem was set for this name, on line { $line }.
feedback-nameless = Line { $line } has no name.
feedback-repeated = There are answers on lines { $lines }, and the last were marked.
feedback-broken = Line { $line } cannot be cut into the columns. Put each list in quotation marks.
grade-title = Marks
grade-mean =
    { $count ->
        [0] Nobody handed anything in.
       *[other] { $count } of { $all } students handed in answers. Their mean mark is { $mean } of { $total }.
    }
grade-no-column = There is no column for { $names }, so that counts as blank.
grade-look = Entries to look at:
grade-entry = { $name }: { $trouble }
head-slip = slip
head-students = students
tally-slip =
    { $name }: { $kind ->
       *[other] another wrong value
        [blank] left blank
        [unreadable] could not be read
        [sign] a flipped sign
        [factor] off by a factor
        [not-free] taken from a point that is not free
        [half] half the width
        [no-root] no square root taken
        [from-zero] counted from 0
        [cap] the cap was left out
        [missed] a support vector was missed
        [needless] a needless support vector
        [unbalanced] the classes do not balance
    }
