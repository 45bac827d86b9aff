"""Imports the SRD 5.2 text and Tome of Beasts, holds their numbers against Open5e's, and plays every rolled action."""

import json
import re
import sys
import textwrap
from pathlib import Path

sys.path.insert(0, str(Path.cwd()))

from tablekeep.hub.engine.game.refusals import Refusal
from tablekeep.hub.engine.rulebooks.fifth.combat.records import CARDS
from tablekeep.hub.packs.importers.documents import read_document
from tablekeep.hub.packs.importers.merging import import_documents
from tests.support.game import BuiltIn, Evening

DATA = Path("../shared/data")
SRD, TOME = DATA / "srd-5.2/DND-SRD-5.2-CC.md", DATA / "open5e/tome-of-beasts.json"
MANUAL = Path("docs/importing.md")
LEAST_SHARE = 0.97
DUMMY_HP = 9999
ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
# The stat blocks inside spells and items, as the text has them. Open5e lacks all but the fly, and differs on that.
# Those that grow with a spell's level are at their base, and the avatar's hit points are its summoner's.
IN_THE_TEXT_ALONE = {
    "Animated Object": (10, 15), "Otherworldly Steed": (5, 10), "Giant Insect": (30, 11), "Draconic Spirit": (50, 14),
    "Avatar of Death": (1, 20), "Giant Fly": (15, 11),
}  # fmt: skip
BONUS = re.compile(r"(?:Attack Roll: *|Attack: *)([-+]\d+)")
SAVE = re.compile(
    r"(Str|Dex|Con|Int|Wis|Cha)\w+ (?i:saving throw):? \(?DC (\d+)|DC (\d+) (Str|Dex|Con|Int|Wis|Cha)\w+ sav"
)


class WithPack(BuiltIn):
    def __init__(self, rulebook, pack):
        super().__init__(rulebook)
        self.pack = pack

    def entries(self, kind):
        return {**super().entries(kind), **self.pack.shelves.get(kind.name, {})}


def blocks_of_srd():
    """Each monster's actions, split from the Markdown without the reader's help."""
    for block in re.split(r"\n## ", SRD.read_text(encoding="utf-8").partition("\n# Monsters A")[2])[1:]:
        entries = re.findall(r"\*\*\*(.+?)\.\*\*\*(.*?)(?=\n\*\*\*|\n#|\Z)", block.partition("### Actions")[2], re.S)
        yield block.partition("\n")[0].strip(), [(name, text.replace("*", "")) for name, text in entries]


def blocks_of_tome():
    for row in json.loads(TOME.read_bytes()):
        lists = (
            row["fields"][f"{name}_json"] for name in ("actions", "bonus_actions", "reactions", "legendary_actions")
        )
        actions = (action for each in lists for action in json.loads(each or "null") or ())
        yield row["fields"]["name"], [(action["name"], action["desc"]) for action in actions]


def published_numbers(path):
    fields = (row["fields"] for row in json.loads(path.read_bytes()))
    return {each["name"]: (each["hit_points"], each["armor_class"]) for each in fields}


def plain(name):
    return re.sub(r"[^a-z]+", " ", re.sub(r"\(.*", "", name.lower())).strip()


def fault_in(evening, action, text):
    """Sends the one intent that a tap on the action and its target sends, with a d20 that hits and a save that"
    " fails."""
    bonus, save = BONUS.search(text), SAVE.search(text)
    if save and "regurgitate" in text[save.end() :].partition(".")[0]:  # the monster's own
        save = None
    start = evening.game
    try:
        faces = {"faces": [10]} if bonus else {}
        reply = evening.send("attack", "m", action=action.id, targets=["dummy"], **faces)
        card, dummy = CARDS.of(evening.game)[reply["attack"]], evening.creature("dummy")
        rolled = {roll.expr for roll in evening.outcome.rolls} | {harm.dice for harm in card.strikes[0].harms}
    except Refusal as refusal:
        return refusal.message
    finally:
        evening.game = start
    strike, asked = card.strikes[0], card.uses[0].activity.save
    if bonus and strike.total != 10 + int(bonus[1]):
        return "its attack is not rolled as published"
    published = save and ((save[1] or save[4]).lower(), int(save[2] or save[3]))
    if save and (not asked or (asked.ability, strike.dc) != published or strike.saved is not False):
        return "its save is not rolled as published"
    first = re.search(r"(?:Hit:|ft\.|Failure:) +\d+ \((\d+d\d+)", text)
    if first and not any(first[1] in expr for expr in rolled):
        return f"it rolled {sorted(rolled)}, not {first[1]}"
    if dummy["status"] == "up" and strike.landing.dealt != DUMMY_HP - dummy["hp"]:
        return "its damage was not applied"
    if not (dummy["conditions"] or dummy["exhaustion"] or strike.harms or dummy["status"] != "up"):
        return "what it does is left to the GM"
    return None


def fault_in_casting(evening, monster, text):
    """An action whose only DC is that of its spells resolves when they are on the Cast button, at that DC."""
    shown, dc = evening.creature("m"), int(re.search(r"DC (\d+)", text)[1])
    return None if shown["combat"].get("spells") and shown["sheet"]["spell_dc"] == dc else "its spells are not offered"


def faults_of(evening, monster, name, text):
    if not BONUS.search(text) and not SAVE.search(text) and monster.casting and "save DC" in text:
        return [fault_in_casting(evening, monster, text)]
    own = [each for each in monster.every_action if each.description.strip() and each not in monster.traits]
    words = plain(text)
    named = [each for each in own if plain(each.name) == plain(name) or plain(each.description) in words]
    return [
        fault_in(evening, each, text if plain(each.name) == plain(name) else each.description) for each in named
    ] or ["it has no button"]


def check(title, rulebook, path, blocks, numbers):
    pack, _ = import_documents(title, [(path.name, read_document(path))])
    monsters = {monster.name: monster for monster in pack.shelves["fifth.monsters"].values()}
    evening = Evening(rulebook=rulebook)
    evening.content = WithPack(rulebook, pack)
    evening.add("Dummy", max_hp=DUMMY_HP, ac=-99, sheet={"saves": dict.fromkeys(ABILITIES, -99)})
    wrong, left, total, empty = (
        [f"{name} was not read" for name in numbers if name not in monsters],
        [],
        0,
        evening.game,
    )
    for name, monster in monsters.items():
        evening.game = empty
        evening.send("creature.spawn", "m", entry=monster.id)
        shown = evening.creature("m")
        if (shown["max_hp"], shown["ac"]) != numbers.get(name):
            wrong.append(
                f"{name} has {shown['max_hp']} hit points and armour class {shown['ac']}, not {numbers.get(name)}"
            )
        for action, text in blocks.get(name, ()):
            if BONUS.search(text) or re.search(r"DC ?\d", text):
                total += 1
                if all(faults := faults_of(evening, monster, action, text)):
                    left.append((name, plain(action), faults[0]))
    print(*wrong, *(f"{name}, {action}: {fault}" for name, action, fault in left), sep="\n")
    count = f"{total - len(left)} of {total}"
    actions = (action for each in monsters.values() for action in each.every_action if action not in each.traits)
    marks = sum(any(effect.do == "condition" and not effect.rules for effect in action.effects) for action in actions)
    print(f"{marks} actions put a mark on their target, whose words the table applies")
    print(
        f"{title}: {len(monsters)} monsters, {len(wrong)} wrong; {count} actions resolve: {1 - len(left) / total:.1%}"
    )
    manual = " ".join(MANUAL.read_text(encoding="utf-8").lower().split())
    unlisted = [(name, action) for name, action, _ in left if f"{name.lower()} ({action}" not in manual]
    if stale := unlisted or count not in manual:
        print(f"{MANUAL} has another count, or does not list {unlisted}")
    return monsters, not (wrong or stale) and len(left) <= (1 - LEAST_SHARE) * total


def as_a_pdf_column(markdown):
    """No markup, lines of 46 letters with broken words, ligatures, true minus signs, and a running head on"
    " each page."""
    text = (
        re.sub(r"(?m)^\| ---.*\n|^[-#]+ |[*]", "", markdown)
        .replace("|STAT|SCORE|MOD|SAVE|", "MOD SAVE")
        .replace("|", " ")
    )
    lines = []
    for paragraph in filter(str.strip, text.split("\n")):
        wrapped = textwrap.wrap(" ".join(paragraph.split()), 46)
        for at in range(len(wrapped) - 1):
            if broken := re.match(r"([A-Za-z]{3})([a-z]{4}.*)", wrapped[at + 1]):
                wrapped[at], wrapped[at + 1] = f"{wrapped[at]} {broken[1]}-", broken[2]
        lines += wrapped
    pages = (
        "\n".join(lines[at : at + 97]) + f"\n{at // 97 + 200} Book of Beasts 5.2\n" for at in range(0, len(lines), 97)
    )
    return re.sub(r" -(?=\d)", " −", "".join(pages)).replace("fi", "ﬁ")


def played(value):
    """Without its prose."""
    if isinstance(value, dict):
        return {key: played(inner) for key, inner in value.items() if key not in ("description", "by_hand", "text")}
    return [played(item) for item in value] if isinstance(value, list) else value


def check_pdf_column(clean):
    chapter = SRD.read_text(encoding="utf-8").partition("\n# Monsters A")[2].partition("\n")[2]
    pack, _ = import_documents("Column", [("column.txt", as_a_pdf_column(chapter))])
    copied = {monster.name: played(monster.model_dump()) for monster in pack.shelves["fifth.monsters"].values()}
    wanted = {name: played(monster.model_dump()) for name, monster in clean.items() if name not in IN_THE_TEXT_ALONE}
    differing = [name for name in wanted if copied.get(name) != wanted[name]]
    for name in differing:
        print(name, [key for key, value in wanted[name].items() if copied.get(name, {}).get(key) != value][:6])
    print(f"As a PDF's column, {len(wanted) - len(differing)} of {len(wanted)} read as the Markdown does")
    return not differing


def main():
    of_srd = published_numbers(DATA / "srd-5.2/open5e/Creature.json") | IN_THE_TEXT_ALONE
    del of_srd["Octopus"]  # the text lacks it
    monsters, srd = check("SRD 5.2", "fifth-2024", SRD, dict(blocks_of_srd()), of_srd)
    _, tome = check("Tome of Beasts", "fifth", TOME, dict(blocks_of_tome()), published_numbers(TOME))
    return int(not all([srd, tome, check_pdf_column(monsters)]))


if __name__ == "__main__":
    sys.exit(main())
