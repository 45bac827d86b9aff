// The owner's page, top to bottom. Each section is a card, and its component is given `ownerKey`, `machine` and `onChange`.
import { lazy } from "../lib/addons.js";
import { N } from "../lib/words.js";

/** @type {[title: string, component: Function][]} */
export const SECTIONS = [
  [N("Power"), lazy(() => import("./power.js"), "Power")],
  [N("Health"), lazy(() => import("./health.js"), "Health")],

  [N("Accounts"), lazy(() => import("../account/owner.js"), "AccountsPanel")],
  [N("If a GM’s link leaks"), lazy(() => import("./leaked.js"), "LeakedLink")],
  [N("Language model"), lazy(() => import("../advice/owner.js"), "ModelSettings")],
  [N("Backup"), lazy(() => import("./backup.js"), "Backup")],
  [N("Owner’s link"), lazy(() => import("./link.js"), "OwnersLink")],
];
