// The keys that this browser holds. They arrive in a link's fragment, which is never sent to a server.

const PREFIX = "tablekeep.1.";

/** @param {string} name @returns {any} */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value null forgets it @returns {boolean} false if the browser keeps nothing */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export const fragment = () => new URLSearchParams(location.hash.slice(1));

/**
 * Moves a secret from the address bar, where a neighbour could read it, into storage.
 * @param {string} field of the fragment
 * @param {string} name to keep it under
 * @returns {string | null}
 */
export function takeSecret(field, name) {
  const fields = fragment();
  const secret = fields.get(field);
  if (secret && remember(name, secret)) {
    fields.delete(field);
    history.replaceState(null, "", location.pathname + (String(fields) && `#${fields}`));
  }
  return secret ?? recall(name);
}

/**
 * The seat in this page's link, or else the one that this browser last had in the role.
 * @param {"gm" | "tv" | "player"} role
 * @returns {import("./types.js").Seat | null}
 */
export function seatFor(role) {
  const table = fragment().get("table") ?? recall(`${role}.table`);
  const key = table && takeSecret("key", `${role}.${table}`);
  if (key) remember(`${role}.table`, table);
  return key ? { table, key } : null;
}

/** @param {string} page @param {import("./types.js").Seat} seat */
export const linkTo = (page, { table, key }) => `${page}#${new URLSearchParams({ table, key })}`;

// A link to another table differs only in its fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.hash.includes("=") && location.reload());
