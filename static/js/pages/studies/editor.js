/** The label editor. */
/** @import { Task, TaskStroke, Verdict } from "./marking.js" */
import { bindShortcuts } from "../../input/shortcuts.js";
import { counted } from "../../model/words.js";
import { find } from "../../ui/dom.js";
import { Sketchpad } from "../sketchpad.js";
import { Marking } from "./marking.js";
import { bindMarking } from "./marking-pad.js";
import { guardShortcuts, reporting } from "./page.js";
import { Queue } from "./queue.js";

export const pad = new Sketchpad(find(".sketchpad"));
export const marking = new Marking();
const queue = new Queue(location.pathname);
const root = find(".editor");
let isBusy = false;

/**
 * Change sample. Keys that come meanwhile are dropped, so none confirms a sample unseen.
 * @param {() => unknown} step
 */
async function move(step) {
  if (isBusy) return;
  isBusy = true;
  await reporting(async () => {
    await step();
    showTask(queue.task);
  });
  isBusy = false;
}

/** @param {Task | undefined} task */
function showTask(task) {
  root.dataset.state = task ? "editing" : "ended";
  root.dataset.sample = String(task?.id ?? "");
  find("#waiting").textContent = `${queue.waiting.toLocaleString("en")} to label`;
  find("#back").toggleAttribute("disabled", !queue.canGoBack);
  find("#prompt").textContent = task?.label ?? "No prompt";
  find("#strokes").hidden = (task?.strokes.length ?? 0) < 2;
  const exclusion = document.querySelector("#exclude > span");
  if (exclusion) exclusion.textContent = task?.excluded ? "Include" : "Exclude";
  marking.begin(task?.strokes ?? []);
}

function showStroke() {
  const { task } = queue;
  const { verdict, strokes, stroke: number } = marking;
  find("#details").textContent = task && verdict ? details(task, number).join("\n") : "";
  if (!task || !verdict) return;
  find("#doubt").textContent = task.excluded ? "Excluded." : doubt(strokes[number], verdict);
  find("#corner-count").textContent = String(verdict.corners.length);
  find("#next-stroke > span").textContent = `Stroke ${number + 1} of ${strokes.length}`;
  /** @type {HTMLInputElement} */
  const choice = find(`[name=primitive][value="${verdict.primitive}"]`);
  choice.checked = true;
}

/** @type {(verdict: Verdict) => string} */
const described = ({ primitive, corners }) => `${primitive}, ${counted(corners.length, "corner")}`;

/** @type {(task: Task, number: number) => string[]} */
function details({ strokes, writer, others = [] }, number) {
  const { proposal } = strokes[number];
  return [
    ...(writer ? [`By ${writer}`] : []),
    `Recogniser: ${described(proposal)}, ${Math.round(100 * proposal.confidence)}% sure`,
    ...others.map((other) => `${other.name}: ${described(other.strokes[number])}`),
  ];
}

/** @type {(stroke: TaskStroke, verdict: Verdict) => string} */
function doubt({ asked, asked_corners }, { primitive, corners }) {
  if (asked && asked !== primitive) return `Expected ${asked}, not ${primitive}.`;
  if (asked_corners === null || asked_corners === corners.length) return "";
  return `Expected ${counted(asked_corners, "corner")}, not ${corners.length}.`;
}

/** @type {Record<string, (task: Task) => unknown>} What each button does to the sample that shows. */
const ACTIONS = {
  accept: (task) => move(() => queue.accept(task, marking.verdicts)),
  exclude: (task) => move(() => queue.toggleExclusion(task)),
  skip: () => move(() => queue.forward()),
  reset: (task) => marking.begin(task.strokes),
  add: () => marking.addLikeliest(),
  remove: () => marking.remove(),
  earlier: () => marking.moveTo((marking.corner ?? 0) - 1),
  later: () => marking.moveTo((marking.corner ?? 0) + 1),
  "previous-corner": () => marking.selectNeighbour(-1),
  "next-corner": () => marking.selectNeighbour(1),
  "next-stroke": (task) => marking.select((marking.stroke + 1) % task.strokes.length),
};

for (const [id, act] of Object.entries(ACTIONS)) {
  document.getElementById(id)?.addEventListener("click", () => queue.task && act(queue.task));
}
find("#back").addEventListener("click", () => move(() => queue.back()));
find(".primitives").addEventListener("change", ({ target }) => {
  marking.name(/** @type {HTMLInputElement} */ (target).value);
});
marking.changed.listen(showStroke);
bindMarking(pad, marking);
guardShortcuts();
bindShortcuts(document);
move(() => queue.start(new URLSearchParams(location.search).get("sample")));
