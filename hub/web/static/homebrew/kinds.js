// The lists of a pack that these editors are for.
import { N } from "../lib/words.js";

/** @type {Record<string, { name: string, title: string }>} */
export const KINDS = {
  "fifth.magic_items": { name: N("Magic item"), title: N("New magic item") },
  "fifth.spells": { name: N("Spell"), title: N("New spell") },
  "fifth.feats": { name: N("Feat"), title: N("New feat") },
  "fifth.subclasses": { name: N("Subclass"), title: N("New subclass") },
  "fifth.species": { name: N("Species"), title: N("New species") },
  "fifth.backgrounds": { name: N("Background"), title: N("New background") },
  "fifth.weapons": { name: N("Weapon"), title: N("New weapon") },
  "fifth.armour": { name: N("Armour"), title: N("New armour") },
  "fifth.gear": { name: N("Gear"), title: N("New gear") },
};

/** @param {string} table @param {string} kind @param {string} [id] of the entry that is being changed */
export const draftName = (table, kind, id = "") => `entry ${table} ${kind} ${id}`;
