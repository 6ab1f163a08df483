/**
 * Keep a function's answer for as long as its argument lives. That must never be mutated.
 * @template {object} Key
 * @template Value
 * @param {(key: Key) => Value} work
 * @returns {(key: Key) => Value}
 */
export function memo(work) {
  /** @type {WeakMap<Key, Value>} */
  const answers = new WeakMap();
  return (key) => {
    const answer = answers.get(key) ?? work(key);
    answers.set(key, answer);
    return answer;
  };
}
