/** Gives a control the browser's own tooltip, unless the field around it has a card. */
export const titled = (hint: string) => (control: HTMLElement) => {
  if (!control.closest("[aria-description]")) control.title = hint;
};
