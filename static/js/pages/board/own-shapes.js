/** The dialog in which people teach symbols, and add definitions in XML. */
/** @import { StoredInk } from "../../model/board/types.js" */
/** @import { OwnShape, Library } from "../../net/library.js" */
import { pointsOf } from "../../model/ink.js";
import { counted } from "../../model/words.js";
import { enable, onPress } from "../../ui/choices.js";
import { find, instantiate } from "../../ui/dom.js";
import { onFilesChosen } from "../../ui/files.js";
import { sketch } from "../../ui/sketch.js";
import { attempt } from "../../ui/toast.js";
import { Sketchpad } from "../sketchpad.js";

const ADVISED_EXAMPLES = 3;
const MOST_EXAMPLES = 10;

/** @param {string} message */
const tell = (message) => find("#own-shapes .outcome").replaceChildren(message);

/** @param {Library} library */
export function bindOwnShapes(library) {
  /** @type {HTMLDialogElement} */
  const dialog = find("#own-shapes");
  new TeachingPad(library);
  onPress("#open-own-shapes", () => {
    dialog.showModal();
    tell("");
    attempt("Could not list your shapes", () => library.refresh(), tell);
  });
  onPress("#close-own-shapes", () => dialog.close());
  onFilesChosen("#definition", async (files) => {
    tell("");
    for (const file of files) await attempt("Not added", () => library.define(file), tell);
  });
  library.changed.listen(() => {
    find("#own-list").replaceChildren(...library.entries.map((entry) => row(library, entry)));
  });
}

/** @type {(library: Library, entry: OwnShape) => HTMLElement} */
function row(library, { name, examples }) {
  const item = instantiate(find("#own-row"));
  find("strong", item).textContent = name;
  find("small", item).textContent = examples
    ? counted(examples.length, "example")
    : "Defined in XML";
  if (examples) sketch(find(".example", item), examples[0].map(pointsOf));
  find(examples ? ".icon" : ".example", item).remove();
  const button = find("button", item);
  button.ariaLabel = `Remove ${name}`;
  button.addEventListener("click", () => attempt("Not removed", () => library.remove(name), tell));
  return item;
}

/** Collects the examples of one symbol. */
class TeachingPad {
  /** @type {StoredInk[][]} */
  #examples = [];
  #pad = new Sketchpad(find("#own-shapes .sketchpad"));
  /** @type {HTMLInputElement} */
  #name = find("#symbol-name");
  #library;

  /** @param {Library} library */
  constructor(library) {
    this.#library = library;
    this.#pad.drawing.changed.listen(({ kind }) => kind !== "extend" && this.#update());
    library.changed.listen(() => this.#update());
    onPress("#next-example", () => this.#keep());
    onPress("#wipe-example", () => (this.#pad.drawing.size > 0 ? this.#wipe() : this.#takeBack()));
    onPress("#save-symbol", () => attempt("Not saved", () => this.#save(), tell));
    this.#update();
  }

  async #save() {
    this.#keep();
    const name = this.#name.value.trim() || this.#name.placeholder;
    await this.#library.teach(name, this.#examples);
    this.#examples = [];
    this.#name.value = "";
    this.#update();
    tell(`Saved. Draw “${name}” on a board, and it is tidied like any shape.`);
  }

  #keep() {
    const { strokes } = this.#pad.drawing;
    if (strokes.length > 0)
      this.#examples.push(strokes.map(({ ink: { x, y, t } }) => ({ x, y, t })));
    this.#wipe();
  }

  #takeBack() {
    this.#examples.pop();
    this.#update();
  }

  #wipe() {
    for (const stroke of this.#pad.drawing.strokes) this.#pad.drawing.remove(stroke);
  }

  #update() {
    const [kept, isDrawn] = [this.#examples.length, this.#pad.drawing.size > 0];
    const slots = Array.from({ length: Math.max(ADVISED_EXAMPLES, kept) }, (_, index) => {
      const slot = /** @type {SVGSVGElement} */ (
        /** @type {Element} */ (instantiate(find("#example")))
      );
      if (index < kept) sketch(slot, this.#examples[index].map(pointsOf));
      return slot;
    });
    find("#examples").replaceChildren(...slots);
    enable("#next-example", isDrawn && kept < MOST_EXAMPLES - 1);
    enable("#wipe-example, #save-symbol", isDrawn || kept > 0);
    // A name that needs no keyboard, and that replaces nothing.
    const taken = new Set(this.#library.entries.map(({ name }) => name.toLowerCase()));
    let number = 1;
    while (taken.has(`symbol ${number}`)) number++;
    this.#name.placeholder = `Symbol ${number}`;
  }
}
