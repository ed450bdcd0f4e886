// The ship, the log and private words.

/** @import {Letter, Pad, View} from "./types.js" */
import { bar, button, byId, capital, card, fill, line, make, pair, rows } from "./elements.js";
import { ask, picture } from "./link.js";

/** @type {(view: View, pad: Pad) => void} */
export function showShip({ ship, board, page, place, picture: image }, pad) {
  fill("gauges", ship, () => [
    card(
      "",
      ship.model || "Ship",
      ...ship.gauges.flatMap((each) => [
        pair(each.label, `${each.value}/${each.most}`, each.low ? "warn" : ""),
        bar(each.value / Math.max(1, each.most), each.low ? "warn" : "plain"),
      ]),
      pair("Credits", ship.debt ? `${ship.debt.toLocaleString("en")} owed` : ship.credits.toLocaleString("en")),
      ...ship.facts.map((each) => pair(make("span", "dim", each.label), each.value)),
    ),
  ]);
  const failing = ship.systems.filter((each) => each.condition !== "ok");
  fill("damage", [failing, pad.damage, pad.proposals], () => [
    card("", "Systems", !failing.length && line("All sound", "good"), ...failing.map((each) => pair(each.label, capital(each.condition), "bad"))),
    ...pad.damage.map(({ label, effect, takes }) => {
      const isProposed = pad.proposals.some((words) => words.endsWith(label));
      const propose = button("", () => ask("repair", { label }), isProposed ? "Proposed to the GM" : "Propose this repair");
      propose.disabled = isProposed;
      return card("grave", "", make("strong", "", label), line(effect, "dim"), line(takes ? `Takes ${takes}` : "It can't be repaired."), takes && propose);
    }),
  ]);
  fill("jobs", [pad.jobs, board, page, image, pad.name, pad.station], () => [
    ...rows(pad.jobs),
    ...rows(board, "On offer here"),
    (page?.[1] || image) && card("", place, picture(image, place), line(page?.[0], "dim"), line(page?.[1])),
    !pad.station && line(`${pad.name} is not aboard this ship.`, "warn"),
    button("quiet", () => confirm(`Give up ${pad.name}'s seat?`) && ask("leave"), "Give up this seat"),
  ]);
}

/** @param {string[]} log Oldest first. */
export function showLog(log) {
  fill("log", log, () => [
    make("h3", "", "The crew's log, newest first"),
    make("ul", "", ...log.map((words) => make("li", "", words)).reverse()),
  ]);
}

/** @type {Set<number>} The secrets that are on show. They are covered again on leaving the page, for a neighbour's eyes. */
export const revealed = new Set();

/** @param {Letter[]} letters */
export function showLetters(letters) {
  /** @type {(letter: Letter, position: number) => HTMLElement} */
  const drawn = (letter, position) => {
    if (letter.from_player) return card("", letter.waiting ? "You wrote" : "You wrote, and the GM has read", line(letter.text, "dim"));
    const isOpen = letter.text !== null && revealed.has(position);
    const flip = async () => {
      if (isOpen) revealed.delete(position);
      else revealed.add(position);
      showLetters(letters);
      if (letter.text === null) await ask("reveal", { letter: position });
    };
    const caption = isOpen ? "Hide it" : letter.text === null ? "Tap to reveal" : "Read it again";
    const heading = letter.caller ? `For you alone, from ${letter.caller}` : "For you alone";
    return card(letter.text === null ? "yours" : "call", heading, isOpen && line(letter.text), button(letter.text === null ? "main" : "quiet", flip, caption));
  };
  // An undo may have put other words in the place of some that were on show.
  for (const position of revealed) if (position >= letters.length) revealed.delete(position);
  fill("letters", [letters, [...revealed]], () => letters.map(drawn).reverse());
}

byId("writing").addEventListener("submit", async (event) => {
  event.preventDefault();
  const note = /** @type {HTMLTextAreaElement} */ (byId("note"));
  const text = note.value;
  if ((await ask("write", { text })) && note.value === text) note.value = "";
});
