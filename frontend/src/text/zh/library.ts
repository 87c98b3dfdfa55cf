import { say } from "../described";
import { count } from "../format";
import type { Messages } from "../messages";

export const runs: Messages["runs"] = {
  empty: "还没有记录。特意启动、命名、用于预测或导出过的训练会列在这里。",
  noLeftovers: "没有。",
  leftovers: "修改时留下的训练",
  clear: say("清除这些", "删除你自己的，正在显示或训练的除外。命名即可保留"),
  columns: { name: "名称", network: "网络", status: "状态", score: "测试", when: "开始时间" },
  open: say("打开", "在实验场中显示这次训练"),
  rename: say("训练名称", "为这次训练输入名称"),
  delete: say("删除", "删除这次训练及其曲线和权重"),
  confirmDelete: "永久删除",
  hidden: "已隐藏",
  ofAMember: "来自班级成员",
  pick: "比较这次训练",
  older: "显示更早的记录",
  epochs: (number) => `${count(number)} 轮`,
};

export const presets: Messages["presets"] = {
  validation:
    "教程用全部 60,000 张图片训练，并盯着测试成绩。这里留出 6,000 张做验证，使测试集不参与任何选择，成绩才可信。",
  groups: {
    classics: "教程经典",
    tasks: "三种任务与参数量",
    blocks: "批归一化、残差、初始化",
    overfitting: "过拟合及其对策",
    underfitting: "欠拟合",
    gradients: "梯度消失与梯度爆炸",
  },
  each: {
    mnist_classic: say("MNIST 经典", "784-512-256-10，Dropout 加 Adam：约 98%"),
    fashion_one_layer: say("服饰，一个隐藏层", "784-256-10，普通 SGD：约 85%"),
    fashion_two_layers: say("服饰，两个隐藏层", "784-128-128-10：几乎没有提高"),
    parabola: say("抛物线", "ReLU 把直线折成 y = x²。试着关掉它们"),
    no_activation: say("没有激活函数", "关掉 ReLU 的 MNIST 约为 92%，而不是 10%"),
    task_regression: say("回归", "糖尿病数据上的 10-32-1：385 个参数，平方误差"),
    task_two_classes: say("二分类", "4-8-1：49 个参数，一个 logit，不加 Sigmoid"),
    task_many_classes: say("三分类", "鸢尾花上的 4-8-3：67 个参数，不加 Softmax"),
    fast_rate_plain: say("学习率过高", "在这个学习率下，普通网络什么也学不到"),
    fast_rate_batchnorm: say("…加批归一化", "同样的学习率，现在学得会了"),
    residual: say("残差块", "三个 ReLU(x + Linear(ReLU(Linear(x)))) 块"),
    init_he_xavier: say("He 与 Xavier", "ReLU 层用 He，输出层用 Xavier"),
    init_zeros: say("全零初始化", "起点相同的神经元始终相同，什么也学不到"),
    overfitting: say("过拟合", "大网络把少量样本的噪声也背了下来"),
    cure_dropout: say("…加 Dropout", "神经元无法互相依赖"),
    cure_weight_decay: say("…加权重衰减", "小权重带来平滑的边界"),
    cure_early_stopping: say("…加早停", "在学到噪声之前停下"),
    few_digits: say("少量数字", "1,200 张 MNIST 图片很快就被背熟"),
    cure_rotation: say("…加 ±10° 旋转", "同一张图片每次都不一样"),
    underfitting: say("欠拟合", "两个神经元训练 30 轮，跟不上螺旋"),
    cure_capacity: say("…加大容量", "更多神经元和更多轮数就可以"),
    vanishing: say("梯度消失", "六层 Sigmoid 让前几层得不到梯度"),
    cure_relu_he: say("…改用 ReLU 和 He", "信号穿过每一层时大小不变"),
    cure_batchnorm: say("…加批归一化", "让每个 Sigmoid 处在陡峭区间"),
    exploding: say("梯度爆炸", "过大的初始权重让损失变成无穷大"),
    cure_clipping: say("…按 1.0 裁剪梯度", "每一步都不超过学习率"),
  },
};
