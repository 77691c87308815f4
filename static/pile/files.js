// The piles' files. They are stored as bytes, since Safari's private windows store no File.

import { transact } from "./database.js";

const MOST_LOADED = 4;
const given = new Map(); // by key: files added in this tab. They are handles, whose content the browser keeps on disk
const loaded = new Map(); // by key: the last few files from the database
const unsaved = new Set(); // keys

const belongsTo = (pileId) => (key) => key.split("/")[0] === pileId;
const inMemory = (key) => given.get(key) ?? loaded.get(key);
export const hasUnsavedFiles = () => unsaved.size > 0;

/** The file is stored with its pile's next change. */
export function addFile(key, file) {
  given.set(key, file);
  unsaved.add(key);
}

/** `again` stores all that is still at hand, for a database that was cleared. */
export async function saveFiles(pileId, again) {
  if (again) {
    for (const key of [...given.keys(), ...loaded.keys()].filter(belongsTo(pileId))) addFile(key, inMemory(key));
  }
  for (const key of [...unsaved].filter(belongsTo(pileId))) {
    const file = given.get(key);
    const bytes = await file.arrayBuffer().catch(() => null); // it has left the disk, as its page will say
    if (bytes) await transact("readwrite", ({ files }) => files.put({ name: file.name, bytes }, key));
    unsaved.delete(key);
  }
}

const isReadable = (file) =>
  file
    .slice(0, 1)
    .arrayBuffer()
    .then(Boolean, () => false);

export async function loadFile(key) {
  const known = inMemory(key);
  if (known && (await isReadable(known))) return known;
  const stored = await transact("readonly", ({ files }) => files.get(key)).catch(() => null);
  if (!stored) throw new Error("This file is no longer in this browser. Add it again.");
  given.delete(key);
  loaded.set(key, new File([stored.bytes], stored.name));
  if (loaded.size > MOST_LOADED) loaded.delete(loaded.keys().next().value);
  return loaded.get(key);
}

export function forgetFiles(pileId) {
  for (const keys of [given, loaded, unsaved]) {
    [...keys.keys()].filter(belongsTo(pileId)).forEach((key) => keys.delete(key));
  }
}
