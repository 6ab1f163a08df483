/** @import { Classification } from "./types.js" */
import { find } from "../../ui/dom.js";
import { findAll } from "./svg.js";
import { figure } from "./words.js";

const PLACES = 4;
const VOTERS = ["first_half", "second_half", "lda"];

/** @type {WeakMap<HTMLElement, Classification | null>} */
const shown = new WeakMap();

/**
 * The stroke's features, each classifier's ranking, and the ensemble's vote.
 * @param {HTMLElement} root
 * @param {Classification | null} classification
 */
export function showClassification(root, classification) {
  if (shown.get(root) === classification) return;
  shown.set(root, classification);
  for (const cell of findAll("[data-feature]", root)) {
    const value = classification?.features[`${cell.dataset.feature}`] ?? null;
    cell.textContent = value === null ? "–" : figure(value);
  }
  for (const card of findAll("[data-classifier]", root)) {
    const ranking = classification?.rankings[`${card.dataset.classifier}`] ?? [];
    find("ol", card).replaceChildren(...ranking.slice(0, PLACES).map(rankedItem));
  }
  find(".verdict", root).hidden = !classification;
  find(".verdict", root).textContent = classification && verdict(classification);
}

/** @param {[string, number]} entry */
function rankedItem([primitive, chance]) {
  const item = document.createElement("li");
  const percent = document.createElement("span");
  percent.textContent = chance < 0.001 ? "<0.1%" : `${(100 * chance).toFixed(1)}%`;
  item.style.setProperty("--chance", `${100 * chance}%`);
  item.append(primitive, percent);
  return item;
}

/** @param {Classification} classification */
function verdict({ rankings, votes }) {
  const [winner] = rankings.ensemble[0];
  const ballots = VOTERS.map((voter) => rankings[voter][0][0]);
  if (votes === 0) return `No two of the ensemble's classifiers agree: ${ballots.join(", ")}.`;
  const tally = `The ensemble gives ${winner} ${votes} of ${VOTERS.length} votes.`;
  if (votes === VOTERS.length) return tally;
  const dissent = ballots.find((ballot) => ballot !== winner);
  return `${tally} The third ${dissent ? `goes to ${dissent}` : "abstains, being unsure"}.`;
}
