// Drives a dotLottie's state machine in dotlottie-web, on a clock that the test steps.

const PLAYER = "/browser/node_modules/@lottiefiles/dotlottie-web/dist";
const STEP = 1000 / 60;

/** Takes over the page's clock. Gives the player's class, and a function that plays one step. */
async function stopTheClock() {
  let [now, count] = [0, 0];
  /** @type {Map<number, FrameRequestCallback>} */
  const waiting = new Map();
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => (waiting.set(++count, callback), count);
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  /** @type {typeof import("@lottiefiles/dotlottie-web")} */
  const { DotLottie } = await import(`${PLAYER}/index.js`);
  DotLottie.setWasmUrl(`${PLAYER}/dotlottie-player.wasm`);
  const step = () => {
    now += STEP;
    const callbacks = [...waiting.values()];
    waiting.clear();
    callbacks.forEach((callback) => callback(now));
  };
  return { DotLottie, step };
}

/** @param {import("@lottiefiles/dotlottie-web").DotLottie} player */
async function loaded(player) {
  if (!player.isLoaded) {
    await new Promise((resolve, reject) => {
      player.addEventListener("load", resolve);
      player.addEventListener("loadError", ({ error }) => reject(error));
    });
  }
  await new Promise((resolve) => setTimeout(resolve, 100));
}

/**
 * @typedef {object} Move
 * @property {number} steps How long to play on afterwards.
 * @property {string} [status]
 * @property {string} [theme]
 * @property {[string, [number, number]]} [vector]
 * @property {[string, [number, number, number]]} [color]
 * @property {boolean} [shoot] Whether a picture of the last step is wanted.
 */

/**
 * For each move, gives the share of the picture that changed in each step, and where the player ended.
 * @param {{ file: string, size: number, moves: Move[] }} options
 */
export async function driveDotLottie({ file, size, moves }) {
  const { DotLottie, step } = await stopTheClock();
  const canvas = document.body.appendChild(Object.assign(document.createElement("canvas"), { width: size, height: size }));
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  const renderConfig = { devicePixelRatio: 1, freezeOnOffscreen: false };
  const player = new DotLottie({ canvas, src: file, stateMachineId: "status", renderConfig });
  await loaded(player);
  step();
  let before = context.getImageData(0, 0, size, size).data;
  const change = () => {
    step();
    const after = context.getImageData(0, 0, size, size).data;
    let sum = 0;
    for (let at = 0; at < after.length; at += 4) {
      sum += Math.abs((255 - after[at]) * after[at + 3] - (255 - before[at]) * before[at + 3]);
    }
    before = after;
    return sum / (255 * size) ** 2;
  };
  return moves.map(({ steps, status, theme, vector, color, shoot }) => {
    if (status) player.stateMachineSetStringInput("status", status);
    if (theme) player.setTheme(theme);
    if (vector) player.setVectorSlot(...vector);
    if (color) player.setColorSlot(...color);
    const changes = Array.from({ length: steps }, change);
    const state = player.stateMachineGetCurrentState();
    return { changes, state, frame: player.currentFrame, picture: shoot && canvas.toDataURL() };
  });
}

/** Uses examples/web as a visitor would, with the player from here in place of the network's. */
export async function useExample() {
  const { step } = await stopTheClock();
  const page = new DOMParser().parseFromString(await (await fetch("/index.html")).text(), "text/html");
  document.body.append(...[...page.body.children].filter((child) => !child.matches("script")));
  const script = /** @type {HTMLScriptElement} */ (page.querySelector("script[src]"));
  const source = (await (await fetch(script.src)).text()).replace("@lottiefiles/dotlottie-web", `${location.origin}${PLAYER}/index.js`);
  /** @type {typeof import("../../examples/web/app.js")} */
  const { bot } = await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  await loaded(bot);
  /** @param {number} steps */
  const look = (steps) => {
    Array.from({ length: steps }, step);
    return { state: bot.stateMachineGetCurrentState(), picture: document.querySelector("canvas")?.toDataURL() };
  };
  const opening = look(2);
  dispatchEvent(new PointerEvent("pointermove", { clientX: -1000, clientY: 160 }));
  const gazing = look(2);
  Object.assign(document.querySelector("input") ?? {}, { value: "1" });
  document.querySelector("input")?.dispatchEvent(new Event("input"));
  const squashed = look(2);
  const clicked = [...document.querySelectorAll("button")].map((button) => (button.click(), [button.innerText, look(45).state]));
  return { opening, gazing, squashed, clicked };
}
