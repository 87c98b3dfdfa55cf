/** What tells this tab from the browser's others, and what they know of one another. */

const SHOWN = "shown ";

/** Anonymous, and kept for the life of the tab. It makes the server's turns fair. */
export const client: string = sessionStorage.client ?? Math.random().toString(36).slice(2);

let shown: string[] = [];

export function tellOtherTabs(runs: string[]) {
  shown = runs;
  localStorage[SHOWN + client] = JSON.stringify(runs);
}

export const runsOnShowInAnyTab = (): string[] =>
  Object.keys(localStorage).flatMap((key) =>
    key.startsWith(SHOWN) ? JSON.parse(localStorage[key]) : [],
  );

// The id is stored only between two pages, since a duplicated tab gets a copy of the storage.
function arrive() {
  delete sessionStorage.client;
  tellOtherTabs(shown);
}

function leave() {
  sessionStorage.client = client;
  delete localStorage[SHOWN + client];
}

arrive();
addEventListener("pageshow", arrive);
addEventListener("pagehide", leave);
