import { say } from "../described";
import { count } from "../format";
import type { Messages } from "../messages";

export const report: Messages["report"] = {
  open: say("测试成绩", "确定网络之后再看：请依据验证曲线做选择"),
  reveal: "显示测试成绩",
  working: "正在同样的数据上拟合线性模型和梯度提升树…",
  measures: {
    accuracy: (rows) => `${count(rows)} 行测试数据上的准确率：越高越好`,
    average_precision: (rows) => `${count(rows)} 行测试数据上的平均精确率：越高越好`,
    rmse: (rows) => `${count(rows)} 行测试数据上的典型误差（RMSE）：越低越好`,
  },
  models: {
    network: say("你的网络", "使用训练所保留的权重"),
    constant: say("常数预测", "最常见的类别，或平均值"),
    linear: say("线性模型", "scikit-learn 的逻辑回归或岭回归"),
    trees: say("梯度提升树", "scikit-learn 的 HistGradientBoosting，默认设置"),
  },
  rankingOne: (label) =>
    `“${label}”很少见，准确率说明不了什么。这一类的行全部排在最前时，平均精确率为 1。`,
  rankingSeveral: "有些类别很少见，准确率说明不了什么。这里测试数据不少于五行的类别权重相同。",
  rocAuc: (value) => `ROC AUC 为 ${value}，0.5 相当于随机。`,
  method: (rows) =>
    `色带是 95% 置信区间。每个模型都与你的网络在相同的行上比较，并在测试集之外的 ${count(rows)} 行上拟合。`,
  lookOnce: "如果根据这个成绩去修改网络，下一次的成绩就会偏乐观。",

  threshold: "阈值",
  predictsFrom: (label) => `预测为“${label}”所需的最低概率`,
  atThreshold: (label, chance) => `“${label}”阈值 ${chance}`,
  reset: say("重置", "恢复训练结束时的阈值"),
  origins: {
    even: "阈值为 0.5 时，预测概率较大的类别。",
    chosen: "这个阈值在验证集上最能兼顾精确率和召回率。",
    own: "请依据验证集做选择，否则测试成绩会偏乐观。",
  },
  follows: "这些计数、预测、混淆矩阵和导出的模型都随阈值变化；顶部的成绩和训练曲线不随之变化。",
  charts: {
    roc: say("ROC 曲线", "每个阈值是一个点。虚线相当于随机"),
    precisionRecall: say("精确率与召回率", "每个阈值是一个点。虚线相当于随机"),
    calibration: say("概率校准", "圆点靠近虚线，说明概率可信。圆点越大，行数越多"),
  },
  probabilityOf: (label) => `“${label}”的概率`,
  actualShare: "实际比例",
  rows: (rows) => `${count(rows)} 行`,
  finding: (label) => `查找“${label}”`,
  parts: { validation: "验证数据", test: "测试数据" },
  rare: "稀有",
  figures: {
    found: say("找出", "属于此类，也被判为此类的行"),
    missed: say("漏报", "属于此类，却未被判为此类的行"),
    falseAlarms: say("误报", "不属于此类，却被判为此类的行"),
    passed: say("正确排除", "不属于此类，也未被判为此类的行"),
    precision: say("精确率", "被判为此类的行中，确实如此的比例"),
    recall: say("召回率", "属于此类的行中，被找出的比例"),
    accuracy: say("准确率", "所有行中，类别判对的比例"),
    falseAlarmRate: say("误报率", "其他行中，被判为此类的比例"),
    averagePrecision: say("平均精确率", "此类的行全部排在最前时为 1"),
  },
};
