// A page as it was read with a form: { stamp, matched, reason, turn, cells, accepted }.
// `cells` has a cell for each field's id. `accepted` lists the failed checks that are the writer's own mistakes.

import { EMPTY, asEdited, isChecked, renewed, textOf } from "./cells.js";
import { parseCheck, workOut } from "./checks.js";
import { written } from "./decimals.js";
import { isNumeric, valueOf } from "./values.js";

export const cellOf = (page, field) => page.record?.cells[field.id] ?? EMPTY;

/** The turn that sets a form's writing upright: a field's corners start at the top left of its writing. */
function turnOf({
  fields: [
    {
      corners: [[x, y], [toX, toY]],
    },
  ],
}) {
  return 360 - 90 * Math.round(Math.atan2(toY - y, toX - x) / (Math.PI / 2));
}

/** What was typed stays, even in a field that the form has lost. */
export function withRecord(page, form, { matched, reason, fields, turned }, stamp) {
  const old = page.record?.cells ?? {};
  const cells = Object.fromEntries(Object.entries(old).filter(([, cell]) => isChecked(cell)));
  for (const { id, name, kind } of matched ? form.fields : []) {
    const { text, confidence, doubtful, guesses, box, image } = fields[name];
    const cell = { text: kind === "picture" ? "?" : text, confidence, doubtful, guesses, image };
    cells[id] = renewed(old[id], { ...cell, box: box.length ? box : null });
  }
  return { ...page, record: { ...page.record, stamp, matched, reason, cells, turn: (turned + turnOf(form)) % 360 } };
}

const parsed = new WeakMap(); // by form

function checksOf(form) {
  if (!parsed.has(form)) {
    const byName = new Map(form.fields.map((field) => [field.name, field]));
    const withFields = (check) => ({ ...check, fields: check.names.map((name) => byName.get(name)) });
    parsed.set(
      form,
      form.checks.map((text) => withFields({ text, ...parseCheck(text) })),
    );
  }
  return parsed.get(form);
}

/** Each check with its `fields`, its `outcome`, whether it `fails`, and whether that is `accepted`. */
export function checksOn(page, form) {
  return checksOf(form).map((check) => {
    const texts = check.fields.map((field) => textOf(cellOf(page, field)));
    const values = new Map(check.fields.map(({ name, kind }, index) => [name, valueOf(texts[index], kind)]));
    const outcome = workOut(check, values);
    const seen = JSON.stringify([check.fields.map(({ id }) => id), texts]); // so that other values ask again
    const fails = outcome?.holds === false;
    return { ...check, outcome, fails, seen, accepted: fails && Boolean(page.record?.accepted?.includes(seen)) };
  });
}

export function withAccepted(page, check) {
  return { ...page, record: { ...page.record, accepted: [...(page.record.accepted ?? []), check.seen] } };
}

export const isTypedByHand = (page, form) => form.fields.some((field) => isChecked(cellOf(page, field)));

function asEditedField(cell, field) {
  const { text, doubtful } = asEdited(cell);
  if (field.kind === "picture" && !cell.edit) return { image: cell.image };
  const number = isNumeric(field) && valueOf(text, field.kind);
  return { value: number ? Number(written(number)) : null, text, doubtful };
}

/** The page's record as the API has it, with the edits in place. */
export function asEditedRecord(page, form, whyUnread) {
  const matched = Boolean(page.record?.matched) || isTypedByHand(page, form);
  const fields = matched ? form.fields.map((field) => [field.name, asEditedField(cellOf(page, field), field)]) : [];
  return {
    file: page.name,
    page: page.number,
    matched,
    reason: matched ? null : (page.record?.reason ?? whyUnread),
    failed_checks: checksOn(page, form)
      .filter((check) => check.fails)
      .map((check) => check.text),
    fields: Object.fromEntries(fields),
  };
}
