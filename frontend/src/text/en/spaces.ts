import { say } from "../described";
import { count } from "../format";

export const space = {
  untrained: "Train the network to see the data as its layers see it.",
  title: (layer: string, epoch: number) => `${layer} · epoch ${count(epoch)}`,
  layer: "Layer",
  play: say("Play the layers", "Watch the data go through the layers, from the input on"),
  pause: say("Hold the layers", "Stop between two layers"),
  target: "Target",
  actual: (label: string) => `Actual: ${label}`,
  predicted: (label: string) => `Predicted: ${label}`,
  one: "Its one value runs across; the height only spreads the points.",
  two: "Its two values, exactly: one across and one up.",
  many: (units: number) => `A flat shadow of its ${count(units)} values.`,
  grid: "The grid is the input plane, coloured by the answer.",
  line: "One straight line now decides the class.",
  lines: "Straight lines now decide the class.",
  join: (sentences: string[]) => sentences.join(" "),
};

const rowsOf = (rows: number, all: number) =>
  rows === all
    ? `all ${count(all)} training rows`
    : `${count(rows)} of the ${count(all)} training rows`;

export const landscape = {
  untrained: "Train the network to see its way down the loss.",
  picture: "Contours of the loss, with the path of the weights",
  planes: {
    path: say("Best plane", "The flat slice through all the weights that lies nearest to the path"),
    weights: say("Two weights", "Change just two weights, and hold the others still"),
  },
  compare: say("Compare optimizers", "Train SGD, momentum and Adam from this run's first weights"),
  axes: { x: "Weight across", y: "Weight up" },
  tensor: "Tensor",
  index: (number: number) => `Index ${number}`,
  indexRange: (last: number) => `From 0 to ${last}`,
  run: "This run",
  rivals: { sgd: "SGD", momentum: "Momentum", adam: "Adam" },
  start: "start",
  epoch: (epoch: number) => `epoch ${count(epoch)}`,
  rate: (rate: number) => `rate ${rate}`,
  loss: (loss: string) => `loss ${loss}`,
  diverged: "diverged",
  scale: "The stronger the colour, the lower the loss. Each line lowers it by the same factor.",
  onMap: (loss: string) => `Loss on the plane: about ${loss}`,
  ownLoss: (loss: string) => `Loss of the real weights: ${loss}`,
  holds: (share: string) => `This plane holds ${share} of the path's movement.`,
  holdsEach: ([sgd, momentum, adam]: string[]) =>
    `This plane holds ${sgd} of SGD's movement, ${momentum} of momentum's and ${adam} of Adam's.`,
  nextToNothing: "under 1%",
  still: "The weights have not moved yet.",
  rows: (rows: number, all: number) => `The loss is that of ${rowsOf(rows, all)}.`,
  trained: (rows: number, all: number) =>
    `Each learnt from ${rowsOf(rows, all)}, whose loss this is.`,
};
