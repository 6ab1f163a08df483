/** Unsent work goes only now, since a withdrawal that fails must leave everything as it was. */
import { find } from "../../ui/dom.js";
import { Keepsake } from "./keepsake.js";

new Keepsake(find("meta[name=writer]").getAttribute("content")).clear();
