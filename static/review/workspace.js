// What all screens share: the open pile, and the way from one screen to another.
//
// A screen has `show(target)`, for when it is entered, `update()`, for when the pile has changed under it, and may have
// `leave()`. A target is a stop, a spot or just { page }.

import { $ } from "../dom.js";

export const workspace = { pile: null, screen: null, screens: {} };

export function go(name, target) {
  workspace.screens[workspace.screen]?.leave?.();
  workspace.screen = name;
  for (const tab of $("#screens").children) {
    tab.ariaCurrent = tab.value === name ? "page" : null;
    $(`#${tab.value}-screen`).hidden = tab.value !== name;
  }
  if (!name) return;
  rememberPlace(target?.page);
  workspace.screens[name].show(target);
}

/** So that a reload comes back to it. */
export function rememberPlace(page) {
  const place = { screen: workspace.screen, pageId: page?.id };
  if (JSON.stringify(place) !== JSON.stringify(history.state)) history.replaceState(place, "");
}

/** Unchanged text is left alone, or a screen reader would announce it again. */
export function write(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

export function showProblem(node, text) {
  node.hidden = !text;
  write(node, text);
}

/** Gives a select these [value, text] options. Unchanged ones stay, so that an open list does not close. */
export function setOptions(select, options, value) {
  const present = [...select.options].map((option) => [option.value, option.textContent]);
  if (JSON.stringify(present) !== JSON.stringify(options)) {
    select.replaceChildren(...options.map(([key, text]) => new Option(text, key)));
  }
  select.value = value;
}

/** These buttons leave the focus in the cell, so that a phone's keyboard stays up. */
export function keepFocus(...nodes) {
  for (const node of nodes) node.addEventListener("mousedown", (event) => event.preventDefault());
}
