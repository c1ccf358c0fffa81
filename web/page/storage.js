// What outlives a reload.

const PREFIX = "sudoku-bulk:";
const MOST_GAMES = 100;

/** @param {string} key */
export function recall(key) {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    // The user has turned storage off.
    return null;
  }
}

/**
 * Tells whether the browser took it.
 * @param {string} key
 * @param {string} value
 */
export function keep(key, value) {
  try {
    localStorage.setItem(PREFIX + key, value);
    return true;
  } catch {
    return false;
  }
}

/**
 * Like `keep`, and forgets the games that were played longest ago.
 * @param {string} link The puzzle's, which is the key.
 * @param {string} saved
 */
export function keepGame(link, saved) {
  const others = (recall("games")?.split(" ") ?? []).filter((other) => other !== link);
  for (const oldest of others.splice(MOST_GAMES - 1)) localStorage.removeItem(PREFIX + oldest);
  return keep(link, saved) && keep("games", [link, ...others].join(" "));
}

/** @param {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} field */
export function keepField(field) {
  field.value = recall(field.id) ?? field.value;
  field.addEventListener("input", () => keep(field.id, field.value));
}
