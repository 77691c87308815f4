// Turns pointer events into strokes, in the pad's own units.

import { HEIGHT, WIDTH } from "./pad.js";

const TAP_REACH = 4; // screen pixels that a tap may wander

export function followPen(canvas, { onMove, onLift, onTap }) {
  let pen = null; // the one pointer that is drawing

  function pointOf({ clientX, clientY }) {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const within = (share, size) => Math.round(Math.min(Math.max(share, 0), 1) * size * 10) / 10;
    return [within((clientX - left) / width, WIDTH), within((clientY - top) / height, HEIGHT)];
  }

  canvas.addEventListener("pointerdown", (event) => {
    // A second finger is ignored, but a stylus takes over from the hand that rests on the screen.
    if (event.button !== 0 || (pen && event.pointerType !== "pen")) return;
    // Capture brings us the release even when it happens outside the canvas.
    canvas.setPointerCapture(event.pointerId);
    pen = { down: event, stroke: [pointOf(event)], moved: false };
  });

  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerId !== pen?.down.pointerId) return;
    // Browsers send one event a frame; a fast curve needs the places in between.
    const between = event.getCoalescedEvents?.() ?? [];
    pen.stroke.push(...(between.length ? between : [event]).map(pointOf));
    pen.moved ||= Math.hypot(event.clientX - pen.down.clientX, event.clientY - pen.down.clientY) > TAP_REACH;
    if (pen.moved) onMove([...pen.stroke]);
  });

  function lift(event) {
    if (event.pointerId !== pen?.down.pointerId) return;
    const { stroke, moved } = pen;
    pen = null;
    if (moved) onLift(stroke);
    else if (event.type === "pointerup") onTap(stroke[0]);
  }

  for (const type of ["pointerup", "pointercancel", "lostpointercapture"]) canvas.addEventListener(type, lift);
}
