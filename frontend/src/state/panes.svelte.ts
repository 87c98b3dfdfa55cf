import { MediaQuery } from "svelte/reactivity";
import type { Tab } from "../result/tabs";

export const NETWORK_TABS = ["picture", "space", "landscape", "health", "parameters"] as const;
export type NetworkTab = (typeof NETWORK_TABS)[number];

/** Which parts of the page are on show, where more than one part has a say in that. */
class Panes {
  network = $state<NetworkTab>("picture");
  /** The view that was chosen for the result. Null is the first that suits the data. */
  result = $state<Tab | null>(null);
  showsJson = $state(false);
  isPresenting = $state(false);
  readonly #phone = new MediaQuery("max-width: 760px");
  readonly #tablet = new MediaQuery("max-width: 1100px");

  /** The result is under the network, not beside it. */
  get isStacked() {
    return this.#phone.current;
  }

  /** Otherwise the data is chosen from the bar. */
  get hasDataPanel() {
    return !this.#tablet.current && !this.isPresenting;
  }

  reveal(tab: Tab) {
    this.result = tab;
    document.querySelector("[data-result]")!.scrollIntoView({ block: "nearest" });
  }

  /** Where the browser will not fill the screen, the page fills its window. */
  present(isPresenting: boolean) {
    this.isPresenting = isPresenting;
    if (isPresenting) this.showsJson = false;
    if (isPresenting) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  }
}

export const panes = new Panes();
