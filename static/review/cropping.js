// Pointing at the picture: a click picks a cell, and a drag or the arrow keys draw a frame, to crop to or to read
// into a cell. On a touch screen a drag scrolls, until one of those two buttons is pressed.

import { $ } from "../dom.js";
import { boxAround, intersection } from "../pictures/geometry.js";

const SMALLEST_DRAG = { crop: 16, box: 6 }; // screen pixels each way; less is a click that slipped
const KEY_STEP = 0.02; // of the picture's longer side
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const view = $("#view");
const buttons = { crop: $("#crop"), box: $("#read-box") };
let purpose = null; // "crop" or "box", while its button is pressed
let frame = null; // in the canvas's coordinates

const canvasBox = () => [0, 0, $("#view canvas").width, $("#view canvas").height];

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

function setPurpose(next) {
  purpose = next;
  view.classList.toggle("cropping", Boolean(purpose));
  for (const [name, button] of Object.entries(buttons)) button.ariaPressed = name === purpose;
  $("#crop-help").hidden = !purpose;
  showFrame(null);
}

export const stopFraming = () => setPurpose(null);

function followKey({ key, shiftKey }) {
  const step = KEY_STEP * Math.max(...canvasBox());
  const [dx, dy] = ARROWS[key].map((direction) => direction * step);
  const [x, y, width, height] = frame ?? canvasBox();
  const moved = shiftKey ? [x, y, width + dx, height + dy] : [x + dx, y + dy, width - dx, height - dy];
  if (Math.min(moved[2], moved[3]) > step) showFrame(moved);
}

export function followPointing(picture, { onPick, onCrop, onBox }) {
  let down = null;

  function finish() {
    const [[x, y, width, height], use] = [frame, purpose === "box" ? onBox : onCrop];
    stopFraming();
    use(boxAround([picture.toPage([x, y]), picture.toPage([x + width, y + height])]));
  }

  function isDrag({ clientX, clientY }) {
    const size = Math.min(Math.abs(clientX - down.clientX), Math.abs(clientY - down.clientY));
    return !buttons.crop.hidden && size >= SMALLEST_DRAG[purpose ?? "crop"];
  }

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
    if (dragged) finish();
    // Focus moves on the click that follows, since the browser would take it back before that.
    view.onclick = dragged || purpose ? null : (click) => onPick(picture.toPage(pointOf(click)));
  };

  for (const [name, button] of Object.entries(buttons)) {
    button.onclick = () => {
      setPurpose(purpose === name ? null : name);
      if (purpose) view.scrollIntoView({ block: "nearest" });
    };
    button.onkeydown = (event) => {
      if (!purpose) return;
      if (event.key in ARROWS) followKey(event);
      else if (event.key === "Enter" && frame) finish();
      else if (event.key === "Escape") stopFraming();
      else return;
      event.preventDefault();
    };
  }
}
