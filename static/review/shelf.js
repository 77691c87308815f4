// The sheets and their files, in IndexedDB.
// A sheet that has edits stays until it is removed; any other, until the next picture.

import { editCount } from "./sheet.js";

const FORMAT = 1;
const contents = new WeakMap(); // each file's bytes, since Safari's private windows store no File
let connection = null;

function database() {
  connection ??= new Promise((resolve, reject) => {
    const request = indexedDB.open("inkdigit", FORMAT);
    request.onupgradeneeded = () => ["sheets", "files"].forEach((name) => request.result.createObjectStore(name));
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  return connection;
}

/** Does the work in one transaction, and resolves to the result of the request that it returns. */
async function transact(mode, work) {
  const transaction = (await database()).transaction(["sheets", "files"], mode);
  const request = work(transaction.objectStore("sheets"), transaction.objectStore("files"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request?.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

export const loadSheets = () => transact("readonly", (sheets) => sheets.getAll());
export const loadSheet = (id) => transact("readonly", (sheets) => sheets.get(id));

export async function loadFile(id) {
  const stored = await transact("readonly", (_, files) => files.get(id));
  return stored && new File([stored.bytes], stored.name);
}

/** Stores the file with it if that is not there: the sheet is new, or another tab has cleared it away. */
export async function saveSheet(sheet, file) {
  if (!contents.has(file)) contents.set(file, file.arrayBuffer());
  const bytes = await contents.get(file);
  await transact("readwrite", (sheets, files) => {
    sheets.put(sheet, sheet.id);
    files.count(sheet.id).onsuccess = ({ target }) => target.result || files.put({ name: file.name, bytes }, sheet.id);
  });
}

export function removeSheet(id) {
  return transact("readwrite", (sheets, files) => {
    sheets.delete(id);
    files.delete(id);
  });
}

export function removeUneditedBut(id) {
  return transact("readwrite", (sheets, files) => {
    sheets.getAll().onsuccess = ({ target }) => {
      for (const sheet of target.result.filter((each) => each.id !== id && !editCount(each))) {
        sheets.delete(sheet.id);
        files.delete(sheet.id);
      }
    };
  });
}
