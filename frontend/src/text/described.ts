/** A control's name, and the line that explains it. */
export interface Described {
  label: string;
  hint: string;
}

export const say = (label: string, hint: string): Described => ({ label, hint });

/** The words of a lesson's step. */
export interface Script {
  question: string;
  choices: [string, string, string];
  task: string;
  why: string;
}

export const script = (
  question: string,
  choices: Script["choices"],
  task: string,
  why: string,
): Script => ({ question, choices, task, why });
