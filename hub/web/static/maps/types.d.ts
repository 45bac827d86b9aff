// The maps' part of the view, and what the canvas is handed. docs/maps.md says who gets which member.

export type Cell = [number, number];
export type Point = [number, number];

export interface MapShown {
  id: string;
  name?: string;
  grid: "hex" | "square";
  cols: number;
  rows: number;
  scale: number;
  unit: string;
  ground: "stone" | "grass" | "village" | "picture";
  picture: string | null;
  fogged?: boolean;
}

export interface Barrier {
  ends: [number, number, number, number];
  kind: "wall" | "door" | "open_door";
  door?: number;
}

export interface Chunk {
  terrain: string;
  fog: string;
  barriers: Record<string, Barrier[]>;
}

export interface Proposal {
  cell: Cell;
  path: Cell[] | null;
  cost?: number;
  distance?: number;
  hazards?: number;
}

export interface Measure {
  cells: number;
  distance: number;
  unit: string;
  feet: number;
  clear: boolean;
  cover: number;
  fog: boolean;
  line: Cell[];
}

export interface Steering {
  on: boolean;
  centre: Point | null;
  span: Point | null;
  inches: number | null;
}

export type Figure = import("../lib/types.js").Creature & { cell: Cell; sigil: string; acting: boolean };

/** The still part of the picture. */
export interface Land {
  map: MapShown;
  chunks: Record<string, Chunk>;
  picture: ImageBitmap | null;
  gm: boolean;
}

/** What a tool lays over it. */
export interface Marks {
  chosen?: string | null;
  carried?: { id: string; cell: Cell; dropped?: boolean } | null;
  stroke?: { cells: Cell[]; colour: string; last: Cell } | null;
  ruler?: { from: Cell; to: Cell; measure: Measure | null } | null;
  cursor?: Cell | null;
}

/** What one finger or the keyboard does on the map. If `grab` declines, the finger pans. */
export interface Tool {
  grab(cell: Cell): boolean;
  drag(cell: Cell): void;
  drop(): void;
  cancel(): void;
  tap(cell: Cell, point: Point): void;
}

export interface Art {
  sides: Record<string, string>;
  thin: Record<string, string>;
  stamps: Record<string, { colour?: string; rim?: string; far?: string; marks: { d: string; fill?: string; stroke?: string; width?: number }[] }>;
}

declare module "../lib/types.js" {
  interface Shown {
    cell?: Cell;
    sigil?: string;
    proposal?: Proposal;
    halo?: boolean;
  }
  interface View {
    map: MapShown | null;
    map_cells: Record<string, Chunk>;
    map_tv: Steering;
    maps: Record<string, MapShown>;
    map_opened?: string | null;
    map_tokens: Record<string, { cell: Cell; sigil: string }>;
  }
}
