// The hub serves art.json under this name, as a module.
import type { Art } from "./types.js";

declare const drawings: Art;
export default drawings;
