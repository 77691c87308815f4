// Keeps piles in the database as they change. A pile that cannot be stored stays here, until the tab closes.

import { keysOf, newId, transact } from "./database.js";
import { forgetFiles, hasUnsavedFiles, saveFiles } from "./files.js";
import { editCount } from "./page.js";
import { Pile } from "./pile.js";

const unsaved = new Map(); // by id: { pile, changed, writing }, where `changed` lists the pages of each change
const written = new WeakSet(); // what is known about a pile may hold a form's picture, too large to write for each key

export const hasUnsavedWork = () => unsaved.size > 0 || hasUnsavedFiles();

/** Writes those pages, or everything if the database does not know the pile: it is new, or was cleared away. */
async function write(pile, ids) {
  const { about } = pile;
  const isKnown = await transact("readwrite", ({ piles, pages }) => {
    const known = piles.count(pile.about.id);
    known.onsuccess = () => {
      if (!known.result || !written.has(about)) piles.put(about);
      for (const id of known.result ? ids : pile.pages.map((page) => page.id)) {
        if (pile.page(id)) pages.put(pile.page(id));
        else pages.delete(id);
      }
    };
    return known;
  });
  written.add(about);
  await saveFiles(pile.about.id, !isKnown);
}

/** One write at a time; what fails is tried again with the next change. The pile hears whether it is "saved". */
async function save(pile, ids) {
  const entry = unsaved.get(pile.about.id) ?? { pile, changed: [] };
  unsaved.set(pile.about.id, entry);
  entry.changed.push(ids);
  if (entry.writing) return;
  entry.writing = true;
  try {
    while (entry.changed.length) {
      const count = entry.changed.length;
      await write(pile, new Set(entry.changed.flat()));
      entry.changed.splice(0, count);
    }
    unsaved.delete(pile.about.id);
  } catch {
    entry.writing = false;
  }
  pile.dispatchEvent(new CustomEvent("saved", { detail: !unsaved.has(pile.about.id) }));
}

function shelved(pile) {
  pile.addEventListener("change", ({ detail: ids }) => save(pile, ids));
  return pile;
}

export const newPile = (about) => shelved(new Pile({ id: newId(), added: Date.now(), ...about }));
const storedPages = (id) => transact("readonly", ({ pages }) => pages.getAll(keysOf(id)));

/** Resolves to the pile, or to undefined. */
export async function loadPile(id) {
  if (unsaved.has(id)) return unsaved.get(id).pile;
  const about = await transact("readonly", ({ piles }) => piles.get(id)).catch(() => undefined);
  return about && shelved(new Pile(about, await storedPages(id)));
}

/** What is known about each pile, the newest first. */
export async function listPiles() {
  const stored = await transact("readonly", ({ piles }) => piles.getAll()).catch(() => []); // it may be switched off
  const held = [...unsaved.values()].map(({ pile }) => pile.about);
  return [...held, ...stored.filter(({ id }) => !unsaved.has(id))].sort((a, b) => b.added - a.added);
}

export async function sizeOf(id) {
  const pages = unsaved.get(id)?.pile.pages ?? (await storedPages(id));
  return { pages: pages.length, edits: pages.reduce((sum, page) => sum + editCount(page), 0) };
}

export async function removePile(id) {
  unsaved.delete(id);
  forgetFiles(id);
  await transact("readwrite", (stores) => Object.values(stores).forEach((store) => store.delete(keysOf(id))));
}
