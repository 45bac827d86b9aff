// Ways into look-up. It opens over the page and over any dialog, so nothing that was begun is lost.
import { html } from "../lib/ui.js";
import { t } from "../lib/words.js";

/**
 * @typedef {object} Wanted
 * @property {string} [name] as it is shown. It is searched for if no entry has the id
 * @property {string} [kind] spell, item, feature, feat, condition, skill, class, species, background, monster or rule, or for the GM a creature at the table
 * @property {string | null} [id] the entry's
 */

/** @param {Wanted} [wanted] nothing for an empty search */
export const lookUp = (wanted = {}) => dispatchEvent(new CustomEvent("lookup", { detail: wanted }));

/**
 * Opens an entry. Around a name it is that name, underlined. With no children it is a small ⓘ, to stand beside a button
 * that rolls or casts. It is a button itself, so it never goes inside one.
 * @param {Wanted & { children?: unknown }} props
 */
export function EntryLink({ children, ...wanted }) {
  const open = (/** @type {Event} */ event) => (event.stopPropagation(), event.preventDefault(), lookUp(wanted));
  const label = t("Look up {name}", { name: wanted.name });
  return html`<button type="button" role=${children ? "link" : null} class=${children ? "entry-link" : "quiet square icon entry-mark"} aria-label=${children ? null : label} title=${label} onClick=${open}>${children}</button>`;
}
