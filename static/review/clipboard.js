// Rows of cells in the two forms that spreadsheets paste. Only the HTML can say that 0815 is text.

const PLAIN_NUMBER = /^-?(0|[1-9]\d*)([.,]\d+)?$/;
const MAYBE_GROUPED = /^-?[1-9]\d{0,2}([.,]\d{3})+([.,]\d{1,2})?$/; // 1,234 depends on the country
const MOST_DIGITS = 15; // spreadsheets round a longer number
const FORMULA_START = /^[=+\-@]/;

const isNumber = (text) =>
  (PLAIN_NUMBER.test(text) || MAYBE_GROUPED.test(text)) && text.replace(/\D/g, "").length <= MOST_DIGITS;
const escaped = (text) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** An apostrophe keeps a formula from running, in a program that heeds no hint. A lone dash is none. */
function harmless(typed) {
  const text = typed.replace(/\s+/g, " ").trim();
  return FORMULA_START.test(text) && text.length > 1 && !isNumber(text) ? `'${text}` : text;
}

/** A leading quotation mark would start a quoted field, and be taken off what follows it. */
const plainCell = (text) => (text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text);

/** Excel, LibreOffice and Google Sheets each have their own hint, which holds in any locale. */
function htmlCell(text) {
  if (!text || (isNumber(text) && MAYBE_GROUPED.test(text))) return `<td>${text}</td>`;
  const number = Number(text.replace(",", "."));
  const sheets = (value) => `data-sheets-value="${escaped(JSON.stringify(value))}"`;
  const hints = isNumber(text)
    ? `x:num="${number}" sdval="${number}" ${sheets({ 1: 3, 3: number })}`
    : `style="mso-number-format:'\\@'" sdnum="1033;0;@" ${sheets({ 1: 2, 2: text })}`;
  return `<td ${hints}>${escaped(text)}</td>`;
}

/** As in a download, an empty row parts a table from its neighbours. */
function rowsOf(block, index, blocks) {
  const gap = index && [block.kind, blocks[index - 1].kind].includes("table") ? [[""]] : [];
  return [...gap, ...block.rows.map((row) => row.map(({ text }) => harmless(text)))];
}

/** Returns the text and the HTML. */
export function forSpreadsheet(blocks) {
  const rows = blocks.flatMap(rowsOf);
  const table = rows.map((row) => `<tr>${row.map(htmlCell).join("")}</tr>`).join("");
  return [
    rows.map((row) => row.map(plainCell).join("\t")).join("\n"),
    `<meta charset="utf-8"><google-sheets-html-origin><table>${table}</table></google-sheets-html-origin>`,
  ];
}
