/** The lab, shown to a board's room. */
import { Room } from "../../net/room.js";
import { connect } from "../../net/socket.js";
import { onPress } from "../../ui/choices.js";
import { find } from "../../ui/dom.js";
import { dismissible } from "../../ui/menu.js";
import { state } from "../lab.js";
import { Leadership } from "./leadership.js";
import { findMembership } from "./membership.js";
import { showPeople } from "./people.js";

const RETRY_MS = 2000;

const membership = findMembership();
if (!membership) throw new Error("The page is in no room");
const socket = connect();
const room = new Room(socket);
const leadership = new Leadership(room, membership);
let isTheirs = true; // whether a change of state is this person's doing
let isStrokeSent = false;

const join = () =>
  socket.emit("board:join", membership.invitation, (/** @type {any} */ answer) => {
    if (!answer.error) room.enter(answer);
    else if (answer.error.code === "forbidden") room.close();
    else setTimeout(() => socket.connected && join(), RETRY_MS);
  });

socket.on("connect", join);
showPeople(room, membership);
dismissible(find("#people"));

state.changed.listen(({ mark, ...others }) => {
  if ("stroke" in others) isStrokeSent = false;
  // A guest whose mouse only passes over a graph has not left the presenter.
  if (isTheirs && (Object.keys(others).length > 0 || leadership.isLeading)) leadership.act();
});
leadership.presenting.listen((inFull) => {
  if (inFull) isStrokeSent = false;
  room.tell("room:lab", () => {
    const lab = { ...state.value, ...(isStrokeSent && { stroke: undefined }) };
    isStrokeSent = true;
    return lab;
  });
});
leadership.following.listen(({ lab }) => {
  if (!lab) return location.replace(membership.home);
  isTheirs = false;
  state.set(lab);
  isTheirs = true;
});
// Or the board would send a follower straight back here.
onPress("#to-board", () => leadership.isLeading || leadership.stopFollowing());
