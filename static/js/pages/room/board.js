/** @import { Socket } from "socket.io-client" */
/** @import { View } from "../../model/types.js" */
/** @import { Sync } from "../../net/sync.js" */
/** @import { BoardPad } from "../board/pad.js" */
/** @import { Membership } from "./membership.js" */
import { Presence } from "../../model/room/presence.js";
import { Room } from "../../net/room.js";
import { showPresence } from "../../render/room/presence.js";
import { enable, onChoice } from "../../ui/choices.js";
import { find } from "../../ui/dom.js";
import { Leadership } from "./leadership.js";
import { showPeople } from "./people.js";
import { laserTool, shareCursor } from "./pointing.js";
import { bindSharing } from "./share.js";

/**
 * Bring a stored board's page into its room.
 * @param {BoardPad} pad
 * @param {Socket} socket
 * @param {Sync} sync
 * @param {Membership} membership
 */
export function joinRoom(pad, socket, sync, membership) {
  const [room, presence] = [new Room(socket), new Presence()];
  sync.joined.listen((welcome) => room.enter(welcome));
  room.heard.listen((update) => presence.take(update, performance.now()));
  showPresence(pad.surface, pad.editor, presence);
  presence.changed.listen(() => {
    if (presence.strokes.size > 0) find(".welcome").hidden = true;
  });
  showPeople(room, membership);
  shareView(pad, room, sync, membership);
  if (membership.role !== "watch") shareCursor(pad, room);
  if (membership.role === "owner") {
    pad.tools.laser = laserTool(presence, room);
    bindSharing(membership.home);
  } else sync.forbidden.listen(() => room.close());
  room.closed.listen(() => {
    pad.pointers.end();
    pad.choose("hand");
    enable("[name=tool], #undo, #redo, #select-all", false);
    Object.assign(find(".top-bar").dataset, { role: "watch", closed: "" });
  });
  return { room, presence };
}

/** @param {BoardPad} pad In place of the tools, for someone who can only look. */
export function bindWatching(pad) {
  pad.choose("hand");
  onChoice("view", (view) => pad.editor.set({ view: /** @type {View} */ (view) }));
  pad.board.changed.listen(() => enable("[id^=export-]", !pad.board.isEmpty));
}

/** @type {(pad: BoardPad, room: Room, sync: Sync, membership: Membership) => void} */
function shareView({ surface, viewport, drawing }, room, sync, membership) {
  const leadership = new Leadership(room, membership);
  // Until the board has loaded and been brought into sight, no move of the view is the person's.
  let isTheirs = false;
  leadership.presenting.listen(() => room.tell("room:view", () => surface.visible));
  leadership.following.listen(({ view }) => {
    if (!view) return location.replace(`${membership.home}/lab`);
    const before = isTheirs;
    isTheirs = false;
    viewport.fit(view, surface.element.getBoundingClientRect(), Infinity);
    isTheirs = before;
  });
  const stop = sync.changed.listen(() => {
    if (!sync.isLoaded) return;
    stop();
    isTheirs = true;
    leadership.refresh();
  });
  viewport.changed.listen(() => isTheirs && leadership.act());
  // The view must never move under a pen.
  drawing.changed.listen(({ kind, stroke }) => kind === "add" && stroke.open && leadership.act());
  addEventListener("resize", () => leadership.refresh());
}
