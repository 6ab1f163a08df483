/**
 * The element that a template promises.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {ParentNode} root
 * @returns {T}
 */
export function find(selector, root = document) {
  const element = root.querySelector(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return /** @type {T} */ (element);
}

/**
 * A copy of a template's one element.
 * @param {HTMLTemplateElement} template
 */
export function instantiate(template) {
  return /** @type {HTMLElement} */ (template.content.children[0].cloneNode(true));
}
