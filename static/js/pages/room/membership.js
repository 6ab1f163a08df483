/** Which room this page is in, and as whom. templates/rooms/parts.html says. */
/** @import { Role } from "../../model/room/types.js" */
import { newId } from "../../model/id.js";
import { remember } from "../../ui/choices.js";

/**
 * @typedef {object} Membership
 * @property {string} board
 * @property {Role} role
 * @property {string} home The board's page. The room's other pages are beneath it.
 * @property {{name: string, board?: string, link?: string, key?: string}} invitation The payload of `board:join`.
 */

/** @returns {Membership | null} */
export function findMembership() {
  const meta = document.querySelector("meta[name=room]");
  if (!(meta instanceof HTMLMetaElement)) return null;
  const { board, role, link, home } = JSON.parse(meta.content);
  const name = localStorage.getItem("name") ?? "";
  return { board, role, home, invitation: link ? { link, key: key(), name } : { board, name } };
}

/** It makes this browser the same author on each visit, so that undo still finds its work. */
function key() {
  const kept = localStorage.getItem("guest-key") ?? newId() + newId() + newId();
  remember("guest-key", kept);
  return kept;
}
