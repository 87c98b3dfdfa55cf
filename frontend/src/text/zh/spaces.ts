import { say } from "../described";
import { count } from "../format";
import type { Messages } from "../messages";

export const space: Messages["space"] = {
  untrained: "训练网络后，可在此查看每一层眼中的数据。",
  title: (layer, epoch) => `${layer} · 第 ${count(epoch)} 轮`,
  layer: "层",
  play: say("逐层播放", "从输入开始，看数据如何一层层变化"),
  pause: say("暂停播放", "停在两层之间"),
  target: "目标值",
  actual: (label) => `实际：${label}`,
  predicted: (label) => `预测：${label}`,
  one: "横向是它唯一的值；高度只是为了把点散开。",
  two: "横向和纵向正是它的两个值。",
  many: (units) => `这是它的 ${count(units)} 个值在平面上的投影。`,
  grid: "网格就是输入平面，颜色表示网络的答案。",
  line: "到这里，一条直线就决定了类别。",
  lines: "到这里，几条直线就决定了类别。",
  join: (sentences) => sentences.join(""),
};

const rowsOf = (rows: number, all: number) =>
  rows === all
    ? `全部 ${count(all)} 行训练数据`
    : `训练数据（共 ${count(all)} 行）中的 ${count(rows)} 行`;

export const landscape: Messages["landscape"] = {
  untrained: "训练网络后，可在此查看损失一路下降的轨迹。",
  picture: "损失的等高线和权重的轨迹",
  planes: {
    path: say("最佳平面", "在全部权重构成的空间里，最贴近轨迹的那个平面"),
    weights: say("两个权重", "只改变两个权重，其余保持不变"),
  },
  compare: say("比较优化器", "从这次运行的初始权重出发，分别用 SGD、动量法和 Adam 训练"),
  axes: { x: "横轴的权重", y: "纵轴的权重" },
  tensor: "张量",
  index: (number) => `第 ${number} 个下标`,
  indexRange: (last) => `从 0 到 ${last}`,
  run: "本次运行",
  rivals: { sgd: "SGD", momentum: "动量法", adam: "Adam" },
  start: "起点",
  epoch: (epoch) => `第 ${count(epoch)} 轮`,
  rate: (rate) => `学习率 ${rate}`,
  loss: (loss) => `损失 ${loss}`,
  diverged: "已发散",
  scale: "颜色越浓，损失越低。每过一条线，损失按相同的倍数降低。",
  onMap: (loss) => `平面上的损失：约 ${loss}`,
  ownLoss: (loss) => `真实权重的损失：${loss}`,
  holds: (share) => `这个平面保留了轨迹 ${share} 的变化。`,
  holdsEach: ([sgd, momentum, adam]) =>
    `这个平面保留了 SGD 轨迹 ${sgd} 的变化、动量法的 ${momentum} 和 Adam 的 ${adam}。`,
  nextToNothing: "不到 1%",
  still: "权重还没有变化。",
  rows: (rows, all) => `损失来自${rowsOf(rows, all)}。`,
  trained: (rows, all) => `三者的训练和图中的损失都用${rowsOf(rows, all)}。`,
};
