// What the owner does to the hub itself, rather than at a table.
import { call } from "../lib/api.js";
import { remember, takeSecret } from "../lib/keys.js";
import { complain } from "../lib/notices.js";
import { html, render, useEffect, useState } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { Doorway } from "../parts/frame.js";
import { Claim } from "./claim.js";
import { SECTIONS } from "./sections.js";
import { Warnings } from "./warnings.js";

const FOR_RESCUE = ["Power", "Backup"]; // these need no database

function Owner() {
  const [ownerKey, setOwnerKey] = useState(() => takeSecret("owner", "owner"));
  const [machine, setMachine] = useState(/** @type {import("./warnings.js").Machine | null} */ (null));
  /** @param {string | null} key */
  function hold(key) {
    remember("owner", key);
    setOwnerKey(key);
  }
  function look() {
    if (!ownerKey) return;
    call("GET", "/api/machine", ownerKey).then(setMachine, (error) => {
      if (error.status !== 401) return complain(error);
      hold(null);
      complain(t("This device no longer has the owner’s key."));
    });
  }
  useEffect(look, [ownerKey]);
  if (!ownerKey) return html`<${Doorway} title=${t("Claim this hub")}><${Claim} onClaimed=${hold} /><//>`;
  const sections = SECTIONS.filter(([title]) => !machine?.trouble || FOR_RESCUE.includes(title));
  // The way back belongs right under what went wrong.
  if (machine?.trouble || machine?.warnings.length) sections.sort(([a], [b]) => Number(b === "Backup") - Number(a === "Backup"));
  return html`<${Doorway} title=${t("This hub")}>
    ${machine && html`<${Warnings} ownerKey=${ownerKey} machine=${machine} onChange=${look} />`}
    ${!machine?.trouble && html`<a class="button solid primary" href="/">${t("Go to your tables")}</a>`}
    ${machine &&
    sections.map(
      ([title, Section]) =>
        html`<section key=${title} class="card stack" aria-label=${t(title)}>
          <h2>${t(title)}</h2>
          <${Section} ownerKey=${ownerKey} machine=${machine} onChange=${look} />
        </section>`,
    )}
  <//>`;
}

render(html`<${Owner} />`, document.body);
