import { DotLottie } from "@lottiefiles/dotlottie-web";

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const level = /** @type {HTMLInputElement} */ (document.querySelector("input"));
export const bot = new DotLottie({ canvas, src: "bot.lottie", stateMachineId: "status" });

for (const button of document.querySelectorAll("button")) {
  button.onclick = () => bot.stateMachineSetStringInput("status", button.innerText);
}

// The ball's radius is 100 units, and the eyes move by up to 14.
addEventListener("pointermove", ({ clientX, clientY }) => {
  const { left, top, width, height } = canvas.getBoundingClientRect();
  const [x, y] = [clientX - left - width / 2, clientY - top - height / 2];
  const scale = 14 / Math.max(Math.hypot(x, y), width / 2);
  bot.setVectorSlot("gaze", [x * scale, y * scale]);
});

level.oninput = () => bot.setVectorSlot("squash", [100 + 12 * level.valueAsNumber, 100 - 16 * level.valueAsNumber]);

const dark = matchMedia("(prefers-color-scheme: dark)");
const setTheme = () => bot.setTheme(dark.matches ? "dark" : "light");
bot.addEventListener("load", setTheme);
dark.onchange = setTheme;
