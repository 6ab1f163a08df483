/** The owner's Share page: shows a pairing code until it is used or runs out. */
import { send } from "../net/http.js";

const CHECK_MS = 700;
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const button = document.getElementById("pair");
const frame = document.getElementById("pairing-code");

/** @param {Node} content @param {string} status */
function show(content, status, link = "") {
  frame?.replaceChildren(content);
  document.getElementById("pairing-status")?.replaceChildren(status);
  document.getElementById("pairing-link")?.replaceChildren(link);
}

/** @param {string} id @param {number} seconds */
async function isPairedWithin(id, seconds) {
  const deadline = Date.now() + 1000 * seconds;
  while (Date.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, CHECK_MS));
    const paired = await send("/devices", { method: "GET" }).catch(() => []);
    if (paired.includes(id)) return true;
  }
  return false;
}

/** @param {HTMLElement} opener */
async function pair(opener) {
  try {
    const { id, url, svg, seconds, next } = await send(`/devices${location.search}`);
    const code = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
    show(code, "Scan it with the tablet's camera. It works once, for two minutes.", url);
    if (await isPairedWithin(id, seconds)) location.replace(next ?? location.pathname);
    else show(opener, "That code has run out.");
  } catch (error) {
    show(opener, `There is no code, since ${/** @type {Error} */ (error).message}.`);
  }
}

button?.addEventListener("click", () => pair(button));
for (const time of document.querySelectorAll("time")) {
  time.textContent = dates.format(new Date(time.dateTime));
}
