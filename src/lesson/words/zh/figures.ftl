figure-plain-title = 支持向量机
figure-font-advice = 本机没有包含某些名称所用字符的字体，所以这些名称以编号显示。请安装相应字体，例如 Noto Sans CJK。
figure-class = 类别 { $number }
figure-pair = 这是 { $negative } 与 { $positive } 这一对。
figure-hard-margin = 硬间隔
figure-sample = 图中是从 { $all } 个样本中均匀抽取的 { $shown } 个。
figure-sample-of-points = 图中是从 { $all } 个训练样本中均匀抽取的 { $shown } 个。

## The main plot

figure-scaled = { $name }（缩放后）
figure-component =
    { $kind ->
        [brief] 主成分 { $number }（{ $share }）
        [kernel] 第 { $number } 核主成分（{ $share }）
       *[plain] 第 { $number } 主成分（{ $share }）
    }
figure-actual = 真实值：{ $target }
figure-predicted = 预测值：$f(x)$
figure-training-row = 训练样本
figure-tube = 间隔带，$±ε$
figure-outside-tube = 松弛变量：超出间隔带
figure-inside = 区域内
figure-outlier = 异常点
figure-support = 支持向量
figure-support-with =
    { $is_brief ->
        [yes] { $rule }
       *[no] 支持向量，{ $rule }
    }
figure-stray = 坐标范围外的样本
figure-cut-off = 有 { $count } 个样本在坐标范围之外。
figure-scaled-lengths = 刻度使用文件中的单位，其余都使用缩放后的单位。
figure-misclassified =
    { $is_test ->
       *[yes] 误分类的测试样本
        [no] 误分类
    }
figure-target =
    { $is_test ->
        [yes] 测试样本 { $label }
       *[no] 样本 { $label }
    }
figure-training-rows = { $count } 个训练样本
figure-features = { $count } 个特征
figure-accuracy = 准确率：{ $share }（{ $all } 个测试样本中分对 { $right } 个）
figure-rmse = RMSE：{ $rmse }（{ $all } 个测试样本）
figure-outliers = { $all } 个测试样本中 { $count } 个在区域外
figure-flat = $w = 0$，所以 $f$ 处处相同，没有决策边界。
figure-too-fine = 核函数很窄，$f$ 有一些孤立的小区域，小到图中无法显示。
figure-slice =
    { $is_pca ->
       *[yes] 曲线是 $f$ 在 PCA 平面上的等值线；
        [no] 曲线是其他特征取均值时 $f$ 的等值线；
    }{ $shown } 个样本中有 { $misplaced } 个看起来与完整模型的判定不在同一侧。
figure-slice-brief = 平面截面：{ $shown } 个样本中有 { $misplaced } 个画在了另一侧。
figure-both-views = 平面图把 { $shown } 个样本中的 { $misplaced } 个画在了另一侧，按 $f$ 作图则一个也没有。
figure-closest-contest = $f(x)$，取最不利的一对
figure-contests = 在 0 的右侧，样本的真实类别胜过其他所有类别。
figure-data-caption = 样本：{ $facts }。
figure-boundary-caption =
    { $goal ->
       *[classify] 样本、支持向量和模型的决策边界。{ $facts }。
        [regress] 样本、支持向量和模型的间隔带。{ $facts }。
        [enclose] 样本、支持向量、模型的区域及异常点。{ $facts }。
    }

## Geometry

figure-geometry-caption = 模型的几何意义，按比例绘制。{ $facts }。
figure-w =
    { $is_true_length ->
       *[yes] $w = { $w }$
        [no] $w = { $w }$ 的方向
    }
figure-slack = 松弛变量，长度为 $ξ / ‖w‖$
figure-hulls = 一类的凸包
figure-nearest = 两个凸包的最近点
figure-in-both = 两个凸包的公共点
figure-yours = 你的解
figure-your-margin = 你的 $f$ 在同色的实线上为 0，在虚线上为 ±1。没有画出的线不经过图示范围。
figure-lift-title = 核函数的作用
figure-lift-subtitle =
    { $is_line ->
        [yes] 增加一个坐标轴，决策边界就是直线
       *[no] 增加一个坐标轴，决策边界就是平面
    }
figure-lift-height =
    { $is_all ->
        [yes] $w·φ(x)$
       *[no] $w·φ(x)$ 的非线性部分
    }
figure-lift-caption = 原来的训练样本，以及沿特征空间的一个方向提升后的样本，这时决策边界是{ $is_line ->
        [yes] 直线。
       *[no] 平面。
    }
figure-path-title = $C$ 的作用
figure-path-subtitle = 各点的乘子与其上界之比，以及间隔宽度
figure-path-jumps = 在最优 $α$ 不唯一的 $C$ 处，圆点表示其中的一个解。
figure-own-c = 本次的 $C$
figure-path-caption = 各点的乘子与其上界之比以及间隔宽度随 $C$ 的变化。

## The matrices

figure-kernel-title = 核矩阵 $K$
figure-order =
    { $goal ->
       *[classify] 按类别排序
        [regress] 按目标值排序
        [enclose] 按样本顺序
    }
figure-lighter = 颜色越浅，数值越大
figure-kernel-caption = 核矩阵。颜色越浅，元素越大。
figure-blocks-title = 矩阵 $P$、$A$ 和 $G$
figure-blocks-reach = $P$ 的元素最大达到 $±{ $largest }$，$A$ 和 $G$ 的元素是 0 或 $±1$
figure-blocks-caption = $P$ 由 $K$ 的元素配上符号构成，$A$ 对乘子求和，$G$ 对每个不等式约束有一个非零元素。
figure-negative = 负
figure-positive = 正

## The solver's path

figure-convergence-title = 求解器的收敛过程
figure-convergence-subtitle =
    { $method ->
       *[clarabel] Clarabel 在第 { $count } 次迭代时停止
        [smo] SMO 在第 { $count } 步停止
    }
figure-convergence-caption = 迭代过程中的目标函数值，以及它离最小值可能还有多远。{ $subtitle }。
figure-dual-objective = 对偶目标函数值
figure-gap =
    { $method ->
       *[clarabel] 间隙
        [smo] 最大违反量
    }
figure-frame =
    { $method ->
       *[clarabel] Clarabel 第 { $number } 次迭代，共 { $count } 次
        [smo] SMO 第 { $number } 步，共 { $count } 步
    }
figure-frame-caption =
    { $method ->
       *[clarabel] 第 { $number } 次迭代时的模型和乘子。
        [smo] 第 { $number } 步的模型和乘子。
    }

## A marker for each point

figure-point-axis = 训练样本 $i$
figure-cap = 上界
figure-alpha-title =
    { $goal ->
       *[other] 乘子 $α$
        [regress] 系数 $c = α − α*$
    }
figure-alpha-subtitle = { $n } 个点中有 { $count } 个是支持向量
figure-alpha-caption = 每个训练样本的乘子。{ $subtitle }。
figure-intercept-title = 截距的候选值
figure-intercept-subtitle = 使各点恰好落在其边界上的偏移量
figure-intercept-axis = 由该点得到的偏移量
figure-intercept-caption = 使各点恰好落在其边界上的偏移量。只有自由支持向量必须在边界上。
figure-free-gives = 自由：可确定偏移量
figure-all-optimal = 此范围内的值都是最优的
figure-margins-title =
    { $goal ->
       *[classify] 各点的位置：$y·f(x)$ 与合页损失
        [regress] 各点的位置：残差与 $ε$-不敏感损失
        [enclose] 各点的位置：$f(x)$ 与松弛变量
    }
figure-margins-subtitle = { $n } 个训练样本中有 { $count } 个越过边界；松弛变量之和为 { $total }
figure-margins-caption = 每个训练样本的 { $place } 及相应的松弛变量。与平面图不同，这幅图对任何维数都准确。
figure-wrong-side = 错误的一侧
figure-in-margin = 间隔之内

## A sweep

figure-sweep-title = 参数搜索：{ $name }
figure-sweep-best = 加框的是最佳参数：{ $settings }
figure-sweep-none = 没有一组参数有解
figure-sweep-scores =
    { $kind ->
       *[accuracy] 准确率：训练 / 交叉验证
        [balanced] 平衡准确率：训练 / 交叉验证
        [f1] F1：训练 / 交叉验证
        [auc] AUC：训练 / 交叉验证
        [rmse] RMSE：训练 / 交叉验证
        [outside] 区域外的比例：训练 / 交叉验证
    }
figure-sweep-validated =
    { $kind ->
       *[accuracy] 交叉验证准确率
        [balanced] 交叉验证平衡准确率
        [f1] 交叉验证 F1
        [auc] 交叉验证 AUC
        [rmse] 交叉验证 RMSE
        [outside] 交叉验证中区域外的比例
    }
figure-sweep-error =
    { $kind ->
       *[accuracy] 错误率
        [balanced] 1 − 平衡准确率
        [f1] 1 − F1
        [auc] 1 − AUC
        [rmse] RMSE
        [outside] 区域外的比例
    }
figure-sweep-cross-validated = 交叉验证，$±$ 标准差
figure-sweep-curve-caption = 训练误差和交叉验证误差随 { $name } 的变化。{ $best }。
figure-sweep-slices = 每幅小图是一个平面截面；得分则用到全部特征。
figure-sweep-predicted = 每幅小图的纵轴是预测值，横轴是目标值。
figure-sweep-caption = 每组参数的模型，及其训练得分和交叉验证得分。{ $best }。
figure-sweep-map-caption = 每组参数的{ $what }。{ $best }。

## Scores

figure-scored-rows =
    { $is_test ->
       *[yes] 测试样本：{ $count } 个
        [no] 训练样本：{ $count } 个
    }
figure-sample-of-rows = 图中是从 { $all } 个样本中均匀抽取的 { $shown } 个。
figure-curves-title = ROC 曲线与 P-R 曲线
figure-curves-caption = 若不以 $f(x) = 0$ 为阈值，而在 $f$ 高于其他阈值时判为 $y = +1$ 的一类，模型会有怎样的得分。{ $rows }。
figure-positive-class = 正类是 { $class }
figure-auc = AUC { $auc }
figure-every-threshold = $f$ 的各种阈值
figure-own-threshold = 模型自身的阈值，$f(x) = 0$
figure-chance = 随机猜测
figure-false-rate = 假正例率
figure-confusion-title = 混淆矩阵
figure-true-class = 真实类别
figure-predicted-class = 预测类别
figure-confusion-caption = 每一类的样本被判为各类的个数。格子颜色越深，在其真实类别中所占比例越大。{ $rows }。
figure-residuals-title = 残差
figure-residuals-caption = 每个目标值与其预测值之差。图中若有规律，就是模型没有学到的规律。{ $rows }。
figure-probability-title = 从 $f$ 到概率
figure-probability-caption = Platt 曲线及用来拟合它的训练样本。每个样本的 $f$ 来自没有见过它的模型。
figure-held-out-f = 交叉验证的 $f(x)$
figure-sigmoid = Platt 曲线
figure-band-share = 邻近样本中的比例
figure-grid-caption = 作图用的方格纸。
