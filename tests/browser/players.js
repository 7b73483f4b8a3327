// Plays botctl's files in the libraries that their users play them in. tests/it/support/browser.rs calls these.

export * from "./dotlottie.js";
export * from "./report.js";

/** Posts a function's result, or its error, back to the test. @param {() => Promise<unknown>} run */
export async function report(run) {
  const outcome = await run().then(
    (result) => ({ result }),
    (error) => ({ error: String(error?.stack ?? error) }),
  );
  await fetch("/", { method: "POST", body: JSON.stringify(outcome) });
}

/** @param {string} path */
const library = (path) => import(`/browser/node_modules/${path}`);

/** Plays each animation once by its own clock, and gives a picture of every frame. @param {{ atlas: string, size: number }} options */
export async function playPixi({ atlas, size }) {
  /** @type {typeof import("pixi.js")} */
  const PIXI = await library("pixi.js/dist/pixi.min.mjs");
  const app = new PIXI.Application();
  await app.init({ width: size, height: size, backgroundAlpha: 0, preference: "webgl", autoStart: false });
  /** @type {import("pixi.js").Spritesheet} */
  const first = await PIXI.Assets.load(atlas);
  const fps = /** @type {{ fps: number }} */ (/** @type {unknown} */ (first.data.meta)).fps;

  /** @type {Record<string, string[]>} */
  const played = {};
  for (const [name, textures] of [first, ...first.linkedSheets].flatMap((sheet) => Object.entries(sheet.animations))) {
    const sprite = app.stage.addChild(new PIXI.AnimatedSprite(textures, false));
    sprite.animationSpeed = fps / 60;
    sprite.play();
    played[name] = textures.map((_, index) => {
      sprite.update(/** @type {import("pixi.js").Ticker} */ ({ deltaTime: ((index ? 1 : 0.5) * 60) / fps }));
      app.render();
      return app.canvas.toDataURL();
    });
    sprite.destroy();
  }
  return played;
}

/** As `playPixi`. @param {{ stem: string, size: number, pages: number }} options */
export async function playPhaser({ stem, size, pages }) {
  const isAseprite = stem === "aseprite";
  /** @type {typeof import("phaser")} */
  const Phaser = await library("phaser/dist/phaser.esm.min.js");
  /** @type {Phaser.Scene} */
  const scene = await new Promise((resolve) => {
    /** @type {Phaser.Types.Scenes.SceneType} */
    const hooks = {
      preload() {
        if (isAseprite) return void this.load.aseprite(stem, `${stem}.png`, `${stem}.json`);
        if (pages > 1) this.load.multiatlas(stem, `${stem}.json`);
        else this.load.atlas(stem, `${stem}.png`, `${stem}.json`);
        this.load.animation("animations", `${stem}.anims.json`);
      },
      create() {
        resolve(this);
      },
    };
    return new Phaser.Game({ type: Phaser.WEBGL, width: size, height: size, transparent: true, scene: hooks });
  });
  const { game } = scene;
  game.loop.stop();
  if (isAseprite) scene.anims.createFromAseprite(stem);
  const sprite = scene.add.sprite(0, 0, stem).setOrigin(0);

  /** @type {Record<string, string[]>} */
  const played = {};
  for (const { key, frames, frameRate } of scene.anims.toJSON().anims) {
    sprite.play(key);
    played[key] = frames.map(({ duration }, index) => {
      game.step(0, (index ? 1 : 0.5) * (duration || 1000 / frameRate));
      return game.canvas.toDataURL();
    });
  }
  return played;
}

/** @typedef {{ file: string, size: number, frames: number[] }} LottieOptions */

/** @param {string} file @param {number} size */
async function loadLottieWeb(file, size) {
  /** @type {{ default: import("lottie-web").LottiePlayer }} */
  const { default: lottie } = await library("lottie-web/build/player/esm/lottie_svg.min.js");
  const container = document.body.appendChild(document.createElement("div"));
  container.style.cssText = `width:${size}px;height:${size}px`;
  const animation = lottie.loadAnimation({ container, renderer: "svg", autoplay: false, path: file });
  await new Promise((resolve) => animation.addEventListener("DOMLoaded", () => resolve(null)));
  return { animation, container };
}

/** Gives the frame that lottie-web goes to for each marker's name. @param {{ file: string }} options */
export async function seekLottieWeb({ file }) {
  const { animation } = await loadLottieWeb(file, 64);
  /** @type {{ markers: { cm: string }[] }} */
  const { markers } = await (await fetch(file)).json();
  return markers.map(({ cm }) => {
    animation.goToAndStop(cm, true);
    return animation.currentFrame;
  });
}

/** Gives, for each marker, pictures of its start, its middle and its end. @param {{ file: string, size: number }} options */
export async function playLottieWebMarkers({ file, size }) {
  /** @type {{ markers: { tm: number, dr: number }[] }} */
  const { markers } = await (await fetch(file)).json();
  const starts = await seekLottieWeb({ file });
  const frames = markers.flatMap(({ dr }, index) => [0, dr / 2, dr].map((frame) => starts[index] + frame));
  return pauseLottieWeb({ file, size, frames });
}

/** Gives a picture of each frame from lottie-web's SVG renderer. @param {LottieOptions} options */
export async function pauseLottieWeb({ file, size, frames }) {
  const { animation, container } = await loadLottieWeb(file, size);
  const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size });
  const pictures = [];
  for (const frame of frames) {
    animation.goToAndStop(frame, true);
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(container.children[0] ?? container))}`;
    await image.decode();
    canvas.getContext("2d")?.clearRect(0, 0, size, size);
    canvas.getContext("2d")?.drawImage(image, 0, 0, size, size);
    pictures.push(canvas.toDataURL());
  }
  return pictures;
}

/** Gives a picture of each frame from dotLottie, which draws with ThorVG. @param {LottieOptions} options */
export async function pauseDotLottie({ file, size, frames }) {
  /** @type {typeof import("@lottiefiles/dotlottie-web")} */
  const { DotLottie } = await library("@lottiefiles/dotlottie-web/dist/index.js");
  DotLottie.setWasmUrl("/browser/node_modules/@lottiefiles/dotlottie-web/dist/dotlottie-player.wasm");
  const canvas = document.body.appendChild(Object.assign(document.createElement("canvas"), { width: size, height: size }));
  const data = await (await fetch(file)).text();
  const player = new DotLottie({ canvas, data, renderConfig: { devicePixelRatio: 1, freezeOnOffscreen: false } });
  await new Promise((resolve, reject) => {
    player.addEventListener("load", resolve);
    player.addEventListener("loadError", ({ error }) => reject(error));
  });
  return frames.map((frame) => {
    player.setFrame(frame);
    return canvas.toDataURL();
  });
}
