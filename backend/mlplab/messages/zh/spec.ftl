# Specs that are refused
spec-too-new = 此配置由更新版本的 mlplab 写成。请升级。
too-many-layers = 层数过多。总共最多 { $most } 层。
block-too-deep = 残差块最多嵌套 { $most } 层。请把它移到外层。
too-many-parameters = { $inputs } 个输入乘 { $units } 个神经元，使网络达到 { $parameters } 个参数，而上限是 { $most }。请缩小这一层或前一层的宽度。
batch-too-large = 对这个网络来说，一次 { $rows } 行太多了。最多为 { $most }。
batch-of-one = 批归一化层要比较同一批中的各行，1 行太少。请至少使用 2，或改用层归一化。
cosine-needs-an-end = "cosine" 需要一个终点。请设置 train.epochs，或使用 "constant"。
step-needs-a-length = "step" 需要 train.step_size 或 train.epochs。
changes-out-of-order = { $epoch } 不在 { $before } 之后。请按顺序排列。
nesterov-needs-momentum = Nesterov 动量要求动量大于 0。请设置 train.momentum，或关闭此项。
loss-is-for-regression = "{ $loss }" 用于回归，而此数据是分类数据。请使用 null，即任务本身的损失函数。
smoothing-is-for-classes = 只有分类任务才有可平滑的标签，而这是回归任务。请使用 0。
feature-twice = "{ $feature }" 出现了两次。请只保留一个。
one-class-painted = 所有的点都属于同一类，没有可区分的对象。请换第二种颜色再画一些。
too-many-samples = 对这种形状来说，{ $samples } 太多了。最多为 { $most }。
cannot-split-by = 无法按 { $column } 划分各行。{ $offer }
too-few-groups-to-split = { $column } 中不同的值太少，无法分成三份。请把 data.split 设为 "random"。
no-column-left = 没有可供学习的列了。编号和自由文本也不参与训练，除非用 data.kinds 改变其类型。

# Weights set by hand
weights-unknown = 网络中没有这个张量。{ $offer }
weights-too-many = 这些张量共有 { $count } 个数，而最多只能手动设置 { $most } 个。请去掉最大的张量。
weights-no-list = { $value } 不是列表。这个张量的形状是 { $shape }，此处请给出长度为 { $length } 的列表。
weights-wrong-length = 长度是 { $count }。这个张量的形状是 { $shape }，此处请给出长度为 { $length } 的列表，或去掉这个张量。
weights-no-number = 不允许使用 { $value }。请给出 -{ $most } 到 { $most } 之间的数。
plan-too-many-weights = 每次训练都会保存手动设置的权重，总共有 { $count } 个数，而上限是 { $most }。请减少种子或组的数量，或少设置一些权重。
cure-no-weights = 不再使用手动设置的权重。

# Varying a spec
vary-no-depth = { $depth } 不是有效的深度。请给出不超过 { $most } 的整数。
vary-no-linear = 网络中没有可修改的隐藏线性层。请添加一个。
vary-no-activation = 网络中没有可修改的激活函数。请添加一个。
vary-breaks-weights = 这会去掉张量 "{ $name }" 或改变它的形状，而它是手动设置的。请把它从 weights 中去掉，或改变别的设置。
vary-no-path = 配置中的这个位置没有 { $step }。

# Warnings
stacked-linears = { $first } 与 { $second } 之间没有激活函数，两者合起来只相当于一个线性层。
repeated-output = { $layer } 与自动添加的输出层重复。请删除它。
empty-block = { $layer } 中没有启用的层，只会把输入加倍。
setting-unused = train.{ $key } 只用于 { $users }，{ $optimizer } 会忽略它。
split-by-groups =
    { $role ->
        [input] 数据按 { $column } 划分，所以成绩针对的是网络从未见过的取值。如果要预测的仍是现有的这些取值，请改为随机划分（data.split）。
       *[unused] 数据按 { $column } 划分，所以成绩针对的是网络从未见过的取值，这一列也不作为输入。如果要预测的仍是现有的这些取值，请改为随机划分（data.split），并把它用作类别。
    }
groups-suspected = { $column } 有 { $count } 个取值，每个只有少数几行。如果每个取值代表一个人或事物，而你要预测的是新的人或事物，请按这一列划分（data.split），否则成绩会有误导性。
groups-on-both-sides = { $column } 相同的行，目标几乎不变，而这些行既用于训练又用于评分，网络可以靠记忆作答。如果要预测这一列的新取值，请按它划分（data.split）。
suspected-leak = 疑似数据泄漏：{ $target } 可由 { $columns } 推出。如果预测时无法得知这些值，请去掉它们，否则成绩会有误导性。
rare-classes = 不足 { $least } 行的类别难以学习和评分：{ $labels }。
task-guessed = { $target } 只有 { $count } 个不同的整数，按回归处理只是猜测。如果它们代表类别，请选择分类（data.task）。
blank-targets = 没有 { $target } 的行不会被使用：{ $rows } 行。

# The engine and the views
no-fast-path = 这次训练没有使用加速路径，因为{ $cause }。
graph-differs = 它的 CUDA 图得到了不同的数值
output-overflows = rows[{ $row }]：网络的输出溢出了。请使用更接近训练数据的值。
importance-of-pictures = show："importance" 用于表格的列，不能用于图片。
confusion-classes = show："confusion" 用于 2 到 { $most } 个类别。
trace-needs-pictures = { $name } 不是图片数据集。
weights-negative-variance = 方差不能为负。
