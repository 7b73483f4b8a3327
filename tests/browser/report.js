// Works the controls of a check's report.

/**
 * Opens it in a window of 1366 × 680, and gives what it shows after each action: a key, `filter TEXT`,
 * `scrub INDEX`, `drag SHARE`, `click ID` or `wait MS`.
 * @param {{ page: string, actions: string[] }} options
 */
export async function workReport({ page, actions }) {
  const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), { src: page }));
  frame.style.cssText = "width:1366px;height:680px;border:0";
  await new Promise((resolve) => frame.addEventListener("load", resolve));
  const report = /** @type {Document} */ (frame.contentDocument);
  /** @param {string} id */
  const byId = (id) => /** @type {HTMLInputElement} */ (report.getElementById(id));
  /** @param {string} selector */
  const shown = (selector) => [...report.querySelectorAll(selector)].filter((element) => element.checkVisibility());

  const seen = [];
  for (const action of actions) {
    const [verb = "", argument = ""] = action.split(/ (?=.)/);
    if (verb === "filter" || verb === "scrub") {
      byId(verb).value = argument;
      byId(verb).dispatchEvent(new Event("input"));
    } else if (verb === "drag") {
      const { left, width } = byId("stack").getBoundingClientRect();
      byId("stack").dispatchEvent(new PointerEvent("pointerdown", { buttons: 1, clientX: left + width / 2 }));
      byId("stack").dispatchEvent(new PointerEvent("pointermove", { buttons: 1, clientX: left + width * Number(argument) }));
      byId("stack").dispatchEvent(new PointerEvent("pointermove", { buttons: 0, clientX: left }));
    } else if (verb === "click") {
      byId(argument).click();
    } else if (verb === "wait") {
      await new Promise((resolve) => setTimeout(resolve, Number(argument)));
    } else {
      report.body.dispatchEvent(new KeyboardEvent("keydown", { key: verb, bubbles: true }));
    }
    const images = /** @type {HTMLImageElement[]} */ (shown("img"));
    await Promise.all(images.map((image) => image.decode().catch(() => null)));
    const marks = /** @type {HTMLCanvasElement} */ (report.querySelector("canvas"));
    const alphas = [...(marks.getContext("2d")?.getImageData(0, 0, marks.width, 1).data ?? [])].filter((_, at) => at % 4 === 3);
    seen.push({
      targets: shown("nav h3").map(({ textContent }) => textContent),
      file: byId("file").textContent,
      instant: byId("instant").textContent,
      index: byId("scrub").valueAsNumber,
      pictures: images.filter(({ naturalWidth }) => naturalWidth > 0).map(({ alt }) => alt),
      firstMark: alphas.findIndex(Boolean) / marks.width,
      clip: getComputedStyle(/** @type {Element} */ (byId("stack").lastElementChild)).clipPath,
      bottom: Math.max(...shown("main *").map((element) => element.getBoundingClientRect().bottom)),
    });
  }
  return seen;
}
