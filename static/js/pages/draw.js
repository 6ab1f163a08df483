/** @import { Methods, View } from "../model/types.js" */
import { replay } from "../input/replay.js";
import { bindShortcuts } from "../input/shortcuts.js";
import { demonstration } from "../model/demonstration.js";
import { removal } from "../model/history.js";
import { Recognizer } from "../net/recognizer.js";
import { connect } from "../net/socket.js";
import { showConnection } from "../ui/connection.js";
import { find } from "../ui/dom.js";
import { dismissible } from "../ui/menu.js";
import { ReadingCard } from "../ui/reading-card.js";
import { Sketchpad } from "./sketchpad.js";

export const pad = new Sketchpad(find(".sketchpad"));
const { drawing, history } = pad;
const socket = connect();
const recognizer = new Recognizer(socket, drawing);

new ReadingCard(find(".reading"), drawing);
showConnection(find(".connection"), socket);
dismissible(find("#methods-menu"));
bindShortcuts(document);

onChoice("#views", ({ view }) => pad.scene.show(/** @type {View} */ (view)));
onChoice("#methods", (methods) => recognizer.use(/** @type {Methods} */ (methods)));
find("#undo").addEventListener("click", () => history.undo());
find("#redo").addEventListener("click", () => history.redo());
find("#clear").addEventListener("click", clear);
find("#demonstrate").addEventListener("click", demonstrate);
history.changed.listen(updateControls);
drawing.changed.listen(updateControls);

/**
 * @param {string} selector A form.
 * @param {(values: Record<string, string>) => void} listener
 */
function onChoice(selector, listener) {
  /** @type {HTMLFormElement} */
  const form = find(selector);
  form.addEventListener("change", () => {
    listener(/** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form))));
  });
}

function clear() {
  const finished = drawing.strokes.filter((stroke) => !stroke.open);
  if (finished.length > 0) history.perform(removal(drawing, finished));
}

function updateControls() {
  find("#undo").toggleAttribute("disabled", !history.canUndo);
  find("#redo").toggleAttribute("disabled", !history.canRedo);
  find("#clear").toggleAttribute("disabled", drawing.size === 0);
  find(".welcome").toggleAttribute("hidden", drawing.size > 0);
}

/** Draw the sample figures, until the person starts to draw or edit. */
async function demonstrate() {
  const stage = find(".stage").getBoundingClientRect();
  const [left, top] = pad.viewport.toWorld([stage.left, stage.top]);
  const [right, bottom] = pad.viewport.toWorld([stage.right, stage.bottom]);
  const running = new AbortController();
  const stop = () => running.abort();
  pad.surface.element.addEventListener("pointerdown", stop, { signal: running.signal });
  find("#edits").addEventListener("click", stop, { signal: running.signal });
  await replay(demonstration({ left, top, right, bottom }), pad.pen, running.signal);
  stop();
}
