/** What a stored board has that the scratch board lacks: its log, title and thumbnail. */
/** @import { Socket } from "socket.io-client" */
/** @import { Membership } from "../room/membership.js" */
/** @import { BoardPad } from "./pad.js" */
import { isShown } from "../../model/board/items.js";
import { thumbnail } from "../../model/exports/thumbnail.js";
import { send } from "../../net/http.js";
import { Outbox } from "../../net/outbox.js";
import { Sync } from "../../net/sync.js";
import { find } from "../../ui/dom.js";
import { toast } from "../../ui/toast.js";
import { resumeView } from "./framing.js";
import { bindTitle, showTitle } from "./title.js";

const THUMBNAIL_MS = 2000;

/**
 * @param {BoardPad} pad
 * @param {Socket} socket
 * @param {Membership} membership
 */
export function store(pad, socket, { board, role, home, invitation }) {
  // One browser may hold several roles, and must not send one's ink as another's.
  const id = role === "owner" ? board : `${role}-${board}`;
  const outbox = new Outbox(id, localStorage);
  const sync = new Sync(socket, pad.board, outbox, invitation);
  const bringIntoSight = resumeView(pad, id);
  const stop = sync.changed.listen(() => {
    if (!sync.isLoaded) return;
    stop();
    bringIntoSight();
    find(".workspace").ariaBusy = "false";
  });
  sync.changed.listen(() => report(sync, outbox));
  sync.refused.listen((reason) => toast(`The last change was taken back: ${reason}`));
  // A stroke in progress is ink too.
  addEventListener("pagehide", () => pad.pointers.end());
  addEventListener("beforeunload", (event) => outbox.isAtRisk && event.preventDefault());
  socket.on("board:title", ({ title }) => showTitle(title));
  sync.joined.listen(({ title }) => showTitle(title));
  if (role === "owner") {
    keepThumbnail(pad, sync, `${home}/thumbnail`);
    bindTitle(find("#title"));
  }
  return sync;
}

/** @type {(sync: Sync, outbox: Outbox) => void} */
function report({ isSaved, trouble }, { isAtRisk }) {
  find(".connection").dataset.saved = String(isSaved && !trouble);
  const whereabouts = isAtRisk
    ? "Keep this page open, or export your work."
    : "Your ink waits in this browser, which keeps trying.";
  find(".trouble").textContent = trouble ? `Not saved: ${trouble}. ${whereabouts}` : "";
}

/** @type {(pad: BoardPad, sync: Sync, url: string) => void} */
function keepThumbnail({ board, pen }, sync, url) {
  let [timer, isStale] = [0, false];
  const upload = () => {
    if (!isStale || !sync.isLoaded) return;
    isStale = false;
    const json = thumbnail(board.items.filter((item) => isShown(item)));
    send(url, { method: "PUT", json, keepalive: true }).catch(() => {
      isStale = true;
    });
  };
  board.changed.listen(() => {
    isStale = true;
    clearTimeout(timer);
    timer = setTimeout(() => pen.open || upload(), THUMBNAIL_MS);
  });
  // The list is one press away, and should show the board as it is.
  find(".home").addEventListener("pointerdown", upload);
  addEventListener("pagehide", upload);
}
