// The corrections in localStorage, in the form that docs/pages.md states.
// Every later release must still read format 1.

const KEY = "inkdigit.corrections";
const FORMAT = 1;

const isListOf = (value, isItem) => Array.isArray(value) && value.length > 0 && value.every(isItem);
const isPoint = (point) => isListOf(point, Number.isFinite) && point.length === 2;
const isSample = ({ label, strokes, image }) =>
  (label === null || Number.isInteger(label) || typeof label === "string") &&
  (isListOf(strokes, (stroke) => isListOf(stroke, isPoint)) || typeof image === "string");

export function storedText() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null; // storage is switched off
  }
}

// Changes that the storage has refused. They hold in this tab, and are stored with the next change that fits.
let unsaved = [];
export const hasUnsaved = () => unsaved.length > 0;
export const load = () => unsaved.reduce((samples, change) => change(samples), stored());

function stored() {
  const text = storedText();
  if (text === null) return [];
  try {
    const { format, samples } = JSON.parse(text);
    if (format === FORMAT && samples.every(isSample)) return samples;
  } catch {
    // Damaged: refused below, like an unknown format.
  }
  throw new Error("The stored corrections are damaged or from a newer release, and are left as they are.");
}

/** Loads first, so that neither another tab's additions nor an unreadable store is overwritten. */
export function update(change) {
  const samples = change(load());
  if (!samples.every(isSample)) throw new Error("No ink was found for this number."); // it would spoil the store
  try {
    localStorage.setItem(KEY, JSON.stringify({ format: FORMAT, samples }));
    unsaved = [];
  } catch {
    unsaved.push(change);
  }
}

export function erase() {
  unsaved = [];
  if (storedText() !== null) localStorage.removeItem(KEY);
}
