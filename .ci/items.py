"""Holds both editions' magic items to the published lists, plays every one, and counts those that apply themselves."""

import json
import re
import sys
from pathlib import Path

sys.path.insert(0, ".")

from tablekeep.hub.engine.game.refusals import Refusal
from tablekeep.hub.engine.rulebooks.fifth.content import MAGIC_ITEMS, SPELLS
from tablekeep.hub.engine.rulebooks.fifth.items.naming import carried_named
from tablekeep.hub.packs.installed import built_in
from tests.characters.builds import check_whys
from tests.items.tables import Looting
from tests.support.game import BuiltIn
from tools.srd.v5_1 import items as of_2014
from tools.srd.v5_2 import items as of_2024

DATA = Path("../shared/data")
EDITIONS = {"fifth": of_2014, "fifth-2024": of_2024}
LEAST_APPLIED = 0.72
VARIED = ("armor-of-resistance", "ring-of-resistance", "potion-of-resistance", "dragon-scale-mail", "spell-scroll")
SAME = {"potions-of-healing": "potion-of-healing", "potion-of-healing-common": "potion-of-healing"}


def is_under(item_id, heading):
    return f"{item_id}-".startswith(f"{heading}-")


def check_the_lists():
    for edition, part in EDITIONS.items():
        ours, published = built_in(MAGIC_ITEMS, edition), part.published(DATA)
        published = {SAME.get(key, key): theirs for key, theirs in published.items()}
        assert not (lacking := [key for key in published if not any(is_under(item, key) for item in ours)]), lacking
        for item in ours.values():
            theirs = published[max((key for key in published if is_under(item.id, key)), key=len)]
            assert item.text and item.rarity and item.attunement == theirs["attunement"], item.id
            assert theirs["rarity"] in (None, item.rarity), item.id
        print(f"{edition}: {len(ours)} entries cover the {len(published)} published")


def check_published_names_are_read():
    """Names that a sheet from elsewhere would have. One with variants does not say which it is."""
    for edition, file in (("fifth", "5e-srd"), ("fifth-2024", "srd-5.2/5e-database")):
        ours, shelf = built_in(MAGIC_ITEMS, edition), BuiltIn(edition).entries
        records = json.loads((DATA / file / "5e-SRD-Magic-Items.json").read_bytes())
        vague = [
            r for r in records if any(key.startswith(f"{r['index'].replace('potions', 'potion')}-") for key in ours)
        ]
        unread = [r["name"] for r in records if r not in vague and not carried_named(r["name"], shelf)]
        assert not unread, unread


def check_charges_and_dcs():
    """The numbers that a pattern can find in the 2024 text."""
    text = (DATA / "srd-5.2/DND-SRD-5.2-CC.md").read_text(encoding="utf-8").partition("## Magic Items A–Z")[2]
    sections = dict(re.findall(r"^#+ (.+)\n((?:(?!#).*\n)+)", text, re.MULTILINE))
    for item in built_in(MAGIC_ITEMS, "fifth-2024").values():
        said = sections.get(item.name, "")
        if found := re.search(r"(?:has|have|with) (\d+) charges", said):
            assert item.charges and item.charges.count == int(found[1]), item.id
        if found := re.search(r"regains? (\d+d\d+(?: \+ \d+)?) expended", said):
            assert item.charges.regain == found[1].replace(" ", ""), item.id
        assert not (item.dc and said) or f"DC {item.dc}" in said or item.id == "oil-of-slipperiness", item.id


def applies_itself(item, spells):
    """Whether the hub makes a change to numbers, rolls, hit points or conditions for it."""
    casts = [spells[power.spell].activity for power in item.powers if power.spell]
    activities = [*item.activities, *casts, *(power.activity for power in item.powers if power.activity)]
    effects = [effect for activity in activities for effect in activity.effects]
    acts = any(effect.do != "roll" and (effect.do != "condition" or effect.name or effect.rules) for effect in effects)
    return bool(item.bonus or item.rules or item.alters or acts or item.holds_spell is not None)


def check_how_many_apply_themselves():
    for edition in EDITIONS:
        items, spells = built_in(MAGIC_ITEMS, edition).values(), built_in(SPELLS, edition)
        applied = [item for item in items if applies_itself(item, spells)]
        silent = [i.id for i in items if i not in applied and not (i.by_hand or i.activities or i.powers)]
        assert not silent, f"these say nothing of what is left to the table: {silent}"
        assert len(applied) / len(items) >= LEAST_APPLIED
        print(
            f"{edition}: {len(applied)} of {len(items)} apply themselves, {sum(not i.by_hand for i in applied)} wholly"
        )


def check_every_item_is_played():
    """Of those that the two editions have alike, only the later is played, and of an item's variants the first."""
    played = []
    for edition in reversed(EDITIONS):
        table, uses, before = Looting(edition), 0, len(played)
        table.send("slot.use", "wizard", level=3)
        table.send("save", "wizard", ability="dex")
        start = table.game
        for item in built_in(MAGIC_ITEMS, edition).values():
            if any(
                other == item or other.id.rpartition("-")[0] == item.id.rpartition("-")[0] in VARIED for other in played
            ):
                continue
            played.append(item)
            table.game, who = start, "fighter" if item.category in ("weapon", "armour", "ammunition") else "wizard"
            table.send("character.carry", who, item=item.id)
            key = table.game.creatures[who].sheet["character"]["items"][-1]["id"]
            table.send("character.equip", who, item=key)
            if item.attunement:
                table.send("character.attune", who, item=key, anyway=True)
            ready, shown = table.game, table.creature(who)
            check_whys(shown)
            for attack in (row for row in shown["sheet"]["attacks"] if row["id"] == key):
                table.send("attack", who, action=key, targets=["foe"], extras=attack["extras"], faces=[20])
            for power in shown["sheet"]["powers"]:
                table.game, uses = ready, uses + 1
                targets = {"self": [], "friend": ["fighter"], "foe": ["foe"]}[power["asks"][0]["who"]]
                try:
                    table.send(
                        "item.use", who, item=key, power=power["id"], charges=power["charges"][-1], targets=targets
                    )
                except Refusal as refusal:
                    raise AssertionError(f"{edition} {power['id']}: {refusal}") from None
        print(f"{edition}: {len(played) - before} items worn or wielded, and their {uses} powers used")


for name, check in list(globals().items()):
    if name.startswith("check_") and check.__module__ == __name__ and all(word in name for word in sys.argv[1:]):
        check()
