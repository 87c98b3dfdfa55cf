## Reading a file

file-empty = 文件是空的。
not-a-table = 这不是可以读取的表格。请提供 CSV、TSV、.xlsx、.xls、Parquet 或 ARFF。
file-may-be-damaged = 它可能已损坏，或设有密码。
file-looks-like-a-document = 这看起来像网页、XML、JSON 或 PDF。
table-too-large =
    文件有 { $count } { $unit ->
        [rows] 行
        [columns] 列
       *[cells] 个单元格
    }。上限是 { $most }。
unreadable-cells =
    { $column } 中有 { $count } 个单元格不是{ $kind ->
        [date] 日期
       *[number] 数值
    }，例如第 { $line } 行的 { $cell }。
ambiguous-date =
    { $column } 中的 { $cell } 有歧义，已按{ $order ->
        [dmy] 日
        [ymd] 年
       *[mdy] 月
    }在前读取。如果不对，{ $options ->
        [no] 请按 2024-12-31 的格式书写
       *[yes] 请选择另一种日期顺序
    }。
row-too-long =
    第 { $line } 行有 { $count } 个单元格，而{ $header ->
        [no] 第一行
       *[yes] 表头
    }有 { $expected } 个。请给含有 { $separator } 的单元格加上引号，或选择其他分隔符。
ambiguous-number =
    { $column } 中的 { $cell } 有歧义，已读作 { $value }。如果不对，{ $options ->
        [no] 整数请不加分隔符（如 1400），小数请在末尾多写一个零（如 1.4000）
       *[yes] 请选择另一种小数点
    }。
nested-columns = 这些列包含列表、记录或字节：{ $columns }。
workbook-too-large = 工作簿解压后有 { $megabytes } MB。请另存为 CSV。
not-one-file-packed = 压缩包中有 { $files }。请只提供一个表格。
unpacks-too-large = 文件解压后超过 { $megabytes } MB。请减少行数。
sparse-arff = 第 { $line } 行是 ARFF 的稀疏格式，无法读取。请另存为 CSV。
no-such-sheet = sheet：没有 { $sheet }。{ $offer }
sheet-chosen = 读取了工作表 { $sheet }，全部工作表：{ $sheets }。
wrong-encoding = encoding：这不是 { $encoding } 编码的文本。请指定另一种。
encoding-chosen = 文本按 { $encoding } 编码读取。
quote-not-closed = 第 { $line } 行的引号没有闭合，或那里的单元格太长。

## Finding the table in it

too-many-rows-skipped = skip_rows：文件只有 { $count } 行。
only-a-header = 文件只有表头，没有数据行。
only-one-column = 只找到一列，而做预测至少需要两列。如果不止一列，请选择分隔符。
no-header = 第一行看起来是数据而不是列名，因此各列按编号命名。
skipped-titles = 已跳过表格上方的内容：{ $texts }。
skipped-units = 已跳过表头下方的单位行：{ $texts }。
skipped-comments = 已跳过注释：第 { $lines } 行。
header-rows-joined = 列名由 { $count } 行表头合并而成。
row-names = 每行都比表头多一个单元格，因此第一个视为行名。
skipped-empty-rows = 已跳过空行：{ $count }。
skipped-repeated-headers = 已跳过重复的表头：第 { $lines } 行。
skipped-footer = 已跳过表格下方从第 { $line } 行起的内容：{ $texts }。
skipped-empty-columns = 已跳过既无名称也无内容的列：{ $count }。
names-numbered = 重复的列名已加上编号：{ $columns }。
rows-too-short = 单元格不足，末尾的视为缺失：第 { $lines } 行。

## Its columns

marks-of-blanks = 写作 { $marks } 的单元格视为缺失。
ambiguous-century = { $column } 中的年份只有两位，已读作 { $first } 至 { $last } 年。如果不对，请选择世纪。
na-is-a-value = 在 { $column } 中，"NA" 与其他短代码并列，已读作一个代码。如果它表示没有值，请选择把 NA 视为缺失。
read-without-unit = { $column } 的单元格（例如 { $cell }）单位相同，已读作数值。
read-as-durations = { $column } 是时长，已按小时读取。只有两段的按 { $form } 理解。
read-as-lap-times = { $column } 是分和秒，已按秒读取。
read-as-serials = { $column } 是电子表格的日期序列号，因此 { $cell } 已读作 { $day }。如果它们是数量，请选择“数值”。
read-multiplied = 在 { $column } 中，{ $cell } 已读作 { $value }。如果其中的字母另有含义，请删去字母或选择“类别”。
one-currency = 该列的货币是 { $currency }，其他货币不会换算。
spellings-merged = 在 { $column } 中，{ $other } 等写法都视为 { $usual }。
read-as-missing = 它们视为缺失。
read-as-categories = 因此按类别读取。
left-out-identifiers = 因为是编号而未使用：{ $columns }。
left-out-text = 因为是自由文本而未使用：{ $columns }。
left-out-empty = 因为是空列而未使用：{ $columns }。
levels-of-one-row = { $column } 中只有一行是 { $levels }。
repeated-rows = 与前面某行重复的行：{ $count }。重复的行会留在划分的同一侧。
columns-follow-from-each-other = { $columns } 中的每一列都可由其余各列推出。如果其中一列是目标，就构成数据泄漏。

## A stored table

no-such-table = 这台服务器上没有上传的表格 { $table }。请重新上传文件。
table-description-damaged = 表格 { $table } 的说明已损坏。请删除它，然后重新上传文件。
table-rows-damaged = { $file } 的数据已损坏。请重新上传文件。
table-rows-deleted = { $file } 的数据已被删除。请重新上传文件。

## Training on a table

no-such-column = 没有名为 { $column } 的列。{ $offer }
wrong-column-kind =
    { $column } 无法作为{ $kind ->
        [category] 类别
        [date] 日期
       *[number] 数值
    }读取。请使用 { $kinds }。
target-constant = { $column } 从不变化，没有什么可学的。
target-holds-dates = { $column } 是日期。请预测数值或类别。
target-holds-no-numbers = { $column } 不含数值。请使用 "classification"。
target-has-too-many-classes = { $column } 有 { $count } 种不同的值，而类别最多 { $most } 个。请换一列；如果是数值，请改用回归。
target-has-too-few-rows = 只有 { $count } 行有目标值，不足以分成三份。
columns-make-too-many-inputs = 这些列会产生超过 { $most } 个输入。请去掉一些。
too-few-rows-to-split = 不同的行太少，无法分成三份。
too-few-dates-to-split = { $column } 中不同的日期太少，无法分成三份。
