// Format 1 stored each file's reading as one sheet. It becomes a pile of that file's pages.

import { newPage } from "./page.js";

export function fromFormat1({ id, name, added, pages }) {
  const migrated = pages.map(({ view, blocks, first, editsAside }, at) => {
    const place = { name, order: 0, number: at + 1, index: at + 1, count: pages.length, fileId: id };
    const isFirst = !view.crop && view.turn === first.view.turn;
    const reading = { view, blocks, first: isFirst ? undefined : first, aside: { edits: editsAside, leftOut: [] } };
    return newPage({ id: `${id}/${at}`, stamp: "", ...place, ...reading });
  });
  return { about: { id, name, added }, pages: migrated };
}
