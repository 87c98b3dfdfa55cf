import { say } from "../described";
import { count } from "../format";
import type { Messages } from "../messages";

export const example: Messages["example"] = {
  title: "一个样本",
  open: say("一个样本", "用数字跟踪一个样本到损失，再传回来。也可以点击任意点、行或图片"),
  close: say("结束跟踪", "收起数字"),
  previous: say("上一步", "回到上一步"),
  next: say("下一步", "进入下一步"),
  play: say("自动播放", "依次播放各步"),
  pause: say("暂停播放", "停在这一步"),
  steps: "步骤",
  untrained: "先训练现在的网络，才能跟踪样本。",
  forwardTo: (layer) => `前向：${layer}`,
  backTo: (layer) => `反向：${layer}`,
  input: "样本变成输入的数字。训练时，一整批样本同时进入。",
  forward: {
    linear: "每个神经元把输入乘以权重后相加，再加上偏置。点击神经元可查看。",
    activation: "激活函数分别变换每一个数。",
    norm: "每个数先减去均值，再缩放和平移。",
    residual: "块的输入沿跳连过来，加到块的结果上。",
    periodic: "为每个输入添加可学习的波。",
  },
  loss: {
    two: (label, second) => `正确答案是 ${label}，p 是 ${second} 的概率。错得越肯定，损失越大。`,
    classes: (label) => `正确答案是 ${label}。它的概率 p 越小，损失越大。`,
    value: (value, scaled) => `正确答案是 ${value}，换算到网络的尺度是 y = ${scaled}。`,
  },
  fromTheLoss: "反向传播从这里开始。粉色的数是梯度：这个数增大时，损失上升得多快。",
  backward: {
    linear: "每个神经元把它所连向的神经元的梯度乘以对应的权重，再相加。",
    activation: "每个梯度乘以激活函数的斜率。连线的梯度是它的输入乘以这个数。",
    norm: "梯度按数值当初的比例缩放。",
    residual: "加法把梯度原样交给两个加数。",
    periodic: "每个输入汇集它的各个波的梯度。",
  },
  andTheSkip: "再加上沿跳连传回的梯度。",
  clickAUnit: "点击神经元或连线，查看它的求和与链式法则。",
  update: "更新一步",
  updated: "每个权重都逆着梯度移动。这是在副本上试走的一步，训练本身不变。",
  updatedAfresh: "每个权重都逆着梯度移动，按优化器的第一步计算。训练本身不变。",
  overflows: "从这里再走一步，数值会溢出。",
  chance: (label, moved) => `p(${label}) ${moved}`,
  prediction: (moved) => `预测值 ${moved}`,
  columns: ["", "输入", "× 权重", "= 乘积"],
  rest: (terms) => `其余 ${count(terms)} 项之和`,
  sum: "总和 z",
  gradientIn: "传回给它的梯度",
  backThrough: (layer) => `反向穿过 ${layer}`,
  chainRule: "它的梯度是它的输入乘以神经元的梯度：",
  biasRule: "偏置是输入恒为 1 的权重：",
  oneStepOf: (optimizer) => `${optimizer} 的一步：`,
  withAllMoved: "所有权重都这样移动之后：",
};

export const byHand: Messages["byHand"] = {
  title: "手动调整权重",
  dragHint: "上下拖动可修改",
  silence: say("屏蔽这个神经元", "把它的输出置零，看看它原本的贡献"),
  summary: (changes, silenced) =>
    (changes ? `修改了 ${count(changes)} 个权重。` : "") +
    (silenced ? `屏蔽了 ${count(silenced)} 个神经元。` : ""),
  loss: (before, after) => `验证损失 ${before} → ${after}`,
  accuracy: (before, after) => `· 准确率 ${before} → ${after}`,
  trainOn: say("继续训练", "从现在显示的权重开始一次新的训练"),
  keep: say("保留", "把现在显示的权重作为实验的起点，并停在那里"),
  discard: say("还原", "显示这次训练本来的样子"),
  startsFromThem: "这个网络从手动设定的权重开始。",
  forget: say("清除", "重新从随机权重开始"),
  dropped: "手动设定的权重不适用于这次修改。撤销即可找回。",
  untrained: "先训练现在的网络，才能看到数值。",
  fromRow: say("起始行", "所显示的 32 行中的第一行"),
  fromColumn: say("起始列", "所显示的 32 列中的第一列"),
};

export const pixels: Messages["pixels"] = {
  open: say("哪些像素起作用？", "看看答案取决于什么，并试着骗过网络"),
  picture: "原图",
  gradient: (label) => `蓝色处的笔画支持 ${label}，橙色处的反对`,
  nudged: "逆着它推一下",
  says: (label, chance) => `${label}，概率 ${chance}`,
  nudge: (share) => `每个像素改动白色的 ${share}%`,
  how: "这是对像素而不是对权重的梯度。每个像素都朝着不利于答案的方向移动。",
  never: "沿这个方向怎么推也骗不过网络。",
  fooledAt: (share) => `${share}% 就足以骗过它`,
};
