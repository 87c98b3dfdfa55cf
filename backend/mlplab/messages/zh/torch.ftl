# Pasted PyTorch that is refused
torch-no-network = text：没有找到网络。请粘贴 nn.Sequential、带 forward 的类、print(model) 的输出、配置，或 TensorFlow Playground 链接。
torch-unclear-order = text：无法确定这些层的顺序。请粘贴完整的类。
torch-needs-a-number = text：{ $what } 需要一个数，而代码没有给出 { $given } 的值。请直接写上数字，或在前面加一行为它赋值。

# What cannot be expressed
torch-after-the-last = 最后一个线性层之后的 { $layer }
torch-result-of-forward = 以 { $result } 作为 forward 的结果
torch-linear-used-twice = 同一个线性层被使用两次
torch-two-branches = 两条都含有层的分支相加
torch-parameter-group = 带有单独设置的参数组
torch-several-values = 有 { $outputs } 个输出的回归

# Notes on the network
torch-invalid-python = 这段文本不是合法的 Python，因此按顺序逐条读取了语句。
torch-several-networks = 代码构建了 { $count } 个网络。读取的是最后一个。
torch-no-model = 这些层不属于任何模型，因此按书写顺序读取。
torch-printed = print(model) 不显示 forward，因此按列出的顺序读取各层。请自行添加函数式激活和跳跃连接。
torch-shared-layers = 假定每个隐藏线性层之后有：{ $layers }。
torch-final-squash = 已去掉末尾的 { $squash }：损失函数接收原始 logit，并自行应用它。预测结果仍然是概率。
torch-widths = 宽度不匹配：一个 { $layer } 需要 { $expected } 个输入，却得到 { $width } 个，PyTorch 会报错。这里按 { $width } 个处理。
torch-skip-widths = 宽度不匹配：{ $before } 个值被加到 { $width } 个值上。已在跳跃连接上加了投影。
torch-projection-bias = 这里跳跃连接上的投影没有偏置。
torch-inputs = 宽度不匹配：第一个线性层接收 { $written } 个输入，而数据有 { $needed } 个。这里按 { $needed } 个处理。
torch-outputs = 代码中最后一个线性层有 { $written } 个输出。按此数据的需要，这里是 { $needed } 个。
torch-one-logit = 这里二分类只用一个 logit，效果与两个相同。

# Notes on the data and the training
torch-data = 数据被识别为 { $name }。
torch-random-data = 代码没有提到内置的数据集，因此使用同样形状的随机数据：{ $inputs } 个输入，{ $outputs } 个输出。
torch-normalize = Normalize 被理解为按训练图片自身的均值和标准差做标准化。
torch-unsuited-loss = 代码中的损失函数不适合此数据。已改用常规的损失函数。
torch-several-losses = 代码中有多个损失函数。用于训练的被识别为 { $name }。
torch-several-optimizers = 代码中有多个优化器。读取的是最后一个：{ $last }。
torch-read = 从代码中读到：{ $settings }。
torch-assumed = 代码中没有说明，因此假定：{ $settings }。
torch-init = 初始化被识别为 { $schemes }，偏置为 0。
torch-never-applied = { $name } 所在的函数从未被调用，因此没有采用。
torch-biases = 这里的偏置从 0 开始，不使用 { $name }。
torch-kaiming-uniform = kaiming_uniform_ 被当作方差相同的 kaiming_normal_。
