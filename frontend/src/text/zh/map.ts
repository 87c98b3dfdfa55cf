import { say } from "../described";
import type { Messages } from "../messages";

export const map: Messages["map"] = {
  title: "画出两种设置的地图",
  axis: (number) => say(`坐标轴 ${number}`, "沿这条轴改变什么"),
  from: (number) => say(`坐标轴 ${number}：起点`, "第一个取值"),
  to: (number) => say(`坐标轴 ${number}：终点`, "最后一个取值"),
  steps: say("格数", "每条轴有多少个取值"),
  start: say("画出地图", "在地图的每一点上训练你的网络"),
  whyTwo: "看看你的网络在哪里学得会、在哪里失败。每一格都是一次可以打开的训练。",
  whyOne: "只选一种设置时，每个取值用五个种子训练，并画出得分曲线。",
  shown: {
    loss: say("损失", "在验证集上，越低越好"),
    accuracy: say("准确率", "在验证集上，越高越好"),
    boundary: say("边界", "每个网络在整个平面上的预测"),
  },
  grid: {
    loss: "各设置的验证损失",
    accuracy: "各设置的验证准确率",
    boundary: "各设置的决策边界",
  },
  score: {
    loss: (score) => `损失 ${score}`,
    accuracy: (score) => `准确率 ${score}`,
  },
  diverged: (count, finished) =>
    count + finished > 1 ? `${count + finished} 次中有 ${count} 次发散` : "已发散",
  join: (parts) => parts.join("，"),
  noScore: "还没有得分",
  open: say("打开", "在主界面中打开这次训练"),
  worse: (score) => `${score} 或更差`,
  better: (score) => `${score}，最好`,
  oneSeed: "每个结果只来自一次训练，小的差别可能只是运气。",
  intervals: "圆点是各个种子的平均值，竖条是它的 95% 区间。",
  crosses: "叉号表示有训练发散了，它们不计入平均值。",
};
