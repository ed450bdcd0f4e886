// A player's datapad. It is one page for every ruleset, and knows only what the GM's computer sends it.

/** @import {Page} from "./types.js" */
import { showMap } from "./chart.js";
import { button, byId, capital, fill, make } from "./elements.js";
import { follow } from "./link.js";
import { showNow, wanted } from "./now.js";
import { revealed, showLetters, showLog, showShip } from "./pages.js";

const TABS = ["now", "map", "ship", "log", "private"];
let tab = "now";
let lastNeed = "";
let lastUnread = 0;
let lastNews = "";
/** @type {Page | null} */
let page = null;

/** @param {string} name */
function turnTo(name) {
  tab = name;
  revealed.clear();
  byId(name).parentElement?.scrollTo(0, 0);
  draw();
}

/** @param {string} words */
function rouse(words) {
  byId("spoken").textContent = words;
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
}

function draw() {
  const view = page?.view;
  document.body.classList.toggle("dark", !view);
  if (!page || !view) return;
  const { pad } = view;
  for (const [name, colour] of Object.entries(page.style.colours)) document.documentElement.style.setProperty(`--${name}`, colour);
  document.body.classList.toggle("calm", page.style.calm);

  const need = wanted(view);
  const unread = pad?.letters.filter((each) => each.text === null).length ?? 0;
  const asking = need && `${need} ${view.prompt?.request}`;
  const isNeeded = asking && asking !== lastNeed;
  const news = view.alert?.name ?? view.call?.text ?? `${capital(view.phase)}, ${view.course?.destination ?? view.place}`;
  if (news !== lastNews || (lastNeed && !asking)) byId("spoken").textContent = news;
  if (isNeeded) rouse(need);
  // A buzz would tell the table that this player has been sent a secret.
  if (unread > lastUnread) byId("spoken").textContent = "A private message";
  if (!pad || (isNeeded && !document.activeElement?.matches("input, textarea"))) tab = "now";
  [lastNeed, lastUnread, lastNews] = [asking, unread, news];

  const who = page.seat === null ? "Watching" : [page.seat, pad?.station].filter(Boolean).join(" · ");
  fill("head", [view.ship.name, who], () => [make("h1", "", view.ship.name), make("span", "dim", who)]);
  for (const name of TABS) byId(name).hidden = name !== tab;
  fill("tabs", [Boolean(pad), tab, Boolean(need), unread], () =>
    (pad ? TABS : []).map((name) => {
      const isWaiting = (name === "now" && need) || (name === "private" && unread);
      const each = button(isWaiting ? "waiting" : "", () => turnTo(name), capital(name), isWaiting && make("span", "unseen", ", waiting for you"));
      if (name === tab) each.setAttribute("aria-current", "page");
      return each;
    }),
  );
  showNow(page, view);
  showLetters(pad?.letters ?? []);
  if (pad && tab === "map") showMap(page, view, pad);
  if (pad && tab === "ship") showShip(view, pad);
  if (pad && tab === "log") showLog(pad.log);
  if ((isNeeded || page.seat === null) && tab === "now") byId("action").scrollIntoView({ block: "nearest" });
}

document.addEventListener("visibilitychange", () => {
  revealed.clear();
  draw();
});
follow((next) => {
  page = next;
  draw();
});
