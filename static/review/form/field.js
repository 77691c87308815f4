// The selected field's name, kind and limits.

import { $ } from "../../dom.js";
import { notify } from "../../notice.js";
import { centreOf, contains } from "../../pictures/geometry.js";
import { boxOf, problemWithName, withField } from "../../pile/form.js";
import { isNumeric } from "../../pile/values.js";
import { draft, revise, selected } from "./draft.js";
import { markOf, openProposals, removeSelected, take } from "./marks.js";

const controls = $("#field").elements;
const optionalNumber = (text) => (text === "" ? undefined : Number(text));

// From a control's text to the field's setting.
const SETTINGS = {
  name: (text) => text.trim(),
  kind: (text) => text,
  min: optionalNumber,
  max: optionalNumber,
  boxes: (text) => (text >= 1 ? Math.round(text) : undefined),
  choices: (text) =>
    text.trim()
      ? text
          .split(";")
          .map((each) => each.trim())
          .filter(Boolean)
      : undefined,
};

let shownId = null;

/** The proposals that are still open in the selected field's table, or only in its column. */
function proposalsBeside(inColumn) {
  const own = draft().proposals?.find(({ box }) => contains(boxOf(selected()), centreOf(box)));
  return openProposals().filter(({ part, column }) => part === own?.part && (!inColumn || column === own.column));
}

export function showField() {
  const field = selected();
  $("#field").hidden = !field;
  if (!field) return;
  for (const setting of Object.keys(SETTINGS)) {
    const isTypedIn = controls[setting] === document.activeElement && field.id === shownId;
    if (!isTypedIn) controls[setting].value = [field[setting] ?? []].flat().join("; ");
  }
  shownId = field.id;
  controls.min.disabled = controls.max.disabled = !isNumeric(field);
  controls.boxes.disabled = controls.choices.disabled = field.kind === "picture";
  $("#take-column").hidden = !proposalsBeside(true).length;
  $("#take-table").hidden = proposalsBeside(false).length === proposalsBeside(true).length;
  $("#copy-limits").hidden = draft().fields.length < 2;
}

export function nameField() {
  controls.name.focus();
  controls.name.select();
}

const nameProblem = () =>
  problemWithName(
    SETTINGS.name(controls.name.value),
    draft().fields.filter((each) => each !== selected()),
  );

$("#field").oninput = ({ target: { name: setting, value } }) => {
  if (setting === "name" && nameProblem()) return; // it may be on its way to another name
  const field = { ...selected(), [setting]: SETTINGS[setting](value) };
  const limits = isNumeric(field) ? {} : { min: undefined, max: undefined };
  const guides = field.kind === "picture" ? { boxes: undefined, choices: undefined } : {};
  revise("a field's settings", withField(draft(), { ...field, ...limits, ...guides }), `${field.id} ${setting}`);
};

controls.name.onchange = () =>
  selected() && nameProblem() && notify(`${nameProblem()} It is still “${selected().name}”.`);

controls.name.onkeydown = ({ key }) => {
  const { fields } = draft();
  const next = fields[fields.indexOf(selected()) + 1];
  if (key === "Escape") markOf(selected()).focus();
  if (key !== "Enter" || nameProblem()) return;
  markOf(next ?? selected()).focus(); // which selects it, and brings it into view
  if (next) nameField();
};

$("#take-column").onclick = () => take(proposalsBeside(true));
$("#take-table").onclick = () => take(proposalsBeside(false));
$("#remove-field").onclick = removeSelected;
$("#copy-limits").onclick = () => {
  const { kind, min, max, boxes, choices } = selected();
  const fields = draft().fields.map((field) => ({ ...field, kind, min, max, boxes, choices }));
  revise("the settings of all fields", { ...draft(), fields });
  notify(`All ${fields.length} fields now have this kind and these limits.`);
};
