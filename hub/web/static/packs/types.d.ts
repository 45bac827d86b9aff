export interface Named {
  id: string;
  name: string;
}

export interface EntryRow extends Named {
  pack: string;
  full_name: string;
}

export interface PackRow {
  id: string | null;
  file: string;
  name: string;
  credit: string;
  built_in: boolean;
  counts: Record<string, number>;
  problem: string | null;
  used: boolean;
  suits: boolean;
  edition: boolean;
  replaces: string[];
  notes: string[];
}

export interface Shelf {
  packs: PackRow[];
  edition: string | null;
  missing: string[];
  homebrew: (Named & { kind: string })[];
  changed: string[];
  gone: string[];
}

/** One place in the entry being edited. Setting it to undefined leaves it out. */
export interface Spot {
  value: any;
  set: (value: any) => void;
}

/** What the editor can offer, from the hub's packs. */
export interface Lists {
  skills: Named[];
  conditions: Named[];
  spells: Named[];
}

export interface Preview {
  kind: string;
  entry: Record<string, any>;
  notes: string[];
  saved: "table" | "hub" | null;
  namesake: boolean;
}

export interface Pasted {
  entries: Preview[];
  notes: string[];
  more_notes: number;
}

export interface Kept extends Named {
  kind: string;
  where: "table" | "hub";
  key: string | null;
}

/** What an editor is opened with. Without `onSave` it saves to the hub's homebrew. */
export interface Editing {
  kind: string;
  start: any;
  own: boolean;
  /** It is as the hub has it, and not only pasted. */
  stored?: boolean;
  onSave?: (entry: any) => Promise<unknown>;
}
