// The fields and the form for passwords.
import { Field, Form } from "../lib/forms.js";
import { html } from "../lib/ui.js";
import { t } from "../lib/words.js";
import { useAccount } from "./own.js";

export const Password = (/** @type {{ label?: string }} */ { label }) =>
  html`<${Field} label=${label ?? t("Password")} name="password" type="password" required maxlength="200" autocomplete="current-password" />`;

export const NewPassword = ({ name = "new_password" }) =>
  html`<${Field} label=${t("New password, 8 characters or more")} name=${name} type="password" required minlength="8" maxlength="200" autocomplete="new-password" />`;

/** Where the hub would refuse a password there is no form, since a refused one has travelled all the same. @param {object} props as for Form */
export function PasswordForm(props) {
  const [own] = useAccount();
  if (!own) return null;
  if (own.takes_passwords !== false) return html`<${Form} ...${props} />`;
  return html`<p class="warning">${t("This connection is not encrypted, so the hub takes no password over it. Use an https address, or the hub’s own network.")}</p>`;
}
