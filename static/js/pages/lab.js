/** @import { View } from "./lab/types.js" */
import { find } from "../ui/dom.js";
import { Analysis } from "./lab/analysis.js";
import { showClassification } from "./lab/classifiers.js";
import { ElbowGraph } from "./lab/elbow.js";
import { offerExamples } from "./lab/examples.js";
import { FinderCards } from "./lab/finders.js";
import { SignalGraph } from "./lab/graphs.js";
import { LabState } from "./lab/state.js";
import { Stepper } from "./lab/stepper.js";
import { stageOf } from "./lab/steps.js";
import { StrokePad } from "./lab/stroke-pad.js";
import { findAll, watchSizes } from "./lab/svg.js";
import { Tuning } from "./lab/tuning.js";

/** The page renders from this alone. docs/lab.md shows how to observe and set it. */
export const state = new LabState();

const cards = new FinderCards(find(".finders"), state);
const analysis = new Analysis(state, [...cards.titles.keys()]);
const strokePad = new StrokePad(find(".stroke-pad"), state, () => analysis.update());
const graphs = findAll("[data-signal]").map((figure) => new SignalGraph(figure, state));
const parts = [
  strokePad,
  cards,
  ...graphs,
  new ElbowGraph(find(".elbow"), state),
  new Stepper(find(".stepper"), state),
  new Tuning(find(".tuning"), state),
];

offerExamples(find(".examples"), state);
state.changed.listen(({ mark, ...others }) => {
  if (Object.keys(others).length > 0) render();
  else showMark();
});
analysis.changed.listen(render);
// Figures are drawn in pixels, so that their labels keep one size.
const sizeOf = watchSizes(findAll(".stroke-pad-ink, .graph > svg"), render);

function render() {
  const { path, runs, problem, busy, classification } = analysis;
  const run = runs.get(state.value.method);
  const stage = run ? stageOf(run.explanation, state.value.step) : null;
  /** @type {View} */
  const view = { ...state.value, path, runs, run, stage, problem, titles: cards.titles, sizeOf };
  find(".lab").toggleAttribute("data-empty", !path);
  find(".lab").toggleAttribute("data-busy", busy);
  for (const part of parts) part.show(view);
  showClassification(find(".lab-findings"), classification);
  showMark();
}

function showMark() {
  for (const part of [strokePad, ...graphs]) part.showMark(state.value.mark);
}
