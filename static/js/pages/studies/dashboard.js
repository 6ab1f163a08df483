/** The owner's pages of studies: live regions, uploads, and forms that ask first. */
import { send } from "../../net/http.js";
import { bindCopyButtons, reporting } from "./page.js";

const REFRESH_MS = 1500;
const dates = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** Each live region's markup as the server last sent it. */
const shown = new Map([...liveRegions(document)].map((region) => [region.id, region.innerHTML]));

/** @param {Document} root */
function liveRegions(root) {
  return root.querySelectorAll("[data-live]");
}

/** @param {ParentNode} root */
function showLocalTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    time.textContent = dates.format(new Date(time.dateTime));
  }
}

/** Replacing a region would swallow a click, move the focus, or undo a choice. */
function isInUse(/** @type {Element} */ region) {
  return region.querySelector(":active, :focus-visible, :checked") !== null;
}

async function refresh() {
  const response = await fetch(location.href);
  if (!response.ok) return;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const fresh of liveRegions(page)) {
    const region = document.getElementById(fresh.id);
    if (!region || shown.get(fresh.id) === fresh.innerHTML || isInUse(region)) continue;
    shown.set(fresh.id, fresh.innerHTML);
    showLocalTimes(fresh);
    region.replaceChildren(...fresh.childNodes);
  }
}

async function keepFresh() {
  // A server that is restarting will answer next time.
  if (!document.hidden) await refresh().catch(() => {});
  setTimeout(keepFresh, REFRESH_MS);
}

/** @param {HTMLInputElement} input */
async function upload(input) {
  const [file] = input.files ?? [];
  if (!file) return;
  input.disabled = true;
  const url = `${input.dataset.upload}?${new URLSearchParams({ name: file.name })}`;
  await reporting(async () => location.assign((await send(url, { body: new Blob([file]) })).next));
  input.disabled = false;
  input.value = "";
}

document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.dataset.upload) upload(target);
  if (target instanceof HTMLSelectElement && target.form?.matches("[data-instant]")) {
    target.form.submit();
  }
});

document.addEventListener("submit", (event) => {
  const question = /** @type {HTMLFormElement} */ (event.target).dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

bindCopyButtons();
showLocalTimes(document);
if (shown.size > 0) setTimeout(keepFresh, REFRESH_MS);
