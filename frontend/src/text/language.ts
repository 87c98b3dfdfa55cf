export type Language = "en" | "zh";

const preferred = navigator.languages.find((each) => /^(en|zh)/.test(each))?.slice(0, 2);

/** The user's choice, or else the browser's. */
export const language: Language = (localStorage.language ?? preferred) === "zh" ? "zh" : "en";

export const locale = { en: "en", zh: "zh-CN" }[language];

/** The address and the tab hold the experiment and its run, so a reload loses neither. */
export function switchLanguage() {
  localStorage.language = language === "zh" ? "en" : "zh";
  location.reload();
}
