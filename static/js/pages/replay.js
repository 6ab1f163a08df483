/** @import { Entry } from "../model/board/types.js" */
import { bindShortcuts } from "../input/shortcuts.js";
import { boxAround } from "../model/board/items.js";
import { Drawing } from "../model/drawing.js";
import { Presence } from "../model/room/presence.js";
import { readLog } from "../net/log.js";
import { Recognizer } from "../net/recognizer.js";
import { ask, connect } from "../net/socket.js";
import { showPresence } from "../render/room/presence.js";
import { enable, onPress } from "../ui/choices.js";
import { find } from "../ui/dom.js";
import { attempt } from "../ui/toast.js";
import { BoardPad } from "./board/pad.js";
import { findMembership } from "./room/membership.js";
import { Player } from "./room/player.js";

const LONGEST_FRAME_MS = 100; // A hidden tab gets no frames, and should not leap on its return.

export const pad = new BoardPad(find(".sketchpad"));
export const presence = new Presence();
const [socket, drawing] = [connect(), new Drawing()];
/** @type {HTMLInputElement} */
const slider = find("#position");
/** @type {HTMLSelectElement} */
const speed = find("#speed");
let frame = 0;

pad.choose("hand");
showPresence(pad.surface, pad.editor, presence);
new Recognizer(socket, drawing);
bindShortcuts(document);
attempt("Could not load the board", async () => start(await fetchLog()), report);

async function fetchLog() {
  const { head } = await ask(socket, "board:join", findMembership()?.invitation);
  const { entries, fault } = await readLog(socket, 0, head);
  if (fault) throw fault;
  // From here on the socket is in no room, so nobody else sees the replayed ink.
  socket.disconnect().connect();
  return entries;
}

/** @param {Entry[]} entries */
function start(entries) {
  find(".workspace").ariaBusy = "false";
  if (entries.length === 0) return report("Nothing has been drawn on this board yet.");
  const player = new Player(entries, pad.board, drawing, presence);
  player.seek(player.duration);
  const items =
    pad.editor.shown.length > 0 ? pad.editor.shown : entries.flatMap((one) => one.change.add ?? []);
  if (items.length > 0)
    pad.viewport.fit(boxAround(items), find(".fitting-room").getBoundingClientRect());
  slider.max = String(Math.ceil(player.duration));
  enable(":is(.transport, #keep) :is(button, input)", true);
  slider.addEventListener("input", () => go(player, slider.valueAsNumber));
  onPress("#play", () => (frame ? pause() : play(player)));
  play(player);
}

/** @param {Player} player */
function play(player) {
  if (player.time >= player.duration) go(player, 0);
  let last = performance.now();
  const tick = () => {
    const now = performance.now();
    go(player, player.time + Math.min(now - last, LONGEST_FRAME_MS) * Number(speed.value));
    last = now;
    if (player.time < player.duration) frame = requestAnimationFrame(tick);
    else pause();
  };
  find("#play").ariaLabel = "Pause";
  tick();
}

function pause() {
  cancelAnimationFrame(frame);
  frame = 0;
  find("#play").ariaLabel = "Play";
}

/** @type {(player: Player, time: number) => void} */
function go(player, time) {
  player.seek(time);
  document.querySelector("[name=until]")?.setAttribute("value", String(pad.board.head));
  slider.valueAsNumber = Math.ceil(player.time);
  slider.ariaValueText = `${clock(player.time)} / ${clock(player.duration)}`;
  find("#clock").textContent = slider.ariaValueText;
}

/** @param {number} milliseconds */
function clock(milliseconds) {
  const seconds = Math.round(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {string} words */
function report(words) {
  find(".trouble").textContent = words;
}
