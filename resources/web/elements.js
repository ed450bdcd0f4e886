// Building the page. Every string goes in as text, so nothing that anyone has typed is ever markup.

/** @import {Listed} from "./types.js" */
/** @typedef {Node | string | false | null | undefined | 0} Child */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} classes
 * @param {Child[]} children
 */
export function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  element.append(...present(children));
  return element;
}

/** @type {(text: string | null | undefined, classes?: string) => Child} */
export const line = (text, classes = "") => text && make("p", classes, text);

/** @type {(classes: string, heading: string, ...children: Child[]) => HTMLElement} */
export const card = (classes, heading, ...children) =>
  make("div", `card ${classes}`, heading && make("h3", "", heading), ...children);

/** @type {(left: Child, right: Child, classes?: string) => HTMLElement} */
export const pair = (left, right, classes = "") => make("div", "pair", make("span", "", left), make("span", classes, right));

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * It is dead until what it started is over, so a double tap counts once.
 * @param {string} classes
 * @param {() => unknown} press
 * @param {Child[]} children
 */
export function button(classes, press, ...children) {
  const element = make("button", classes, ...children);
  let busy = false;
  element.type = "button";
  element.addEventListener("click", () => {
    if (busy) return;
    const started = press();
    busy = started instanceof Promise;
    Promise.resolve(started).finally(() => (busy = false));
  });
  return element;
}

/** @type {(share: number, classes: string) => HTMLElement} */
export function bar(share, classes) {
  const filled = make("div", "");
  filled.style.width = `${Math.min(1, share) * 100}%`;
  return make("div", `bar ${classes}`, filled);
}

/**
 * A phone is too narrow for a table, so each row is a card.
 * @type {(listed: Listed | null, heading?: string) => HTMLElement[]}
 */
export const rows = (listed, heading) =>
  (listed?.rows ?? []).map(([name, ...cells]) =>
    card(
      "",
      heading ?? listed?.headings[0] ?? "",
      make("strong", "", name),
      ...cells.map((cell, index) => cell && pair(make("span", "dim", listed?.headings[index + 1]), cell)),
    ),
  );

/** @type {Map<string, string>} */
const shown = new Map();

/**
 * Builds that part again only if what it is made from has changed, so that typing and the focus are left alone.
 * @param {string} id
 * @param {unknown} madeFrom
 * @param {() => Child[]} build
 */
export function fill(id, madeFrom, build) {
  const key = JSON.stringify([madeFrom]);
  if (shown.get(id) === key) return;
  const part = byId(id);
  const controls = () => Array.from(part.querySelectorAll("button"));
  const focused = controls().findIndex((each) => each === document.activeElement);
  const count = controls().length;
  shown.set(id, key);
  part.replaceChildren(...present(build()));
  if (controls().length === count) controls()[focused]?.focus({ preventScroll: true });
}

let unsay = 0;

/** @param {string} words */
export function say(words) {
  byId("said").textContent = words;
  clearTimeout(unsay);
  unsay = setTimeout(() => (byId("said").textContent = ""), 5000);
}
