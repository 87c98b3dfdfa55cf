import { say } from "../described";
import type { Messages } from "../messages";
import { compare } from "./compare";
import { player, training, init } from "./controls";
import { data } from "./data";
import { doctor } from "./doctor";
import { byHand, example, pixels } from "./example";
import { importing, code, exporting } from "./exchange";
import { lessons } from "./lessons";
import { runs, presets } from "./library";
import { map } from "./map";
import { network, inside, health, parameters } from "./network";
import { report } from "./report";
import { result } from "./result";
import { space, landscape } from "./spaces";
import { tables, predict } from "./tables";

export const zh: Messages = {
  tagline: "基于真实 PyTorch 的多层感知机实验场",
  loading: "加载中…",
  retry: "重试",
  close: "关闭",
  dismiss: say("知道了", "不再显示这条提示"),
  unreachable: "服务器没有响应。mlplab 还在运行吗？",
  reconnecting: "连接已断开，正在重连…",
  badLink: (cause) => `无法读取此链接中的实验。\n${cause}`,
  none: "无",
  saveImage: (name) => say(`保存图片：${name}`, "保存为 PNG 图片"),
  less: (what) => `${what}：减小`,
  more: (what) => `${what}：增大`,

  header: {
    presets: say("预设", "PyTorch 教程中的实验，即点即跑"),
    runs: say("记录", "在这台服务器上训练过的一切"),
    api: say("API", "REST 接口，可以直接试用"),
    share: say("分享", "复制此实验的链接"),
    theme: say("主题", "切换浅色与深色"),
    showAll: say("显示全部控件", "此链接隐藏了一些控件"),
    language: say("English", "Switch to English"),
    menu: say("菜单", "演示、JSON、保存图片、语言和主题"),
    present: say("演示", "让图形占满屏幕，适合投影"),
    endPresenting: say("结束演示", "恢复页面的其余部分（Esc）"),
    copied: "链接已复制",
    copyByHand: "地址栏里就是完整的实验，请从那里复制。",
  },

  player,
  training,
  init,
  data,
  network,
  inside,
  space,
  landscape,
  health,
  parameters,
  example,
  byHand,
  pixels,
  result,
  doctor,
  lessons,
  import: importing,
  code,
  export: exporting,
  compare,
  map,
  tables,
  report,
  predict,
  runs,
  presets,
};
