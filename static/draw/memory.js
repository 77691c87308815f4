// This tab's input outlives a reload, and a visit to another page.

import { loadPile } from "../pile/shelf.js";
import { inputFrom } from "../review/pad.js";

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
    return await inputFrom(await loadPile(id));
  } catch {
    return null; // nothing was remembered
  }
}
