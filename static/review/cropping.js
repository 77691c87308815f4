// Pointing at the picture: a click picks a cell, and a drag or the arrow keys draw a frame to crop to.
// On a touch screen a drag scrolls, until Crop is pressed.

import { $ } from "../dom.js";
import { boxAround, intersection } from "../pictures/geometry.js";
import { toPage } from "./picture.js";

const SMALLEST_DRAG = 16; // screen pixels each way; less is a click that slipped
const KEY_STEP = 0.02; // of the picture's longer side
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const view = $("#view");
let frame = null; // in the canvas's coordinates

const canvasBox = () => [0, 0, $("#view canvas").width, $("#view canvas").height];
const isCropping = () => view.classList.contains("cropping");

function pointOf({ clientX, clientY }) {
  const { left, top, width } = view.getBoundingClientRect();
  const scale = canvasBox()[2] / width;
  return [(clientX - left) * scale, (clientY - top) * scale];
}

function showFrame(box) {
  frame = box && intersection(box, canvasBox());
  const outline = ([x, y, width, height]) => `M${x} ${y}h${width}v${height}h${-width}z`;
  $("#crop-frame").setAttribute("d", frame ? outline(canvasBox()) + outline(frame) : "");
}

export function setCropping(on) {
  view.classList.toggle("cropping", on);
  $("#crop").ariaPressed = on;
  $("#crop-help").hidden = !on;
  showFrame(null);
}

function followKey({ key, shiftKey }) {
  const step = KEY_STEP * Math.max(...canvasBox());
  const [dx, dy] = ARROWS[key].map((direction) => direction * step);
  const [x, y, width, height] = frame ?? canvasBox();
  const moved = shiftKey ? [x, y, width + dx, height + dy] : [x + dx, y + dy, width - dx, height - dy];
  if (Math.min(moved[2], moved[3]) > step) showFrame(moved);
}

export function followPointing({ onPick, onCrop }) {
  let down = null;

  function crop() {
    const [x, y, width, height] = frame;
    setCropping(false);
    onCrop(boxAround([toPage([x, y]), toPage([x + width, y + height])]));
  }

  const isDrag = ({ clientX, clientY }) =>
    Math.min(Math.abs(clientX - down.clientX), Math.abs(clientY - down.clientY)) >= SMALLEST_DRAG;

  view.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    down = event;
    view.setPointerCapture(event.pointerId);
  };
  view.onpointermove = (event) => {
    if (event.pointerId !== down?.pointerId) return;
    showFrame(isDrag(event) ? boxAround([pointOf(down), pointOf(event)]) : null);
  };
  view.onpointercancel = () => {
    down = null;
    showFrame(null);
  };
  view.onpointerup = (event) => {
    if (event.pointerId !== down?.pointerId) return;
    const dragged = isDrag(event) && frame;
    down = null;
    if (dragged) crop();
    // Focus moves on the click that follows, since the browser would take it back before that.
    view.onclick = dragged || isCropping() ? null : (click) => onPick(toPage(pointOf(click)));
  };

  $("#crop").onclick = () => {
    setCropping(!isCropping());
    if (isCropping()) view.scrollIntoView({ block: "nearest" });
  };
  $("#crop").onkeydown = (event) => {
    if (!isCropping()) return;
    if (event.key in ARROWS) followKey(event);
    else if (event.key === "Enter" && frame) crop();
    else if (event.key === "Escape") setCropping(false);
    else return;
    event.preventDefault();
  };
}
