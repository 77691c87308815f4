// One column at a glance: its crops from all pages beside their values, where a wrong one stands out.

import { $, counted } from "../dom.js";
import { isChecked, isWord } from "../pile/cells.js";
import { spotsOf } from "../pile/spots.js";
import { showGallery } from "./gallery.js";
import { setOptions, workspace, write } from "./workspace.js";

const AT_ONCE = 240; // cells
let chosen = "";
let most = AT_ONCE;

const columnOf = (spot) => spot.field?.id ?? String(spot.column);

export function update() {
  const { pages, about } = workspace.pile;
  const isShown = ({ field, cell }) => isChecked(cell) || (cell.box && (field || (cell.text && !isWord(cell))));
  const columns = Map.groupBy(pages.flatMap((page) => spotsOf(page, about.form)).filter(isShown), columnOf);
  const options = [...columns].map(([key, [spot]]) => [key, spot.field?.name ?? `Column ${spot.column + 1}`]);
  if (!about.form) options.sort(([a], [b]) => a - b);
  if (!columns.has(chosen)) chosen = options[0]?.[0] ?? "";
  setOptions($("#column"), options, chosen);
  const spots = columns.get(chosen) ?? [];
  const help = `${counted(spots.length, "cell")}. Type over any value that is not what its picture shows.`;
  write($("#column-help"), spots.length ? help : "Nothing has been read yet.");
  showGallery($("#column-cells"), spots.slice(0, most));
  $("#more-cells").hidden = spots.length <= most;
}

export const show = update;

function choose(option) {
  [chosen, most] = [option?.value ?? chosen, AT_ONCE];
  update();
}

$("#column").onchange = ({ target }) => choose(target);
$("#earlier-column").onclick = () => choose($("#column").options[$("#column").selectedIndex - 1]);
$("#later-column").onclick = () => choose($("#column").options[$("#column").selectedIndex + 1]);
$("#more-cells").onclick = () => {
  most += AT_ONCE;
  update();
};
