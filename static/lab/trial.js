// A finished run on digits: its download, and a canvas to try it on. Its weights live only in this page.

import { $, download, html } from "../dom.js";
import { showOnPad } from "../draw/pad.js";
import { followPen } from "../draw/pen.js";
import { post } from "../server.js";
import { showProblem } from "./problem.js";

let trained = null;
let strokes = [];
let asking = new AbortController();

function sentence({ digit, confidence, outputs }) {
  const output = `output ${confidence.toFixed(2)}`;
  return digit === null ? `Unsure; perhaps ${outputs.indexOf(confidence)} (${output})` : `It reads ${digit} (${output})`;
}

async function setStrokes(drawn) {
  strokes = drawn;
  showOnPad({ strokes });
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  $("#trial-answer").textContent = "";
  if (!strokes.length) return;
  try {
    $("#trial-answer").textContent = sentence(await (await post("lab/try", { ...trained, strokes }, signal)).json());
  } catch (error) {
    if (!signal.aborted) $("#trial-answer").textContent = error.message;
  }
}

export function modelButtons({ address, method, weights }, accuracy) {
  const tryOut = html("button", { "aria-label": `Try it: ${method}` }, "Try it");
  const save = html("button", { "aria-label": `Download ${method}` }, "Download");
  tryOut.onclick = () => {
    trained = { address, method, weights };
    $("#trial-title").textContent = `Your ${method} net`;
    $("#trial-about").textContent =
      `It reads ${accuracy} of synthesised drawings right. It learned only from small scans of 8×8 pixels, and a pen's strokes look different.`;
    $("#trial").showModal();
    setStrokes([]);
  };
  save.onclick = async () => {
    try {
      download(`${method}.npz`, await (await post("lab/weights", { address, method, weights })).blob());
    } catch (error) {
      showProblem(error.message);
    }
  };
  return [tryOut, save];
}

followPen($("#pad"), {
  onMove: (stroke) => showOnPad({ strokes: [...strokes, stroke] }),
  onLift: (stroke) => setStrokes([...strokes, stroke]),
  onTap: () => {},
});
$("#trial-clear").onclick = () => setStrokes([]);
