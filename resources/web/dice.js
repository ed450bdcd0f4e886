// What the table is asked: a roll, symbols to spend, or a choice to vote on.

/** @import {Called, Decision, Die, Glyph, Point, Prompt, Result} from "./types.js" */
import { button, card, line, make, pair } from "./elements.js";
import { ask } from "./link.js";

const MOST_KEYS = 20;
/** @type {Record<number, number>} */
const CORNERS = { 4: 3, 6: 4, 8: 4, 10: 5, 12: 5, 20: 6 };

/** @type {(outline: Point[], classes: string) => SVGElement} */
function shape(outline, classes) {
  const space = "http://www.w3.org/2000/svg";
  const drawing = document.createElementNS(space, "svg");
  drawing.setAttribute("viewBox", "-1.1 -1.1 2.2 2.2");
  drawing.setAttribute("class", classes);
  drawing.setAttribute("aria-hidden", "true");
  drawing.appendChild(document.createElementNS(space, "polygon")).setAttribute("points", outline.join(" "));
  return drawing;
}

/** @param {Die} die */
function drawn(die) {
  const count = CORNERS[die.sides] ?? 10;
  const turns = Array.from({ length: count }, (_, at) => ((at + (die.sides === 6 ? 0.5 : 0)) * 2 * Math.PI) / count);
  const drawing = shape(turns.map((turn) => [Math.sin(turn), -Math.cos(turn)]), "die");
  drawing.style.color = die.colour;
  return drawing;
}

/** @param {Glyph} glyph */
const symbol = (glyph) => make("span", "", shape(glyph.outline, glyph.good ? "good" : "bad"), ` ${glyph.count} ${glyph.name} `);

/** @param {Called} called */
function inWords(called) {
  const names = called.dice.map((die) => die.name);
  return [...new Set(names)].map((name) => `${names.filter((each) => each === name).length} ${name}`).join(", ");
}

/** @type {(called: Called, request: string) => HTMLElement} */
function realDice(called, request) {
  /** @type {number[]} Faces, or the positions of symbols, in the order that they were tapped. */
  const tapped = [];
  const counts = () => called.symbols.map((_, at) => tapped.filter((each) => each === at).length);
  const soFar = make("p", "");
  const send = button("main", () => ask("roll", { request, entered: called.symbols.length ? counts() : tapped }), "Send this roll");
  const refresh = () => {
    const symbols = counts().flatMap((count, at) => (count ? [symbol({ ...called.symbols[at], count })] : []));
    const hint = called.symbols.length ? "Tap each symbol that came up." : `Give each die${called.order && `, ${called.order}`}.`;
    soFar.replaceChildren(...(!tapped.length ? [hint] : symbols.length ? symbols : [`Your dice: ${tapped.join(", ")}`]));
    send.disabled = !tapped.length && !called.symbols.length;
  };
  /** @param {number} value */
  const tap = (value) => {
    tapped.push(value);
    refresh();
  };
  const sides = called.dice[0]?.sides ?? 0;
  let keys;
  if (called.symbols.length) {
    keys = called.symbols.map((each, at) => button("", () => tap(at), shape(each.outline, each.good ? "good" : "bad"), ` ${each.name}`));
  } else if (sides <= MOST_KEYS) {
    keys = Array.from({ length: sides }, (_, at) => button("", () => tap(at + 1), `${at + 1}`));
  } else {
    const face = Object.assign(make("input", ""), { type: "number", min: "1", max: `${sides}`, ariaLabel: "What the die shows" });
    keys = [face, button("", () => face.value && face.reportValidity() && tap(face.valueAsNumber), "Add")];
  }
  const back = button("quiet", () => (tapped.pop(), refresh()), "Take the last back");
  const wide = called.symbols.length || sides > MOST_KEYS ? "wide" : "";
  soFar.setAttribute("aria-live", "polite");
  refresh();
  return make("details", "", make("summary", "", "I rolled real dice"), soFar, make("div", `keys ${wide}`, ...keys), back, send);
}

/** @type {(called: Called, request: string, isMine: boolean) => HTMLElement} */
function call(called, request, isMine) {
  return card(
    isMine ? "yours" : "",
    isMine ? "Your roll" : `${called.who || "The crew"} rolls`,
    make("h2", "", called.label),
    make("div", "row", ...called.dice.map(drawn), make("span", "figure", called.written)),
    !called.written && line(inWords(called), "dim"),
    called.added.length && make("p", "", "Plus ", ...called.added.map(symbol)),
    isMine && realDice(called, request),
    isMine && button("main", () => ask("roll", { request }), "Roll"),
  );
}

/** @param {Result} result */
function outcome(result) {
  const symbols = result.symbols.length ? result.symbols.map(symbol) : ["Blank"];
  const came = result.total === null ? make("p", "", ...symbols) : make("span", "figure", `${result.total}`);
  const heading = `${result.who || "The crew"} ${result.entered ? "entered" : "rolled"}`;
  return card("", heading, ...(result.total === null ? [line(result.label, "dim"), came] : [pair(result.label, came)]));
}

/** @type {(prompt: Prompt, isMine: boolean) => HTMLElement} */
function spending({ request, picked, purchases, share }, isMine) {
  const offers = purchases.map((purchase) => {
    const prices = purchase.prices.map((price, at) => {
      const buy = button("", () => ask("buy", { request, picked: [...picked, purchase.keys[at]] }), symbol(price));
      buy.disabled = !purchase.affordable[at];
      buy.setAttribute("aria-label", `Buy for ${price.count} ${price.name}: ${purchase.label}`);
      return buy;
    });
    const undo = () => ask("buy", { request, picked: picked.filter((key) => !purchase.keys.includes(key)) });
    const words = line(purchase.bought ? `✓ ${purchase.bought} × ${purchase.label}` : purchase.label, purchase.bought ? "good" : "");
    return make("div", "", words, isMine && make("div", "row", ...prices, purchase.bought && button("quiet", undo, "Undo")));
  });
  const left = make("p", "", ...(share.length ? ["Left: ", ...share.map(symbol)] : ["All spent"]));
  return card(isMine ? "yours" : "", isMine ? "Yours to spend" : "To spend", left, ...offers, isMine && line("Tell the GM when you are done.", "dim"));
}

/** @type {(decision: Decision, request: string, me: string | null) => HTMLElement} */
function voting({ question, options, voters }, request, me) {
  const choices = options.map((name, choice) => {
    const theirs = voters[choice] ?? [];
    const vote = button("", () => ask("vote", { request, choice }), name, theirs.length && make("small", "", theirs.join(", ")));
    vote.setAttribute("aria-pressed", `${me !== null && theirs.includes(me)}`);
    vote.disabled = me === null;
    return vote;
  });
  return card(me === null ? "" : "yours", options.length ? "Vote" : "Tell the GM", make("h2", "", question), ...choices);
}

/** @type {(prompt: Prompt, me: string | null) => (HTMLElement | null)[]} */
export function promptCards(prompt, me) {
  const { request, progress } = prompt;
  const isMine = me !== null && prompt.audience.includes(me);
  return [
    prompt.result && outcome(prompt.result),
    progress && card("", progress.label, line(`${progress.done} of ${progress.of}`)),
    prompt.called && call(prompt.called, request, isMine),
    prompt.decision && voting(prompt.decision, request, isMine ? me : null),
    prompt.purchases.length ? spending(prompt, isMine) : null,
  ];
}
