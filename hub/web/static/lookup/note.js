// Writing one of the GM's notes.
import { call } from "../lib/api.js";
import { mayReplace } from "../lib/drafts.js";
import { Field, Form, useOnce } from "../lib/forms.js";
import { html } from "../lib/ui.js";
import { t } from "../lib/words.js";

/** @param {import("./types.js").Seated & { note: { id?: string, title: string, text: string }, onDone: () => void, onRemoved: () => void }} props */
export function NoteEditor({ seat, send, note: { id, title, text }, onDone, onRemoved }) {
  /** @param {Record<string, any>} values */
  async function change(values) {
    const stored = await call("GET", `/api/tables/${seat.table}/lookup/entry?key=note:${id}`, seat.key).catch(() => null);
    const now = stored?.markdown ?? text;
    return (now === text || mayReplace(title, now)) && send({ type: "note.edit", note: id, ...values, text_before: now });
  }
  /** @param {Record<string, any>} values */
  async function save(values) {
    const reply = await (id ? change(values) : send({ type: "note.add", ...values }));
    if (reply) setTimeout(onDone); // once the form has let go of its draft
    return reply;
  }
  const remove = useOnce(async () => (await send({ type: "note.remove", note: id })) && onRemoved());
  return html`<${Form} key=${id} draft="${seat.table} note ${id ?? "new"}" keep=${!!id} onSend=${save}>
    <${Field} label=${t("Title")} name="title" value=${title} required maxlength="200" />
    <label class="field"><span>${t("Text, in Markdown. Only the GM can find it.")}</span><textarea name="text" rows="9" maxlength="20000" defaultValue=${text}></textarea></label>
    <div class="row">
      ${id && html`<button type="button" class="danger" onClick=${remove}>${t("Remove")}</button>`}
      <button class="solid primary grow">${t("Save the note")}</button>
    </div>
  <//>`;
}
