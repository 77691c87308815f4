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

  function report(stroke, { clientX, clientY }) {
    pen.moved ||= Math.hypot(clientX - pen.down.clientX, clientY - pen.down.clientY) > TAP_REACH;
    const tip = String(stroke.at(-1));
    if (!pen.moved || tip === pen.reportedTip) return;
    pen.reportedTip = tip;
    onMove(stroke);
  }

  canvas.addEventListener("pointermove", (event) => {
    if (event.pointerId !== pen?.down.pointerId) return;
    // Browsers send one event a frame; a fast curve needs the places in between.
    const between = event.getCoalescedEvents?.() ?? [];
    pen.stroke.push(...(between.length ? between : [event]).map(pointOf));
    pen.early = false;
    report([...pen.stroke], event);
  });

  // Some browsers tell of a movement before its frame. Acting on it, once a frame, gains a frame.
  canvas.addEventListener("pointerrawupdate", (event) => {
    if (event.pointerId !== pen?.down.pointerId || pen.early) return;
    pen.early = true;
    report([...pen.stroke, pointOf(event)], event);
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
