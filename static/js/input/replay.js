/** @import { Sample, Tool } from "../model/types.js" */

const PAUSE_MS = 350;

/**
 * Play recorded strokes into a tool at their own pace, as if a pen were drawing them.
 * @param {Sample[][]} strokes
 * @param {Tool} tool
 * @param {AbortSignal} signal Stops the replay and cancels the stroke in progress.
 */
export async function replay(strokes, tool, signal) {
  for (const samples of strokes) {
    if (signal.aborted) return;
    await replayStroke(samples, tool, signal);
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  }
}

/**
 * @param {Sample[]} samples
 * @param {Tool} tool
 * @param {AbortSignal} signal
 */
async function replayStroke(samples, tool, signal) {
  const gesture = tool({ pointerType: "pen", buttons: 1, sample: samples[0] });
  if (!gesture) return;
  // At once, or the stroke would still be open when a person's own begins.
  signal.addEventListener("abort", gesture.cancel);
  const origin = performance.now() - samples[0].t;
  let sent = 1;
  while (sent < samples.length) {
    const now = await new Promise(requestAnimationFrame);
    if (signal.aborted) return;
    const first = sent;
    while (sent < samples.length && origin + samples[sent].t <= now) sent++;
    if (sent > first) gesture.move(samples.slice(first, sent));
  }
  signal.removeEventListener("abort", gesture.cancel);
  gesture.end();
}
