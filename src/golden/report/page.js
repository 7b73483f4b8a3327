// The report's viewer. Only the chosen failure's pictures are decoded, however many there are.

/** @typedef {{ file: string, time: number | null, state: string | null, message: string, images: Record<string, string> | null }} Failure */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{ checked: number, failures: Failure[] }} */
const { checked, failures } = JSON.parse(byId("data").textContent ?? "");
const views = [...byId("views").querySelectorAll("input")];
let current = 0;

/** @param {Failure} failure */
const describe = ({ time, state, message }) => (time === null ? message : `${time.toFixed(3)} s, ${state}: ${message}`);

/** @param {string} source a data URL, or the path of a file beside the page */
const toUrl = (source) => (source.startsWith("data:") ? source : source.split("/").map(encodeURIComponent).join("/"));

const rows = failures.map((failure, index) => {
  const row = document.createElement("button");
  row.append(failure.file, Object.assign(document.createElement("small"), { textContent: describe(failure) }));
  row.addEventListener("click", () => show(index));
  byId("failures").append(row);
  return row;
});

/** @param {number} index */
function show(index) {
  const [failure, row] = [failures[index], rows[index]];
  if (!failure || !row) return;
  rows[current]?.removeAttribute("aria-current");
  current = index;
  row.setAttribute("aria-current", "true");
  row.scrollIntoView({ block: "nearest" });
  byId("file").textContent = failure.file;
  byId("message").textContent = describe(failure);
  byId("pictures").hidden = !failure.images;
  for (const image of document.querySelectorAll("img")) {
    image.src = toUrl(failure.images?.[image.dataset.image ?? ""] ?? "data:,");
  }
}

function showView() {
  const chosen = views.find((view) => view.checked)?.value;
  for (const figure of document.querySelectorAll("figure")) figure.hidden = figure.dataset.view !== chosen;
}

byId("views").addEventListener("change", showView);
byId("split").addEventListener("input", ({ target }) => {
  byId("stack").style.setProperty("--split", `${/** @type {HTMLInputElement} */ (target).value}%`);
});
addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) {
    event.preventDefault();
    show(current + step);
  }
  views[Number(event.key) - 1]?.click();
});

byId("summary").textContent = failures.length ? `${failures.length} failed, of ${checked} files checked` : `All ${checked} files match`;
byId("views").style.display = failures.length ? "" : "none";
byId("pictures").hidden = true;
showView();
show(0);
