// The known map, a system's dossier, and the astrogator's proposal.

/** @import {Chart, Option, Pad, Page, Point, View} from "./types.js" */
import { button, byId, capital, card, fill, line, make, say } from "./elements.js";
import { ask, request } from "./link.js";

const ROUTES = ["best", "safest", "lanes", "direct"];
const [MOST_FOUND, NEIGHBOURS, THUMB, STEADY, NAME_WIDTH, NAME_HEIGHT] = [5, 30, 28, 8, 100, 24];
const canvas = /** @type {HTMLCanvasElement} */ (byId("stars"));
const search = /** @type {HTMLInputElement} */ (byId("search"));
const camera = { x: 0, y: 0, zoom: 0 };
/** @type {Chart} */
let chart = { names: [], xs: [], ys: [], lanes: [], major: [], territories: [] };
/** @type {{page: Page, view: View} | null} */
let latest = null;
let version = "";
let frame = 0;

/** @type {(x: number, y: number) => Point} */
const spot = (x, y) => [(x - camera.x) * camera.zoom + canvas.clientWidth / 2, (y - camera.y) * camera.zoom + canvas.clientHeight / 2];

/** @param {number} position */
const spotOf = (position) => spot(chart.xs[position], chart.ys[position]);

function redraw() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(draw);
}

function lookAtShip() {
  const [x, y] = latest?.view.position ?? [chart.xs[0] ?? 0, chart.ys[0] ?? 0];
  const nearest = Float64Array.from(chart.xs, (each, at) => Math.hypot(each - x, chart.ys[at] - y)).sort();
  Object.assign(camera, { x, y, zoom: 150 / Math.max(1, nearest[Math.min(NEIGHBOURS, nearest.length - 1)] ?? 1) });
  redraw();
}

/** @param {number} factor */
function zoom(factor) {
  camera.zoom = Math.min(4000, Math.max(0.05, camera.zoom * factor));
  redraw();
}

function draw() {
  const pen = canvas.getContext("2d");
  if (!pen || !latest) return;
  const { view } = latest;
  const ink = latest.page.style.colours;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight];
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = "12px system-ui, sans-serif";
  /** @type {(points: Point[], colour: string, alpha: number, thickness: number) => void} */
  const path = (points, colour, alpha, thickness) => {
    Object.assign(pen, { strokeStyle: colour, globalAlpha: alpha, lineWidth: thickness });
    pen.beginPath();
    for (const point of points) pen.lineTo(...point);
    pen.stroke();
  };
  for (const { colour, squares } of chart.territories) {
    Object.assign(pen, { fillStyle: colour, globalAlpha: 0.18 });
    for (const square of squares) pen.fillRect(...spot(...square), camera.zoom, camera.zoom);
  }
  chart.lanes.forEach((stops, at) => path(stops.map(spotOf), ink.line, chart.major[at] ? 0.55 : 0.22, chart.major[at] ? 2 : 1));
  path((view.course?.points ?? []).map((point) => spot(...point)), ink.good, 1, 3);
  /** @type {Point[]} */
  const named = [];
  /** @type {(at: Point, name: string, colour: string) => void} */
  const label = ([x, y], name, colour) => {
    if (named.some((other) => Math.abs(other[0] - x) < NAME_WIDTH && Math.abs(other[1] - y) < NAME_HEIGHT)) return;
    named.push([x, y]);
    pen.fillStyle = colour;
    pen.fillText(name, x + 11, y + 4, NAME_WIDTH - 14);
  };
  /** @type {(at: Point, name: string, colour: string) => void} */
  const ring = (at, name, colour) => {
    Object.assign(pen, { strokeStyle: colour, lineWidth: 2 });
    pen.beginPath();
    pen.arc(...at, 8, 0, 2 * Math.PI);
    pen.stroke();
    label(at, name, colour);
  };
  if (view.pad?.picked) ring(spotOf(view.pad.picked.position), view.pad.picked.name, ink.warn);
  if (view.position) ring(spot(...view.position), view.ship.name, ink.good);
  for (const { name, position } of view.contacts) if (position) ring(spot(...position), name, ink.bad);
  chart.names.forEach((name, position) => {
    const [x, y] = spotOf(position);
    if (x < 0 || y < 0 || x > width || y > height) return;
    pen.fillStyle = ink.text;
    pen.fillRect(x - 1.5, y - 1.5, 3, 3);
    label([x, y], name, ink.dim);
  });
}

/** @type {Map<number, Point>} */
const fingers = new Map();
let travelled = 0;
const spread = () => {
  const [first, second] = [...fingers.values()];
  return second ? Math.hypot(first[0] - second[0], first[1] - second[1]) || 1 : 1;
};
canvas.addEventListener("pointerdown", (event) => {
  travelled = fingers.size ? Infinity : 0;
  fingers.set(event.pointerId, [event.offsetX, event.offsetY]);
  canvas.setPointerCapture(event.pointerId);
});
canvas.addEventListener("pointermove", ({ pointerId, offsetX, offsetY }) => {
  const [was, apart] = [fingers.get(pointerId), spread()];
  if (!was) return;
  fingers.set(pointerId, [offsetX, offsetY]);
  travelled += Math.hypot(offsetX - was[0], offsetY - was[1]);
  camera.x -= (offsetX - was[0]) / camera.zoom / fingers.size;
  camera.y -= (offsetY - was[1]) / camera.zoom / fingers.size;
  zoom(spread() / apart);
});
canvas.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
canvas.addEventListener("pointerup", ({ pointerId, offsetX, offsetY }) => {
  if (!fingers.delete(pointerId) || travelled > STEADY) return;
  const far = chart.names.map((_, at) => Math.hypot(spotOf(at)[0] - offsetX, spotOf(at)[1] - offsetY));
  const position = far.reduce((best, each, at) => (each < far[best] ? at : best), 0);
  if (far[position] < THUMB) ask("pick", { position });
});
new ResizeObserver(redraw).observe(canvas);

/** @type {[string, string, () => void][]} */
const tools = [["−", "Zoom out", () => zoom(1 / 1.6)], ["+", "Zoom in", () => zoom(1.6)], ["◎", "Find the ship", lookAtShip]];
for (const [sign, name, press] of tools) byId("zoom").appendChild(button("", press, sign)).setAttribute("aria-label", name);

/** @param {string} text */
const plain = (text) => text.normalize("NFKD").replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();

/** @type {string[]} */
let searchable = [];
search.addEventListener("input", () => {
  const typed = plain(search.value);
  const found = typed ? searchable.flatMap((name, at) => (name.includes(typed) ? [at] : [])) : [];
  found.sort((a, b) => searchable[a].indexOf(typed) - searchable[b].indexOf(typed) || searchable[a].length - searchable[b].length);
  /** @param {number} position */
  const pick = (position) => {
    Object.assign(camera, { x: chart.xs[position], y: chart.ys[position] });
    search.value = "";
    byId("found").replaceChildren();
    return ask("pick", { position }).then(redraw);
  };
  const names = found.slice(0, MOST_FOUND).map((at) => button("", () => pick(at), chart.names[at]));
  byId("found").replaceChildren(...(typed && !names.length ? ["No such system is on your map."] : names));
});

/** @type {(option: Option) => {row: HTMLElement, read: () => boolean | number | string}} */
function editor({ title, about, usual, choices }) {
  const box = choices.length ? make("select", "", ...choices.map((each) => new Option(capital(each), each))) : make("input", "");
  const row = make("label", "pair", make("span", "", title, about && make("small", "", about)), box);
  if (box instanceof HTMLSelectElement) return (box.value = `${usual}`), { row, read: () => box.value };
  if (typeof usual === "boolean") return Object.assign(box, { type: "checkbox", checked: usual }), { row, read: () => box.checked };
  return Object.assign(box, { type: "number", value: `${usual}` }), { row, read: () => Math.round(Number(box.value)) };
}

/** @param {Pad} pad */
function proposing({ options }) {
  const route = editor({ name: "", title: "Route", about: "", usual: ROUTES[0], choices: ROUTES });
  const editors = options.map(editor);
  const propose = async () => {
    const { position, name } = latest?.view.pad?.picked ?? {};
    const chosen = Object.fromEntries(options.map((each, at) => [each.name, editors[at].read()]));
    if (await ask("propose", { position, name, route: route.read(), options: chosen })) say(`You proposed ${name} to the GM.`);
  };
  const more = make("details", "", make("summary", "", "Route and options"), route.row, ...editors.map((each) => each.row));
  return [more, button("main", propose, "Propose this course")];
}

/** @type {(page: Page, view: View, pad: Pad) => void} */
export function showMap(page, view, pad) {
  const { picked } = pad;
  const mayPropose = picked !== null && pad.works.includes("astrogator");
  latest = { page, view };
  fill("dossier", picked, () => [
    picked && card("", picked.address, make("h2", "", picked.name), line(picked.time, "good"), line(picked.page[0], "dim"), line(picked.page[1])),
  ]);
  fill("proposal", mayPropose && pad.options, () => (mayPropose ? proposing(pad) : []));
  redraw();
  if (page.map === version) return;
  const wanted = (version = page.map ?? "");
  request("/map")
    .then((reply) => reply.json())
    .then((fetched) => {
      if (wanted !== version) return;
      chart = fetched;
      searchable = chart.names.map(plain);
      search.dispatchEvent(new Event("input"));
      if (camera.zoom) redraw();
      else lookAtShip();
    })
    .catch(() => (version = ""));
}
