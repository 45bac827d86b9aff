export { addon as default } from "./shared.js";
