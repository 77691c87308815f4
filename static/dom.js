// Small helpers for all pages. Text only ever enters a page as text nodes, never as markup.

export const $ = (selector) => document.querySelector(selector);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Rounded down, so that the page claims no certainty that the network lacks. */
export const percent = (share) => `${Math.floor(share * 100)}%`;

/** Gives `parent` that many children. Those that it has are reused, which is quick and keeps the focus. */
export function withChildren(parent, count, make) {
  while (parent.children.length > count) parent.lastChild.remove();
  while (parent.children.length < count) parent.append(make(parent.children.length));
  return [...parent.children];
}

export function download(name, blob) {
  const href = URL.createObjectURL(blob);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Resolves to whether the text, and its form as HTML if there is one, reached the clipboard. */
export async function copy(text, markup) {
  const forms = { "text/plain": text, ...(markup && { "text/html": markup }) };
  // The old way comes first: it leaves the markup as it is, and works over plain HTTP, as in a classroom.
  let copied = false;
  const fill = (event) => {
    for (const [type, content] of Object.entries(forms)) event.clipboardData.setData(type, content);
    event.preventDefault();
    copied = true;
  };
  document.addEventListener("copy", fill);
  document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (copied) return true;
  try {
    await navigator.clipboard.write([new ClipboardItem(forms)]);
    return true;
  } catch {
    return false;
  }
}
