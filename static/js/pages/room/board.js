/** @import { Socket } from "socket.io-client" */
/** @import { View } from "../../model/types.js" */
/** @import { Sync } from "../../net/sync.js" */
/** @import { BoardPad } from "../board/pad.js" */
/** @import { Place } from "./place.js" */
import { Traces } from "../../model/room/traces.js";
import { Room } from "../../net/room.js";
import { showTraces } from "../../render/room/traces.js";
import { enable, onChoice } from "../../ui/choices.js";
import { find } from "../../ui/dom.js";
import { showPeople } from "./people.js";
import { laserTool, shareCursor } from "./pointing.js";
import { bindSharing } from "./share.js";
import { Stage } from "./stage.js";

/**
 * Bring a stored board's page into its room.
 * @param {BoardPad} pad
 * @param {Socket} socket
 * @param {Sync} sync
 * @param {Place} place
 */
export function attend(pad, socket, sync, place) {
  const [room, traces] = [new Room(socket), new Traces()];
  sync.joined.listen((welcome) => room.enter(welcome));
  room.heard.listen((news) => traces.take(news, performance.now()));
  showTraces(pad.surface, pad.editor, traces);
  traces.changed.listen(() => {
    if (traces.strokes.size > 0) find(".welcome").hidden = true;
  });
  showPeople(room, place);
  shareView(pad, room, sync, place);
  if (place.role !== "watch") shareCursor(pad, room);
  if (place.role === "owner") {
    pad.tools.laser = laserTool(traces, room);
    bindSharing(place.home);
  } else sync.forbidden.listen(() => room.close());
  room.closed.listen(() => {
    pad.pointers.end();
    pad.choose("hand");
    enable("[name=tool], #undo, #redo, #select-all", false);
    Object.assign(find(".top-bar").dataset, { role: "watch", closed: "" });
  });
  return { room, traces };
}

/** @param {BoardPad} pad In place of the tools, for someone who can only look. */
export function bindWatching(pad) {
  pad.choose("hand");
  onChoice("view", (view) => pad.editor.set({ view: /** @type {View} */ (view) }));
  pad.board.changed.listen(() => enable("[id^=export-]", pad.board.items.length > 0));
}

/** @type {(pad: BoardPad, room: Room, sync: Sync, place: Place) => void} */
function shareView({ surface, viewport, drawing }, room, sync, place) {
  const stage = new Stage(room, place);
  // Until the board has loaded and been brought into sight, no move of the view is the person's.
  let isTheirs = false;
  stage.presenting.listen(() => room.tell("room:view", () => surface.visible));
  stage.following.listen(({ view }) => {
    if (!view) return location.replace(`${place.home}/lab`);
    const before = isTheirs;
    isTheirs = false;
    viewport.fit(view, surface.element.getBoundingClientRect(), Infinity);
    isTheirs = before;
  });
  const stop = sync.changed.listen(() => {
    if (!sync.isLoaded) return;
    stop();
    isTheirs = true;
    stage.refresh();
  });
  viewport.changed.listen(() => isTheirs && stage.act());
  // The view must never move under a pen.
  drawing.changed.listen(({ kind, stroke }) => kind === "add" && stroke.open && stage.act());
  addEventListener("resize", () => stage.refresh());
}
