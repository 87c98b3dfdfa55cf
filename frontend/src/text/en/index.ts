import { say } from "../described";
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

export const en = {
  tagline: "MLP playground on real PyTorch",
  loading: "Loading…",
  retry: "Try again",
  close: "Close",
  dismiss: say("Dismiss", "Do not show this again"),
  unreachable: "The server does not answer. Is mlplab still running?",
  reconnecting: "Connection lost. Reconnecting…",
  badLink: (cause: string) => `This link's experiment could not be read.\n${cause}`,
  none: "none",
  saveImage: (name: string) => say(`Save image: ${name}`, "Save this as a PNG picture"),
  less: (what: string) => `${what}: less`,
  more: (what: string) => `${what}: more`,

  header: {
    presets: say("Presets", "The experiments of the PyTorch tutorials, ready to run"),
    runs: say("Runs", "Everything trained on this server"),
    api: say("API", "The REST interface, with calls that you can try"),
    share: say("Share", "Copy a link to this experiment"),
    theme: say("Theme", "Switch between light and dark"),
    showAll: say("Show all controls", "This link hides some of them"),
    language: say("中文", "切换到简体中文"),
    menu: say("Menu", "Presenting, JSON, saving pictures, language and theme"),
    present: say("Present", "Fill the screen with the picture, for a projector"),
    endPresenting: say("Stop presenting", "Bring the rest of the page back (Esc)"),
    copied: "Link copied",
    copyByHand: "The address bar holds the whole experiment: copy it from there.",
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
