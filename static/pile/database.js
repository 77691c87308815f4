// The browser's IndexedDB, in the format that docs/workspace.md states. Every later release must open formats 1 and 2.

import { fromFormat1 } from "./migration.js";

const FORMAT = 2;
const STORES = ["piles", "pages", "files"];
let connection = null;

function upgrade({ target: { result: database, transaction }, oldVersion }) {
  const [piles, pages] = ["piles", "pages"].map((name) => database.createObjectStore(name, { keyPath: "id" }));
  if (!oldVersion) {
    database.createObjectStore("files");
    return;
  }
  // All in one transaction: if it fails, format 1 stays as it was.
  transaction.objectStore("sheets").getAll().onsuccess = ({ target }) => {
    for (const pile of target.result.map(fromFormat1)) {
      piles.put(pile.about);
      pile.pages.forEach((page) => pages.put(page));
    }
    database.deleteObjectStore("sheets");
  };
}

function connect() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("inkdigit", FORMAT);
    request.onupgradeneeded = upgrade;
    request.onerror = () => reject(request.error);
    request.onblocked = () => dispatchEvent(new Event("storageblocked"));
    request.onsuccess = ({ target: { result: database } }) => {
      database.onversionchange = () => database.close();
      resolve(database);
    };
  });
}

async function begin(mode) {
  const used = (connection ??= connect());
  try {
    return (await used).transaction(STORES, mode);
  } catch (error) {
    if (connection === used) connection = null;
    throw error;
  }
}

/** Does the work in one transaction, and resolves to the result of the request that it returns. */
export async function transact(mode, work) {
  const transaction = await begin(mode).catch(() => begin(mode)); // clearing the site's data closes the connection
  const request = work(Object.fromEntries(STORES.map((name) => [name, transaction.objectStore(name)])));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request?.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

/** The keys of a pile's pages and files: its id, alone or before a slash. */
export const keysOf = (id) => IDBKeyRange.bound(id, `${id}/\uffff`);

export const newId = () => [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
