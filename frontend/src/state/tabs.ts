/** What tells this tab from the browser's others, and what they know of one another. */

const SHOWN = "shown ";
const MOST_STARTED = 200;

/** Anonymous, and kept for the life of the tab. It makes the server's turns fair. */
export const client: string = sessionStorage.client ?? Math.random().toString(36).slice(2);

let shown: string[] = [];
let started: string[] = JSON.parse(sessionStorage.started ?? "[]");

export function noteStarted(run: string) {
  started = [...started.slice(1 - MOST_STARTED), run];
}

export function tellOtherTabs(runs: string[]) {
  shown = runs;
  localStorage[SHOWN + client] = JSON.stringify(runs);
}

const runsOnShowInOtherTabs = (): string[] =>
  Object.keys(localStorage).flatMap((key) =>
    key.startsWith(SHOWN) && key !== SHOWN + client ? JSON.parse(localStorage[key]) : [],
  );

export const runsOnShowInAnyTab = () => [...shown, ...runsOnShowInOtherTabs()];

/** This tab only looks on, such as a duplicate does. Once the other tab lets go, it takes over. */
export const isAnotherTabs = (run: string) =>
  !started.includes(run) && runsOnShowInOtherTabs().includes(run);

// These are stored only between two pages, since a duplicated tab gets a copy of the storage.
function arrive() {
  delete sessionStorage.client;
  delete sessionStorage.started;
  tellOtherTabs(shown);
}

function leave() {
  sessionStorage.client = client;
  sessionStorage.started = JSON.stringify(started);
  delete localStorage[SHOWN + client];
}

arrive();
addEventListener("pageshow", arrive);
addEventListener("pagehide", leave);
