import assert from "node:assert/strict";
import test from "node:test";
import { readLog } from "../../static/js/net/log.js";

const upTo = (last, since = 0) => Array.from({ length: last - since }, (_, n) => since + n + 1);

/** A log that is read seven entries at a time, and that fails after entry `broken`. */
function logOf(length, broken) {
  const socket = { waiting: 0, mostWaiting: 0 };
  socket.emitWithAck = async (_event, { since, until = length }) => {
    socket.mostWaiting = Math.max(socket.mostWaiting, ++socket.waiting);
    await null;
    socket.waiting--;
    if (since === broken) return { error: { code: "storage_unavailable" } };
    const entries = upTo(Math.min(since + 7, until), since).map((seq) => ({ seq }));
    return { entries, more: entries.length === 7 };
  };
  return socket;
}

test("a log is read whole and in order, even past the head that was known", async () => {
  for (const length of [0, 1, 99, 100, 101, 300, 301, 1000]) {
    for (const since of [0, length >> 1, length]) {
      for (const head of [0, since, length - 3, length]) {
        const { entries } = await readLog(logOf(length), since, head);
        assert.deepEqual(
          entries.map(({ seq }) => seq),
          upTo(length, since),
        );
      }
    }
  }
});

test("a long log's pages overlap", async () => {
  const socket = logOf(900);
  await readLog(socket, 0, 900);
  assert.equal(socket.mostWaiting, 3);
});

test("a fault keeps what came before it, and nothing after the gap", async () => {
  const { entries, fault } = await readLog(logOf(900, 314), 0, 900);
  assert.deepEqual([entries.length, fault.code], [314, "storage_unavailable"]);
});
