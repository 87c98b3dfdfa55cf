## JSON

json-invalid = 这不是合法的 JSON。第 { $line } 行第 { $column } 列（{ $cause }），{ $place }。
json-near = 位于 { $text }
json-end = 位于文本末尾
json-not-text = 这不是 JSON 文本。请保存为 UTF-8。
json-too-deep = 此 JSON 嵌套过深，或含有过长的数字。
json-key-twice = 同一个对象中出现了两次键 { $key }。请只保留一个。

## Values and places

an-object = 一个对象
a-list = 一个列表
the-body = 请求体
place-in-layer = { $place }（{ $type } 层）
did-you-mean = 你是想写 "{ $word }" 吗？
choices = 可选的有：{ $choices }。

## Complaints about a field

unknown-key = 未知的键。{ $offer }
unknown-value = 无法识别 { $value }。{ $offer }
layer-not-needed = 不需要 { $value }：展平和 Softmax 会自动添加。
not-a-switch = 不允许使用 { $value }：这不是开关。
document-too-deep = 嵌套过深。残差块最多嵌套 { $most } 层。
field-missing = 缺失。请补上。
not-an-object = 应当是花括号括起的对象，而不是 { $value }。
not-a-list = 应当是方括号括起的列表，而不是 { $value }。
too-many-items = 有 { $count } 项。请至多给出 { $most } 项。
too-few-items = 有 { $count } 项。请至少给出 { $least } 项。
value-not-allowed = 不允许使用 { $value }。{ $rule }
must-be-above = 必须大于 { $bound }。
must-be-at-least = 必须大于或等于 { $bound }。
must-be-below = 必须小于 { $bound }。
must-be-at-most = 必须小于或等于 { $bound }。
must-be-finite = 必须是有限的数。
must-be-text = 必须是带引号的文本。
must-be-shorter = 最多只能有 { $bound } 个字符。
must-be-true-or-false = 必须是 true 或 false。
must-be-a-number = 必须是数字。
must-be-an-integer = 必须是整数。
