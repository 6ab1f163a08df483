import assert from "node:assert/strict";
import test from "node:test";
import { Board } from "../../static/js/model/board/board.js";
import { Presence } from "../../static/js/model/room/presence.js";
import { Roster } from "../../static/js/model/room/roster.js";
import { drawnBy, timeline } from "../../static/js/model/room/timeline.js";

const look = { pointerType: "pen", zoom: 1, place: [2, 2, 10, 0], color: "red", width: 3 };
const stroke = (id, t = [0, 500, 1000]) => ({
  kind: "stroke",
  id,
  ink: { x: t, y: t, t },
  ...look,
});
const entry = (author, at) => ({ author, at, change: { add: [stroke("a")] } });

function seeded(seed) {
  let state = seed;
  return (count) => {
    state = (state * 48271) % 2147483647;
    return state % count;
  };
}

test("people who act at once, and hear of each other late, end with one board", () => {
  for (let seed = 1; seed <= 30; seed++) {
    const [pick, log] = [seeded(seed), []];
    const people = ["a", "b", "c"].map((author) => {
      const person = { board: Object.assign(new Board(), { author }), unsent: [] };
      person.board.committed.listen((change) => person.unsent.push(change));
      return person;
    });
    const store = ({ board, unsent }, count) => {
      for (const change of unsent.splice(0, count))
        log.push({ seq: log.length + 1, author: board.author, change: structuredClone(change) });
    };
    for (let step = 0; step < 200; step++) {
      const person = people[pick(3)];
      const { board } = person;
      const id = board.items[pick(board.items.length || 1)]?.id ?? "none";
      const moves = [
        () => board.commit({ add: [stroke(`s${step}`)] }),
        () => board.commit({ edit: { [id]: { width: step } } }),
        () => board.commit({ edit: { [id]: { erased: true } } }),
        () => board.undo(),
        () => board.redo(),
        () => store(person, 2),
        () => board.receive(log.slice(board.head, board.head + pick(6))),
      ];
      moves[pick(moves.length)]();
    }
    for (const person of people) store(person, Infinity);
    const late = new Board();
    for (const board of [late, ...people.map((person) => person.board)]) {
      board.receive(log.slice(board.head));
      assert.deepEqual(board.items, late.items);
    }
  }
});

test("a replay cuts pauses, overlaps people, and spreads out what was stored at once", () => {
  const timedEntries = timeline([entry("a", 0), entry("b", 200), entry("a", 9e6), entry("a", 9e6)]);
  assert.ok(timedEntries[1].start < timedEntries[0].end);
  assert.ok(timedEntries[2].start - timedEntries[1].end < 1000);
  assert.ok(timedEntries[3].start > timedEntries[2].end);
  assert.equal(drawnBy(timedEntries[3], timedEntries[3].start + 600), 2);
});

test("a late arrival sees the rest of a stroke, with its author at the pen", () => {
  const presence = new Presence();
  const tell = (update) =>
    presence.take({ who: "1", name: "Ada", strokes: { a: { look, ...update } } }, 0);
  tell({ from: 40, x: [1, 2], y: [1, 2] });
  tell({ from: 42, x: [3], y: [4], state: "ended" });
  assert.deepEqual(presence.strokes.get("1 a").item.ink.x, [1, 2, 3]);
  assert.deepEqual(presence.cursors.get("1").at, [16, 8]);
  presence.expire(10_000, () => false);
  assert.equal(presence.strokes.size, 1);
  presence.expire(10_000, () => true);
  assert.ok(presence.isEmpty);
});

test("the people of a process that has fallen silent are forgotten", () => {
  const roster = new Roster();
  const report = (part, count) => ({ part, count, people: [], newest: part });
  roster.take(report("a", 2), 0);
  roster.take(report("b", 3), 1000);
  assert.equal(roster.count, 5);
  roster.take(report("b", 3), 11_000);
  assert.equal(roster.count, 3);
});

test("an id that is added again stays one item, with its first ink", () => {
  const board = new Board();
  const added = (seq, item) => ({ seq, author: `${seq}`, change: { id: `${seq}`, add: [item] } });
  board.receive([added(1, stroke("a")), added(2, stroke("a", [7]))]);
  assert.deepEqual(board.items, [stroke("a")]);
});
