import { say } from "../described";
import type { Messages } from "../messages";

export const doctor: Messages["doctor"] = {
  title: "诊断",
  waiting: "训练出问题时，原因会显示在这里。",
  nothingYet: "目前没有发现问题。",
  healthy: "这次训练没有问题。",
  cure: (cure) => `对策：${cure}`,
  next: "下一条诊断",
  tryFix: say("试试对策", "训练修正后的网络，并以浅色曲线显示这次训练"),
  helped: (before, after) => `对策有效：验证损失从 ${before} 变为 ${after}。`,
  didNotHelp: (before, after) => `对策无效：验证损失从 ${before} 变为 ${after}。可以撤销。`,
  codes: {
    no_activation: "缺少激活函数",
    diverged: "发散",
    vanishing_gradients: "梯度消失",
    exploding_gradients: "梯度爆炸",
    dead_units: "神经元死亡",
    symmetric_units: "神经元完全相同",
    overfitting: "过拟合",
    underfitting: "欠拟合",
    unstable: "学习率过高",
  },
};
