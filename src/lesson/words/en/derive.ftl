derive-step = Step { $number }: { $title }
math-so = so
math-maximise = maximise
head-functional = functional margin
head-geometric = geometric margin
head-case = case
head-so = outcome

## Distance

distance-title = Distance and margin
distance-hyperplane =
    Each point $xᵢ$ is a list of features, and has a label $yᵢ$ of +1 or −1. We want weights $w$ and an intercept $b$ so that
    $f(x) = w·x + b$ has the sign of the label. The boundary, $f(x) = 0$, is a line with two features, a plane with three,
    and in general a hyperplane. Any two points on it have the same $w·x$, so $w$ is at right angles to it.
distance-walk =
    How far is a point $x$ from the boundary? Write $‖w‖$ for the length of $w$, so that $‖w‖² = w·w$ and $w / ‖w‖$ has length 1.
    Walk a distance $d$ against that direction, until $f$ is 0:
distance-margins =
    Multiplying by the label makes this positive exactly on the right side. The number $y·f(x)$ is the point's functional
    margin, and the true distance $y·f(x) / ‖w‖$ is its geometric margin.
distance-scale =
    Doubling $w$ and $b$ doubles every functional margin, but moves nothing. So the scale is ours to choose. Choose it so that
    the band that the points should keep out of, the margin, has its edges at $f = −1$ and $f = +1$. Each edge is then
    $1 / ‖w‖$ from the boundary:
distance-kernel =
    With a kernel, all of this happens in feature space. Each point $x$ is first mapped to a longer list $φ(x)$, and
    $f(x) = w·φ(x) + b$. The boundary is flat there, although it can be curved among the original features. The kernel gives
    the dot product $φ(x)·φ(z)$ of two mapped points:
distance-numbers = For the $w$ and $b$ that the steps below arrive at:
distance-flat = On this data the best $w$ turns out to be 0, so there is no boundary to measure from.

## The primal problem

primal-title = The primal problem
primal-why =
    { $svm ->
        [hard]
            The margin is widest when $‖w‖$ is least. Minimising $½ ‖w‖²$ comes to the same, and has an easier derivative. Call
            that the cost. Every point must stay on its own side of the margin, which is one constraint each. This is the
            primal problem:
       *[c-svc]
            The margin is widest when $‖w‖$ is least. Minimising $½ ‖w‖²$ comes to the same, and has an easier derivative. Every
            point should stay on its own side of the margin, but may fall short by a slack $ξᵢ$ (xi), at the price $C$ for each
            unit. Call the total the cost. This is the primal problem:
        [nu-svc]
            Take $v·{ $x } + a$ as the function, and let the margin's edges be where it is $±ρ$. A wide margin needs a short $v$ and
            a large $ρ$, so the cost charges for the first and rewards the second. A point may fall short of its edge by a
            slack $ξᵢ$ (xi), at the price 1. At the end, $w = v / ρ$ and $b = a / ρ$ put the edges at $f = ±1$. This is the primal
            problem:
        [svr]
            The function is $f(x) = w·{ $x } + b$, and a short $w$ keeps it flat. It should come within $ε$ of each target $tᵢ$. It may
            pass below by a further slack $ξᵢ$ (xi), or above by $ξᵢ*$, at the price $C$ for each unit. Call the total the cost.
            This is the primal problem:
        [nu-svr]
            The function is $f(x) = w·{ $x } + b$, and a short $w$ keeps it flat. It should come within $ε$ of each target $tᵢ$. It may
            pass below by a further slack $ξᵢ$ (xi), or above by $ξᵢ*$, at the price $C$ for each unit. Here $ε$ is an unknown
            too, and has the price $Cνn$. Call the total the cost. This is the primal problem:
        [one-class]
            The function $f(x) = w·{ $x } + b$ should be 0 or more at every point. The hyperplane $f = 0$ is $−b / ‖w‖$ from the origin,
            so a short $w$ and a low $b$ push it up against the points. A point may be left behind by a slack $ξᵢ$ (xi), at the
            price 1. Call the total the cost. This is the primal problem:
    }
primal-kernel = With a kernel, each point $x$ is first mapped to a longer list $φ(x)$, for which $φ(x)·φ(z) = K(x, z)$.
primal-settings = Here { $settings }.
primal-constraints =
    { $goal ->
       *[other] These are the constraints of the { $n } points, in order:
        [classify] These are the constraints of the { $n } points, in order, with each label multiplied in:
    }

## The dual problem

dual-title = The Lagrangian and the dual problem
dual-lagrangian =
    Setting derivatives to 0 finds a minimum only where there are no constraints. So turn each constraint into a fine. Its room
    is how far it is from being broken, which is negative once it is. Subtract that room from the cost, times a rate of 0 or
    more, called a Lagrange multiplier. { $is_capped ->
        [yes] The points' constraints get the rates $α$ (alpha), and the constraints $ξ ≥ 0$ get $μ$ (mu).
       *[no] Point $i$ gets the rate $αᵢ$ (alpha).
    } The result is the Lagrangian:
dual-multiply-out =
    { $goal ->
       *[other] Multiply out the brackets, and collect what goes with each unknown:
        [regress] Multiply out the brackets, and collect what goes with each unknown. Write $cᵢ$ for $αᵢ − αᵢ*$:
    }
dual-derivatives =
    Hold the multipliers fixed, and make $L$ least. Nothing constrains the other unknowns now, so set each derivative to 0. The
    one by { $w } is a list, with one derivative for each entry. That of $½ ‖{ $w }‖²$ is { $w } itself, as that of $½ x²$ is $x$:
dual-cap =
    The derivative by a slack is where the cap comes in. Its $μ$ cannot be negative, so no $α$ can be above { $cap }. Nobody pays
    a higher fine than the price of the slack that would avoid it.
dual-no-cap = A hard margin sells no slack, so nothing limits how high a fine can go. A soft one would cap each $αᵢ$ at $C$.
dual-put-back =
    Put these back into $L$. Each term that is an unknown times its own derivative is now 0. The first equation says ${ $w } = { $sum }$, so the term { $term } is
    $−‖{ $w }‖²$. What is left depends on $α$ alone:
dual-floor =
    A model that meets its constraints has no negative room, so its $L$ is at most its cost. And for an $α$ that meets the
    conditions above, $W(α)$ is the least that $L$ can be. So every such $α$ gives a floor under the cost of every such model.
    Finding the highest floor is the dual problem:
dual-kernel =
    This is where the kernel comes in. The points appear in $W$ only through the dot products { $product }. { $is_linear ->
        [yes] Their table is the kernel matrix $K$. Another kernel would change this table, and nothing else:
       *[no] The kernel gives those directly, so $φ$ never has to be worked out. Their table is the kernel matrix $K$:
    }
dual-numbers = With those numbers put in:
dual-for-a-solver =
    A solver minimises, and wants matrices. Its objective is $−W(α)$: $P$ holds the products, and $q$ the terms in one multiplier.
    $A$ and $b′$ hold the equalities{ $is_split ->
        [yes] , as their half sum and half difference,
       *[no] ,
    } and $G$ and $h$ hold the limits. These are stages 2 and 3 of the trace, where the array $b′$ has the solvers' name `b`:

## α by hand

hand-title = The multipliers, by hand
hand-substitute =
    The equality gives the last multiplier in terms of the others. Put that into $W$, and look for the flat spot where every
    derivative is 0. $W$ curves downwards like a dome, so a flat spot is its top.
hand-no-flat-spot = The derivatives are never all 0: $W$ keeps rising in some direction until a limit stops it.
hand-flat-line = The derivatives are all 0 along a whole line. $W$ is the same all along it, so follow it to a limit.
hand-outside =
    { $has_unknowns ->
       *[yes] The derivatives are 0 at that $α$, but it is not allowed: { $breaches }.
        [no] The equality leaves only that $α$, and it is not allowed: { $breaches }.
    }
hand-allowed =
    { $has_unknowns ->
       *[yes] The derivatives are 0 at that $α$, and it is allowed.
        [no] The equality leaves only that $α$, and it is allowed.
    } { $is_best ->
       *[yes] It gives $W = { $value }$.
        [no] But it gives only $W = { $value }$, and another case gives { $best }.
    }
hand-boundary =
    So the best allowed $α$ is up against a limit, where some multiplier is { $is_capped ->
        [yes] 0 or $C$. Hold each at 0 in turn, and hold one at $C$ if it wanted to go higher.
       *[no] 0. Hold each at 0 in turn.
    } Then solve for the rest in the same way. Take the allowed case with the highest $W$, and test it as the next step does.
    Only if it fails must the cases that were not allowed be taken further, by holding one more multiplier.
hand-brief-no-flat-spot = no flat spot
hand-brief-flat-line = flat on a line
hand-case = The case { $held }:
hand-result = The allowed $α$ with the highest $W$ is the answer, and the next step proves that nothing can beat it:
hand-one-of-many = This $α$ is one of many that give the same $W$ and the same $f$.
hand-guess =
    Going through every case would take too long. Instead, guess which multipliers are not 0: their points are the
    support vectors. { $is_capped ->
        [yes] Those that seem to be inside the margin get $α = C$. The others are free, and as the next step shows,
       *[no] On a plot, they are the ones nearest the other class. As the next step shows,
    } each lies exactly on its edge of the margin. That gives one equation for each, and the equality gives one more for $b$:
hand-right-guess =
    { $count ->
        [0] Here the right guess puts no point exactly on an edge, so there is nothing to solve.
        [one] Here the right guess puts point { $points } on an edge.
       *[other] Here the right guess puts points { $points } on the edges.
    }
hand-capped =
    { $count ->
        [one] Point { $points } has $α = C$, so its term is a known number.
       *[other] Points { $points } have $α = C$, so their terms add up to a known number.
    }
hand-too-many = Nobody could guess so many, and it was a solver that found them.
hand-eliminate = These are linear equations, as many as there are unknowns. Eliminating one at a time gives:
hand-check-the-rest =
    Now check the guess. A multiplier that comes out past a limit would have to be held at that limit, and a point on the wrong
    side of its edge would have to be freed. Then the equations would be solved again.
hand-rest =
    { $state ->
       *[clear] Every point with $α = 0$ has $y·f(x) ≥ 1$. The least is { $place }, at { $point }.
        [capped] Every point with $α = C$ has $y·f(x) ≤ 1$. The most is { $place }, at { $point }.
    }

## The KKT conditions

kkt-title = The KKT conditions and the model
kkt-model-title = The model
kkt-slackness =
    When does the floor $W(α)$ reach the cost? $L$ must equal the cost, so every multiplier times its room must be 0. This is
    called complementary slackness: a constraint with room to spare has no fine.
kkt-states =
    These, the constraints and the derivatives of $L$ are together the KKT (Karush–Kuhn–Tucker) conditions. { $svm ->
        [hard] They leave each point two choices:
       *[other] An $α$ below { $cap } leaves its $μ$ above 0, and so allows no slack. Each point has three choices:
    }
kkt-from-a-solver = A solver finds the multipliers, and each point lies where its state says:
kkt-w =
    { $svm ->
       *[other] The first derivative of $L$ gives $w$.
        [nu-svc] The first derivative of $L$ gives $v$, and $w = v / ρ$. The offsets below are $b₊ = a − ρ$ and $b₋ = a + ρ$.
    } Only the points whose multiplier is not 0 count, and they are the support vectors:
kkt-every-point =
    { $is_capped ->
        [yes] Every point lies where its state says, and its slack is its $ξ$:
       *[no] Every point lies where its state says:
    }
kkt-slack-scale = The table measures slack after the division by $ρ$, so each $ξᵢ$ is $ρ$ times its entry.
kkt-objectives = Last, work out the cost of this model, and the floor that this $α$ gives:
kkt-meet =
    { $is_exact ->
        [yes] They meet.
       *[no] They meet, to within { $gap } times their size.
    } No model can cost less than the floor, so this one is the best. The difference between the two is called the duality gap.
