// "Inside the network": when its values are asked for, and its three parts.

import { $ } from "../dom.js";
import { showDigitNetwork } from "./digit-network.js";
import { showLineNetwork } from "./line-network.js";
import { showPageNetwork } from "./page-network.js";

const MOST_FOLLOWED = 4; // characters; the values of more would slow the answer while the pen moves
let characterCount = 0;

export const wantsInside = (penIsDown) => $("#inside").open && !(penIsDown && characterCount > MOST_FOLLOWED);

export function showInside({ characters, lines, maps }, selected) {
  characterCount = characters.length;
  $("#nothing-inside").hidden = Boolean(selected);
  const isBehind = Boolean(selected) && !selected.inside;
  $("#inside").classList.toggle("behind", isBehind);
  if (isBehind) return;
  showDigitNetwork(selected);
  showLineNetwork(lines, selected);
  showPageNetwork(maps);
}
