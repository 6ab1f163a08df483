/** @import { BoardPad } from "./pad.js" */
import { replay } from "../../input/replay.js";
import { demonstration } from "../../model/demonstration.js";
import { choose, onPress } from "../../ui/choices.js";
import { find } from "../../ui/dom.js";

/** @param {BoardPad} pad An empty board says what to do, and offers to show it. */
export function welcome(pad) {
  const update = () => {
    find(".welcome").hidden = !pad.board.isEmpty || pad.pen.open !== null;
  };
  pad.board.changed.listen(update);
  pad.drawing.changed.listen(({ kind }) => kind !== "extend" && update());
  onPress("#demonstrate", () => demonstrate(pad));
}

/** @param {BoardPad} pad Draws the sample figures, until the person starts to draw or edit. */
async function demonstrate({ viewport, editor, pen }) {
  const stage = viewport.boxToWorld(find(".stage").getBoundingClientRect());
  const [running, view] = [new AbortController(), editor.view];
  choose("view", "overlay");
  const interrupt = (/** @type {Event} */ { target }) => {
    running.abort();
    const staysToLook = target instanceof Element && target.closest("#settings-menu");
    if (editor.view === "overlay" && !staysToLook) choose("view", view);
    removeEventListener("pointerdown", interrupt, { capture: true });
  };
  addEventListener("pointerdown", interrupt, { capture: true });
  await replay(demonstration(stage), pen.tool, running.signal);
}
