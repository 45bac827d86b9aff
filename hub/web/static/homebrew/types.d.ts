export type { Doc } from "../rulebooks/data/editor/changes.js";
export type { Field, List } from "../rulebooks/data/editor/describing.js";
import type { Doc } from "../rulebooks/data/editor/changes.js";

/** What a form is made for. */
export interface About {
  /** The table's entries by list, as `spells`. */
  lists: Record<string, Doc[]>;
  selectors: string[];
  /** The list that the entry is for, without `fifth.`. */
  kind: string;
  entry: Doc;
  /** Whether the table plays the 2024 rules. */
  revised: boolean;
}

/** One tap that adds something common to an item, a feature or a spell. */
export interface Preset {
  title: string;
  heading: string;
  add: (holder: Doc) => Doc;
}
