// The fields and the proposals as boxes on the form's picture: drawn, moved and resized by pointer or keyboard.

import { $, html, withChildren } from "../../dom.js";
import { boxAround, centreOf, contains } from "../../pictures/geometry.js";
import { boxOf, placed, withField, withNewFields } from "../../pile/form.js";
import { ARROWS } from "../cropping.js";
import { write } from "../workspace.js";
import { draft, editor, revise, selected } from "./draft.js";

const SMALLEST = 8; // pixels of the picture
const SLIP = 4; // screen pixels by which a click may move
const KEY_STEP = 1 / 400; // of the picture's width
const paper = $("#form-paper");
const owners = new WeakMap(); // by button: its field or proposal

/** The proposals that no field covers yet. */
export function openProposals(form = draft()) {
  const boxes = form.fields.map(boxOf);
  return (form.proposals ?? []).filter(({ box }) => !boxes.some((each) => contains(each, centreOf(box))));
}

function position(node, box) {
  const { width, height } = draft();
  const [left, top, wide, high] = box.map((value, axis) => `${(100 * value) / (axis % 2 ? height : width)}%`);
  Object.assign(node.style, { left, top, width: wide, height: high });
}

export const markOf = (field) => [...$("#marks").children].find((mark) => owners.get(mark).id === field?.id);

export function showMarks() {
  const all = [...draft().fields, ...openProposals()];
  const newMark = () => html("button", {}, html("span"), html("i"));
  withChildren($("#marks"), all.length, newMark).forEach((mark, index) => {
    const owner = all[index];
    owners.set(mark, owner);
    position(mark, owner.box ?? boxOf(owner));
    mark.className = owner.id ? "field" : "proposal";
    mark.ariaLabel = owner.id ? `Field ${owner.name}` : `Proposed field ${index + 1 - draft().fields.length}`;
    mark.ariaCurrent = owner.id === editor.selectedId ? "true" : null;
    write(mark.firstChild, owner.name ?? "");
  });
}

export function take(proposals) {
  if (!proposals.length) return;
  const next = withNewFields(draft(), proposals);
  editor.selectedId = next.fields.at(-proposals.length).id;
  revise("adding fields", next);
  markOf(selected()).focus();
}

export function removeSelected() {
  revise("the removal of a field", { ...draft(), fields: draft().fields.filter((field) => field !== selected()) });
  $("#add-field").focus();
}

export function pointOf({ clientX, clientY }) {
  const { left, top, width } = paper.getBoundingClientRect();
  return [clientX - left, clientY - top].map((value) => (value * draft().width) / width);
}

function adjust(field, [dx, dy], resizes, run) {
  const [x, y, width, height] = boxOf(field);
  const box = resizes
    ? [x, y, Math.max(width + dx, SMALLEST), Math.max(height + dy, SMALLEST)]
    : [x + dx, y + dy, width, height];
  revise("moving a field", withField(draft(), placed(field, box, draft())), run);
}

/** `onSelect` hears of a field that gains the focus, and `onPick` of one that is clicked or entered. */
export function followMarks({ onSelect, onPick }) {
  let drag = null;

  paper.onpointerdown = (down) => {
    if (down.button !== 0 || !draft()) return;
    const owner = owners.get(down.target.closest("button"));
    drag = { down, field: owner?.id && owner, resizes: down.target.matches("i"), moved: false };
  };
  paper.onpointermove = (event) => {
    if (!drag || !event.buttons) return;
    const { down, field, resizes } = drag;
    drag.moved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > SLIP;
    if (!drag.moved) return;
    paper.setPointerCapture(event.pointerId); // only now, so that a click still reaches its button
    const [from, to] = [pointOf(down), pointOf(event)];
    if (field) adjust(field, [to[0] - from[0], to[1] - from[1]], resizes, down);
    else position($("#new-mark"), (drag.box = boxAround([from, to])));
    $("#new-mark").hidden = Boolean(field);
  };
  paper.onpointerup = paper.onpointercancel = ({ type }) => {
    const box = type === "pointerup" && drag?.box;
    drag = null;
    $("#new-mark").hidden = true;
    if (box && Math.min(box[2], box[3]) >= SMALLEST) take([{ box, kind: selected()?.kind ?? "integer" }]);
  };

  $("#marks").onclick = ({ target, detail: clicks }) => {
    const owner = owners.get(target.closest("button"));
    if (owner?.id) onPick(owner, clicks === 0);
    else if (owner) take([owner]);
  };
  $("#marks").addEventListener("focusin", ({ target }) => owners.get(target).id && onSelect(owners.get(target)));
  $("#marks").onkeydown = (event) => {
    const [{ key, shiftKey }, field] = [event, owners.get(event.target)];
    if (!field.id) return;
    const step = (direction) => direction * KEY_STEP * draft().width;
    if (key in ARROWS) adjust(field, ARROWS[key].map(step), shiftKey, field.id);
    else if (key === "Delete" || key === "Backspace") removeSelected();
    else return;
    event.preventDefault();
  };
}
