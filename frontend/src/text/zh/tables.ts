import { say } from "../described";
import { count } from "../format";
import type { Messages } from "../messages";

export const tables: Messages["tables"] = {
  open: say("你自己的表格", "用你自己的电子表格训练"),
  drop: say(
    "把文件拖到这里，或选择文件",
    "CSV、TSV、Excel 或 Parquet，无需整理。文件只保存在这台服务器上",
  ),
  sending: "正在上传文件…",
  readingNow: "正在读取各列…",
  deleted: "已删除的表格",
  delete: say("删除表格", "删除其数据。用它训练的模型仍可预测"),
  others: say("表格", "上传其他文件，或打开、删除之前的文件"),
  notes: "关于此文件的说明",
  rows: (rows) => `${count(rows)} 行`,
  size: (rows, columns) => `${count(columns)} 列，${count(rows)} 行`,
  range: (low, high) => `${low} 到 ${high}`,
  levels: (distinct, commonest) => `${count(distinct)} 种：${commonest.join("、")}`,
  columns: { use: "使用", kind: "类型", missing: "缺失", values: "取值" },
  use: (name) => say(`使用 ${name}`, "网络是否能看到这一列"),
  kind: (name) => say(`${name} 的类型`, "自由文本和编号不参与训练"),
  kinds: { number: "数值", category: "类别", date: "日期", text: "自由文本", id: "编号" },
  target: say("目标", "要预测的列"),
  predictThis: "预测这一列",
  leak: "泄漏？",
  leaks: {
    title: "这是数据泄漏吗？",
    found: (columns, target) =>
      `由${columns.map((name) => `“${name}”`).join("、")}可以推算出“${target}”。`,
    why: "在得知目标之前，你能知道这些值吗？如果不能，这就是泄漏：得分会非常好看，模型却毫无用处。",
    keep: say("事先可知：保留", "这是真实的规律。以后不再询问"),
    leaveOut: say("去掉后训练", "用其余的列训练"),
    leaveOutOnly: (name) => say(`只去掉 ${name}`, "其余的列事先可知"),
  },
  instead: {
    classification: "改为预测类别",
    regression: "改为预测数值",
    atRandom: "改为随机留出",
    byGroup: (name) => `按“${name}”整组留出`,
  },
  split: say("留出的行", "哪些行用于验证和测试"),
  atRandom: "随机",
  byTime: (name) => `按 ${name} 取最新`,
  byGroup: (name) => `按 ${name} 整组留出`,
  timeOffer: "若要预测未来，请留出最新的行。",
  train: say("训练推荐的网络", "按此表格定制的普通网络，可以随意修改"),
  keep: say("保留我的网络", "用这些列训练现有的网络"),
  suggest: say("推荐网络", "换成适合此表格的网络和设置"),
  reading: {
    automatic: "自动",
    sheet: say("工作表", "要读取的工作表"),
    separator: say("分隔符", "单元格之间的符号"),
    encoding: say("编码", "如果出现乱码，请换一种"),
    skip_rows: say("表格上方的行数", "要跳过的标题和备注"),
    header: say("第一行", "表格是否以列名开头"),
    decimal: say("小数点", "决定 1,234 这类数字的含义"),
    date_order: say("日期顺序", "决定 01/02/2024 这类日期的含义"),
    century: say("两位数年份", "决定 01/02/64 这类日期属于哪个世纪"),
    na: say("文字中的 NA", "NA 是空值，还是代码（例如北美）"),
    centuries: { "1900": "1900 到 1999", "2000": "2000 到 2099" },
    nas: { missing: "空值", value: "一个取值" },
    separators: { ",": "逗号", ";": "分号", "\t": "制表符", "|": "竖线", " ": "空格" },
    headers: { yes: "列名", no: "数据" },
    decimals: { ".": "点：1,234.5", ",": "逗号：1.234,5" },
    orders: { dmy: "日在前", mdy: "月在前", ymd: "年在前" },
  },
};

export const predict: Messages["predict"] = {
  open: say("预测", "把此模型用于你自己的数据"),
  drop: say("预测整个文件", "按列名匹配。返回加上了预测结果的 CSV"),
  fileName: (stem, suffix) => `${stem}-预测.${suffix}`,
  threshold: (label, chance) =>
    `“${label}”的概率达到 ${chance} 即预测为此类。可在测试成绩中调整这个阈值。`,
  understood: { blank: "空值", unread: "无法理解", unseen: "从未见过" },
  saved: (rows) => `已预测 ${count(rows)} 行，文件已保存。`,
};
