## Words that every part uses. This translation is model-made. A sentence stays on one line, since a line break becomes a space.

language-name = 中文
title = 支持向量机：{ $name }
list-separator = 、
sentence-separator = { "" }
list-and-more = { $items }，以及另外 { $more } 个
point = 点 { $i }
point-and-row = 点 { $i }（第 { $row } 行）
feature = 特征 { $number }
column = 第 { $number } 列
column-named = 第 { $number } 列（{ $name }）
state-zero = 零
state-free = 自由
state-at-cap = 达到 { $cap }

## Words inside formulas

math-minimise = 最小化
math-subject-to = 约束条件
math-means = 即
math-as-given = 直接给定
math-unclipped = 未经剪辑
math-clipped = 剪辑后
math-new = 新的
math-original = 原单位的
math-margin-width = 间隔宽度
math-prepared =
    { $has_gaps ->
        [yes] 预处理后的
       *[no] 缩放后的
    }

## Headings of tables

head-row = 行
head-rows = 样本数
head-test-row = 测试样本
head-training-rows = 训练样本
head-test-rows = 测试样本
head-class = 类别
head-state = 状态
head-multiplier = 乘子
head-coefficient = 系数
head-contribution = 贡献
head-times = × { $feature }
head-place = 位置
head-meaning = 含义
head-points = 样本点
head-slack = 松弛变量
head-b-from-it = 由此得到的 $b$
head-value = 值
head-it-says = 说明
head-predicted = 预测
head-its-probability = 其概率
head-result = 结果
head-confusion = 真实 / 预测
head-support = 支持向量
head-degree = 次数
head-margin = 间隔宽度
head-training = 训练
head-validated = 验证
head-step = 步
head-primal = 原始
head-dual = 对偶
head-gap = 间隙
head-residuals = 残差
head-settled = 已稳定

## The results that a brief trace keeps

fact-line = { $name }：{ $value }
fact-pair = 类别对
fact-pair-value = { $negative } 对 { $positive }，共 { $pairs } 对
fact-solver = 求解器
fact-solver-value = { $name }，迭代 { $count } 次
fact-objective = 目标函数值
fact-support =
    { $is_pair ->
        [yes] 这一对的支持向量
       *[no] 支持向量
    }
fact-all-support = 所有类别对的支持向量
fact-support-count = { $n } 个点中的 { $count } 个
fact-support-kinds = { $n } 个点中的 { $count } 个（{ $free } 个自由，{ $capped } 个达到 { $cap }）
fact-intercept-used = 所用的截距
fact-accuracy =
    { $is_test ->
       *[yes] 准确率
        [no] 训练准确率
    }
fact-log-loss =
    { $is_test ->
       *[yes] 对数损失
        [no] 训练对数损失
    }
fact-outliers =
    { $is_test ->
       *[yes] 区域外的测试样本
        [no] 区域外的训练样本
    }
fact-rmse =
    { $is_test ->
       *[yes] RMSE
        [no] 训练 RMSE
    }
fact-mae =
    { $is_test ->
       *[yes] MAE
        [no] 训练 MAE
    }
fact-r2 =
    { $is_test ->
       *[yes] R²
        [no] 训练 R²
    }

## What was decided while reading

note-label = 类标记是{ $column }。
note-target = 目标值是{ $column }。
note-rivals = 也可能是{ $rivals }，可用 { $option } 指定。
note-no-label = 没有使用类标记。可用 { $option } 指定一列用于评分。
note-label-as-feature = 没有使用类标记，所以{ $column }虽然像是类别，仍被当作特征。用 { $label } 可按它评分，用 { $drop } 可将它去掉。
note-unused-name = 示例文件为 { $name } 起了别名，但输出中没有这个名称。
note-libsvm = LIBSVM 格式：每行以标记开头，未列出的特征为 0。
note-sheet = 读取了工作表 { $name }。
note-not-data = 未作为数据读取：{ $lines }。
note-line = 文件第 { $line } 行（{ $text }）
note-dropped-empty = 已去掉{ $column }：该列为空。
note-dropped-id = 已去掉{ $column }：它看来只是样本的编号。用 { $option } 可以保留。
note-dropped-dates = 已去掉{ $column }：它是日期或时间。
note-dropped-remarks = 已去掉{ $column }：它只有少量备注。
note-dropped-marked = 已去掉{ $column }：文件标明它不是特征。
note-dropped-as-asked = 已按要求去掉：{ $names }。
note-skipped = 有 { $count } 行含缺失值，已跳过：{ $rows }。
note-gaps-in = 用 { $drop } 去掉{ $column }，可保留其中 { $count } 行。用 { $fill } 可填补缺失值。
note-filled = 缺失值已用训练样本的均值或众数填补：{ $rows } 行中共 { $values } 个。
note-merged = 在{ $column }中，以下写法视为同一个值：{ $groups }。用 { $option } 可区分大小写。
note-merged-labels = 类标记的以下写法视为同一类：{ $groups }。
note-expanded = 文本列的每个取值各转换为一个 0/1 特征：{ $columns }。
note-unknown-value = 有 { $count } 行的 { $name } 取值未在训练文件中出现，所以它对应的特征全为 0。
note-unknown-features = 有 { $count } 行含训练文件中没有的特征，这些特征已忽略。
note-placeholder = 每一行的标记都是 { $label }，而它不是任何类别，所以视为占位符。
note-unlabelled = 有 { $count } 行没有标记，所以只预测，不评分。
note-test-file = 测试文件：{ $note }

## Rows that a saved model cannot use

unusable-gap = { $column }没有值
unusable-text = { $column }的“{ $text }”不是可用的数
unusable-line = 文件第 { $line } 行无法按文件的各列拆分
unusable-overflow = 其数值过大，$f$ 发生溢出
predict-unusable = { $all } 行中有 { $count } 行无法预测。其中第一个是第 { $row } 行：{ $reason }。
predict-fill = 用 { $option } 训练的模型也会填补新样本中的缺失值。

## The data section

data-title = 数据
data-features = { $count } 个特征：{ $names }。
data-kernel = 没有特征：每一行是该点与 { $count } 个点的核函数值。
data-all-training = 全部 { $train } 个样本都用于训练。
data-held-out = 共 { $all } 个样本，其中 { $train } 个用于训练，留出 { $test } 个用于测试。
data-test-file = { $train } 个样本用于训练，测试文件提供 { $test } 个用于测试。
data-scale-unit = 每个样本都缩放到长度为 1。
data-scale-standard = 每个特征都已标准化，在训练集上均值为 0，标准差为 1。
data-scale-minmax = 每个特征都已缩放，在训练集上取值从 −1 到 1。
data-normal-class = 类标记不参与训练。评分时，{ $class } 应在区域之内，其他类别应在区域之外。
data-pairs = 一个 SVM 只区分两类，所以对 { $pairs } 对类别各训练一个，再由它们投票。下面的六个阶段及其中的个数针对 { $negative } 与 { $positive } 这一对；用 { $option } 可选择另一对。

## The problem

problem-title = 问题
problem-aim =
    { $svm ->
        [hard] 目标是求函数 $f(x) = w·{ $x } + b$，使它在每个点上与类标记 $y$ 同号。$f(x) = 0$ 是决策边界，$f = −1$ 与 $f = +1$ 之间的带状区域是间隔，宽度为 $2 / ‖w‖$。SVM 在所有点都不进入间隔的前提下使间隔最大：
       *[c-svc] 目标是求函数 $f(x) = w·{ $x } + b$，使它在每个点上与类标记 $y$ 同号。$f(x) = 0$ 是决策边界，$f = −1$ 与 $f = +1$ 之间的带状区域是间隔，宽度为 $2 / ‖w‖$。松弛变量 $ξᵢ$ 表示各点侵入间隔的程度，SVM 在间隔宽度与松弛变量之间权衡：
        [nu-svc] 目标是求函数 $v·{ $x } + a$，使它在每个点上与类标记 $y$ 同号。函数值在 $−ρ$ 与 $ρ$ 之间的带状区域是间隔，$f$ 是该函数除以 $ρ$。$ν$-SVC 不断加宽间隔，直到 $n$ 个点中约有比例为 $ν$ 的点侵入间隔，侵入的程度是松弛变量 $ξᵢ$：
        [svr] 目标是求函数 $f(x) = w·{ $x } + b$，使它接近每个点的目标值 $t$。不超过 $ε$ 的偏差不计损失，所以 $f$ 周围有一条间隔带。松弛变量 $ξᵢ$ 或 $ξᵢ*$ 表示各点超出间隔带的距离，$ε$-SVR 在 $f$ 的平坦程度与松弛变量之间权衡：
        [nu-svr] 目标是求函数 $f(x) = w·{ $x } + b$，使它接近每个点的目标值 $t$。不超过 $ε$ 的偏差不计损失，所以 $f$ 周围有一条间隔带。$ν$-SVR 不断收窄间隔带，直到 $n$ 个点中约有比例为 $ν$ 的点落在带外，超出的距离是松弛变量 $ξᵢ$ 或 $ξᵢ*$：
        [one-class] 目标是求函数 $f(x) = w·{ $x } + b$，使它在包含大多数点的一个区域上不小于 0。单类 SVM 不断收紧这个区域，直到 $n$ 个点中约有比例为 $ν$ 的点落在区域之外，超出的程度是松弛变量 $ξᵢ$：
    }
problem-map = 这里 $φ(x)$ 是样本点在核函数 $K$ 所对应的特征空间中的像。
problem-dual = 这是原始问题。六个阶段求解的是它的对偶问题，两者给出同一个模型，道理见 `svm-trace derive`。{ $goal ->
       *[other] 在对偶问题中，每个训练样本 $xᵢ$ 对应一个未知数，即拉格朗日乘子 $αᵢ$：
        [regress] 在对偶问题中，每个训练样本 $xᵢ$ 对应两个乘子：$αᵢ$ 把 $f$ 向上拉，$αᵢ*$ 把它向下拉：
    }
