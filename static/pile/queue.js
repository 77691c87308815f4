// What is left to check. A stop is a doubtful spot, or { key, page, check } for a check that fails.

import { isChecked, isDoubtful } from "./cells.js";
import { checksOn, isTypedByHand } from "./record.js";
import { spotsOf } from "./spots.js";

/** Names the way in which the pile is to be read now. A page that was read in another way waits to be read again. */
export const stampOf = ({ form, learned }) => (form?.id ?? "") + (learned?.id ?? "");

/** One of waiting, failed, unmatched, typed and read. */
export function stateOfPage(page, about) {
  const stamp = stampOf(about);
  if ((about.form ? page.record?.stamp : page.stamp) !== stamp) {
    return page.problem?.stamp === stamp ? "failed" : "waiting";
  }
  if (!about.form || page.record.matched) return "read";
  return isTypedByHand(page, about.form) ? "typed" : "unmatched";
}

const tallies = new WeakMap(); // by page, which never changes; this keeps a long pile quick

/** A page's `stops`, and how many cells it has `checked`. Its checks come last, since mending a cell may mend them. */
export function tallyOf(page, { form }) {
  if (tallies.get(page)?.form !== form || !tallies.has(page)) {
    const spots = spotsOf(page, form);
    const failing = form ? checksOn(page, form).filter((check) => check.fails && !check.accepted) : [];
    const stops = [
      ...spots.filter(({ cell }) => isDoubtful(cell)),
      ...failing.map((check) => ({ key: `${page.id} ${check.text}`, page, check })),
    ];
    tallies.set(page, { form, stops, checked: spots.filter(({ cell }) => isChecked(cell)).length });
  }
  return tallies.get(page);
}

export const stopsIn = ({ pages, about }) => pages.flatMap((page) => tallyOf(page, about).stops);
export const pagesIn = ({ pages, about }, ...states) =>
  pages.filter((page) => states.includes(stateOfPage(page, about)));

/** The stops in the order in which they follow `here`, going round the pile. `here` needs only its `page`. */
export function stopsAfter(pile, here) {
  const { pages, about } = pile;
  const at = pages.findIndex(({ id }) => id === here?.page.id);
  if (at < 0) return stopsIn(pile);
  const keys = spotsOf(pages[at], about.form).map(({ key }) => key);
  const passed = new Set(keys.slice(0, here.check ? keys.length : keys.indexOf(here.key) + 1)).add(here.key);
  const own = tallyOf(pages[at], about).stops;
  return [
    ...own.filter(({ key }) => !passed.has(key)),
    ...stopsIn({ pages: [...pages.slice(at + 1), ...pages.slice(0, at)], about }),
    ...own.filter(({ key }) => passed.has(key)),
  ];
}
