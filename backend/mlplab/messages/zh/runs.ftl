no-such-run = 没有训练 { $id }。GET /api/runs 可列出所有训练。
no-such-sweep = 没有扫描 { $id }。GET /api/sweeps 可列出所有扫描。
run-damaged = 训练 { $id } 的记录已损坏。请删除它。
run-table-damaged = 训练 { $id } 需要表格 { $table }，但该表格已损坏或不存在。
sweep-damaged = 扫描 { $id } 的记录已损坏。请删除它。
weights-damaged = 这次训练的权重文件已丢失或损坏。请按它的配置重新训练。
original-damaged = 服务器上保存的 { $file } 已损坏。请重新上传文件。
run-has-ended = 训练已经结束（{ $status ->
        [finished] 已完成
        [stopped] 已停止
        [diverged] 已发散
       *[failed] 失败
    }）。重新提交它的配置即可再次训练。
sweep-has-ended = 扫描已经结束（{ $status ->
        [finished] 已完成
        [stopped] 已停止
        [diverged] 已发散
       *[failed] 失败
    }）。请开始新的扫描。
no-model = 这次训练没有留下模型（{ $status ->
        [finished] 已完成
        [stopped] 已停止
        [diverged] 已发散
       *[failed] 失败
    }）。{ $cause }
stopped-before-weights = 它在产生权重之前就被停止了。
weights-lost = 它的权重在一次中断中丢失了。按它的配置重新训练即可找回。
run-is-redoing = 这次训练正在重做之前的轮次。请继续训练，稍后再试。
sweep-keeps-its-rate = 扫描中的训练不能修改学习率。提交它的配置即可另行尝试。
no-epoch-for-a-rate = 新的学习率从下一轮开始生效，而这次训练已是最后一轮。要使用它，请重新训练。
too-many-rate-changes = 这次训练的学习率已修改 { $most } 次，达到上限。要换别的学习率，请重新训练。
diverged = 第 { $epoch } 轮时损失不再是有限的数：权重无限增大了。请降低 train.lr（当前为 { $rate }），或设置 train.clip_norm。
diverged-by-change = 第 { $epoch } 轮时损失不再是有限的数：权重无限增大了。请降低或删除第 { $since } 轮改为 { $rate } 的学习率。
too-many-unended-runs = 你还有 { $count } 次训练没有结束。请等待，或停止其中一些。
quota-reached = 你的训练和表格已经或将要用完你在这台服务器上的 { $megabytes } MB 空间。请清理草稿，或删除一些训练或表格后重试。已保存的内容不会丢失。
scored-on-different-rows = 这些组在不同的数据上评分，损失更低可能只是因为任务更简单。
scored-once-ended = 测试集在训练结束时才评分。请等待，或停止它。
exported-once-ended = 训练结束后才能导出模型。请等待，或停止它。
threshold-needs-two-classes = threshold：只有二分类的训练才有阈值。
no-baselines-for-pictures = 基线模型用于表格和点数据，不能用于图片。
csv-is-for-tables = format："csv" 用于表格，不能用于图片。
csv-is-for-a-file = format："csv" 只用于文件。使用 curl 时，请加上 -F file=@NAME。
checkpoint-not-saved = 无法保存检查点。{ $cause }
checkpoint-damaged = 检查点已损坏，因此从头重做了各轮训练。
worker-kept-ending = 训练期间工作进程退出了 { $times } 次，很可能是内存不足。请减小批大小或层的宽度。
worker-ended-answering = 工作进程在应答时退出了。请稍后重试。
worker-ended-starting = 工作进程刚启动就退出了，原因见上方。
out-of-memory = 内存不足。请减小批大小或层的宽度。
unexpected-failure = 无法完成：{ $cause }
gpu-unusable = PyTorch 无法使用 GPU { $device }：{ $cause }
gpu-not-used = 有一块 GPU 未被使用，它的任务改由其他设备完成。{ $cause }
helper-too-slow = 耗时超过了 { $seconds } 秒。请减少数据量。
helper-too-large = 这需要超过 { $megabytes } MB 的内存，或者文件已损坏。请减少行数或列数。
download-failed = 无法下载 { $name }。{ $advice }原因：{ $cause }
download-silent = { $seconds } 秒内没有响应
run-is-on-the-cluster = 这次训练正在集群上进行。请等它结束。
cluster-failed = 集群无法完成这次训练。{ $cause }
