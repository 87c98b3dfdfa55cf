import type { Control, ExportFormat } from "../../api/types";
import { say, type Described } from "../described";

export const importing = {
  open: say("Import", "Paste PyTorch code, a spec or a TensorFlow Playground link"),
  placeholder:
    "Paste an nn.Sequential, a class, a whole script, the output of print(model), a spec, or a TensorFlow Playground link. It is read, never run.",
  keepData: "Use the data that I have open",
  summary: (data: string, widths: number[]) =>
    `${data}, ${widths.length ? `hidden widths ${widths.join(", ")}` : "no hidden layer"}`,
  use: say(
    "Open in the playground",
    "Replace the experiment with this one. Undo brings yours back",
  ),
};

export const code = {
  open: say("PyTorch", "This experiment as PyTorch code"),
  files: {
    model: say("model.py", "The network"),
    train: say("train.py", "Its training. Export adds the data"),
  },
  copy: say("Copy", "Copy this file"),
  copied: "Code copied",
};

export const exporting = {
  open: say("Export", "Take the model away, or set an exercise"),
  untrained: "Train the network to export its model.",
  willStop: "The run has not ended. Exporting its model stops it here.",
  edited: "These are of the last run, without your edits since.",
  formats: {
    pytorch: say("PyTorch", "model.py, train.py, predict.py and the weights"),
    onnx: say("ONNX", "The model with its preprocessing, and a description of its columns"),
    tensorboard: say("TensorBoard", "Curves, histograms of the weights, and the graph"),
    csv: say("CSV", "The loss and accuracy of each epoch"),
  } satisfies Record<ExportFormat, Described>,
  rows: say(
    "Put the table's rows in the PyTorch zip",
    "Only train.py needs them. Whoever gets the zip can read them.",
  ),
  spec: say("Spec", "The experiment as JSON. Drop it on the page to open it"),
  exercise: say("Link for an exercise", "Tick what it should hide, and hand it to your class."),
  controls: {
    data: "Choice of data",
    noise: "Noise",
    samples: "Points",
    features: "Features",
    layers: "Layers and widths",
    activation: "Activations",
    optimizer: "Optimizer",
    lr: "Learning rate",
    batch_size: "Batch size",
    epochs: "Epochs",
    more: "More settings",
    doctor: "Doctor",
    shortcuts: "Presets, lessons, JSON",
  } satisfies Record<Control, string>,
};
