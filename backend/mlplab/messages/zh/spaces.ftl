no-such-layer = layer：这个网络没有启用的层“{ $layer }”。{ $offer }
weight-unreadable = “{ $name }”不是单个权重的名称。请写成 { $example } 这样。
weight-unknown = 这个网络没有权重 { $name }。{ $offer }
weight-outside = 这个网络没有权重 { $name }。该张量从 { $first } 到 { $last }。
landscape-needs-two = 请选择两个不同的权重，一个作 x，一个作 y。
landscape-size = 损失地形需要 2 到 { $most } 个参数，而这个网络有 { $count } 个。
landscape-overflows = 这次运行的权重已经溢出，也没有保留更早的权重。请用更低的学习率重新训练。
