// Rows of cells in the two forms that spreadsheets paste. Only the HTML can say that 0815 is text.
// What counts as a number follows the XLSX download, whose rules are in model/reading/numerals.py.

const PLAIN = /^-?(0|[1-9]\d*|(?=[.,]))([.,]\d+)?$/;
const GROUPED = /^-?[1-9]\d{0,2}((,\d{3})+\.|(\.\d{3})+,)\d+$/; // 1,234.50 or 1.234,50
const AMBIGUOUS = /^-?[1-9]\d{0,2}[.,]\d{3}$/; // 1,234 is about one, or about a thousand
const MOST_DIGITS = 15; // spreadsheets round a longer number
const FORMULA_START = /^[=+\-@]./; // a lone dash is no formula

const isNumeral = (text) => PLAIN.test(text) || GROUPED.test(text);
const decimalMark = (text) => text.match(/([.,])\d+$/)?.[1];
const escaped = (text) => text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** The comma if all clear decimals have one; otherwise the point. */
function usualMark(texts) {
  const marks = new Set(texts.filter((text) => isNumeral(text) && !AMBIGUOUS.test(text)).map(decimalMark));
  return marks.has(",") && !marks.has(".") ? "," : ".";
}

function numberIn(text, mark) {
  const isClear = isNumeral(text) && (!AMBIGUOUS.test(text) || decimalMark(text) === mark);
  if (!isClear || text.replace(/\D/g, "").length > MOST_DIGITS) return null;
  return Number(text.replace(/[.,](?=.*[.,])/g, "").replace(",", "."));
}

/** An apostrophe keeps a formula from running, in a program that heeds no hint. */
function harmless(typed) {
  const text = typed.replace(/\s+/g, " ").trim();
  return FORMULA_START.test(text) && !isNumeral(text) ? `'${text}` : text;
}

/** A leading quotation mark would start a quoted field, and be taken off what follows it. */
const plainCell = (text) => (text.includes('"') ? `"${text.replaceAll('"', '""')}"` : text);

/** Excel, LibreOffice and Google Sheets each have their own hint, which holds in any locale. */
function htmlCell(text, mark) {
  if (!text) return "<td></td>";
  const number = numberIn(text, mark);
  const sheets = (value) => `data-sheets-value="${escaped(JSON.stringify(value))}"`;
  const asText = `style="mso-number-format:'\\@'" sdnum="1033;0;@" ${sheets({ 1: 2, 2: text })}`;
  const asNumber = `x:num="${number}" sdnum="1033;" sdval="${number}" ${sheets({ 1: 3, 3: number })}`;
  // A ? gets no hint, so that a number typed over it later is a number.
  return `<td ${number !== null ? asNumber : text.includes("?") ? "" : asText}>${escaped(text)}</td>`;
}

/** As in a download, an empty row parts a table from its neighbours. */
function rowsOf(block, index, blocks) {
  const gap = index && [block.kind, blocks[index - 1].kind].includes("table") ? [[""]] : [];
  return [...gap, ...block.rows.map((row) => row.map(({ text }) => harmless(text)))];
}

/** Returns the text and the HTML. */
export function forSpreadsheet(blocks) {
  const rows = blocks.flatMap(rowsOf);
  const mark = usualMark(rows.flat());
  const table = rows.map((row) => `<tr>${row.map((text) => htmlCell(text, mark)).join("")}</tr>`).join("");
  return [
    rows.map((row) => row.map(plainCell).join("\t")).join("\n"),
    `<meta charset="utf-8"><google-sheets-html-origin><table>${table}</table></google-sheets-html-origin>`,
  ];
}
