// This tab's input outlives a reload, and a visit to another page.

import { loadFile } from "../review/shelf.js";

const KEY = "inkdigit.input";

/** A picture is remembered by its `id` on the shelf. */
export function remember({ strokes, id }) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ strokes, id }));
  } catch {
    // Storage is switched off: the page works, and only a reload empties it.
  }
}

export async function recall() {
  try {
    const { strokes, id } = JSON.parse(sessionStorage.getItem(KEY));
    if (strokes) return { strokes };
    const file = await loadFile(id);
    return file && { file, id };
  } catch {
    return null; // nothing was remembered
  }
}
