warning-title = 没有得到解
warning =
    { $is_pair ->
        [yes] 有一对类别未能求得可通过验证的解（{ $code }），所以没有模型。
       *[no] 这个问题未能求得可通过验证的解（{ $code }）。
    }下面是已完成的部分，原因见最后一节。
diagnosis-title =
    { $is_fatal ->
        [yes] 没有得到解：{ $code }
       *[no] 提示：{ $code }
    }
diagnosis-pair =
    { $others ->
        [0] 这是 { $negative } 与 { $positive } 这一对。
       *[other] 这是 { $negative } 与 { $positive } 这一对，另有 { $others } 对情况相同。
    }

## Why there is no answer

failure-nu-infeasible = 每一类的乘子之和必须是 $νn/2 = { $total }$，且每个乘子不能超过 1。但在 { $n } 个点中，类别 { $class } 只有 { $count } 个。所以 $ν$ 至多是 $2 × { $count } / { $n }$，约为 { $most }。
failure-nu-other-pair = 另一对类别至多只允许约 { $most }。
failure-overlap = 两类的凸包相交，所以硬间隔不存在。取类别 { $negative } 中样本点的加权平均 { $low }，以及类别 { $positive } 中样本点的加权平均 { $high }。
failure-overlap-point = 两者都是点 { $point }，所以它同时位于两类的凸包之内。
failure-overlap-mapped = 这里 $φ(x)$ 是核函数所对应的高维向量。两者是同一个点，所以它同时位于两类的凸包之内。
failure-overlap-so = 在该点，$f$ 必须既不大于 $−1$，又不小于 $+1$。
failure-conflict = 第 { $first } 行与第 { $second } 行特征相同而类别不同。无论用什么核函数，硬间隔都要求 $f$ 在同一点既不小于 $+1$，又不大于 $−1$。
failure-not-convex = 在这些点上，这个核不是任何向量的内积：$K$ 减去行均值和列均值后有特征值 { $eigenvalue }。所以目标函数未必是凸函数，求解器找到的驻点未必是最小值点。
failure-not-psd = 这个矩阵不是半正定的：它有特征值 { $eigenvalue }。核矩阵由内积构成，而内积构成的矩阵没有负特征值。
failure-among-some = 仅取其中 { $count } 个样本就已如此。
failure-convexity-unknown = 用这个核，目标函数未必是凸函数，而这一点只能对不超过 { $most } 个样本进行检验。不经检验，就无法证明最小值。
failure-overflow = $K$ 的元素超过了 { $limit }，求解器要计算的乘积会溢出。
failure-vanishes =
    { $goal ->
       *[classify] 取这个 $ν$ 时，两类的推力可以相互抵消：
        [enclose] 样本点包围着原点，所以取这个 $ν$ 时，它们的加权和可以相互抵消：
    }$αᵀPα$ 降到 { $squared }，已难以与 0 区分。这样 $f$ 的形状就不可信。
failure-work-limit = SMO 在第 { $count } 步达到计算量上限而停止，未达到容差 { $tolerance }。
failure-tolerance = 由于舍入误差，无法证明已达到容差 { $tolerance }。
failure-no-hard-margin = 没有找到硬间隔：用这个核，两类不可分，或者接近到 16 位有效数字无法分辨。
failure-unproved = 没有一种方法能同时证明相对对偶间隙小于 { $limit }，且每个点都在应有的位置。
failure-evidence = 这次尝试中，有一个点偏离应有位置 { $violation }，而仅舍入误差就可能达到 { $doubt }。$K$ 的元素最大达到 { $largest }；这些元素和乘子越大，$f$ 中相互抵消的有效数字就越多。

## What to know about an answer

finding-test-accuracy = 测试准确率是 { $share }。
finding-test-rmse = 测试 RMSE 是 { $rmse }。
finding-test-outside = 有 { $share } 的测试样本在区域之外。
finding-two-rows = { $first } 与 { $second }
finding-conflicting-rows = 有些训练样本特征相同而类别不同，行号是：{ $pairs }。任何模型都不可能把这样的两个样本都分对。解仍然成立；请检查是否有标记写错，或缺少某个特征。
finding-no-free = 能够确定 { $name } 的支持向量都不是自由的。
finding-no-free-books = 教材或其他程序可能给出上下界之间的任何值。
finding-not-unique = 乘子在边界上各点之间的分配方式不唯一。
finding-may-vary = 对从 { $low } 到 { $high } 的任何 $δ$，把 $δ × { $changes }$ 加到 { $names } 上，都得到另一个最优解。
finding-not-unique-books = 教材或其他求解器可能对同一个 $f$ 给出不同的 $α$，`check` 都会判为正确。
finding-zero-w = 各乘子的作用相互抵消，所以 $w = 0$，处处有 $f(x) = { $f }$。这确实是最优解：用这个核，没有代价更小的 $f$。
finding-all-in-tube = 每个目标值与 { $f } 的偏差都不超过 $ε$，所以常数函数 $f(x) = { $f }$ 的代价为零，也就没有支持向量。
finding-identity = $K$ 接近单位矩阵：一个典型的点与自身的核函数值是 1，与其余所有点的核函数值之和却只有 { $total }。一个点几乎不能提供关于其他点的信息，所以模型只是记住了它们：{ $n } 个点中有 { $support } 个是支持向量，离开这些点，$f$ 就几乎只剩下 $b$。
finding-constant = $K$ 接近常数矩阵：其元素大约从 { $low } 到 { $high }，所以这个核几乎无法区分各点。要区分它们，乘子须远大于 $C$。结果 { $n } 个点中有 { $stuck } 个停在上界 $C$。
finding-drowning = 在当前单位下，特征 { $feature } 约占全部方差的 { $share }。它主导了 $K$，所以其他特征的作用远小于统一尺度时应有的作用。
finding-stiff = 目标值的标准差是 { $targets }，而 $f$ 的标准差只有 { $f }。在回归中，$C$ 的单位与目标值相同，这个 $C$ 太小，$f$ 跟不上目标值：几乎所有支持向量都停在上界 $C$。
finding-class-tally = { $class } 的 { $all } 个中分对 { $right } 个
finding-class-missed = 有 { $count } 个类别几乎完全没有被模型识别出来。{ $is_test ->
       *[yes] 测试样本：{ $tallies }。
        [no] 训练样本：{ $tallies }。
    }准确率是 { $accuracy }，而平衡准确率，即各类查全率的平均值，是 { $balanced }。
finding-projection = 平面图把样本点投影到方差最大的平面上（PCA），而模型还依赖该平面之外的方向。所以画出的 { $shown } 个样本中，有 { $misplaced } 个看起来与模型的判定不在同一侧。上面的数值不受影响。

## What helps

remedy-soft = 软间隔允许一些点留在间隔之内，但要付出代价。
remedy-c =
    { $is_larger ->
       *[yes] 增大 $C$ 可使 $f$ 更贴近样本。
        [no] 减小 $C$ 可使求解容易得多。
    }
remedy-nu =
    { $is_larger ->
       *[yes] 增大 $ν$ 可把乘子分摊到更多的点上。
        [no] 减小 $ν$ 可降低对每一类的要求。
    }
remedy-epsilon = 收窄间隔带可使 $f$ 跟随目标值。
remedy-rbf = 高斯核（RBF）可以任意弯曲，而且对任何数据都是正定核。
remedy-coef = 常数项不小于 0 时，这个核对任何数据都是正定核。
remedy-scale = 把各特征缩放到统一的尺度。
remedy-gamma-scale = 让 $γ$ 随数据的方差而定。
remedy-gamma-auto = 让 $γ$ 随特征的个数而定。
remedy-balanced = 让每一类的总权重相同。
remedy-solver = 让 svm-trace 选择求解器。
remedy-tol = 降低对精度的要求。
remedy-not-cured = 试过的改动都没能彻底解决这个问题。
remedy-tried = 下面的命令已在训练样本或其中一部分上试过：
remedy-tried-accuracy = 用一部分训练样本试验，下面的命令在另一部分上达到了 { $share } 的平衡准确率：
remedy-tried-r2 = 用一部分训练样本试验，下面的命令在另一部分上的 R² 达到了 { $r2 }：
remedy-look =
    { $code ->
        [conflicting-rows] 查看模型如何处理其中的第一个：
        [no-free-support-vector] 查看哪些点给出了上下界：
        [alpha-not-unique] 查看其中的一个：
       *[other] 试过的参数改动都没有帮助。查看 $f$ 在某个样本处的构成：
    }
remedy-view = 以 $f$ 本身为坐标轴时，每个样本都在它真正所在的一侧。只画这幅图：
remedy-none = 试过的参数改动都不能解决这个问题。{ $hint ->
        [kernel] 请检查矩阵的计算方法，并保存全部有效数字。
        [others] 请先处理另一条诊断。
       *[data] 请检查数据中是否有极端值。
    }
