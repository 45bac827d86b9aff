"""Spawns every published monster, compares it with the published data, and resolves each of its rolled actions."""

import json
import re
import sys
from pathlib import Path

sys.path.insert(0, str(Path.cwd()))

from tablekeep.hub.engine.game.refusals import Refusal
from tablekeep.hub.engine.rulebooks.fifth.combat.records import CARDS
from tablekeep.hub.engine.rulebooks.fifth.content import MONSTERS
from tablekeep.hub.packs.library import built_in
from tests.support.game import Evening

DATA = Path("../shared/data/5e-srd/5e-SRD-Monsters.json")
MANUAL = Path("docs/fifth.md")
TEXT_2024 = Path("../shared/data/srd-5.2/DND-SRD-5.2-CC.md")
OPEN5E = Path("../shared/data/srd-5.2/open5e/Creature.json")
MANUAL_2024 = Path("docs/fifth-2024.md")
LEAST_SHARE, LEAST_SHARE_2024 = 0.95, 0.97
DUMMY_HP = 9999
ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
# The data's SOURCE.md lists these: its own errors, and the two whose second armour class is the right one.
CORRECTED = {"basilisk": {"ac": 15}, "cult-fanatic": {"max_hp": 33}, "azer": {"ac": 17}, "lizardfolk": {"ac": 15}}
SAVE_IN_TEXT = re.compile(
    r"DC (\d+) (Str|Dex|Con|Int|Wis|Cha)\w+ saving throw(?![^.]*regurgitate)"
)  # not the monster's own


def published_numbers(monster):
    bonuses = {row["proficiency"]["index"]: row["value"] for row in monster["proficiencies"]}
    return {
        "ac": monster["armor_class"][0]["value"],
        "max_hp": monster["hit_points"],
        "scores": [monster[ability] for ability in ABILITIES],
        "saves": {a[:3]: bonuses.get(f"saving-throw-{a[:3]}", (monster[a] - 10) // 2) for a in ABILITIES},
        "skills": {key.removeprefix("skill-"): bonus for key, bonus in bonuses.items() if key.startswith("skill-")},
        "speed": int(monster["speed"].get("walk", "0").split()[0]),
        "passive_perception": monster["senses"]["passive_perception"],
    } | CORRECTED.get(monster["index"], {})


def spawned_numbers(evening, skills):
    shown = evening.creature("m")
    sheet = shown["sheet"]
    return {
        "ac": shown["ac"],
        "max_hp": shown["max_hp"],
        "scores": [row["score"] for row in sheet["abilities"]],
        "saves": sheet["saves"],
        "skills": {skill: roll_bonus(evening, skill) for skill in skills},
        "speed": sheet["speed"],
        "passive_perception": sheet["passive_perception"],
    }


def roll_bonus(evening, skill):
    rolled = evening.send("check", "m", skill=skill)  # a trait may give it advantage
    return rolled["total"] - rolled["face"]


def rolled_actions(monster):
    """Each with an attack bonus or a save DC, even one that only its text states. A choice of breaths is one each."""
    for group in ("actions", "legendary_actions", "reactions"):
        for action in monster.get(group) or ():
            nested = action.get("attacks") or action.get("options", {}).get("from", {}).get("options", [])
            for part in [part for part in nested if "dc" in part] or [action]:
                stated = SAVE_IN_TEXT.search(part.get("desc", ""))
                save = (stated[2].lower(), int(stated[1])) if stated else None
                if dc := part.get("dc"):
                    save = dc["dc_type"]["index"], dc["dc_value"]
                if not part.get("attack_bonus") and "to hit" not in part.get("desc", ""):
                    part.pop("attack_bonus", None)  # the data gives 0 to what is no attack
                if save or "attack_bonus" in part:
                    yield group, part, save


def plain(name):
    return re.sub(r"[^a-z]+", " ", re.sub(r"\(.*", "", name.lower())).strip()


def fault_in(evening, action_id, part, save):
    """Sends the one intent that two taps send, with a d20 that hits and then a save that fails."""
    start = evening.game
    try:
        reply = evening.send("attack", "m", action=action_id, targets=["dummy"], faces=[10])
        if "attack_bonus" in part and evening.outcome.rolls[0].expr.startswith("2d20"):  # a trait gives it advantage
            evening.game = start
            reply = evening.send("attack", "m", action=action_id, targets=["dummy"], faces=[10, 10])
        card = CARDS.of(evening.game)[reply["attack"]]
        strike, asked, dummy = card.strikes[0], card.uses[0].activity.save, evening.creature("dummy")
        rolled = {roll.expr for roll in evening.outcome.rolls} | {harm.dice for harm in strike.harms}
    except Refusal as refusal:
        return refusal.message
    finally:
        evening.game = start
    if "attack_bonus" in part and strike.total != 10 + part["attack_bonus"]:
        return f"its attack came to {strike.total} on a 10"
    if save and (not asked or (asked.ability, strike.dc) != save or strike.saved is not False):
        return "its save is not rolled as published"
    first = next(iter(part.get("damage", ())), {}).get("damage_dice")
    if first and not any(first in expr or expr in first for expr in rolled):
        return f"it rolled {sorted(rolled)}, not {first}"
    if strike.landing.dealt != DUMMY_HP - dummy["hp"]:
        return "its damage was not applied"
    if not (dummy["conditions"] or dummy["exhaustion"] or strike.harms):
        return "it is rolled, but what it does is left to the GM"
    return None


def main_2014():
    wrong, unresolved, by_hand, total, routines = [], [], [], 0, 0
    monsters = json.loads(DATA.read_text(encoding="utf-8"))
    evening = Evening(rulebook="fifth")
    evening.add("Dummy", max_hp=DUMMY_HP, ac=-99, sheet={"saves": {ability[:3]: -99 for ability in ABILITIES}})
    empty = evening.game
    for monster in monsters:
        evening.game = empty
        evening.send("creature.spawn", "m", entry=monster["index"])
        published = published_numbers(monster)
        spawned = spawned_numbers(evening, published["skills"])
        wrong += [
            f"{monster['index']}: {key} is {spawned[key]}, not {n}" for key, n in published.items() if spawned[key] != n
        ]
        combat = evening.creature("m")["combat"]
        for group, part, save in rolled_actions(monster):
            total += 1
            named = [
                a for a in combat["actions"] if plain(a["name"]) == plain(part["name"]) and group.startswith(a["group"])
            ]
            faults = [fault_in(evening, action["id"], part, save) for action in named] or ["it has no button"]
            if all(faults):
                unresolved.append(f"{monster['index']}, {part['name']}: {faults[0]}")
                by_hand.append((monster["name"], part["name"]))
        spawned_game = evening.game
        for routine in combat["routines"]:
            evening.game, routines = spawned_game, routines + 1
            assert evening.send("multiattack", "m", routine=routine["routine"], targets=["dummy"])["strikes"]
    share = 1 - len(unresolved) / total
    print(*wrong, *unresolved, sep="\n")
    print(f"{len(monsters)} monsters, {len(wrong)} numbers wrong; {routines} multiattacks rolled")
    print(f"{total - len(unresolved)} of {total} actions resolve in one tap: {share:.1%}")
    manual = MANUAL.read_text(encoding="utf-8")
    unlisted = [pair for pair in by_hand if not re.search(rf"\| {pair[1]} \|.*{pair[0]}", manual)]
    if stale := unlisted or f"{total - len(unresolved)} of the {total}" not in manual:
        print(f"{MANUAL} has another count, or does not list {unlisted}")
    return int(bool(wrong or stale) or share < LEAST_SHARE)


def printed_blocks():
    """By name: the lines of each stat block in the 2024 text, read with no help from the hub's reader."""
    bestiary = TEXT_2024.read_text(encoding="utf-8").partition("\n# Monsters A–Z")[2]
    return dict(block.split("\n", 1) for block in re.split(r"\n## ", bestiary)[1:] if "Hit Points:" in block)


def rolled_actions_2024(block):
    """As `rolled_actions` gives them, from the text. Traits that call for a save count too."""
    for name, words in re.findall(r"^\*\*\*(.+?)\.?\*\*\*\.? (.*)", block, re.M):
        words = re.sub("[*_]", "", words)
        attack = re.search(r"Attack Roll: \+(\d+)", words)
        save = re.search(r"(Str|Dex|Con|Int|Wis|Cha)\w+ Saving Throw: DC (\d+)", words)
        dice = re.search(r"(?:ft\.|feet\.|Hit:|Failure:) \d+ \((\d+d\d+(?: [+-] \d+)?)\)", words)
        part = {"name": name, "damage": [{"damage_dice": dice[1].replace(" ", "")}] if dice else []}
        if attack or save:
            yield part | ({"attack_bonus": int(attack[1])} if attack else {}), save and (save[1].lower(), int(save[2]))


def main_2024():
    wrong, unresolved, total, routines, casts = [], [], 0, 0, 0
    evening, blocks = Evening(rulebook="fifth-2024"), printed_blocks()
    evening.add("Dummy", max_hp=DUMMY_HP, ac=-99, sheet={"saves": {ability[:3]: -99 for ability in ABILITIES}})
    empty, monsters = evening.game, {m.name: m for m in built_in(MONSTERS, "fifth-2024").values()}
    initiative = {row["fields"]["name"]: row["fields"]["initiative_bonus"] for row in json.loads(OPEN5E.read_bytes())}
    for name, block in blocks.items():
        evening.game = empty
        evening.send("creature.spawn", "m", entry=monsters[name].id)
        shown, spawned = evening.creature("m"), evening.game
        numbers = [int(re.search(rf"{label}:\*\* (\d+)", block)[1]) for label in ("Hit Points", "Armor Class")]
        if (ours := [shown["max_hp"], shown["ac"], shown["sheet"]["initiative_bonus"]]) != [*numbers, initiative[name]]:
            wrong.append(f"{name}: hit points, armour class and initiative are {ours}")
        actions = shown["combat"]["actions"]
        for part, save in rolled_actions_2024(block):
            total += 1
            named = [a for a in actions if plain(a["name"]).removeprefix("first ") == plain(part["name"])]
            faults = [fault_in(evening, action["id"], part, save) for action in named] or ["it has no button"]
            if all(faults):
                unresolved.append((name, part["name"], faults[0]))
        for routine in shown["combat"]["routines"]:
            evening.game, routines = spawned, routines + 1
            assert evening.send("multiattack", "m", routine=routine["routine"], targets=["dummy"])["strikes"]
        for action, spell in ((each, spell) for each in actions for spell in each.get("casts", ())):
            evening.game, casts = spawned, casts + 1
            evening.send("cast", "m", action=action["id"], spell=spell["id"], targets=["dummy"])
    share, manual = 1 - len(unresolved) / total, MANUAL_2024.read_text(encoding="utf-8")
    print(*wrong, *("{}, {}: {}".format(*each) for each in unresolved), sep="\n")
    print(
        f"2024: {len(blocks)} monsters, {len(wrong)} wrong; {routines} multiattacks and {casts} castings by an action"
    )
    print(f"{total - len(unresolved)} of {total} actions resolve in one tap: {share:.1%}")
    unlisted = [(name, action) for name, action, _ in unresolved if not re.search(rf"\| {action} \|.*{name}", manual)]
    if stale := unlisted or f"{total - len(unresolved)} of the {total}" not in manual:
        print(f"{MANUAL_2024} has another count, or does not list {unlisted}")
    return int(bool(wrong or stale) or share < LEAST_SHARE_2024 or len(blocks) < 329)


if __name__ == "__main__":
    sys.exit(max(main() for main in (main_2014, main_2024) if all(word in main.__name__ for word in sys.argv[1:])))
