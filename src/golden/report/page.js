// The report's viewer. Only the chosen moment's pictures are decoded, however many there are.

/** @typedef {{ seconds: number | null, label: string, differs: boolean, files: (string | null)[] }} Moment */
/** @typedef {{ name: string, messages: string[], moments: Moment[] }} Item */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} tag @param {string} textContent */
const element = (tag, textContent = "") => Object.assign(document.createElement(tag), { textContent });

/** @type {{ headline: string, note: string | null, embedded: Record<string, string>, targets: [string, Item[]][] }} */
const { headline, note, embedded, targets } = JSON.parse(byId("data").textContent ?? "");
const [filter, scrub] = ["filter", "scrub"].map((id) => /** @type {HTMLInputElement} */ (byId(id)));
const views = [...byId("views").querySelectorAll("input")];

const rows = targets.flatMap(([target, items]) => {
  const section = byId("failures").appendChild(element("section"));
  section.append(element("h3", target));
  return items.map((item) => {
    const button = section.appendChild(element("button", item.name));
    button.append(element("small", item.messages.join("; ")));
    const row = { item, button, section, words: [target, item.name, ...item.messages].join("\n").toLowerCase() };
    button.addEventListener("click", () => choose(row));
    return row;
  });
});
let chosen = rows.at(0);
/** @type {number | undefined} */
let timer;

const moments = () => chosen?.item.moments ?? [];

/** @param {typeof chosen} row */
function choose(row) {
  pause();
  chosen?.button.removeAttribute("aria-current");
  chosen = row;
  byId("item").hidden = !row;
  if (!row) return;
  row.button.setAttribute("aria-current", "true");
  row.button.scrollIntoView({ block: "nearest" });
  byId("file").textContent = row.item.name;
  byId("message").textContent = row.item.messages.join("\n");
  byId("views").hidden = byId("pictures").hidden = moments().length === 0;
  byId("player").hidden = moments().length < 2 && !moments()[0]?.label;
  scrub.max = String(moments().length - 1);
  drawMarks();
  seek(moments().findIndex(({ differs }) => differs));
}

function drawMarks() {
  const marks = /** @type {HTMLCanvasElement} */ (byId("marks"));
  marks.width = 600;
  const [pen, step] = [marks.getContext("2d"), marks.width / Math.max(moments().length - 1, 1)];
  if (!pen) return;
  pen.fillStyle = "#e60096";
  moments().forEach(({ differs }, index) => {
    if (differs) pen.fillRect(Math.min(Math.floor((index - 0.5) * step), marks.width - 2), 0, Math.ceil(step) + 1, 1);
  });
}

/** @param {number} index */
function seek(index) {
  scrub.value = String(index);
  const moment = moments()[scrub.valueAsNumber];
  if (!moment) return;
  const when = moment.seconds === null ? "" : `${moment.seconds.toFixed(3)} s · `;
  byId("instant").textContent = when + (moment.label || (moment.differs ? "differs" : "the same"));
  for (const image of document.querySelectorAll("img")) {
    const file = moment.files[Number(image.dataset.side)];
    image.hidden = !file;
    if (file) image.src = embedded[file] ?? file.split("/").map(encodeURIComponent).join("/");
  }
}

/** @param {number} steps */
function step(steps) {
  pause();
  seek(scrub.valueAsNumber + steps);
}

/** Goes to the start of the next stretch that differs. */
function nextDifference() {
  const starts = moments().flatMap(({ differs }, index) => (differs && !moments()[index - 1]?.differs ? [index] : []));
  pause();
  seek(starts.find((index) => index > scrub.valueAsNumber) ?? starts[0] ?? 0);
}

function play() {
  const [now, next] = [0, 1].map((ahead) => moments()[scrub.valueAsNumber + ahead]?.seconds ?? NaN);
  const seconds = Number(next) - Number(now);
  byId("play").textContent = "Pause";
  timer = window.setTimeout(
    () => {
      seek((scrub.valueAsNumber + 1) % moments().length);
      play();
    },
    seconds > 0 ? Math.min(seconds, 1) * 1000 : 40,
  );
}

function pause() {
  window.clearTimeout(timer);
  timer = undefined;
  byId("play").textContent = "Play";
}

const toggle = () => (timer === undefined ? play() : pause());

/** @param {number} percent */
function split(percent) {
  const within = String(Math.round(Math.min(Math.max(percent, 0), 100) * 10) / 10);
  byId("stack").style.setProperty("--split", within);
  byId("stack").ariaValueNow = within;
}

/** @param {PointerEvent} event */
function drag({ buttons, clientX }) {
  const { left, width } = byId("stack").getBoundingClientRect();
  if (buttons) split(((clientX - left) / width) * 100);
}

function showView() {
  const view = views.find(({ checked }) => checked)?.value;
  for (const figure of document.querySelectorAll("figure")) figure.hidden = figure.dataset.view !== view;
}

/** @param {number} steps */
function move(steps) {
  const shown = rows.filter(({ button }) => !button.hidden);
  choose(shown[shown.findIndex((row) => row === chosen) + steps] ?? chosen);
}

filter.addEventListener("input", () => {
  const words = filter.value.toLowerCase().split(" ");
  for (const row of rows) row.button.hidden = row.section.hidden = !words.every((word) => row.words.includes(word));
  const shown = rows.filter(({ button }) => !button.hidden);
  for (const { section } of shown) section.hidden = false;
  if (!chosen || chosen.button.hidden) choose(shown[0]);
});
scrub.addEventListener("input", () => step(0));
byId("play").addEventListener("click", toggle);
byId("views").addEventListener("change", showView);
byId("stack").addEventListener("pointermove", drag);
byId("stack").addEventListener("pointerdown", (event) => {
  drag(event);
  if (event.isTrusted) byId("stack").setPointerCapture(event.pointerId);
});
for (const image of document.querySelectorAll("img")) {
  image.addEventListener("load", () => {
    byId("pictures").style.setProperty("--ratio", String(image.naturalWidth / image.naturalHeight));
    byId("pictures").style.setProperty("--rendering", image.naturalWidth < 200 ? "pixelated" : "auto");
  });
}

addEventListener("keydown", (event) => {
  /** @param {number} sign */
  const sideways = (sign) => (event.target === byId("stack") ? split(Number(byId("stack").ariaValueNow) + 5 * sign) : step(sign));
  /** @type {Record<string, () => void>} */
  const anywhere = { ArrowDown: () => move(1), ArrowUp: () => move(-1) };
  /** @type {Record<string, () => void>} */
  const unlessTyping = { ArrowRight: () => sideways(1), ArrowLeft: () => sideways(-1), " ": toggle, n: nextDifference };
  views.forEach((view, index) => (unlessTyping[index + 1] = () => view.click()));
  const action = anywhere[event.key] ?? (event.target === filter ? undefined : unlessTyping[event.key.length > 1 ? event.key : event.key.toLowerCase()]);
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});

byId("summary").textContent = headline.replace(/^n/, "N");
byId("note").textContent = note;
showView();
choose(chosen);
