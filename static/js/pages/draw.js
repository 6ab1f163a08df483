/** @import { Item } from "../model/board/types.js" */
/** @import { Methods } from "../model/types.js" */
import { bindShortcuts } from "../input/shortcuts.js";
import { counted } from "../model/reading.js";
import { send } from "../net/http.js";
import { Library } from "../net/library.js";
import { Recognizer } from "../net/recognizer.js";
import { connect } from "../net/socket.js";
import { onLastingChoice, onPress } from "../ui/choices.js";
import { showConnection } from "../ui/connection.js";
import { find } from "../ui/dom.js";
import { dismissible } from "../ui/menu.js";
import { attempt, toast } from "../ui/toast.js";
import { followWithCard } from "./board/card.js";
import { bindZoom } from "./board/framing.js";
import { bindOwnShapes } from "./board/own-shapes.js";
import { BoardPad } from "./board/pad.js";
import { watchReadings } from "./board/readings.js";
import { store } from "./board/storage.js";
import { Tidier } from "./board/tidier.js";
import { bindToolbar } from "./board/toolbar.js";
import { bindExports, bindImports } from "./board/transfer.js";
import { welcome } from "./board/welcome.js";

const { board: boardId, owner } = find(".workspace").dataset;
export const pad = new BoardPad(find(".workspace > .sketchpad"));
const socket = connect();
const recognizer = new Recognizer(socket, pad.drawing);
const library = new Library(owner !== undefined);
/** @type {HTMLFormElement} */
const methodsForm = find("#methods");
const methods = () => /** @type {Methods} */ (Object.fromEntries(new FormData(methodsForm)));
const tidier = new Tidier(pad, (question) =>
  send("/api/tidy", { json: { ...question, ...methods(), library: library.carried } }),
);

watchReadings(pad);
followWithCard(pad, tidier);
welcome(pad);
bindToolbar(pad);
bindZoom(pad);
bindImports(pad);
bindExports(pad, () => document.title.replace(/ · Strokewise$/, ""));
bindOwnShapes(library);
bindShortcuts(document);
showConnection(find(".connection"), socket);
for (const menu of document.querySelectorAll("details")) {
  dismissible(menu, menu.id === "style" ? find(".styles") : menu);
}
if (boardId) store(pad, socket, boardId);

socket.on("connect", () => tidier.catchUp());
recognizer.use(methods()); // A link from a study chooses its model.
methodsForm.addEventListener("change", () => {
  pad.desk.set({ suggestion: undefined });
  recognizer.use(methods());
});
onLastingChoice("tidying", (mode) => {
  tidier.mode = mode;
});
onPress("#tidy-selection", () => tidy(pad.desk.selected));
onPress("#tidy-page", () => tidy(pad.board.items.filter((item) => !("kept" in item && item.kept))));

/** @param {Item[]} items */
function tidy(items) {
  toast("Tidying…");
  return attempt("Could not tidy", async () => {
    const count = await tidier.tidy(items);
    toast(
      count > 0 ? `Tidied ${counted(count, "shape")}` : "No shapes to tidy. Writing stays ink.",
    );
  });
}
