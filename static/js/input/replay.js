/** @import { InkPoint, Tool } from "../model/types.js" */

const PAUSE_MS = 350;

/**
 * Play recorded strokes into a tool at their own pace, as if a pen were drawing them.
 * @param {InkPoint[][]} strokes
 * @param {Tool} tool
 * @param {AbortSignal} signal Stops the replay and cancels the stroke in progress.
 */
export async function replay(strokes, tool, signal) {
  for (const inkPoints of strokes) {
    if (signal.aborted) return;
    await replayStroke(inkPoints, tool, signal);
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
}

/**
 * @param {InkPoint[]} inkPoints
 * @param {Tool} tool
 * @param {AbortSignal} signal
 */
async function replayStroke(inkPoints, tool, signal) {
  const gesture = tool({ pointerType: "pen", buttons: 1, inkPoint: inkPoints[0] });
  if (!gesture) return;
  // At once, or the stroke would still be open when a person's own begins.
  signal.addEventListener("abort", gesture.cancel);
  const origin = performance.now() - inkPoints[0].t;
  let sent = 1;
  while (sent < inkPoints.length) {
    const now = await new Promise(requestAnimationFrame);
    if (signal.aborted) return;
    const first = sent;
    while (sent < inkPoints.length && origin + inkPoints[sent].t <= now) sent++;
    if (sent > first) gesture.move(inkPoints.slice(first, sent));
  }
  signal.removeEventListener("abort", gesture.cancel);
  gesture.end();
}
