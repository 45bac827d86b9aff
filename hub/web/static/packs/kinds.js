// Which editor each list of a pack has.
import { KINDS } from "../homebrew/kinds.js";
import { lazy } from "../lib/addons.js";

const MonsterEditor = lazy(() => import("./editor.js"), "MonsterEditor");
const EntryEditor = lazy(() => import("../homebrew/editor.js"), "EntryEditor");

/**
 * An editor is handed `seat`, `kind`, `start` and `onDone`. With `onSave` it gives the entry to that, and shows what it throws.
 * @type {Record<string, Function>}
 */
export const EDITORS = {
  monsters: MonsterEditor, "fifth.monsters": MonsterEditor, "bx.monsters": MonsterEditor, "data.monsters": MonsterEditor,
  ...Object.fromEntries(Object.keys(KINDS).map((kind) => [kind, EntryEditor])),
};

/** @param {string} kind */
export const isMonster = (kind) => kind.endsWith("monsters");
