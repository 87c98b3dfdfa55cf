import { say } from "../described";
import type { Messages } from "../messages";

export const importing: Messages["import"] = {
  open: say("导入", "粘贴 PyTorch 代码、配置或 TensorFlow Playground 链接"),
  placeholder:
    "粘贴 nn.Sequential、一个类、完整脚本、print(model) 的输出、配置，或 TensorFlow Playground 链接。只会读取，绝不执行。",
  keepData: "使用当前打开的数据",
  summary: (data, widths) =>
    `${data}，${widths.length ? `隐藏层宽度 ${widths.join("、")}` : "没有隐藏层"}`,
  use: say("在实验场中打开", "用它替换当前实验。撤销即可恢复"),
};

export const code: Messages["code"] = {
  open: say("PyTorch", "此实验的 PyTorch 代码"),
  files: { model: say("model.py", "网络"), train: say("train.py", "训练过程。导出时会附带数据") },
  copy: say("复制", "复制此文件"),
  copied: "代码已复制",
};

export const exporting: Messages["export"] = {
  open: say("导出", "带走模型，或布置练习"),
  untrained: "先训练网络，才能导出模型。",
  willStop: "训练尚未结束。导出模型会在此停止训练。",
  edited: "导出的是上一次训练，不含之后的修改。",
  formats: {
    pytorch: say("PyTorch", "model.py、train.py、predict.py 和权重"),
    onnx: say("ONNX", "含预处理的模型，以及各列的说明"),
    tensorboard: say("TensorBoard", "曲线、权重直方图和计算图"),
    csv: say("CSV", "每一轮的损失和准确率"),
  },
  rows: say(
    "把表格数据放入 PyTorch 压缩包",
    "只有 train.py 需要它们。拿到压缩包的人都能看到这些数据。",
  ),
  spec: say("配置", "JSON 格式的实验。拖到页面上即可打开"),
  exercise: say("练习链接", "勾选要隐藏的控件，再把链接发给学生。"),
  controls: {
    data: "数据选择",
    noise: "噪声",
    samples: "样本数",
    features: "特征",
    layers: "层与宽度",
    activation: "激活函数",
    optimizer: "优化器",
    lr: "学习率",
    batch_size: "批大小",
    epochs: "轮数",
    more: "更多设置",
    doctor: "诊断",
    shortcuts: "预设、课程、JSON",
  },
};
