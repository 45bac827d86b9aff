// What topics and rulebooks add to a page. Each has one small file for the page, whose default export is an Addon.
//
// Every tab, dialog and place is handed the page's `view`, `send`, `seat`, `open`, `onClose` and `onTab`.
// Places, where * marks one whose usual content is replaced (and handed over as `usual`):
//   console  masthead, alerts, fightTop, acting (creature), creature (creature; in its dialog), row (creature; on the rail),
//            thumb* (tab; the main button), slot* (slot; its mark on the rail), add, addInitiative* and bonus* (the Add form's initiative and its bonus), addNumbers (its `sheet.X` fields), addMore, table, overlay
//   player   masthead, top, hero (creature), heroMore* (creature), makeHero*, bottom, overlay
//   tv       hero (creature), order*, aside, overlay
//   any      tags (creature only), armour* (creature only), points* (creature only), turn (by the main button, or the round), log, drawn (under drawn cards), gear (creature, open; on a sheet), settings (this device's dialog), and those that an add-on renders for others
import { reportMissing } from "./notices.js";
import { html, useEffect, useState } from "./ui.js";

/** @import { View } from "./types.js" */
/**
 * @typedef {object} Addon
 * @property {Record<string, Function>} [tabs] by English name, marked with N(). A panel also gets `shown`
 * @property {Record<string, (view: View) => unknown>} [tabsWhen] for a tab that is not always there
 * @property {Record<string, Function>} [dialogs] for `open(kind, creature?, data?)`; one replaces the page's own
 * @property {Record<string, Function | Function[]>} [places]
 * @property {Record<string, Function>} [cards] for a log line's `card`, by its kind
 * @property {(view: View) => Function | null | false | undefined} [stage] on the TV: what takes the heroes' place now
 * @property {string[]} [styles]
 */

/** The topics that add to each page. A table's rulebook adds to all three. */
const TOPICS = {
  console: ["board", "maps", "random_tables", "packs", "advice", "people", "presentation", "dice", "timekeeping", "loot", "lookup"],
  player: ["board", "maps", "random_tables", "people", "presentation", "dice", "timekeeping", "loot", "lookup"],
  tv: ["presentation", "board", "random_tables", "maps", "people", "dice", "timekeeping"],
};

/** The hub names in the page the folders that have a file for it, so that none is asked for in vain. */
const PRESENT = document.querySelector("meta[name=addons]")?.getAttribute("content")?.split(" ") ?? [];

/** @type {Addon[]} */
let loaded = [];
/** @type {Map<string, Promise<unknown>>} */
const styles = new Map();
/** By folder, so that each is imported once. @type {Map<string, Promise<Addon>>} */
const addons = new Map();

/** @param {string} href */
function loadStyle(href) {
  if (!styles.has(href)) {
    const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    styles.set(href, new Promise((settle) => (link.onload = link.onerror = settle)));
    link.addEventListener("error", () => reportMissing(href));
    document.head.append(link);
  }
  return styles.get(href);
}

/** Tells whether the style sheet has arrived. @param {string} href */
export function useStyle(href) {
  const [ready, setReady] = useState(false);
  useEffect(() => void loadStyle(href)?.then(() => setReady(true)), [href]);
  return ready;
}

/** @param {string} folder @param {string} page @returns {Promise<Addon>} */
async function fetchAddon(folder, page) {
  if (!PRESENT.includes(folder)) return {};
  // The hub also lists a rulebook's files, so that they come at once and not import after import.
  const files = document.getElementById(folder);
  if (files instanceof HTMLTemplateElement) files.replaceWith(files.content);
  try {
    const addon = (await import(`/static/${folder}/${page}.js`)).default;
    await Promise.all((addon.styles ?? []).map(loadStyle));
    return addon;
  } catch (error) {
    reportMissing(`${folder}/${page}.js`, error);
    return {}; // the fight can go on without it
  }
}

/** @param {string} folder @param {string} page */
function load(folder, page) {
  const addon = addons.get(folder) ?? fetchAddon(folder, page);
  addons.set(folder, addon);
  return addon;
}

/** Tells whether the page's add-ons have loaded. @param {keyof typeof TOPICS} page @param {string | undefined} rulebook */
export function useAddons(page, rulebook) {
  const [readyFor, setReadyFor] = useState("");
  useEffect(() => {
    const topics = TOPICS[page].map((topic) => load(topic, page));
    if (!rulebook) return;
    const [family] = rulebook.split("-"); // editions share their pages
    Promise.all([load(`rulebooks/${family}`, page), ...topics]).then((arrived) => {
      loaded = arrived;
      setReadyFor(rulebook);
    });
  }, [rulebook]);
  return readyFor === rulebook;
}

/** @param {"tabs" | "dialogs" | "cards"} what @returns {Record<string, Function>} */
export const added = (what) => Object.assign({}, ...loaded.map((addon) => addon[what]));

/** The added tabs that are there now. @param {View} view */
export const addedTabs = (view) =>
  Object.fromEntries(Object.entries(added("tabs")).filter(([name]) => loaded.every(({ tabsWhen }) => !tabsWhen?.[name] || tabsWhen[name](view))));

/** The first claim wins. @param {View} view */
export const stageFor = (view) => loaded.map(({ stage }) => stage?.(view)).find(Boolean);

/** Shows all that was added to a place, or else its children. @param {{ name: string, children?: unknown }} props */
export function Place({ name, children, ...props }) {
  const components = loaded.flatMap(({ places }) => places?.[name] ?? []);
  return components.length ? components.map((Component) => html`<${Component} ...${props} usual=${children} />`) : children;
}

/** A component whose file is fetched when it is first shown. @param {() => Promise<any>} fetchFile @param {string} name */
export function lazy(fetchFile, name) {
  /** @type {Function | undefined} */
  let Component;
  /** @type {Promise<any> | undefined} */
  let fetched;
  return (/** @type {object} */ props) => {
    const [, setArrived] = useState(false);
    useEffect(() => {
      if (Component) return;
      (fetched ??= fetchFile())
        .then((file) => {
          if (!(Component = file[name])) throw new Error(`${name} is not exported`);
          setArrived(true);
        })
        .catch((error) => {
          fetched = undefined;
          reportMissing(name, error);
        });
    }, []);
    return Component && html`<${Component} ...${props} />`;
  };
}
