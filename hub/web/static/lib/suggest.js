// Finding a thing's name from a few typed letters.

const MOST_SUGGESTED = 5;

/** @param {string} text @returns {string[]} */
const wordsOf = (text) => text.toLowerCase().replace("armour", "armor").replace(/['’]/g, "").match(/\+\d?|[\p{L}\d]+/gu) ?? [];

/** Each typed word begins one of the name's. The plainest names come first. @param {string[]} names @param {string} typed */
export function suggested(names, typed) {
  const wanted = wordsOf(typed);
  const fits = (/** @type {string} */ name) => wanted.every((word) => wordsOf(name).some((each) => each.startsWith(word)));
  const rank = (/** @type {string} */ name) => name.split(" (")[0].length + (wordsOf(name)[0].startsWith(wanted[0]) ? 0 : 8) + (name.endsWith("(Longsword)") ? -0.5 : 0);
  return wanted.length ? names.filter(fits).sort((a, b) => rank(a) - rank(b)).slice(0, MOST_SUGGESTED) : [];
}
