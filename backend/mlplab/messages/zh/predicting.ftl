## Rows to predict

value-unusable =
    { $place }：{ $value } 不是可用的{ $kind ->
        [date] 日期
       *[number] 数值
    }。
cell-unusable =
    file：第 { $line } 行 { $column } 中的 { $cell } 不是可用的{ $kind ->
        [date] 日期
       *[number] 数值
    }。
wrong-row-count = rows：有 { $count } 行。请提供 1 到 { $most } 行。
wrong-column-count = file：有 { $count } 列，而不是 { $expected } 列。
columns-lacking = { $place }：缺少 { $missing }。现有的是 [{ $given }]。
columns-unused = 此模型不使用：{ $columns }。
name-repeated = file：表头中 { $column } 出现了 { $count } 次。请只保留一个。
cells-not-read = { $column } 中的这些值无法读取：{ $cells }。
blanks-filled = { $column } 中的 { $count } 个空值已用中位数填充。
blanks-as-category = { $column } 中的空值被当作单独的一类：{ $count } 个。
levels-unseen = { $column } 中从未见过的值：{ $levels }。
out-of-range = { $column } 中有 { $count } 个值超出了训练范围（{ $low } 到 { $high }），例如 { $value }。这些行的预测不可靠。
more-out-of-range = 这些列中也有超出训练范围的值：{ $columns }。
reading-is-for-tables = format：reading 只适用于表格，而此模型根据图片做预测。

## Pictures to predict

png-needed = file：{ $data } 根据图片做预测。请提供 PNG。
png-too-large = file：超过了 { $most } 像素。请缩小图片。
png-damaged = file：此 PNG 已损坏。请重新保存。
picture-blank = file：图片是空白的。请在上面画点什么。
picture-fitted = 图片已裁剪、缩放并居中到 { $side }×{ $side }。
wrong-pixel-count = rows[{ $row }].pixels：请给出 { $count } 个数，即 { $side } 行，每行 { $side } 个。
pixel-out-of-range = rows[{ $row }].pixels：{ $value } 超出了范围。像素值应在 0（背景）到 { $white } 之间，或 0 到 1 之间。
pixels-scaled = 0 到 1 的像素已缩放到 0 到 { $white }。

## Reasons and intervals

reasons-are-for-columns = explain：用于表格的列，而此模型根据图片预测。请改用 saliency。
too-many-to-explain = 给出原因比预测费时得多。此模型一次最多解释 { $most } 行，而这里有 { $count } 行。请减少行数，或只预测而不给出原因。
too-wide-to-explain = 最多能为 { $most } 列给出原因，而此模型有 { $count } 列。
no-reasons = 这次训练需要它的表格才能给出原因。{ $cause }
no-intervals = 这次训练需要它的表格才能给出区间。{ $cause }
intervals-rough = 验证数据太少（{ $count } 行），不足以给出 90% 区间。落在区间之外的真实值可能多于一成。
