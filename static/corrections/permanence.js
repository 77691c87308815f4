// Browsers may clear a site's storage unless they have agreed not to. Over plain HTTP they cannot be asked.

import { $ } from "../dom.js";

let asked = false; // Firefox puts the question to the visitor, so once is enough

export async function showPermanence() {
  const agreed = Boolean(await navigator.storage?.persisted());
  $("#permanent").hidden = !agreed;
  $("#not-permanent").hidden = agreed;
}

export function askForPermanence() {
  if (!asked) navigator.storage?.persist().then(showPermanence);
  asked = true;
}
