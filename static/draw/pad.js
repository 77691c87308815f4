// Shows the input on the canvas. The canvas holds no state: it is repainted from the input,
// in units of its own, so no resize, rotation or zoom can lose or shift the ink.

import { $ } from "../dom.js";
import { paintStrokes } from "./ink.js";

export const WIDTH = 640;
export const HEIGHT = 440;

const canvas = $("#pad");
const context = canvas.getContext("2d");
const invitation = $("#hint").textContent;
let shown = { strokes: [] };

/** Takes a box from the input's coordinates to the pad's, where a picture is centred and scaled to fit. */
export function onPad({ picture }, [x, y, width, height]) {
  if (!picture) return [x, y, width, height];
  const scale = Math.min(WIDTH / picture.width, HEIGHT / picture.height);
  const [left, top] = [(WIDTH - picture.width * scale) / 2, (HEIGHT - picture.height * scale) / 2];
  return [left + x * scale, top + y * scale, width * scale, height * scale];
}

export function showOnPad(input) {
  shown = input;
  const { strokes, file, picture } = input;
  context.setTransform(canvas.width / WIDTH, 0, 0, canvas.height / HEIGHT, 0, 0);
  context.clearRect(0, 0, WIDTH, HEIGHT);
  if (strokes) paintStrokes(context, strokes, $("#brush").valueAsNumber, getComputedStyle(canvas).color);
  if (picture) context.drawImage(picture.image, ...onPad(input, [0, 0, picture.width, picture.height]));
  canvas.classList.toggle("picture", Boolean(file));
  $("#hint").hidden = Boolean(picture || strokes?.length);
  if (!$("#hint").hidden) $("#hint").textContent = file?.name ?? invitation;
}

function fitToScreen() {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round((canvas.width * HEIGHT) / WIDTH);
  context.imageSmoothingQuality = "high";
  showOnPad(shown);
}

new ResizeObserver(fitToScreen).observe(canvas);
addEventListener("resize", fitToScreen); // zooming can change the pixel ratio alone
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => showOnPad(shown));
$("#brush").addEventListener("input", () => showOnPad(shown));
