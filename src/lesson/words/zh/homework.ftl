## Every sheet

sheet-name = 姓名：{ $name }  ·  得分：{ $blank }（满分 { $total } 分）
sheet-marks = { $count } 分
sheet-question = { $text }[{ $marks }]
sheet-problem = 用 { $n } 个样本点训练{ $svm ->
        [hard] 硬间隔 SVM
       *[c-svc] 软间隔 SVM，取 { $settings }
        [nu-svc] { " " }$ν$-SVC，取 { $settings }
        [svr] { " " }$ε$-SVR，取 { $settings }
        [nu-svr] { " " }$ν$-SVR，取 { $settings }
        [one-class] 单类 SVM，取 { $settings }
    }。核函数：{ $kernel }。模型为 $f(x) = { $f }$。
sheet-given-k = 见下面的核矩阵
sheet-pair = 本题只涉及其中两类：{ $negative } 的 $y = −1$，{ $positive } 的 $y = +1$。
sheet-smo-start = SMO 的初始值为 $α = { $alpha }$，$b = { $b }$。
sheet-smo-rules = 每一步中，$Eᵢ = f(xᵢ) − yᵢ$，$η = K[i,i] + K[j,j] − 2 K[i,j]$。先把 $yⱼ (Eᵢ − Eⱼ) / η$ 加到 $αⱼ$ 上，再加以剪辑，使两个乘子都不越界，然后调整 $αᵢ$ 以保持等式约束。新的 $b$ 使两者中的自由支持向量落在间隔边界上。
questions-title = 习题

## A worksheet's questions

ask-constraints =
    { $is_linear ->
        [yes] 写出原始问题，并用权重的各分量写出前 { $count } 个点的约束条件。
       *[no] 写出原始问题，并写出前 { $count } 个点的约束条件。
    }
ask-whole-k = 求核矩阵 $K$。它是对称矩阵，写出上三角部分即可。
ask-most-alike = 在列出的点中，按这个核，哪两个最相似？为什么？
ask-entries = 求 { $entries }。
ask-whole-p = 求解器在约束 $Aα = b′$ 下最小化 $½ αᵀPα + qᵀα$。写出 $P$、$q$、$A$ 和 $b′$。
ask-p = 求解器在约束 $Aα = b′$ 下最小化 $½ αᵀPα + qᵀα$。求 { $entries }，并给出 $P$、$q$ 和 $A$ 的形状。
ask-dual = 逐项写出对偶问题的目标函数 $W(α)$ 及其约束条件。
ask-shapes = 写出对偶问题。把它交给求解器时，$P$ 和 $G$ 的形状是什么？
ask-limits = 乘子的上下界写作 $Gα ≤ h$。给出 $G$ 和 $h$ 的形状，并写出{ $is_capped ->
        [yes] 第 1 行和第 { $row } 行。
       *[no] 第 1 行。
    }
ask-step = 取 $i = { $i }$，$j = { $j }$，完成第 { $number } 步。给出误差、$η$、两个新的乘子和新的 $b$。
ask-objective = 求目标函数 $½ αᵀPα + qᵀα$ 的最小值。
ask-by-eye = 画出各点，并找出支持向量。
ask-given-free =
    { $count ->
        [1] 点 { $points } 是唯一的自由支持向量。
       *[other] 自由支持向量是点 { $points }。
    }
ask-given-capped = 点 { $points } 的 $α = C$。
ask-alpha =
    { $is_unique ->
       *[yes] 求所有乘子。
        [no] 求一组最优的乘子。答案不唯一。
    }
ask-states =
    { $is_capped ->
        [yes] 列出的点中哪些是支持向量？其中哪些是自由的？
       *[no] 列出的点中哪些是支持向量？
    }由此可知各点的 { $place } 满足什么条件？
ask-w = 求 $w$。
ask-b = 求 $b$。
ask-draw = 画出决策边界和两条间隔边界。
ask-b-given = 点 $i = { $i }$ 是自由支持向量，所以 $f$ 在该点等于 { $edge }。已知该点有 ${ $sum } = { $value }$，求 $b$。
ask-b-range = 没有自由支持向量。求所有最优的 $b$。
ask-b-why = 没有自由支持向量。说明为什么这时 $b$ 可以在一个区间内取值，以及如何从中选取。
ask-b-from-two =
    { $goal ->
       *[classify] 偏移量 $b₊$ 和 $b₋$ 分别使两类的自由支持向量处的函数值为 0。求 $ρ$ 和 $b$。
        [regress] 偏移量 $b₊$ 和 $b₋$ 分别使 $f$ 经过间隔带上、下两侧的自由支持向量。求 $ε$ 和 $b$。
    }
ask-margin = 两条间隔边界之间的宽度是多少？

## Homework

set-title =
    { $kind ->
       *[hard-margin] 作业：硬间隔
        [soft-margin] 作业：软间隔
        [kernel] 作业：多项式核
        [smo] 作业：SMO 的两步迭代
    }
set-key-title = { $name } 的参考答案。{ $title }
set-given-capped = 最优解中点 { $i } 的 $α = C$，另有两个自由支持向量。
set-given-support = 支持向量是点 { $points }。画出所有的点，可以看出两类线性不可分。
set-forms = 答案可写成分数、根式或小数（至少保留两位），多个数之间用逗号分隔。题后括号内是答案表中的列名。
set-column = ({ $name })
set-support =
    { $kind ->
       *[hard-margin] 画出各点。哪三个点是支持向量？
        [soft-margin] 画出各点。三个支持向量分别是哪些点？
    }
set-alpha = 令每个自由支持向量位于其间隔边界上，结合等式约束求解。列出全部 { $n } 个乘子。
set-slack = 点 { $i } 的松弛变量是多少？
set-f = 求 $f$ 在新样本 { $point } 处的值。
set-eta = 第 { $number } 步取 $i = { $i }$，$j = { $j }$。求 $η$。
set-errors = 再求 { $first } 和 { $second }。
set-alpha-after = 列出第 { $number } 步之后的全部四个乘子。
set-b-after = 求第 { $number } 步之后的 $b$。
steps-given-title = 迭代过程
head-part = 小题
head-answer = 答案
head-marks = 分值

## Marking

feedback-all-right = 全部正确。
feedback-differs = 在 { $name } 中，{ $number } 应为 { $ours }，而不是 { $theirs }。
feedback-also-wrong = 其他有误的小题：{ $names }。
feedback-follows = 以下小题沿用了前面的错误结果，但做法正确，照常给分：{ $names }。
feedback-blank = 未作答：{ $names }。
feedback-unreadable = { $name } 的答案无法识别。
feedback-date = { $name } 的答案是一个日期：可能是电子表格把分数转换成了日期。
feedback-count = { $name } 的答案有 { $given } 个数，应为 { $needed } 个。
feedback-none = 未交作业。
feedback-unknown = 没有为第 { $line } 行的这个姓名布置过题目。
feedback-nameless = 第 { $line } 行没有姓名。
feedback-repeated = 第 { $lines } 行都有答案，按最后一次评分。
feedback-broken = 第 { $line } 行无法按各列拆分。请把每组数放在引号内。
grade-title = 成绩
grade-mean =
    { $count ->
        [0] 没有人交作业。
       *[other] { $all } 名学生中有 { $count } 名交了作业，平均 { $mean } 分（满分 { $total } 分）。
    }
grade-no-column = 没有 { $names } 对应的列，按未作答处理。
grade-look = 需要人工查看的记录：
grade-entry = { $name }：{ $trouble }
head-slip = 错误
head-students = 人数
tally-slip = { $name }：{ $kind ->
       *[other] 其他错误的值
        [blank] 未作答
        [unreadable] 无法识别
        [sign] 符号相反
        [factor] 相差一个倍数
        [not-free] 由非自由的点求得
        [half] 只算了一半宽度
        [no-root] 没有开平方
        [from-zero] 从 0 开始编号
        [cap] 忽略了上界
        [missed] 漏掉了支持向量
        [needless] 多出了支持向量
        [unbalanced] 不满足等式约束
    }
