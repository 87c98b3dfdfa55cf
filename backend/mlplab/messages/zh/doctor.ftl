# Findings
doctor-nothing-to-learn = 在新数据上，网络和简单方法都没有明显优于常数预测。这些输入可能与目标无关。
doctor-rare-class = 只有 { $share } 的行是 { $label }，所以准确率说明不了什么。阈值为 { $threshold } 时，网络在验证集的 { $rows } 行此类数据中找出了 { $found } 行，另有 { $alarms } 行误报。可以在测试成绩中调整阈值。
doctor-rare-class-unseen = 只有 { $share } 的行是 { $label }，所以准确率说明不了什么。验证集中没有这一类，无法选择阈值。请补充这类数据。
doctor-rare-class-few = 行数这么少，阈值只能是粗略的。
doctor-rare-classes-missed = 准确率掩盖了网络大多漏掉的稀有类别：{ $labels }。它们在验证集中有 { $rows } 行，网络只找出 { $found } 行。请补充这类数据、合并类别，或改看概率。
doctor-no-activation = 没有激活函数，这 { $linears } 个线性层合起来只是一个：网络只能画直线。
doctor-diverged = 损失在第 { $epoch } 轮变成了无穷大。学习率为 { $rate } 时，每一步都比上一步冲得更远。
doctor-symmetric = 第 { $layer } 层有 { $share } 的神经元与别的神经元权重相同。它们起点相同，得到的梯度也相同，只相当于一个神经元。
doctor-exploding = 一开始，第 { $layer } 层的梯度就达到 { $gradient }，而通常约为 1。每一层都在放大信号。
doctor-vanishing = 第 { $layer } 层的梯度只有 { $faint }，而输出层为 { $strong }。梯度在反向传播中逐渐消失，前面的层几乎学不到东西。
doctor-dead = 第 { $layer } 层有 { $share } 的神经元从不激活，而开始时只有 { $at_first }。没有输出的神经元得不到梯度，也就无法恢复。
doctor-jumps = 从第 { $epoch } 轮起，验证损失每轮跳动约 { $size }。学习率为 { $rate } 时，步子迈得太大。
doctor-thrown = 第 { $epoch } 轮的损失为 { $loss }，而常数预测只有 { $constant }。学习率为 { $rate } 时，步子迈得太大。
doctor-overfitting = 从第 { $epoch } 轮起，验证损失由 { $lowest } 升到 { $now }，而训练损失降到了 { $training }。网络正在死记硬背训练数据。
doctor-underfitting = 即使在训练数据上，网络的误差也有常数预测的 { $own }。最近邻或线性方法在新数据上只有 { $simple }，可见还有东西没学到。

# Cures
cure-lower-rate = 把学习率降到 { $rate }。
cure-raise-rate = 把学习率提高到 { $rate }。
cure-clip = 按 1 裁剪梯度。
cure-usual-start = 改用 PyTorch 默认的随机初始权重。
cure-he-start = 改用 He 初始化，学习率 { $rate }，并裁剪梯度。
cure-add-activations = 在每个隐藏线性层之后加激活函数。
cure-layer-norm = 在每个隐藏线性层之后加层归一化。
cure-use-relu = 用 ReLU 代替 { $activation }。
cure-leaky = 改用 Leaky ReLU，它在零以下也能传递梯度。
cure-stop-early = 连续 { $patience } 轮没有进步就早停，并保留最佳权重。
cure-ease = 减弱 Dropout 和惩罚项。
cure-no-smoothing = 不再使用标签平滑。
cure-more-epochs = 训练 { $epochs } 轮。
cure-more-units = 使用 { $layers } 个隐藏层，每层 { $units } 个神经元。

# The report
report-verdict =
    { $verdict ->
        [better] 网络优于{ $rival }。
        [worse] 网络不如{ $rival }。
       *[tied] 这些测试数据无法区分网络与{ $rival }。
    }
report-groups =
    { $groups ->
        [1] 测试集的 { $rows } 行都属于同一组，无法看出成绩在各组之间的变化。
       *[other] 测试集的 { $rows } 行分属 { $groups } 组，区间和比较结论都按组计算。
    }
report-rival =
    { $name ->
        [constant] 常数预测
        [linear] 线性模型
       *[trees] 梯度提升树
    }
