import { say } from "../described";
import { count, figure } from "../format";
import type { Messages } from "../messages";

export const network: Messages["network"] = {
  title: "网络",
  parameters: (number) => `${count(number)} 个参数`,
  shape: (inputs, outputs, parameters) =>
    `${count(inputs)} → ${count(outputs)}，${count(parameters)} 个参数`,
  undo: say("撤销", "撤销上一次修改（Ctrl+Z）"),
  redo: say("重做", "恢复这次修改（Ctrl+Shift+Z）"),
  spec: say("JSON", "整个实验的文本形式，与图形同步"),
  specEditor: "JSON 格式的配置",
  widths: say("宽度", "输入从输入层到输出层的宽度，如 784,512,256,10"),
  widthsUnreadable: "请从输入到输出依次写整数，如 2,8,8,1。",
  widthsMisfit: (inputs, outputs) =>
    `此数据有 ${inputs} 个输入和 ${outputs} 个输出，所以宽度应从 ${inputs} 开始，到 ${outputs} 结束。`,
  useRandomData: "改用这种形状的随机数据",
  switchedData: (name) => `这些宽度适合“${name}”，因此数据也已切换。`,
  palette: "可添加的层",
  paletteHint: "拖入网络，或点击添加",
  moreLayers: say("其他", "Tanh、层归一化、残差块和周期嵌入"),
  fewerLayers: say("收起", "只显示常用的层"),
  dropToRemove: "拖到这里删除",
  tabs: {
    picture: say("网络", "从下方拖入新的层，或关掉激活函数看看它的作用。"),
    health: say("健康", "在训练数据上测得。向回拖动时间轴可查看之前的轮次。"),
    parameters: say("参数", "与 model.named_parameters() 一致。权重的形状是 [输出, 输入]。"),
  },
  captions: {
    units: {
      plane: "每个方块是一个神经元的输出，指向它可放大。",
      curve: "每个方块是一个神经元的输出，指向它可放大。",
      change: "每个方块是一个神经元学会寻找的图案。",
      profile: "神经元的颜色，是最能激活它的那类数据。",
    },
    wires: "连线是权重，越粗越强。",
  },
  scale: { negative: "负", positive: "正", hint: "权重和输出的颜色：橙色为负，蓝色为正" },
  collapsed: (formula) => `没有激活函数，整个网络就等于这一个线性层：${formula}`,
  dropHere: "把层拖到这里",
  input: say("输入", "数据提供给网络的内容"),
  output: say("输出", "最后一个线性层。宽度由数据决定，因此被锁定"),
  swap: "换成另一种",
  handle: "点击查看选项，拖动可移动。方向键移动，Delete 删除",
  remove: (layer, isChip) =>
    say(`删除 ${layer}`, isChip ? "可以撤销" : "连同它下方的各层一起删除，可以撤销"),
  enabled: (layer) => say(`启用 ${layer}`, "关闭后跳过这一层，但不删除它"),
  off: "已关闭",
  units: say("神经元数", "这一层有多少个神经元"),
  settings: {
    p: say("丢弃比例", "每个训练步中被置零的比例"),
    slope: say("斜率", "小于零的值要乘以的数"),
  },
  bias: say("偏置", "给每个神经元加一个可学习的常数"),
  periodic: {
    units: say("每个输入的维数", "为每个数值增加多少个值"),
    frequencies: say("每个输入的波数", "这些值由多少个波混合而成"),
    sigma: say("频率尺度", "越高越能拟合细节，也越容易过拟合"),
    columns: say("嵌入的输入数", "只嵌入前若干个。表格的数值列排在最前"),
    all: "全部",
  },
  others: (number) => `+${count(number)}`,
  allUnits: (units) =>
    say(`全部 ${count(units)} 个神经元`, `这里只画出影响最大的几个。查看全部 ${count(units)} 个`),
  folded: (columns) => say(`还有 ${count(columns)} 层`, "放不下的层。点击可展开"),
  losses: {
    regression: say("均方误差", "预测值与真实值之差的平方的平均"),
    binary: say("二元交叉熵", "用于二分类。接收一个 logit，自带 Sigmoid"),
    multiclass: say("交叉熵", "用于多分类。接收 logit，自带 Softmax"),
    l1: say("L1 损失", "平均绝对误差，受离群值的影响较小"),
    huber: say("Huber 损失", "误差较小时取平方，大于 1 时取绝对值"),
  },
  layers: {
    linear: say("线性层", "全连接层：每个神经元是所有输入的加权和"),
    dropout: say("Dropout", "训练时随机把一些值置零，防止过拟合"),
    batchnorm: say("批归一化", "在一个批次内对每个神经元做标准化"),
    layernorm: say("层归一化", "在每一行内对各神经元做标准化"),
    residual: say("残差块", "输入绕过这个块，再加到它的结果上"),
    periodic: say("周期嵌入", "为每个数值添加可学习的波，便于拟合陡变"),
    relu: say("ReLU", "大于零的照常通过，其余置零"),
    leaky_relu: say("Leaky ReLU", "在零以下保留微小斜率的 ReLU"),
    gelu: say("GELU", "平滑的 ReLU，常用于 Transformer"),
    silu: say("SiLU", "平滑的 ReLU，在零以下略微下凹"),
    elu: say("ELU", "在零以下平缓趋向 −1"),
    selu: say("SELU", "经过缩放、能保持方差稳定的 ELU"),
    mish: say("Mish", "平滑的 ReLU，与 SiLU 很像"),
    tanh: say("Tanh", "把数值压缩到 −1 与 1 之间"),
    sigmoid: say("Sigmoid", "把数值压缩到 0 与 1 之间"),
  },
  warnings: {
    no_activation: say("无激活函数", "两个线性层之间没有激活函数，效果等同于一个。"),
    repeated_output: say("重复输出层", "最后一个隐藏线性层与自动添加的输出层重复，请删除。"),
    empty_block: say("空的残差块", "没有启用任何层的残差块只会把输入加倍。"),
    momentum_unused: say("动量无效", "此优化器会忽略动量。"),
    nesterov_unused: say("Nesterov 无效", "此优化器会忽略 Nesterov 动量。"),
    betas_unused: say("β 系数无效", "此优化器会忽略 β₁ 和 β₂。"),
    leak: say("数据泄漏？", "有些列直接暴露了目标。"),
    rare_class: say("稀有类别", "某个类别的行数很少。"),
    task_guessed: say("任务是猜测的", "目标列的整数可能是类别，也可能是数量。"),
    split_by_groups: say("按组划分", "数据按整组留出。"),
    groups_suspected: say("存在分组？", "有一列似乎标记了彼此相似的成组数据。"),
    blank_target: say("目标缺失", "没有目标值的行不会被使用。"),
  },
};

export const inside: Messages["inside"] = {
  layer: (number) => `第 ${number} 层`,
  unit: (unit) => `神经元 ${unit}`,
  targetRange: (at, of) => (at === 0 ? "最低" : at === of - 1 ? "最高" : "·"),
  labelled: (label) => `标签：${label}`,
  yourDrawing: "你的手写",
  previous: say("上一张", "把上一张验证图片送入网络"),
  next: say("下一张", "把下一张验证图片送入网络"),
  draw: say("自己写一个", "写一个数字，送入网络"),
  gallery: (from, to, of) =>
    `共 ${count(of)} 个神经元，按影响从大到小，这是第 ${count(from)} 到 ${count(to)} 个。`,
  galleries: {
    change: say("学到的部分", "权重减去它们随机的初始值"),
    weights: say("权重", "权重本身"),
  },
  galleryOf: {
    plane: "每格是它在平面上的输出。",
    curve: "每格是它随输入变化的输出。",
    change: "笔画落在蓝色处会激活它，落在橙色处会抑制它。",
    weights: "笔画落在蓝色处会激活它，落在橙色处会抑制它。",
    profile: "颜色是最能激活它的那类数据。",
  },
  moreTelling: "‹ 影响更大的",
  lessTelling: "影响更小的 ›",
  range: (low, high) => `从 ${figure(low)} 到 ${figure(high)}`,
  bias: (bias) => `偏置 ${bias.toPrecision(6)}`,
  weight: (unit, source, weight) => `weight[${unit}, ${source}] = ${weight.toPrecision(6)}`,
  route: (from, to) => `从 ${from} 到 ${to}`,
  matrix: (outputs, inputs) => ({
    title: `权重矩阵，${count(outputs)} × ${count(inputs)}`,
    lines: [Math.max(outputs, inputs) > 32 ? "均匀抽样，每个神经元一行" : "每个神经元一行"],
  }),
  tiles: {
    plane: "它在平面各点的输出",
    curve: "它随输入变化的输出",
    weights: "它对每个像素的权重",
    change: "它对每个像素的权重从开始到现在的变化",
    profile: "它对每个类别（或目标从低到高）的平均输出",
    matrix: "权重",
  },
};

export const health: Messages["health"] = {
  untrained: "训练网络后，可在此查看各层的状况。",
  at: (epoch) => `第 ${count(epoch)} 轮`,
  columns: {
    trend: say("变化趋势", "梯度共用一个对数刻度；比例从 0 到 100%"),
    weights: say("权重", "这一层权重的分布"),
    activations: say("输出", "这一层输出的分布"),
  },
  about: {
    gradient: say("梯度", "损失对这一层权重的拉力有多大"),
    dead: say("死亡神经元", "对任何一行都不大于零，因而得不到梯度"),
    saturated: say("饱和神经元", "对九成的行都处在曲线的平坦端"),
  },
  gradient: (size) => `梯度 ${size}`,
  dead: (share) => `${share} 死亡`,
  saturated: (share) => `${share} 饱和`,
};

export const parameters: Messages["parameters"] = {
  layer: "层",
  name: say("名称", "它在模型 state_dict 中的键"),
  shape: say("形状", "线性层的权重为每个输出存一行"),
  count: "个数",
  total: "合计",
};
