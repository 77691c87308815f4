// The form editor: joins the picture's marks, the selected field's settings and the checks.

import { $, counted, download } from "../../dom.js";
import { formFile, problemWith } from "../../pile/form.js";
import { titleOf } from "../../pile/page.js";
import { pictureOfPage } from "../../pile/pictures.js";
import { pagesIn } from "../../pile/queue.js";
import { listPiles } from "../../pile/shelf.js";
import { setOptions, showProblem, workspace, write } from "../workspace.js";
import { isBuildingCheck, pickForCheck, setBuilding, showChecks } from "./checks.js";
import { draft, editor, selected, unmarkedForm } from "./draft.js";
import { nameField, showField } from "./field.js";
import { useForm } from "./files.js";
import { followMarks, openProposals, pointOf, showMarks, take } from "./marks.js";

const ZOOMS = [0.55, 1, 1.5, 2.25, 3.5];
let zoom = 1;
let source = {}; // { pageId, turns, blocks } of the page that is on show before any field is marked
let earlier = []; // other piles that have a form
let shownPicture = "";

export async function show() {
  const { pile } = workspace;
  [source, editor.unmarked] = [{ pageId: source.pageId, turns: 0 }, null];
  setBuilding(false);
  update();
  earlier = (await listPiles()).filter(({ id, form }) => form && id !== pile.about.id);
  setOptions($("#earlier-forms"), [["", "Use an earlier form…"], ...earlier.map(({ id, name }) => [id, name])], "");
  $("#earlier-forms").hidden = !earlier.length;
}

async function loadPage(page) {
  const wanted = (source = { ...source, pageId: page.id, blocks: page.blocks });
  const picture = await pictureOfPage(page).catch((error) => error);
  if (wanted !== source || workspace.screen !== "form") return;
  editor.unmarked =
    picture instanceof Error ? null : unmarkedForm(page, picture, (page.view.turn + 90 * source.turns) % 360);
  update();
  showProblem($("#form-problem"), picture.message ?? "");
}

export function update() {
  const { pile } = workspace;
  const page = pile.page(source.pageId) ?? pagesIn(pile, "read", "waiting")[0];
  const isStarted = Boolean(pile.about.draft);
  if (!isStarted && page && page.blocks !== source.blocks) loadPage(page);
  setOptions(
    $("#form-page"),
    pile.pages.map((each) => [each.id, titleOf(each)]),
    page?.id,
  );
  $("#form-page").hidden = $("#form-turn").hidden = isStarted;
  $("#download-form").hidden = $("#clear-form").hidden = !isStarted;
  const form = draft();
  const isInUse = Boolean(form) && form === pile.about.form;
  const size = `${counted(form?.fields.length, "field")} and ${counted(form?.checks.length, "check")}`;
  write($("#form-summary"), form?.fields.length ? size + (isInUse ? ", in use" : "") : "Mark the fields on one page");
  $("#use-form").ariaDisabled = isInUse || !form?.fields.length;
  $("#form-paper").hidden = $("#field").hidden = $("#checks").hidden = !form;
  showProblem($("#form-problem"), "");
  if (!form) return;
  if (form.picture !== shownPicture) $("#form-paper img").src = shownPicture = form.picture;
  $("#take-all").hidden = !openProposals().length;
  showMarks();
  showField();
  showChecks();
}

function select({ id }) {
  editor.selectedId = id;
  update();
}

followMarks({
  onSelect: select,
  onPick(field, byKey) {
    select(field);
    if (isBuildingCheck()) pickForCheck(field);
    else if (byKey) nameField();
  },
});

function ifSound(use) {
  const problem = draft() ? problemWith(draft()) : "Add a page first.";
  showProblem($("#form-problem"), problem);
  if (!problem) use(draft());
}

function zoomBy(step) {
  zoom = Math.max(0, Math.min(zoom + step, ZOOMS.length - 1));
  $("#form-paper").style.width = `${100 * ZOOMS[zoom]}%`;
  $("#marks [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
}

function changeSource(change) {
  source = { ...source, ...change, blocks: null };
  update();
}

/** Below the selected field and like it, since fields come in columns; or else in the middle of what is on show. */
$("#add-field").onclick = () => {
  if (!draft()) return;
  const { left, top, width, height } = $("#form-window").getBoundingClientRect();
  const middle = pointOf({ clientX: left + width / 2, clientY: top + height / 2 });
  const [[x, y], , [right, bottom]] = selected()?.corners ?? [middle, null, middle];
  const box = selected()
    ? [x, bottom, Math.abs(right - x), Math.abs(bottom - y)]
    : [x, y, draft().width / 8, draft().width / 24];
  take([{ box, kind: selected()?.kind ?? "integer" }]);
};

$("#take-all").onclick = () => take(openProposals());
$("#zoom-in").onclick = () => zoomBy(1);
$("#zoom-out").onclick = () => zoomBy(-1);
$("#form-page").onchange = ({ target }) => changeSource({ pageId: target.value, turns: 0 });
$("#form-turn").onclick = () => changeSource({ turns: source.turns + 1 });
$("#use-form").onclick = () =>
  draft() !== workspace.pile.about.form && ifSound((form) => useForm(workspace.pile, form));
$("#download-form").onclick = () => ifSound((form) => download("form.json", formFile(form)));

const mayDropForm = () =>
  !workspace.pile.about.draft?.fields.length ||
  confirm("Drop this pile's form? What you typed in its fields goes with it.");

$("#clear-form").onclick = () =>
  mayDropForm() && workspace.pile.perform("dropping the form", { about: { draft: undefined, form: undefined } });
$("#earlier-forms").onchange = ({ target }) => {
  const { form } = earlier.find(({ id }) => id === target.value);
  target.value = "";
  if (mayDropForm()) useForm(workspace.pile, form);
};
