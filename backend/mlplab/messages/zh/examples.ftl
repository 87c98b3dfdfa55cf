# One example in numbers
example-one-way = 请指定一个样本：给出 row，或 png，或 split 和 index。
example-no-row = index：没有第 { $index } 行。请给出 0 到 { $last }。
example-no-label = target：{ $value } 不是其中的一个标签。{ $offer }
example-no-value = target：{ $value } 不是可用的数值。
example-overflows = 对这个样本，网络中的数大得无法表示。请给出更接近训练数据的值，或查看更早的一轮。
epoch-not-reached = epoch：训练还没有到第 { $epoch } 轮。请给出 0 到 { $last }。
unit-no-linear = unit.layer：{ $layer } 处没有启用的线性层。{ $offer }
unit-out-of-range = unit.{ $key }：{ $value } 超出了这一层的范围。请给出 0 到 { $last }。
backprop-too-wide = 一个样本在这个网络的各层中留下 { $count } 个值，而最多只能列出 { $most } 个。请使用小一些的网络。
step-overflows = 用这个样本更新一步会让数大得无法表示，因此不显示这一步。请降低学习率。
no-such-tensor = 网络中没有张量 { $name }。{ $offer }
index-outside = 形状为 { $shape } 的张量在 { $index } 处没有数。
weights-too-many-to-list = 这个网络有 { $count } 个数，而一次最多只能列出 { $most } 个。请指定一个张量。
