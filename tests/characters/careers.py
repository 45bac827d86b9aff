"""A seeded random character, taken through the builder from level 1 to 20, and through a file and a copy at the end."""

import json
import random

from tablekeep.hub.engine.game.actors import GM
from tablekeep.hub.engine.rulebooks.fifth import content
from tablekeep.hub.engine.rulebooks.fifth.characters.building import shelf_at
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.from_file import character_in_file
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.writing_out import copy_of
from tablekeep.hub.engine.rulebooks.fifth.characters.files import file_of, read_file
from tablekeep.hub.engine.rulebooks.fifth.characters.intents.bringing import BringCharacter
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Sheet, stored
from tablekeep.hub.engine.rulebooks.fifth.characters.wizard import Wizard
from tests.characters.builds import ABILITIES, Party, check_whys, numbers_shown
from tests.characters.thumb import Thumb

GIFTED = [16, 15, 14, 14, 13, 13]  # enough for any mix of classes


def classes_of(rulebook):
    return sorted(Party(rulebook=rulebook).content.entries(content.CLASSES))


def live_a_career(rulebook, classes, seed):
    """Each of `classes` gets at least one level. Its player makes every choice, and levels up in three leaps."""
    party, dice = Party(seed, rulebook), random.Random(seed)
    player, shelf = party.join("Ann"), party.content.entries
    later = [*classes[1:], *dice.choices(classes, k=20 - len(classes))]
    dice.shuffle(later)
    multiclass = {str(level): name for level, name in enumerate(later, 2)}
    start = {
        "class": classes[0],
        "method": "rolled",
        "abilities": dict(zip(ABILITIES, dice.sample(GIFTED, 6), strict=True)),
    }
    draft = Thumb(Wizard(shelf, GIFTED), dice, start).finish(0)
    hero = party.send("character.create", name="Oda", player=player.id, **draft)["creature"]
    for level in (*sorted(dice.sample(range(2, 20), 2)), 20):
        sheet = Sheet.model_validate(party.game.creatures[hero].sheet)
        draft = Thumb(
            Wizard(shelf, sheet=sheet, free=False), dice, draft | {"level": level, "multiclass": multiclass}
        ).finish(0)
        picks = {key: [] for key in sheet.character.draft.picks} | draft["picks"]
        party.send("character.advance", hero, by=player, roll_hp=dice.random() < 0.5, **draft | {"picks": picks})
        made = party.creature(hero)
        check_whys(made)
        assert (made["sheet"]["level"], made["sheet"]["pending"], made["hp"]) == (level, [], made["max_hp"])
    assert {row["id"]: row["level"] for row in made["sheet"]["classes"]} == {
        name: [classes[0], *later].count(name) for name in classes
    }

    character, other = Sheet.model_validate(party.game.creatures[hero].sheet).character, Party(seed, rulebook)
    file = read_file(json.loads(file_of("Oda", character, {}, rulebook, {}, "secret").model_dump_json(by_alias=True)))
    arrival = character_in_file(file, shelf_at(other.game, other.content), sealed=False, with_adjustments=True)
    back = other.creature(other.decide(GM, BringCharacter(arrival=arrival))["creature"])
    assert (back["sheet"], back["why"], arrival.notes) == (made["sheet"], made["why"], ())

    copy = json.loads(json.dumps(stored(copy_of("Oda", character, shelf))))
    copied = other.creature(other.send("character.copy", sheet=copy)["creature"])
    apart = set(numbers_shown(copied).items()) ^ set(numbers_shown(made).items())
    assert not apart, apart
    apart = {row["id"] for row in copied["sheet"]["spells"]} ^ {row["id"] for row in made["sheet"]["spells"]}
    assert not apart, apart
