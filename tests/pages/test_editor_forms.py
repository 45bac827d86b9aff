"""The editors' forms, run in a browser over every built-in entry and every plain choice, and judged by the hub."""

import json

import pytest

from tablekeep.hub.engine.entries.content import KINDS
from tablekeep.hub.engine.rules.formula import fill
from tablekeep.hub.packs.drafting import as_new, faults_in
from tablekeep.hub.packs.installed import built_in
from tests.editors.playing import Trying

EDITED = ("magic_items", "spells", "feats", "subclasses", "species", "backgrounds", "weapons", "armour", "gear")
# Each entry is opened, has every field of every part described and read, and is saved.
OPEN_AND_SAVE = """async ([words, lists]) => {
    const { formOf, withLines, withoutLines } = await import('/static/homebrew/forms.js');
    const { readDice, writeDice } = await import('/static/homebrew/dice.js');
    const at = (holder, key) => key.split('.').reduce((inner, part) => inner?.[part], holder);
    const dice = [];
    const walk = (fields, holder) => fields.forEach((field) => {
        const value = field.read ? field.read(holder) : at(holder, field.key);
        if (field.draw?.name === 'Dice' && value) {
            dice.push([value, writeDice(readDice(value, field.given ?? 0), field.given ?? 0), field.given ?? 0]);
        }
        if (field.fields) walk(field.fields, value ?? {});
        for (const row of field.list ? value ?? [] : []) {
            if (/undefined|NaN|object O/.test(field.list.title(row))) throw Error(field.list.title(row));
            walk(field.list.fields(row), row);
        }
    });
    const saved = Object.entries(lists).map(([kind, entries]) => [kind, entries.map((stored) => {
        const entry = withoutLines({ ...words, kind, entry: stored });
        walk(formOf({ ...words, kind, entry }), entry);
        return withLines({ ...words, kind, entry });
    })]);
    return JSON.stringify([Object.fromEntries(saved), dice]);
}"""
EVERY_CHOICE = """async ([words, starts]) => {
    const { formOf, freshEntry, withLines } = await import('/static/homebrew/forms.js');
    return JSON.stringify(starts.flatMap(([kind, start]) => {
        const about = { ...words, kind, entry: { ...freshEntry(kind, words.revised), name: 'Trial', ...start } };
        const { presets } = formOf(about).find(({ key }) => key === '+').given;
        return presets.map(({ title, add }) => [kind, title, withLines({ ...about, entry: add(about.entry) })]);
    }));
}"""
STARTS = [
    *(("magic_items", {"category": category}) for category in ("ring", "wand", "potion")),
    *(("spells", {"level": level, "classes": ["wizard"]}) for level in (0, 2)),
    ("subclasses", {"of_class": "fighter"}),
    *((kind, {}) for kind in ("feats", "species", "backgrounds", "gear")),
]


def run(room, rulebook, script, given):
    table = room.new_table(rulebook)
    words = table.hub.call("GET", f"{table.path}/editors", table.gm_key)[1]
    return json.loads(
        room.open("/credits").evaluate(f"(text) => ({script})(JSON.parse(text))", json.dumps([words, given]))
    )


@pytest.mark.parametrize("rulebook", ["fifth", "fifth-2024"])
def test_opening_and_saving_any_built_in_entry_loses_nothing(room, rulebook):
    originals = {name: list(built_in(KINDS[f"fifth.{name}"], rulebook).values()) for name in EDITED}
    written = {name: [e.model_dump(mode="json", exclude_defaults=True) for e in originals[name]] for name in EDITED}
    saved, dice = run(room, rulebook, OPEN_AND_SAVE, written)
    content = Trying(rulebook).content
    assert sum(map(len, saved.values())) > 900
    for name in EDITED:
        for before, after in zip(written[name], saved[name], strict=True):
            assert after == before
            assert faults_in(KINDS[f"fifth.{name}"], after, content) == [], before["id"]
    changed = [each for each in dice if each[0] != each[1]]
    assert len(changed) > 40
    for before, after, level in changed:  # as they are written once their field has been touched
        for facts in ({"slot": level + more, "level": 1 + 6 * more, "mod": 3} for more in range(4)):
            assert fill(after, facts).replace(" ", "") == fill(before, facts).replace(" ", "")


def test_every_plain_choice_is_sound_and_plays(room):
    rulebook = "fifth-2024"
    tried, content = run(room, rulebook, EVERY_CHOICE, STARTS), Trying(rulebook).content
    played = 0
    for name, title, fields in tried:
        kind = KINDS[f"fifth.{name}"]
        entry = as_new(kind, fields, "trial")
        faults = [fault.place for fault in faults_in(kind, entry, content)]
        assert [place[-7:] for place in faults] == ["options"] * (title == "One of its own options"), (name, title)
        if name in ("magic_items", "spells", "species") and ("'effects'" in str(entry) or "'rules'" in str(entry)):
            assert Trying(rulebook).changes_play(kind, entry), (name, title, entry)
            played += 1
    assert played > 80
