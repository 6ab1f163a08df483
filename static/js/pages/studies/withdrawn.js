/** Unsent work goes only now, since a withdrawal that fails must leave everything as it was. */
import { find } from "../../ui/dom.js";
import { DraftStore } from "./draft-store.js";

new DraftStore(find("meta[name=writer]").getAttribute("content")).clear();
