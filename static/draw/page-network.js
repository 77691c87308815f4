// The page as the page network saw it, with each of its maps laid over it.

import { $, html } from "../dom.js";

const MAPS = { numbers: "Numbers", words: "Words", rules: "Rules" };

export function showPageNetwork([view]) {
  $("#page-network").hidden = !view;
  if (!view) return;
  const picture = (src, kind) => html("img", { src, alt: "", class: kind });
  const figure = ([map, name]) =>
    html(
      "figure",
      {},
      html("div", {}, picture(view.darkness, "seen"), picture(view[map], "map")),
      html("figcaption", {}, name),
    );
  $("#maps").replaceChildren(...Object.entries(MAPS).map(figure));
}
