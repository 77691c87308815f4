// A form is the content of a form.json, with its picture as a data: URL. Here it also has the picture's `width` and
// `height`, and each field has an `id`, by which typed values stay with it when it is renamed or moved.

import { boxAround, cornersOf } from "../pictures/geometry.js";
import { textOf } from "./cells.js";
import { parseCheck, withRenamed } from "./checks.js";
import { newId } from "./database.js";
import { isNumeric } from "./values.js";

const KINDS = ["integer", "decimal", "text", "picture"];
const RESERVED = ["file", "page", "doubtful", "failed_checks", "reason"];

export const boxOf = (field) => boxAround(field.corners);

const holdsNumber = ({ cell }) => /[\d½]/.test(textOf(cell));

function kindFor(cell) {
  if (/\d[/:-]\d/.test(textOf(cell))) return "text";
  return /\d[.,]\d|½/.test(textOf(cell)) ? "decimal" : "integer";
}

/** The cells that may be fields, as { box, kind, part, column }. `place` takes a box from the page to the form. */
export function proposalsFrom(blocks, place) {
  return blocks.flatMap(({ kind, rows }, part) => {
    const cells = rows.flatMap((row) => row.map((cell, column) => ({ cell, column })));
    // An empty cell among numbers may be filled in on other pages.
    const columns = new Set(cells.filter(holdsNumber).map(({ column }) => column));
    const wanted = cells.filter(
      (each) => each.cell.box && (holdsNumber(each) || (!textOf(each.cell) && columns.has(each.column))),
    );
    // Where this page has a 3, the next may have a 2½.
    const hasDecimals = wanted.some(({ cell }) => kindFor(cell) === "decimal");
    const kindOf = (cell) => (hasDecimals && kindFor(cell) === "integer" ? "decimal" : kindFor(cell));
    return wanted.map(({ cell, column }) => ({ box: place(cell.box, kind), kind: kindOf(cell), part, column }));
  });
}

/** The field with its box moved there, and kept inside the picture. A slanted field stays slanted. */
export function placed(field, [x, y, wantedWidth, wantedHeight], form) {
  const [width, height] = [Math.min(wantedWidth, form.width), Math.min(wantedHeight, form.height)];
  const [left, top] = [Math.max(0, Math.min(x, form.width - width)), Math.max(0, Math.min(y, form.height - height))];
  const old = boxOf(field);
  const along = (value, axis, start, size) =>
    Math.floor(10 * (start + ((value - old[axis]) * size) / old[axis + 2])) / 10;
  return { ...field, corners: field.corners.map(([a, b]) => [along(a, 0, left, width), along(b, 1, top, height)]) };
}

export function withNewFields(form, proposals) {
  const names = new Set(form.fields.map((field) => field.name));
  let number = form.fields.length;
  const added = proposals.map(({ box, kind }) => {
    while (names.has(`field${++number}`));
    return placed({ id: newId(), name: `field${number}`, corners: cornersOf(box), kind }, box, form);
  });
  return { ...form, fields: [...form.fields, ...added] };
}

/** Its checks follow a field's new name. */
export function withField(form, field) {
  const { name } = form.fields.find(({ id }) => id === field.id);
  const fields = form.fields.map((each) => (each.id === field.id ? field : each));
  return { ...form, fields, checks: form.checks.map((check) => withRenamed(check, name, field.name)) };
}

export function problemWithName(name, others) {
  if (!name.trim()) return "A field needs a name.";
  if (RESERVED.includes(name)) return `The spreadsheet has a column “${name}” of its own. Choose another name.`;
  return others.some((field) => field.name === name) ? `Two fields are called “${name}”.` : "";
}

export function problemWithCheck(check, fields) {
  try {
    const { names } = parseCheck(check);
    const stranger = names.find((name) => !fields.some((field) => field.name === name && isNumeric(field)));
    if (stranger !== undefined) return `No field of numbers is called “${stranger}”.`;
    return names.length ? "" : "A check needs a field.";
  } catch (error) {
    return error.message;
  }
}

/** The first thing that is wrong with a form, as a sentence, or "". */
export function problemWith({ fields, checks }) {
  if (!fields.length) return "Mark at least one field.";
  const ofFields = fields.map(
    ({ name, min, max }, index) =>
      problemWithName(name, fields.slice(0, index)) ||
      (min > max ? `“${name}” has a least value above its greatest.` : ""),
  );
  const ofChecks = checks.map((check) => problemWithCheck(check, fields).replace(/^./, `In “${check}”: $&`));
  return [...ofFields, ...ofChecks].find(Boolean) ?? "";
}

export function formFile({ picture, fields, checks }) {
  const content = { fields: fields.map((field) => ({ ...field, id: undefined })), checks, picture };
  return new File([JSON.stringify(content, null, 1)], "form.json", { type: "application/json" });
}

const isPoint = (point) => Array.isArray(point) && point.length === 2 && point.every(Number.isFinite);
const isQuadrilateral = (corners) => Array.isArray(corners) && corners.length === 4 && corners.every(isPoint);

/** Gives { picture, fields, checks }. A field that is called like one of `known` takes over its typed values. */
export function parseFormFile(text, known = []) {
  const { picture, fields, checks = [] } = JSON.parse(text) ?? {};
  if (typeof picture !== "string" || !Array.isArray(fields) || !Array.isArray(checks)) {
    throw new Error("A form has a “picture”, a list of “fields” and a list of “checks”.");
  }
  const ids = new Map(known.map(({ name, id }) => [name, id]));
  const identified = fields.map((field, index) => {
    if (typeof field?.name !== "string") throw new Error(`Field ${index + 1} has no name.`);
    if (!isQuadrilateral(field.corners)) throw new Error(`“${field.name}” needs four corners.`);
    if (!KINDS.includes(field.kind)) throw new Error(`The kind of “${field.name}” is none of ${KINDS.join(", ")}.`);
    const given = Object.fromEntries(Object.entries(field).filter(([, value]) => value !== null));
    return { ...given, id: ids.get(field.name) ?? newId() };
  });
  const form = { picture, fields: identified, checks: checks.map(String) };
  if (problemWith(form)) throw new Error(problemWith(form));
  return form;
}
