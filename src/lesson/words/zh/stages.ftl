## Stage 1

kernel-title = 核矩阵
kernel-intro = 核函数 $K$ 把两个样本点映射为一个数。核矩阵记录每一对训练样本的核函数值，所以它是方阵，下面以（行数，列数）表示其形状。
kernel-why = 原因：对偶问题只涉及样本点之间的内积，所以可以用任何正定核（即某个特征空间中的内积）来代替。
kernel-linear = 使用普通内积时，$f$ 是线性函数，不会弯曲。
kernel-poly = 这个核等于两个高维向量的内积，其分量是至多 { $degree } 个特征的乘积。因此 $f$ 可以弯曲，而这些向量不必显式写出。
kernel-poly-straight = 次数为 1 时，这个核只是把内积伸缩、平移，所以 $f$ 仍是线性函数。
kernel-poly-negative = 常数项为负时，这个核未必是某些向量的内积，第 4 阶段会对此检验。
kernel-rbf = 两点重合时这个核等于 1，随距离增大而衰减到 0。因此 $f$ 是许多钟形函数之和，几乎可以逼近任何形状。
kernel-sigmoid = 这个核把内积压缩到 −1 与 1 之间。对多数数据，它本身并不是某些向量的内积，第 4 阶段会对此检验。
kernel-precomputed = 这个核是直接以数值给出的。当且仅当 $K$ 对称且没有负特征值时，这些数才是某些向量的内积，第 4 阶段会对此检验。
kernel-feature-map =
    { $features ->
        [1] 核函数就是下面这种高维向量的内积：
       *[other] 核函数就是下面这种高维向量的内积，其中 $x[1]$ 是 $x$ 的第一个特征：
    }

## Stage 2

objective-two-halves = 求解器看到的是一个长向量 $α$：先是所有 $αᵢ$，再是所有 $αᵢ*$。
objective-intro = 最优的乘子使一个二次函数，即目标函数，达到最小。求解器要求把这类问题写成标准形式。由于 $b$ 已表示截距，求解器的数组 `b` 在这里记作 $b′$：
objective-why =
    { $svm ->
       *[c-svc] 原因：可以把 $αᵢ$ 看作点 $i$ 推开间隔的力。$qᵀα = −Σᵢ αᵢ$ 这一项鼓励用力；用力会使 $f$ 变陡、间隔变窄，$½ αᵀPα$ 就是为此付出的代价。$Aα = b′$ 表示两类的推力相等。
        [nu-svc] 原因：可以把 $αᵢ$ 看作点 $i$ 推开间隔的力。这里总的力不由求解器决定：$A$ 的每一行对应一类，该类的推力之和必须是 $νn/2$。所以 $q$ 不必鼓励什么，求解器只需分配这些力，使 $αᵀPα$ 最小。
        [svr] 原因：$q$ 鼓励在目标值高处把 $f$ 向上拉、在目标值低处向下拉，但每单位拉力要付出 $ε$，所以间隔带内的点不会出力。拉力会使 $f$ 变陡，$½ αᵀPα$ 就是为此付出的代价。$Aα = b′$ 表示向上与向下的拉力相互抵消。
        [nu-svr] 原因：$q$ 鼓励在目标值高处把 $f$ 向上拉、在目标值低处向下拉；拉力会使 $f$ 变陡，$½ αᵀPα$ 就是为此付出的代价。这里不给定 $ε$，而是由 $A$ 的第一行固定向上的总拉力，第二行固定向下的总拉力。
        [one-class] 原因：$Aα = b′$ 固定了乘子之和，于是乘子给出样本点在特征空间中的一个加权和，$αᵀPα$ 是它的长度的平方。当权重落在与其余各点核函数值最小的那些点上时，这个长度最小，而这些点正好标出区域的边界。
    }
objective-on-paper = 教材上通常改变符号，写成求最大值。这就是对偶问题：

## Stage 3

bounds-intro = 每个乘子的上下界写入另一个矩阵，每个不等式约束占一行：
bounds-row = 第 1 行是 $−α₁ ≤ 0$，即 $α₁ ≥ 0$。
bounds-rows = 第 1 行是 $−α₁ ≤ 0$，第 { $row } 行是 $α₁ ≤ { $cap }$。
bounds-why =
    { $svm ->
        [hard] 原因：样本点只能把间隔推开，不能把它拉近，所以乘子都不为负。这是硬间隔：推力没有上界，因此任何点都不能留在间隔之内。
       *[c-svc] 原因：样本点只能把间隔推开，不能把它拉近，所以乘子都不为负。上界 $C$ 使间隔成为软间隔：一个点用足 $C$ 仍推不开间隔，就留在间隔之内。这限制了离群点的乘子，不过离群点若离得足够远，仍能使决策边界转向。
        [nu-svc] 原因：任何点都不能把间隔拉近，推力也不能超过 1。推力之和是 $νn$，所以至少要有这么多个点来分担，而达到上界的点至多也是这么多。教材把每个 $α$ 除以 $n$，并且不把 $f$ 除以 $ρ$；决策边界是一样的。
        [svr] 原因：每个乘子只朝一个方向拉，所以都不为负。上界 $C$ 是样本点每超出间隔带一个单位的惩罚：一个点用足 $C$ 仍拉不到间隔带，就留在带外。
        [nu-svr] 原因：每个乘子只朝一个方向拉，且不超过 $C$。拉力之和是 $Cνn$，所以至多有 $νn$ 个点达到上界，也只有这些点可能在间隔带之外。教材把这个上界写作 $C/n$。
        [one-class] 原因：任何点的权重都不能超过 1。权重之和是 $νn$，所以至少要有这么多个点来分担，而达到上界的点至多也是这么多。教材把每个 $α$ 连同 $f$ 都除以 $νn$；区域是一样的。
    }
bounds-weighted = 各类带有权重，所以 { $negative } 的上界是 { $low }，{ $positive } 的上界是 { $high }。

## Stage 4

solve-title = 求解结果
solve-not-started = 求解器没有启动，原因见下面的诊断。
solve-no-answer = 这些数不是问题的解，原因见下面的诊断。
solve-attempts = 共尝试了 { $count } 次。其后是最后一个求解器自己的报告。
solve-method =
    { $method ->
       *[clarabel] Clarabel 求解器
        [smo] SMO 算法
        [interior-point] 为 SMO 提供初始值的内点法
        [coordinate-descent] 为 SMO 提供初始值的坐标下降法
        [active-set] 有效集法
    }
solve-attempt-optimal = { $method }在第 { $count } 次迭代时报告已达到最小值。
solve-attempt-unbounded = { $method }在第 { $count } 次迭代时报告目标函数无下界。
solve-attempt-stopped = { $method }在第 { $count } 次迭代时停止，尚未收敛。
solve-clarabel = Clarabel 是内点法求解器：它同时调整所有乘子，逐步逼近最小值，但不会让任何乘子恰好落在界上。
solve-form-centred = 为减少有效数字的损失，交给它的是一个等价形式，其中 $K$ 已减去行均值和列均值。
solve-form-factored = 为减少有效数字的损失，交给它的是一个等价形式，其中 { $sum } 是新增的变量，$αᵀPα$ 是它的长度的平方。
solve-form-unit = 它以 { $unit } 为单位计算 $α$。
solve-dictionary = 这里的 `x` 是 $α$，不是数据；`y` 是约束 $Aα = b′$ 的对偶变量，不是类标记。`s` 是每个不等式约束的余量，`z` 是该约束的对偶变量。求解器把交给它的问题一律称为原始问题。交给它的是 SVM 的对偶问题，所以它的“primal objective”就是第 2 阶段的目标函数值。
solve-two-prices = 两个等式约束对应两个对偶变量，即第 6 阶段的 $b₊$ 和 $−b₋$。
solve-gap = 它的“dual objective”是该值的下界，两者的间隙很小，说明已没有多少改进的余地。
solve-smo = SMO（序列最小最优化）每次只调整两个乘子，这是保持 $Aα = b′$ 所需的最少个数。只含两个变量的子问题有简单的解析解。算法的停止条件是任何一对乘子违反最优性条件的程度都不超过 { $goal }。
solve-smo-blocks = 样本点很多，所以它先选出违反程度最大的一批点，再从中挑选每一对。
solve-unpolished = 样本很多，所以解只算到这一容差，各个数也只给出容差所能确定的位数。其中自由乘子最不确定，只是粗略值。减小 { $option } 可得到更多位数。
solve-rescued = 这还不够接近最小值，所以改用有效集法求出：它把第 5 阶段的条件当作方程求解，并不断移入、移出样本点，直到所有条件都成立。
solve-many-optima = 这里最优的 $α$ 不唯一。为使各求解器给出同一个解，从固定的初始值出发，把第 5 阶段的条件当作方程求解。
solve-polished = 求解器可能停在最小值附近，而不是恰好在最小值处。所以把已趋于上下界的乘子精确地放到界上，再把第 5 阶段的条件当作方程，解出其余乘子。

## The solver's steps

steps-clarabel = 在最小值处，每个不等式约束或者没有余量，或者对偶变量为 0，所以余量 × 对偶变量等于 0。求解器只要求每个这样的乘积等于一个小正数。它朝这个目标走一个牛顿步（用切线代替方程再求解），然后把这个数减小，如此反复。残差表示其余方程还差多少才能成立。残差很小以后，间隙大约就是这些乘积之和。
steps-settled = 乘子与最终值相差不超过 { $near }（最大乘子的千分之一）时，就算已经稳定。
steps-smo-errors =
    { $svm ->
       *[c-svc] 每一步都用到误差 $Eᵢ = f(xᵢ) − yᵢ$，其中 $f$ 由当前的 $α$ 和 $b$ 构成。
        [nu-svc] 每一步都用到误差 $Eᵢ = Σⱼ αⱼ yⱼ K[j,i]$。
        [one-class] 每一步都用到误差 $Eᵢ = f(xᵢ)$。每个乘子的符号都是 $s = +1$。
        [svr] 每一步都用到误差 $Eᵢ = f(xᵢ) − tᵢ + sᵢ ε$，其中符号 $s$ 对 $α$ 取 +1，对 $α*$ 取 −1。
        [nu-svr] 每一步都用到误差 $Eᵢ = Σⱼ cⱼ K[j,i] − tᵢ$。符号 $s$ 对 $α$ 取 +1，对 $α*$ 取 −1。
    }
steps-smo-choice = 在 $α{ $sign }$ 还能增大的乘子中，取误差最小的作为 $i$。在 $α{ $sign }$ 还能减小的乘子中，取使目标函数预计下降量 $(Eᵢ − Eⱼ)² / (2η)$ 最大的作为 $j$。这里 $η$ 是目标函数沿移动方向的二阶导数，$L$ 和 $H$ 是两个乘子都不越界时 $αⱼ$ 的最小值和最大值。
steps-smo-same-balance = 两个乘子必须属于 $Aα = b′$ 的同一行。
steps-smo-given = 前 { $given } 对是给定的，此后由求解器选择。
steps-smo-intercept = $b$ 的初始值是 { $b }。每一步之后，$bᵢ$ 是使 $Eᵢ$ 为零的值，$bⱼ$ 同理。若 $αᵢ$ 不在界上，新的 $b$ 取 $bᵢ$；否则，若 $αⱼ$ 不在界上，取 $bⱼ$；两者都在界上时取平均值。以 $Δα$ 表示乘子的改变量：
steps-smo-start =
    { $is_given ->
        [yes] 按照要求，初始值为：
       *[no] $α = 0$ 不满足 $Aα = b′$，所以初始值取为：
    }
steps-step = 第 { $number } 步：
steps-not-shown = （此处略去 { $count } 步）

## Stage 5

support-title = 支持向量
support-intro =
    { $goal ->
       *[other] 支持向量是 $αᵢ > 0$ 的样本点。其余的点都不出现在 $f$ 中。
        [regress] 支持向量是系数 $cᵢ = αᵢ − αᵢ*$ 不为 0 的样本点。其余的点都不出现在 $f$ 中。
    }
support-replayed-cut = 按照要求，这些列表和预测使用求解器原始输出中所有 $α > { $cut }$ 的点，共 { $count } 个；最优解有 { $right } 个。{ $is_lucky ->
        [yes] 这只是巧合，这种做法是错的
       *[no] 这种做法是错的
    }：固定的阈值可能把求解器的噪声当成支持向量，换了单位又会漏掉真正的支持向量。各表描述的是最优解。
support-why =
    { $goal ->
       *[classify] 原因：$y·f(x)$ 表明样本点的位置：大于 1 时在间隔之外，等于 1 时在间隔边界上，在 0 与 1 之间时分类正确但进入了间隔，小于 0 时被误分类。在最小值处，只有位于间隔边界上或越过它的点才出力，于是每个乘子都与一种位置相对应。这些对应关系就是 KKT（Karush–Kuhn–Tucker）条件：
        [regress] 原因：残差 $t − f(x)$ 表明样本点的位置：在 $−ε$ 与 $ε$ 之间时位于间隔带内。在最小值处，只有位于间隔带边界上或带外的点才出力，且 $c$ 与残差同号。这些对应关系就是 KKT（Karush–Kuhn–Tucker）条件：
        [enclose] 原因：$f(x)$ 表明样本点的位置：大于 0 时在区域之内，小于 0 时是异常点。在最小值处，只有位于区域边界上或区域之外的点才有权重，于是每个乘子都与一种位置相对应。这些对应关系就是 KKT（Karush–Kuhn–Tucker）条件：
    }
support-meaning-clear =
    { $goal ->
       *[classify] 不在间隔内
        [regress] 在间隔带内
        [enclose] 在区域内
    }
support-meaning-free = 恰在边界上
support-meaning-capped =
    { $goal ->
       *[classify] 在间隔边界上或越过它
        [regress] 在边界上或带外
        [enclose] 在边界上或区域外
    }
support-slack =
    { $goal ->
       *[classify] 一个点的松弛变量是 $y·f(x)$ 不足 1 的部分。表中使用第 6 阶段的 $b$。
        [regress] 一个点的松弛变量是它超出间隔带的距离。表中使用第 6 阶段的 $b$。
        [enclose] 一个点的松弛变量是 $f(x)$ 低于 0 的部分。表中使用第 6 阶段的 $b$。
    }
support-nu =
    { $goal ->
       *[classify] $ν$ 给出两个界：至多有 $νn$ 个点在间隔之内或错误的一侧，
        [regress] $ν$ 给出两个界：至多有 $νn$ 个点在间隔带之外，
        [enclose] $ν$ 给出两个界：至多有 $νn$ 个点是异常点，
    }至少有 $νn$ 个点是支持向量。这里这两种点的个数分别是 { $past } 和 { $support }，而 $νn = { $bound }$。
support-nu-no-tube = 至多可以有 $νn = { $bound }$ 个点在间隔带之外，实际有 { $past } 个。间隔带已收缩到 $ε = 0$，所以 $ν$ 不再给出支持向量个数的下界。
support-w-unlisted = 这个 $φ$ 的分量太多，无法列出，所以 $w$ 保留为求和形式。$f$ 只用到 $w·φ(x)$，而它可由核函数算出。
support-linear = 对线性核，$f$ 中的求和可以合并为 $f(x) = w·x + b$：

## Stage 6

intercept-title = 截距
intercept-intro =
    { $svm ->
       *[c-svc] 自由支持向量位于间隔边界上，所以在该点 $f(xᵢ) = yᵢ$。只剩一个未知数，这正好给出一个方程：
        [svr] 自由支持向量位于间隔带的边界上：$α$ 自由时 $f(xᵢ) = tᵢ − ε$，$α*$ 自由时则为 $tᵢ + ε$。只剩一个未知数，这正好给出一个方程：
        [one-class] 自由支持向量位于区域的边界上，所以在该点 $f(xᵢ) = 0$。由此得到 $b$，教材上记作 $−ρ$：
        [nu-svc] 两条间隔边界各有一个偏移量，由其上的自由支持向量确定：$y = +1$ 对应 $b₊$，$y = −1$ 对应 $b₋$。决策边界在两者正中，除以 $ρ$ 后间隔边界位于 $±1$：
        [nu-svr] 间隔带的两条边界各有一个偏移量，由其上的自由支持向量确定：由 $α$ 得到 $b₊$，由 $α*$ 得到 $b₋$。函数从两者正中穿过，到每一侧的距离就是 $ε$：
    }
intercept-says-this = 就是 { $name }
intercept-says-limit =
    { $is_floor ->
       *[yes] 只是下界
        [no] 只是上界
    }
intercept-says-limit-of =
    { $is_floor ->
       *[yes] { $name } 的下界
        [no] { $name } 的上界
    }
intercept-from = 这是由{ $point } 得到的。
intercept-only-free = 它是唯一能确定 { $name } 的自由支持向量。
intercept-all-agree = 每个自由支持向量给出的 { $name } 都相同。
intercept-mean = 各自由支持向量给出的值在求解器的容差内一致，{ $name } 取它们的平均值。
intercept-none-free = 这里没有能确定 { $name } 的自由支持向量，所以没有这样的方程。每个点只给出一个下界或上界。
intercept-interval = 从 { $low } 到 { $high } 的每个 { $name } 都是最优的，这里取中点。
intercept-limits-meet = 这里 { $name } 的最大下界和最小上界都等于 { $value }。
intercept-at-least = 不小于 { $low } 的每个 { $name } 都是最优的，这里取该端点。
intercept-at-most = 不大于 { $high } 的每个 { $name } 都是最优的，这里取该端点。
intercept-why = 原因：乘子决定 $f$ 的形状，截距 $b$ 使它上下平移，直到每个点的位置都与其状态相符。非自由的点不一定在边界上，所以只能从一侧给出限制。
intercept-agrees = 第 4 阶段求解器给出的 `y` 是同一个数，只是求法不同：{ $y }。
intercept-replay-fails = 经阈值筛选后已没有支持向量可用来求 $b$，所以这种做法失效，改用正确的 $b$。
intercept-replayed = 按照要求，预测时由第一个支持向量，即{ $point }，求得 $b = { $b }$。{ $is_free ->
        [yes] 这种做法一般是错的，这里可行只是因为该点恰好是自由的。
       *[no] 这种做法是错的：该点不是自由的，不一定在间隔边界上。
    }
intercept-slip = 常见的错误是直接取第一个支持向量。这里它的 $α = C$，不在间隔边界上，由它会得到 $b = { $b }$。
intercept-slip-effect = 那样做，{ $all } 个测试样本中能分对 { $slipped } 个，而正确的做法能分对 { $right } 个。
intercept-written-out =
    { $features ->
        [1] 以 $x$ 表示该特征，展开写出：
       *[other] 以 $x[1]$ 表示第一个特征，展开写出：
    }
intercept-original-units = 缩放把每个特征变成了（原值 − 中心）/ 尺度。要换回文件中的单位，把 $w$ 的每个分量除以相应的尺度，再从 $b$ 中减去新的 $w$ 与中心的内积：
intercept-unit-rows = 每个样本都已除以自身的长度，所以按文件中的单位，$f(x) = w·x / ‖x‖ + b$。

## Prediction

prediction-title = 预测
prediction-sign =
    { $is_pair ->
        [yes] $f$ 在新样本处的符号决定这一对类别的投票：
       *[no] $f$ 在新样本处的符号决定类别：
    }小于 0 判为 { $negative }，否则判为 { $positive }。
prediction-value = 新样本的预测值就是 $f$ 本身。
prediction-inside = $f$ 小于 0 时新样本是异常点，否则在区域之内。
prediction-vote = 每一对类别都这样投一票，得票最多的类别胜出。票数相同时取排在前面的类别。
prediction-none = 有的类别对没有解，所以不作预测。
prediction-no-answer = 无解
prediction-first-row = 对第一个测试样本，即第 { $row } 行：
prediction-listed =
    { $goal ->
       *[classify] 被误分类的测试样本：
        [regress] 误差最大的测试样本：
        [enclose] 异常点，按 $f$ 从小到大排列：
    }
prediction-side =
    { $is_inside ->
       *[yes] 区域内
        [no] 区域外
    }
prediction-result =
    { $is_wrong ->
        [yes] 错误
       *[no] 正确
    }
prediction-confusion =
    { $is_test ->
       *[yes] 混淆矩阵按真实类别和预测类别统计测试样本：
        [no] 混淆矩阵按真实类别和预测类别统计训练样本：
    }
prediction-right =
    { $is_test ->
       *[yes] 即 { $all } 个测试样本中分对 { $right } 个，占 { $share }。
        [no] 即 { $all } 个训练样本中分对 { $right } 个，占 { $share }。
    }
prediction-baseline = 若总是判为训练集中最多的类别 { $class }，准确率是 { $share }。
prediction-outside = 总共有 { $share } 在区域之外，而 $ν = { $nu }$。
prediction-errors = 在这 { $all } 个样本上，RMSE 是均方根误差，MAE 是平均绝对误差，单位都与目标值相同。完全拟合时 R² 为 1，效果与只预测目标值的均值相当时为 0。
prediction-caution = 模型就是用这些样本训练的，所以这个得分不能说明它在新样本上的表现。
prediction-unlabelled =
    { $is_all ->
       *[yes] 没有标记的测试样本：
        [no] 下面是前几个没有标记的测试样本。要把全部结果写入文件，请使用 `--save` 和 `svm-trace predict`。
    }

## Probabilities

probability-title = 概率
probability-intro = $f$ 是得分而不是概率，Platt 方法用一条 S 形曲线把得分转换为概率。训练样本自身的 $f$ 会高估模型，所以把样本分成 { $folds } 折，每一折的 $f$ 由其余各折训练出的模型给出。
probability-coupling = 每一对类别都有这样一条曲线，给出已知样本属于这两类之一时，它属于其中一类的概率。各类别的概率之和为 1，并使两两之比尽量接近各对给出的几率。
probability-of = { $class } { $p }
probability-first-row =
    { $is_test ->
       *[yes] 对第一个测试样本，即第 { $row } 行：{ $shares }。
        [no] 对第一个训练样本，即第 { $row } 行：{ $shares }。
    }
probability-loss = 对数损失是样本真实类别所得概率的负对数的平均值，越小越好。
probability-may-disagree = 概率最大的类别不一定是预测的类别。
probability-midpoint = 预测在 $f = 0$ 处改变，而曲线是事后拟合的，它在 $f = { $f }$ 处才等于 $½$。
probability-backwards = 这里曲线甚至不随 $f$ 上升：在未见过的样本上，模型并不比随机猜测好。两者都不可信。
probability-by-vote = 预测只数票数，不管优势多小；概率则考虑每一对的把握有多大。
probability-disagree = 在这 { $all } 个样本中，两者有 { $count } 个不一致。

## The certificate

checks-title = 验证
checks-intro = 以下验证只用到数据和解，不依赖求解器的任何结论。
checks-exact = 验证用精确的分数进行，没有舍入。
checks-labels-balance =
    { $is_exact ->
        [yes] `check y*alpha`：$yᵀα = 0$，且每个 $α$ 都不越界。
       *[no] `check y*alpha`：$yᵀα = 0$，误差不超过 { $error }，且每个 $α$ 都不越界。
    }
checks-balance =
    { $is_exact ->
        [yes] $Aα = b′$，且每个 $α$ 都不越界。
       *[no] $Aα = b′$，误差不超过 { $error }，且每个 $α$ 都不越界。
    }
checks-kkt-exact = KKT 条件：全部 { $n } 个点的位置都与其状态精确相符。
checks-kkt = KKT 条件：全部 { $n } 个点的位置都与其状态相符，误差不超过 { $error }。
checks-kkt-tolerance = KKT 条件：全部 { $n } 个点的位置都与其状态相符，误差不超过 { $error }；{ $option } 允许的误差是 { $allowed }。
checks-cost =
    { $svm ->
        [hard] 对偶间隙：模型的代价是 $½ αᵀPα$，间隔越窄它越大。
       *[c-svc] 对偶间隙：模型的代价是 $½ αᵀPα$（间隔越窄它越大）加上松弛变量之和的 $C$ 倍。
        [nu-svc] 对偶间隙：模型的代价是 $½ αᵀPα − νnρ$ 加上松弛变量之和的 $ρ$ 倍。
        [svr] 对偶间隙：模型的代价是 $½ αᵀPα$（$f$ 越陡它越大）加上松弛变量之和的 $C$ 倍。
        [nu-svr] 对偶间隙：模型的代价是 $½ αᵀPα + Cνnε$ 加上松弛变量之和的 $C$ 倍。
        [one-class] 对偶间隙：模型的代价是 $½ αᵀPα + νnb$ 加上松弛变量之和。
    }
checks-gap = 本模型的代价是 { $cost }。任何模型的代价都不会小于目标函数值的相反数 { $bound }。两者的相对间隙是 { $gap }。
checks-pairs = { $all } 对类别中有 { $passed } 对通过了这些验证，KKT 条件的误差不超过 { $error }。

## In scikit-learn

scikit-title = 在 scikit-learn 中
scikit-names =
    { $svm ->
       *[c-svc] `y_train` 取 $±1$ 时，`dual_coef_` 是 `support_` 中各点的 $αᵢyᵢ$，`intercept_` 是 $b$。
        [nu-svc] `y_train` 取 $±1$ 时，`dual_coef_` 是 `support_` 中各点的 $αᵢyᵢ / ρ$，`intercept_` 是 $b$。
        [svr] `dual_coef_` 是 `support_` 中各点的 $cᵢ$，`intercept_` 是 $b$，`predict` 给出 $f$。
        [nu-svr] `dual_coef_` 是 `support_` 中各点的 $cᵢ$，`intercept_` 是 $b$，`predict` 给出 $f$。
        [one-class] `dual_coef_` 是 `support_` 中各点的 $αᵢ$，`intercept_` 是 $b$，`decision_function` 给出 $f$。
    }
scikit-pairs = 在 `y_train` 中按上面的顺序把类别从 0 开始编号。多于两类时，scikit-learn 以每一对中靠前的类别为正类，所以 `intercept_` 是 $−b$，`dual_coef_` 是 { $svm ->
        [nu-svc] $−αᵢyᵢ / ρ$
       *[c-svc] $−αᵢyᵢ$
    }。
scikit-rho = 若 LIBSVM 的模型文件先列出 $y = +1$ 的类别，它的 `rho` 就是 $−b$，否则是 $b$。
scikit-hard = `SVC` 没有硬间隔，但只要 $C$ 大于所有的 $α$，结果就相同。
scikit-room = 没有自由支持向量时，它可能给出 $b$ 的另一个最优值。
