// The benchmark's Skia peer: draws the frames that `botctl sample` printed, and saves each with Skia's
// own PNG encoder, on every core. Usage: node skia.mjs FRAMES.jsonl FOLDER SIDE
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { Worker, isMainThread, workerData } from "node:worker_threads";

import { Path2D, createCanvas } from "../tests/browser/node_modules/@napi-rs/canvas/index.js";

/**
 * @typedef {import("../tests/browser/node_modules/@napi-rs/canvas/index.js").SKRSContext2D} Context
 * @typedef {[number, number]} Pair
 * @typedef {{ center: Pair, radii: Pair, tilt: number, start: number, sweep: number, width: number, opacity: number, colors: string[] }} Arc
 * @typedef {{ x: number, y: number, radius: number }} Disc
 * @typedef {{ width: number, height: number, opacity: number, matrix: [number, number, number, number, number, number] }} Eye
 * @typedef {{ color: string, paper: string, outline: Pair[], eyes: Eye[], arcs: Arc[],
 *   dots: (Disc & { opacity: number, behind: boolean })[], badge: (Disc & { notch: number, color: string }) | null }} Frame
 */

const DEGREE = Math.PI / 180;
const STAGE_UNITS = 316;

/** @param {Context} context @param {Disc} disc @param {string} color @param {number} opacity */
function fillDisc(context, { x, y, radius }, color, opacity) {
  Object.assign(context, { fillStyle: color, globalAlpha: opacity });
  context.beginPath();
  context.arc(x, y, radius, 0, 360 * DEGREE);
  context.fill();
}

/** @param {Context} context @param {Arc} arc @param {number[]} halves where each half turn to draw starts */
function strokeArc(context, { center, radii, tilt, start, sweep, width, opacity, colors }, halves) {
  const [dx, dy] = [radii[0] * Math.cos(tilt * DEGREE), radii[0] * Math.sin(tilt * DEGREE)];
  const gradient = context.createLinearGradient(center[0] - dx, center[1] - dy, center[0] + dx, center[1] + dy);
  colors.forEach((color, stop) => gradient.addColorStop(stop / 2, color));
  Object.assign(context, { strokeStyle: gradient, lineWidth: width, lineCap: "round", globalAlpha: opacity });
  for (const half of halves.filter((from) => from < start + sweep && start < from + 180)) {
    context.beginPath();
    context.ellipse(...center, ...radii, tilt * DEGREE, Math.max(start, half) * DEGREE, Math.min(start + sweep, half + 180) * DEGREE);
    context.stroke();
  }
}

/** @param {Context} context @param {Frame} frame */
function fillBody(context, { outline, eyes, badge, color, paper }) {
  const body = new Path2D();
  body.moveTo(...outline[0]);
  for (let index = 0; index < outline.length; index++) {
    const [before, from, to, after] = [-1, 0, 1, 2].map((step) => /** @type {Pair} */ (outline.at((index + step) % outline.length)));
    const [leaving, arriving] = [[0, 1].map((axis) => from[axis] + (to[axis] - before[axis]) / 6), [0, 1].map((axis) => to[axis] - (after[axis] - from[axis]) / 6)];
    body.bezierCurveTo(leaving[0], leaving[1], arriving[0], arriving[1], ...to);
  }
  Object.assign(context, { fillStyle: color, globalAlpha: 1 });
  context.fill(body);
  context.save();
  context.clip(body);
  if (badge) fillDisc(context, { ...badge, radius: badge.notch }, paper, 1);
  for (const { width, height, matrix, opacity } of eyes) {
    context.save();
    context.transform(...matrix);
    Object.assign(context, { fillStyle: paper, globalAlpha: opacity });
    context.beginPath();
    context.roundRect(-width / 2, -height / 2, width, height, Math.min(width, height) / 2);
    context.fill();
    context.restore();
  }
  context.restore();
}

/** @param {Context} context @param {Frame} frame */
function draw(context, frame) {
  context.clearRect(-STAGE_UNITS, -STAGE_UNITS, 2 * STAGE_UNITS, 2 * STAGE_UNITS);
  for (const arc of frame.arcs) strokeArc(context, arc, [180, 540]);
  for (const dot of frame.dots.filter(({ behind }) => behind)) fillDisc(context, dot, frame.color, dot.opacity);
  fillBody(context, frame);
  for (const dot of frame.dots.filter(({ behind }) => !behind)) fillDisc(context, dot, frame.color, dot.opacity);
  if (frame.badge) fillDisc(context, frame.badge, frame.badge.color, 1);
  for (const arc of frame.arcs) strokeArc(context, arc, [0, 360]);
}

/** @type {{ source: string, folder: string, side: number, share: number }} */
const { source, folder, side, share } = isMainThread ? { source: process.argv[2], folder: process.argv[3], side: Number(process.argv[4]), share: 0 } : workerData;
const workers = availableParallelism();
if (isMainThread) {
  mkdirSync(folder, { recursive: true });
  for (let other = 1; other < workers; other++) new Worker(new URL(import.meta.url), { workerData: { source, folder, side, share: other } }).ref();
}
const canvas = createCanvas(side, side);
canvas.getContext("2d").setTransform(side / STAGE_UNITS, 0, 0, side / STAGE_UNITS, side / 2, side / 2);
for (const [index, line] of readFileSync(source, "utf8").trim().split("\n").entries()) {
  if (index % workers !== share) continue;
  draw(canvas.getContext("2d"), JSON.parse(line));
  writeFileSync(`${folder}/${index}.png`, canvas.encodeSync("png"));
  // Node frees Skia's buffers only between tasks.
  await new Promise(setImmediate);
}
