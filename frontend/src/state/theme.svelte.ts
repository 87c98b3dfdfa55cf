const system = matchMedia("(prefers-color-scheme: dark)");

/** Follows the system until the user chooses. */
class Theme {
  #isDark = $state(false);

  constructor() {
    this.#apply();
    system.addEventListener("change", () => this.#apply());
  }

  toggle() {
    localStorage.theme = this.#isDark ? "light" : "dark";
    this.#apply();
  }

  /** The value of one of the theme's variables. A canvas that reads it is painted anew with it. */
  read(name: string) {
    const key = `${this.#isDark} ${name}`;
    return (this.#values[key] ??= getComputedStyle(document.documentElement).getPropertyValue(
      name,
    ));
  }

  #values: Record<string, string> = {};

  #apply() {
    this.#isDark = localStorage.theme ? localStorage.theme === "dark" : system.matches;
    document.documentElement.dataset.theme = this.#isDark ? "dark" : "light";
  }
}

export const theme = new Theme();
