"""Whatever a sheet says, it comes in with its numbers, gains a level, can be edited, and travels in a file."""

import json
import os
import random

import pytest

from tablekeep.hub.engine.game.actors import GM
from tablekeep.hub.engine.rulebooks.fifth import content
from tablekeep.hub.engine.rulebooks.fifth.characters.building import shelf_at
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.from_file import character_in_file
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.writing_out import copy_of
from tablekeep.hub.engine.rulebooks.fifth.characters.files import entries_to_take, file_of, read_file
from tablekeep.hub.engine.rulebooks.fifth.characters.intents.bringing import BringCharacter
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Sheet, stored
from tablekeep.hub.engine.rulebooks.fifth.characters.wizard import Wizard
from tests.characters.builds import ABILITIES, Party, check_whys, numbers_shown
from tests.characters.thumb import Thumb

ODD_NAMES = ["?", "Ö", "x" * 60, "It's (a) 'thing' {slot}", "Longsword +3", "12", "a, b: c", "火球", "own.x"]


def random_sheet(dice, entries):
    def name(*kinds):
        known = [entry.name for kind in kinds for entry in entries(kind).values()]
        return {"name": dice.choice(known if dice.random() < 0.75 else ODD_NAMES)}

    def maybe(**fields):
        return {key: value for key, value in fields.items() if dice.random() < 0.5}

    def some(most, make):
        return [make() for _ in range(dice.randint(0, most))]

    def a_class():
        return (
            name(content.CLASSES)
            | {"level": dice.randint(1, 6)}
            | maybe(subclass=name(content.SUBCLASSES), casting="wis")
        )

    def a_spell():
        how = dice.choice(["prepared", "known", "always", "at_will", "daily", "ritual"])
        return name(content.SPELLS) | maybe(how=how, level=dice.randint(0, 9), damage="2d6", save="dex", more_dice=1)

    def an_item():
        kinds = (content.WEAPONS, content.ARMOUR, content.GEAR, content.MAGIC_ITEMS)
        return name(*kinds) | maybe(equipped=True, attuned=True, count=dice.randint(1, 3), base="Mace", bonus=1)

    lists = {
        "classes": [a_class(), *some(2, a_class)],
        "spells": some(12, a_spell),
        "items": some(12, an_item),
        "attacks": some(3, lambda: name(content.WEAPONS) | maybe(bonus=dice.randint(-2, 12), damage="1d8+2")),
        "features": some(5, lambda: name(content.FEATS) | maybe(uses=3, dice="1d6")),
        "skills": some(5, lambda: name(content.SKILLS)["name"]),
    }
    numbers = {"max_hp": dice.randint(1, 200), "ac": dice.randint(5, 25)}
    more = maybe(species=name(content.SPECIES), background=name(content.BACKGROUNDS), slots=[2, 0, 1], speed=40)
    return {"name": "Oda", "abilities": {each: dice.randint(3, 20) for each in ABILITIES}, **lists, **numbers, **more}


@pytest.mark.parametrize("seed", range(int(os.environ.get("EXAMPLES", "12"))))
def test_any_sheet(seed):
    rulebook, dice = ("fifth", "fifth-2024")[seed % 2], random.Random(seed)
    party, other = Party(seed, rulebook), Party(seed, rulebook)
    sheet, ann = random_sheet(dice, party.content.entries), party.join("Ann")
    oda = party.send("character.copy", sheet=sheet, player=ann.id)["creature"]
    made = party.creature(oda)
    check_whys(made)
    assert (made["max_hp"], made["ac"]) == (sheet["max_hp"], sheet["ac"])

    def now():
        return Sheet.model_validate(party.game.creatures[oda].sheet), shelf_at(party.game, party.content)

    (held, shelf), before = now(), numbers_shown(made)
    party.send(
        "character.copy",
        sheet=json.loads(json.dumps(stored(copy_of("Oda", held.character, shelf)))),
        replaces=oda,
        keep_gear=True,
    )
    assert set(numbers_shown(party.creature(oda)).items()) ^ set(before.items()) == set()

    held, shelf = now()
    draft = held.character.draft.model_dump(by_alias=True) | {"level": made["sheet"]["level"] + 1}
    draft = Thumb(Wizard(shelf, sheet=held, free=False), dice, draft).finish(0)
    party.send(
        "character.advance",
        oda,
        by=ann,
        **draft | {"picks": {key: [] for key in held.character.draft.picks} | draft["picks"]},
    )
    assert party.creature(oda)["max_hp"] > made["max_hp"]

    held, shelf = now()
    file = file_of(
        "Oda", held.character, {}, rulebook, entries_to_take(held.character, shelf, party.content.entries), "secret"
    )
    file = read_file(json.loads(file.model_dump_json(by_alias=True)))
    arrival = character_in_file(file, shelf_at(other.game, other.content), sealed=False, with_adjustments=True)
    assert other.creature(other.decide(GM, BringCharacter(arrival=arrival))["creature"])["sheet"] == party.sheet(oda)
