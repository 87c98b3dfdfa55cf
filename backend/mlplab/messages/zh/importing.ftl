## Pasted code

import-too-long = text：超过了 { $most } 个字符。请只粘贴模型及其设置。
code-too-long = text：这段代码太长，无法解析。请只粘贴模型及其设置。
inexpressible = text：这里无法表示：{ $what }。请删除或替换它。
statement-invalid = text：{ $statement } 不是合法的 Python。请修正。
indentation-lost = text：缩进已丢失，无法判断 { $header } 在哪里结束。请重新缩进代码。

## A TensorFlow Playground link

link-has-no-inputs = 链接关闭了所有输入，因此改用 x1 和 x2。
link-curves-differ = 任务和网络相同，但随机数不同。TensorFlow Playground 还使用 ±1 上的平方损失和 0.1 的偏置，所以曲线会有不同。
link-epochs = 这里训练 { $count } 轮。
