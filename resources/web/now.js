// The first page: what the cockpit shows, and whatever is wanted of this player.

/** @import {Page, View} from "./types.js" */
import { promptCards } from "./dice.js";
import { bar, button, capital, card, fill, line, make, pair } from "./elements.js";
import { ask, picture } from "./link.js";

const HOLD_MS = 800;

/** @param {View} view */
const mayPunch = (view) => view.armed && Boolean(view.pad?.works.includes("pilot"));

/**
 * In words, for a screen reader. Empty while nothing is wanted.
 * @param {View} view
 */
export function wanted(view) {
  const { prompt, pad } = view;
  if (pad?.holds_call) return "A call for you";
  if (mayPunch(view)) return "The jump is armed";
  if (!pad || !prompt?.audience.includes(pad.name)) return "";
  return prompt.called ? `Your roll: ${prompt.called.label}` : (prompt.decision?.question ?? "Symbols to spend");
}

/** @param {View} view */
function status({ phase, place, address, date, course, countdown, hindrance, deadlines }) {
  const isFlying = phase === "hyperspace" && course;
  return [
    countdown !== null && card("", "Jump in", make("p", "figure huge", `${countdown}`), line(course?.destination)),
    countdown === null && !isFlying && card("", capital(phase), make("h2", "", place), line(address, "dim"), line(date, "dim")),
    isFlying &&
      card(
        "",
        "In hyperspace, bound for",
        make("h2", "", course.destination),
        pair(course.overdue ? "Overdue by" : "To arrival", course.time || "Unknown", `figure ${course.overdue ? "warn" : ""}`),
        course.flown !== null && bar(course.flown, "plain"),
        line(date, "dim"),
      ),
    phase === "course laid" &&
      course &&
      card("", "Course", pair(make("strong", "", course.destination), course.time), line(course.summary, "dim"), line(hindrance, "bad")),
    deadlines.length && card("", "Due", ...deadlines.map((each) => pair(each.name, each.left, "warn"))),
  ];
}

/** @type {(headings: string[], row: string[]) => HTMLElement} */
function route(headings, [name, time, ...odds]) {
  const figures = odds.flatMap((figure, at) => (figure ? [`${headings[at + 2]} ${figure}`] : []));
  return make("div", "", pair(make("strong", "", name), time), line(figures.join(" · "), "dim"));
}

/** @param {View} view */
function news({ alert, call, pad, odds, routes, contacts, message, phase }) {
  const near = contacts.filter((each) => each.near);
  return [
    alert && card(alert.grave ? "grave" : "", alert.grave ? "Alert" : "", make("h2", "", alert.name), line(alert.line)),
    call && !pad?.holds_call && callCard(call, "call"),
    phase === "at rest" && pad && !alert && !call && !odds.length && message && card("", "Message", line(message)),
    near.length && card("", "Near", ...near.map((each) => pair(each.name, each.near))),
    !routes && odds.length && card("", "The odds", ...odds.map((each) => pair(each.label, each.value))),
    routes && card("", routes.headings[0], ...routes.rows.map((row) => route(routes.headings, row))),
    ...(pad?.proposals ?? []).map((words) => card("", "With the GM", line(`You proposed ${words}.`))),
  ];
}

/** @type {(call: NonNullable<View["call"]>, classes: string, ...more: HTMLElement[]) => HTMLElement} */
const callCard = (call, classes, ...more) =>
  card(classes, call.caller ? `From ${call.caller}` : "Transmission", picture(call.face, call.caller), line(call.text), ...more);

// Whoever can't hold a button down, as with a screen reader, taps it and then confirms.
function lever() {
  const confirm = button("", () => ask("punch"), "Jump now");
  const handle = button("lever", () => offer(), "Hold to punch it");
  const offer = () => {
    confirm.hidden = false;
    handle.scrollIntoView({ block: "nearest" });
  };
  let timer = 0;
  confirm.hidden = true;
  handle.addEventListener("pointerdown", () => {
    handle.classList.add("held");
    clearTimeout(timer);
    timer = setTimeout(() => ask("punch"), HOLD_MS);
  });
  for (const release of ["pointerup", "pointerleave", "pointercancel"]) {
    handle.addEventListener(release, () => {
      handle.classList.remove("held");
      clearTimeout(timer);
    });
  }
  handle.addEventListener("contextmenu", (event) => event.preventDefault());
  return card("yours", "The jump is armed", confirm, handle);
}

/** @type {(page: Page, view: View) => HTMLElement} */
function joining({ asking }, { ship }) {
  if (asking) {
    const words = `Waiting for the GM to admit you as ${asking.name}. This is phone`;
    return card("yours", "Joining", pair(words, asking.tag, "figure"), button("quiet", () => ask("leave"), "Pick another name"));
  }
  const names = ship.crew.map((each) => button("", () => ask("claim", { name: each.label }), each.label, make("small", "", each.value)));
  return card("yours", "Tap your name", ...names, !names.length && line("The GM has yet to name the crew."));
}

/** @type {(page: Page, view: View) => void} */
export function showNow(page, view) {
  const { pad, prompt, call } = view;
  const { alert, odds, routes, contacts, message, phase, place, date, course, countdown, hindrance, deadlines } = view;
  fill("status", [phase, place, date, course, countdown, hindrance, deadlines], () => status(view));
  fill("news", [alert, call, pad?.holds_call, pad?.proposals, odds, routes, contacts, message, phase], () => news(view));
  // A result that is only news gives way to the jump.
  const asked = prompt && (prompt.request || !(view.armed || countdown !== null || phase === "hyperspace")) ? prompt : null;
  const held = pad?.holds_call ? call : null;
  const crew = page.seat === null && view.ship.crew;
  fill("action", [asked, held, mayPunch(view), page.seat, page.asking, crew], () => [
    ...(asked ? promptCards(asked, page.seat) : []),
    held && callCard(held, "yours", button("main", () => ask("put-through"), "Put it on the screen")),
    mayPunch(view) && lever(),
    crew && joining(page, view),
  ]);
}
