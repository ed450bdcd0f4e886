// The line to the GM's computer. Each reply is the whole view, so coming back is the same as arriving.

/** @import {Page} from "./types.js" */
import { byId, make, say } from "./elements.js";

// The server answers a poll within 15 s, so a longer silence is a dead connection.
const POLL_MS = 20000;
const PATIENCE_MS = 5000;
const RETRY_MS = 1000;
const LOST = "No answer from the GM's computer. Check that you are on its Wi-Fi. Trying again…";

/** @type {(name: string, fresh: string, isNewer: boolean) => string} */
function remembered(name, fresh, isNewer) {
  try {
    if (isNewer || !localStorage.getItem(name)) localStorage.setItem(name, fresh);
    return localStorage.getItem(name) ?? fresh;
  } catch {
    // With storage barred, the seat lasts until a reload.
    return fresh;
  }
}

const random = Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0"));
const headers = {
  "X-Key": remembered("key", location.hash.slice(1), location.hash.length > 1),
  "X-Device": remembered("device", random.join(""), false),
};
addEventListener("hashchange", () => location.reload());

/**
 * @param {string} path
 * @param {RequestInit} [how]
 * @param {number} [patience]
 * @param {AbortController} [stopper]
 */
export function request(path, how = {}, patience = PATIENCE_MS, stopper = new AbortController()) {
  setTimeout(() => stopper.abort(), patience);
  return fetch(path, { ...how, headers, signal: stopper.signal });
}

/**
 * Says why, if it is refused.
 * @param {string} kind
 * @param {object} [values]
 */
export async function ask(kind, values = {}) {
  try {
    const reply = await request(`/do/${kind}`, { method: "POST", body: JSON.stringify(values) });
    say(await reply.text());
    return reply.ok;
  } catch {
    say("That didn't reach the GM's computer. Try again.");
    return false;
  }
}

/** @type {(id: string | null, description: string) => HTMLElement | null} */
export function picture(id, description) {
  if (!id) return null;
  const image = make("img", "");
  image.alt = description;
  image.onload = () => URL.revokeObjectURL(image.src);
  request(`/picture?id=${id}`, {}, POLL_MS)
    .then(async (reply) => (reply.ok ? (image.src = URL.createObjectURL(await reply.blob())) : image.remove()))
    .catch(() => image.remove());
  return image;
}

/** @param {(page: Page | null) => void} show It is given null when this phone may no longer look. */
export async function follow(show) {
  let seen = "";
  let scripts = "";
  let stopper = new AbortController();
  let woken = false;
  const wake = () => {
    woken = true;
    stopper.abort();
  };
  document.addEventListener("visibilitychange", () => document.hidden || wake());
  addEventListener("online", wake);
  for (;;) {
    let trouble = "";
    let page;
    stopper = new AbortController();
    woken = false;
    try {
      const reply = await request(`/view?seen=${seen}`, {}, seen ? POLL_MS : PATIENCE_MS, stopper);
      if (reply.status === 200) {
        page = await reply.json();
        seen = reply.headers.get("X-Version") ?? "";
        scripts ||= reply.headers.get("X-Page") ?? "";
        if (scripts !== reply.headers.get("X-Page")) location.reload();
      } else if (!reply.ok) {
        trouble = await reply.text();
        if (reply.status === 403) page = null;
      }
    } catch {
      seen = "";
      if (woken) continue;
      trouble = LOST;
    }
    if (byId("trouble").textContent !== trouble) byId("trouble").textContent = trouble;
    if (page !== undefined) show(page);
    if (trouble) {
      seen = "";
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
  }
}
