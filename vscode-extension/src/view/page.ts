/** Runs inside the side panel. Everything from outside is set as text, never as markup. */
import type { FromPage, ToPage } from "./panel";
import type { Facts, Summary } from "./status";

declare function acquireVsCodeApi(): { postMessage(message: FromPage): void };

const host = acquireVsCodeApi();
const drawn = new Map<string, string>();

function byId(id: string): HTMLElement {
  return document.getElementById(id) as HTMLElement;
}

function element(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** Setting the same text again would make a screen reader repeat it. */
function setText(id: string, text: string): void {
  if (byId(id).textContent !== text) {
    byId(id).textContent = text;
  }
}

/** Redraws a section's list only when it has changed, so that it keeps the keyboard focus. True if it has. */
function setList<Item>(id: string, items: Item[], draw: (item: Item, index: number) => HTMLElement): boolean {
  const key = JSON.stringify(items);
  if (drawn.get(id) === key) {
    return false;
  }
  drawn.set(id, key);
  byId(id).replaceChildren(...items.map(draw));
  byId(`${id}-section`).hidden = !items.length;
  return true;
}

type Item = Facts["list"]["items"][number];

function helpLine({ label, detail }: Item): HTMLElement {
  return label ? element("li", "help", label, element("span", "faint", detail)) : element("li", "topic", detail);
}

function choice({ label, detail }: Item, index: number): HTMLElement {
  const words = element("span", "words", element("span", "code", label), element("span", "faint", detail));
  const button = element("button", "choice", element("span", "number", String(index + 1)), words);
  button.onclick = () => host.postMessage({ say: `choose ${index + 1}` });
  return element("li", "", button);
}

function setLevel(level: number): void {
  byId("level").ariaValueNow = String(Math.round(level * 100));
  byId("level-bar").style.width = `${level * 100}%`;
}

function render(facts: Facts, { state, explanation }: Summary): void {
  const { heard, list, lesson } = facts;
  document.body.dataset.state = state;
  setText("state", state[0].toUpperCase() + state.slice(1));
  setText("explanation", explanation);
  setText("toggle", facts.turnedOn ? "Stop" : "Listen");
  setText("microphone", facts.microphone || "Choose a microphone");
  setLevel(facts.level);

  byId("lesson").hidden = !lesson;
  setText("lesson-progress", lesson?.progress ?? "");
  setText("lesson-phrase", lesson?.phrase ?? "");
  setText("lesson-explanation", lesson?.explanation ?? "");
  setText("lesson-help", lesson?.help ?? "");

  // Words in progress change several times a second, so only the final ones are in the live region.
  byId("heard-section").dataset.outcome = heard.outcome;
  setText("partial", heard.outcome === "partial" ? heard.text : "");
  setText("heard", heard.outcome === "partial" ? "" : heard.text);
  setText("message", heard.message || (heard.outcome === "ignored" ? "Ignored: neither code nor a command." : ""));

  setText("list-title", list.title);
  if (setList("list", list.items, list.kind === "help" ? helpLine : choice)) {
    window.scrollTo(0, 0);
  }
  document
    .querySelectorAll(".choice")
    .forEach((button, index) => (button.ariaCurrent = String(index + 1 === list.chosen)));
  byId("list-how").hidden = list.kind === "help";
  setList("hints", facts.hints, (phrase) => element("li", "", phrase));
  setList("history", facts.history.slice().reverse(), ({ text, undone }) =>
    undone ? element("li", "faint", element("s", "", text), " undone") : element("li", "", text),
  );
}

window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  if ("facts" in data) {
    render(data.facts, data.summary);
  } else if ("level" in data) {
    setLevel(data.level);
  } else {
    // The state and the hints stay in view, and a page is what lies between them.
    const room = window.innerHeight - byId("header").offsetHeight - byId("hints-section").offsetHeight;
    window.scrollBy(0, data.scroll * Math.max(room * 0.85, 40));
  }
});
byId("toggle").onclick = () => host.postMessage({ button: "toggle" });
byId("microphone").onclick = () => host.postMessage({ button: "microphone" });
host.postMessage({ ready: true });
