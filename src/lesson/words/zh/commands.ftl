## Explaining one number

explain-b-title = 截距 b
explain-w-title = 权重向量 w
explain-row-title = 第 { $number } 行的 f
explain-point-title = 新样本处的 f
explain-compares =
    { $is_scaled ->
        [yes] 这个数比较缩放后的{ $first } 与{ $second }：
       *[no] 这个数比较{ $first } 与{ $second }：
    }
explain-alpha-intro = 乘子与样本点的位置相对应。这里考察{ $point }。
explain-alpha-rule = { $place } 对应于 { $multiplier }。
explain-alpha-reason =
    { $state ->
        [clear] 其他点已经使这个点处在边界的安全一侧，所以它不必出现在 $f$ 中。
       *[free] 它的乘子大小恰好使它留在边界上。
        [capped] 它的乘子已达到上界，但仍不足以使它脱离边界、回到安全一侧。
    }
explain-alpha-own-term = 它自己那一项对 $y·f(x)$ 的贡献是 { $term }。其余各项与 $b$ 合计为 { $rest }，而总和必须等于 1：
explain-alpha-both = 两个乘子都大于 0，这只在 $ε = 0$ 时才可能发生。此时两条边界重合，起作用的只是两者之差。
explain-alpha-one-of-many = 这个值不唯一。
explain-w-mapped = 对这个核，$w$ 位于特征空间中。$φ(x)$ 有 { $count } 个分量，$w$ 的分量与之一一对应，其中 $x[1]$ 是第一个特征。
explain-w-intro = $w$ 是各支持向量乘以它在 $f$ 中的系数后求和。{ $goal ->
       *[classify] 它垂直穿过间隔，指向 $y = +1$ 的一类。
        [regress] 每个分量是相应特征增加一个单位时 $f$ 的增量。
        [enclose] 它垂直于区域的边界，指向区域内部。
    }
explain-f-intro = 每个支持向量的贡献是它在 $f$ 中的系数乘以它与 $x$ 的核函数值：
explain-f-value = 这就是预测值。
explain-f-inside =
    { $is_positive ->
       *[yes] 它不小于 0，所以该点在区域之内。
        [no] 它小于 0，所以该点是异常点。
    }
explain-f-class =
    { $is_positive ->
       *[yes] 它不小于 0，所以预测为 { $class }。
        [no] 它小于 0，所以预测为 { $class }。
    }
explain-f-tally = { $class } { $count } 票
explain-f-vote =
    { $is_positive ->
       *[yes] 它不小于 0，所以这一对投票给 { $class }。
        [no] 它小于 0，所以这一对投票给 { $class }。
    }所有类别对的投票结果：{ $tallies }。预测为 { $winner }。
explain-f-own-class = 该样本的真实类别是 { $class }。
explain-f-own-target = 该样本的真实目标值是 { $target }。
explain-f-not-replayed = 这是最优模型。你要求重现的那种做法在这里没有使用。

## Checking a solution

check-title =
    { $is_right ->
       *[yes] 你的解是正确的
        [no] 你的解不是最优解
    }
check-right-alpha = 在所给的位数内，$α$ 是最优的：它不越界，满足等式约束，且每个点的位置都与其乘子相符。
check-right-w = 在所给的位数内，$w$ 是最优的：它等于最优乘子给出的 { $sum }。
check-right-b = 在所给的位数内，$b$ 是最优的：用这个值，每个点的位置都与其乘子相符。
check-right-support = 这些点正是支持向量。
check-right-margin = 在所给的位数内，间隔宽度等于最优 $w$ 给出的 $2 / ‖w‖$。
check-follows = { $name } 与最优解不符，但由你前面的结果推出它的过程是正确的。
part-support = 支持向量的列表
part-margin = 间隔宽度
check-near-alpha = $α$ 已达到求解器通常的精度。它满足约束条件，目标函数值比最小值 { $least } 高出的比例是 { $share }。
check-near = { $name } 已达到求解器通常的精度：由它得到的 $f$ 与最优解相差不超过 { $off }。
check-wrong = { $name } 有误。
check-all-rows = 这里按全部 { $rows } 个样本判断。演示求解时会留出一部分样本；要核对那里的数，请加上 { $option }。
check-on-test-rows = 在 { $all } 个测试样本中，你的解分对 { $yours } 个，最优解分对 { $right } 个。
check-others-too = 最优的乘子不唯一，所以你的结果可以与演示中的不同。
fault-point-zero = 没有编号为 0 的点。
fault-support-missed = 漏掉了{ $point }，该点有 { $multiplier }。
fault-no-support = 多出了{ $point }，该点有 { $place }，不在边界上，也没有越过它。
fault-width = $2 / ‖w‖$ 等于 { $right }，而不是 { $given }。
fault-negative = 乘子不能为负，但{ $point } 有 { $alpha }。
fault-above-cap = 乘子不能超过 { $cap }，但{ $point } 有 { $alpha }，超出了 { $excess }。
fault-classes-unbalanced = 两类必须平衡，即 $Σᵢ αᵢ yᵢ = 0$，但这个和是 { $sum }：$y = { $y }$ 的一类偏大。
fault-unbalanced = $Aα$ 的第 { $row } 行应等于 { $total }，实际是 { $sum }。
fault-misplaced = KKT 条件在{ $point } 处不成立：该点的 { $multiplier } 要求 { $demand }。取 $b = { $b }$ 时它有 { $found }，相差 { $off }。
fault-far = 它满足约束条件，但目标函数值是 { $objective }，而最小值是 { $least }。高出的比例是 { $share }，远大于求解器的误差。
fault-not-from-alpha = 它应等于最优乘子给出的 { $sum }，但 { $entry } 相差 { $off }。
fault-inside-margin = 硬间隔要求每个点都有 $y·f(x) ≥ 1$，但{ $point } 处是 { $margin }，还差 { $off }。
fault-costlier =
    { $is_soft ->
       *[yes] 它应使 $½ ‖w‖²$ 加上松弛变量之和的 $C$ 倍达到最小。
        [no] 它应使 $½ ‖w‖²$ 达到最小。
    }你的解给出 { $cost }，比最小值大 { $excess }。它的 $y·f(x)$ 在{ $point } 处最小，为 { $margin }。
slip-from-zero = 可能的错误：像 Python 那样从 0 开始编号。样本点从 1 开始编号。
slip-half-width = 可能的错误：$1 / ‖w‖$ 是决策边界到一侧间隔边界的距离，间隔宽度是它的两倍。
slip-no-root = 可能的错误：除以了 $‖w‖²$。应先开平方。
slip-needless = 可能的错误：把每个点都当作支持向量。把不必在边界上的点放到边界上，可能得到负的乘子。请把这样的乘子置为 0，去掉它重新求解。
slip-signed = 可能的错误：这些数带有类标记的符号，就像 scikit-learn 的 `dual_coef_` 那样。请去掉符号。
slip-forgot-cap = 可能的错误：像硬间隔那样忽略了上界。请把超过 { $cap } 的乘子固定在上界，再求解其余乘子。
slip-missed = 可能的错误：漏掉了一个支持向量。该点因此越过了边界，请给它一个乘子，重新求解。
slip-scaled-alpha = 可能的错误：支持向量是对的，但每个乘子都约为正确值的 { $factor } 倍。{ $svm ->
       *[other] 请检查是否漏掉了某个因子，或把小数直接截断而没有四舍五入。
        [nu-svc] 这里乘子之和是 $νn$。教材把它们除以 $n$，scikit-learn 把它们除以 $ρ$。
        [one-class] 这里乘子之和是 $νn$。教材把它们除以这个数。
    }
slip-flipped-w =
    { $with_b ->
       *[yes] 可能的错误：符号反了。请同时改变 $w$ 和 $b$ 的符号。
        [no] 可能的错误：符号反了。请改变 $w$ 的符号。
    }
slip-towards = 它应指向 $y = +1$ 的一类，即 { $class }。
slip-scaled-w = 可能的错误：$w$ 的比例不对。它与最优解共线，但长度也必须相同。{ $with_b ->
       *[yes] 请把 $w$ 和 $b$ 都除以 { $factor }。
        [no] 请把 $w$ 除以 { $factor }。
    }
slip-flipped-b = 可能的错误：符号反了。这里 $f(x) = w·x + b$，而有些书和程序写作 $w·x − b$。
slip-b-from =
    { $is_support ->
       *[yes] 可能的错误：由{ $point } 求 $b$，但它是达到 { $cap } 的支持向量，不一定在边界上。
        [no] 可能的错误：由{ $point } 求 $b$，但它不是支持向量，不一定在边界上。
    }请使用自由支持向量。

## Checking a program's arrays

arrays-right = 你的数组是正确的
arrays-wrong = 第一处不同出现在第 { $stage } 阶段
arrays-others = 未检查：{ $names }。
arrays-b-is-the-intercept = 你的 `b` 被当作截距。在其他情况下，这里的 `b` 指等式约束的右端，与 `A` 一同给出。
arrays-swapped = 只有当你的 $y = +1$ 是类别 { $class } 时符号才正确，这样 $w$ 和截距都会变号。否则符号就是错的：请把 $A$ 也保存下来，以便检查这一点。
arrays-passed = 第 { $stage } 阶段：{ $names } 正确。
arrays-stage = 第 { $stage } 阶段：
arrays-shape = { $name } 的形状是 ({ $theirs })，应为 ({ $ours })。
arrays-shape-hint =
    { $is_alpha ->
        [yes] 请给出全部 { $n } 个训练样本的乘子，为零的也要包括在内。
       *[no] 本次有 { $n } 个训练样本；请确认你的程序使用相同的样本和相同的顺序。
    }
arrays-value = { $name } 是 { $theirs }，应为 { $ours }。
arrays-entry = { $entry }（在 NumPy 中是 { $in_numpy }）是 { $theirs }，应为 { $ours }。
arrays-limit = $Gα ≤ h$ 给出的是：{ $theirs }，应为：{ $ours }。
arrays-no-limit =
    { $is_upper ->
       *[yes] { $alpha } 没有上界
        [no] { $alpha } 没有下界
    }
arrays-mixed-row = $G$ 的第 { $row } 行应只约束一个乘子，因此只能有一个非零元素。
arrays-too-few =
    { $count ->
        [1] $A$ 为空或全为零，而它应包含一个等式约束。
       *[other] $A$ 应包含 { $count } 个不同的等式约束，实际不足此数。
    }
arrays-no-cause = 常见的程序错误都得不到这些数。请确认参数、缩放方式和样本顺序与你的程序一致，然后手算这个元素。
arrays-stopped = 后面的阶段都建立在这一阶段之上，所以没有检查。
arrays-reproduced =
    { $is_either ->
        [yes] 下面每一种错误都能得到你的结果。请把前面的数组也保存下来，以便区分。
       *[no] 按下面的方式可以重现你的结果。
    }
arrays-cause =
    { $code ->
       *[distance-not-squared] 距离没有平方：核函数是 $exp(−γ ‖x − z‖²)$，而 `np.linalg.norm` 给出的是 $‖x − z‖$。
        [sigma-for-gamma] 把 $γ$ 的值当作 $σ$ 代入了 $exp(−‖x − z‖² / { $detail })$。应当用 $γ$ 乘以距离的平方。
        [no-minus] $exp(−γ ‖x − z‖²)$ 的指数漏掉了负号。
        [no-constant] 多项式核的括号内漏掉了常数项。
        [plain-dot-product] 用普通内积代替了核函数。
        [labels-missing] $P$ 中漏掉了类标记，它应是 $yᵢ yⱼ K[i,j]$：请使用 `np.outer(y, y) * K`。
        [sign-of-p] $P$ 的符号错了。对偶问题求最大值，而求解器求最小值，改变符号后 $P$ 前面是正号。
        [factor-of-a-half] $P$ 是正确值的 { $detail } 倍，说明因子 $½$ 用错了地方。$αᵀPα$ 前面的 $½$ 由求解器自己加上。
        [sign-of-q] $q$ 的符号错了。对偶问题求最大值，而求解器求最小值，所以一次项要变号。
        [ones-for-labels] $A$ 的元素全是 1，而它应是类标记：等式约束是 $Σᵢ αᵢ yᵢ = 0$。
        [zero-one-labels] 类标记用的是 0 和 1，而公式要求 $−1$ 和 $+1$。
        [no-equality] 漏掉了等式约束。它来自截距：没有它，两类就不必平衡。
        [no-upper-bound] 漏掉了上界，问题因此成了硬间隔。请在 $G$ 下方接上单位矩阵，在 $h$ 下方接上各上界。
        [no-lower-bound] 漏掉了下界。$G$ 还需要负的单位矩阵，$h$ 中相应的元素为零。
        [sign-of-g] $G$ 的符号错了。要把 $α ≥ 0$ 写成 $Gα ≤ h$ 的形式，应写作 $−α ≤ 0$。
        [fixed-cut] 用固定的阈值 $α > { $detail }$ 挑选支持向量。求解器的噪声可能超过这个阈值，真正的乘子也可能达不到它。阈值应相对于最大的乘子来取。
        [b-from-first] $b$ 由第一个支持向量求得，但它不是自由的，不一定在边界上。
        [b-from-every] $b$ 是对所有支持向量取的平均。只有自由支持向量才一定在边界上，请只用它们。
        [b-from-all] $b$ 是对所有样本点取的平均，即没有对 $α$ 设阈值，或阈值太低。请只用自由支持向量。
    }

## Comparing settings

sweep-title = 参数搜索
sweep-intro = 模型若只是记住了训练样本，训练集上的得分就会偏高。交叉验证没有这个问题：它把 { $rows } 个训练样本分成 { $folds } 折，每一折都用其余各折得到的缩放和模型来评分。
sweep-scores =
    { $kind ->
       *[accuracy] 得分是准确率。两个得分都低，说明模型可能过于简单，即欠拟合。训练得分高而验证得分落后，说明模型学到了噪声，即过拟合。
        [balanced] 得分是平衡准确率，即各类查全率的平均值，所以样本少的类别也同等重要。
        [f1] 得分是 F1，即查准率与查全率的调和平均。两类时取 $y = +1$ 一类的值，多类时取各类的平均值。
        [auc] 得分是 AUC，即任取一个 $y = +1$ 的正例和一个 $y = −1$ 的反例，正例的 $f$ 值较大的概率。
        [rmse] 得分是 RMSE，越小越好。两个得分都高，说明模型可能过于简单，即欠拟合。训练得分低而验证得分不低，说明模型学到了噪声，即过拟合。
        [outside] 没有类标记，就无从知道哪些样本应是异常点。所以得分是落在区域之外的样本比例，验证比例最接近自身 $ν$ 的参数最好。若远大于 $ν$，说明区域紧贴训练样本，即过拟合。
    }
sweep-spread = $±$ 是各折得分的标准差，两组参数的差别若比它还小，就可能只是偶然。
sweep-settings =
    { $svm ->
       *[c-svc] $C$ 越大，$f$ 越贴近训练样本。
        [nu-svc] $ν$ 越小，$f$ 越贴近训练样本。
        [svr] $C$ 越大或 $ε$ 越小，$f$ 越贴近训练样本。
        [nu-svr] $C$ 越大，$f$ 越贴近训练样本；$ν$ 越大，间隔带越窄。
        [one-class] $ν$ 越小，区域包含的训练样本越多。
    }
sweep-gamma = $γ$ 越大，$f$ 可以弯曲得越厉害。
sweep-margin =
    { $is_pair ->
        [yes] 间隔宽度是特征空间中的 $2 / ‖w‖$，取各类别对中最窄的一个。
       *[no] 间隔宽度是特征空间中的 $2 / ‖w‖$。
    }
sweep-mark-best = 最佳
sweep-mark-fold-failed = 某一折无解
sweep-best = 最佳参数是 { $settings }，验证得分为 { $score }。
sweep-test = 在未参与选择的测试样本上，它的得分是 { $score }。
sweep-trace-it = 查看它的求解过程：
sweep-no-answer = 没有一组参数在每一折上都有通过验证的解。{ $fits_all_rows ->
        [yes] 第一组参数在全部训练样本上有解，但在某一折的训练样本上没有。查看它：
       *[no] 查看第一组参数无解的原因：
    }
sweep-drowning = 在当前单位下，特征 { $feature } 占了大部分方差。请先加上 { $option } 重新搜索，再作选择。

## Around the document

timings-title = 用时
wrote = 已写入 { $path }
wrote-figures = 已把 { $count } 幅图写入 { $folder }
wrote-no-animation = 求解器没有可显示的迭代过程，所以未生成动画。
wrote-no-model = 未能求得可通过验证的解，所以未保存模型。
page-sections = 目录
page-present = 放映
page-leave = 退出
page-present-hint = 空格键或方向键翻页，Esc 键退出
page-solver-step = 迭代步
page-go-to-row = 转到它所在的行
page-go-to-plot = 转到图
page-glance = 概览

## The live page

live-title = svm-trace：移动样本点，观察 SVM 的求解
live-language = 语言
live-data = 示例
live-own = 你自己的样本点
live-load = 打开…
live-explain = 解释每个阶段
live-theme = 浅色或深色
live-export = 导出
live-export-png = 图片（PNG）
live-export-svg = 图片（SVG）
live-export-handout = 讲义（HTML）
live-export-walkthrough = 示例文件
live-export-json = 数值（JSON）
live-copy-link = 复制当前链接
live-command = 这条命令给出相同的结果。若其中用到文件，请先导出示例文件。
live-plot = 图
live-add = 添加
live-relabel = 改类别
live-delete = 删除
live-snap = 对齐网格
live-undo = 撤销
live-reset = 重置
live-machine = 模型
live-kernel = 核函数
live-scale = 缩放
live-solver = 求解器
live-degree = 次数
live-hard = 硬间隔
live-hint = 拖动样本点，或单击添加。按键：N 和 P 选点，方向键移动，R 改类别，A 添加，Delete 删除。
live-hint-fixed = 这幅图无法显示这些样本点的全部信息，所以它们不能移动。参数仍可调整。
live-hint-step = 这是求解过程中的一步。把滑块拖到末端即可看到最终的解。
live-notice = 阅读前请注意
live-renumbered = 在本页中，剩下的样本从 1 开始重新编号。
live-pair = 每一对类别都有自己的 SVM。各阶段针对 { $negative } 与 { $positive } 这一对。
live-failed = 计算程序没有响应。如果本页由 svm-trace live 提供，请重新启动它。
live-needs-scripts = 本页需要 JavaScript。

## The summary

summary-model = 模型
summary-scores = 性能度量
summary-figures = 图
summary-weights = 权重
summary-machine = 类型
summary-kernel = 核函数
summary-settings = 参数
summary-scale = 缩放
summary-rows = 样本
summary-rows-value = 训练 { $train } 个，测试 { $test } 个
summary-accuracy = 准确率
summary-baseline = 总是判为 { $class }
summary-balanced = 平衡准确率
summary-log-loss = 对数损失
summary-outside = 区域外的比例
summary-by-class =
    { $is_test ->
       *[yes] 各类在测试集上的结果。
        [no] 各类在训练集上的结果。
    }查准率是判为某类的样本中确属该类的比例，查全率是确属该类的样本中被找出的比例，F1 是两者的调和平均。
summary-weights-intro =
    { $is_scaled ->
        [yes] 在缩放后的特征上，$f(x) = w·x + b$。权重按绝对值从大到小排列。
       *[no] $f(x) = w·x + b$。权重按绝对值从大到小排列，各自对应其特征的原单位。
    }
head-test = 测试
head-score = 指标
head-precision = 查准率
head-recall = 查全率
head-feature = 特征
