"""Counts the published spells and class features that apply themselves, and lists the rest.

    python .ci/automation.py [EDITION] [ID ...]

An edition is 5.1 or 5.2. Its tools/srd/*/coverage-*.toml sort them into `story`, `applies` and `by_hand`. Each that
is said to apply is played at two tables with the same dice, one with it and one without, until hit points, a condition,
a number or a roll differ.
A cost, a named marker or a roll that leads to nothing is no difference. The tests say whether a change is right.
"""

import copy
import json
import random
import re
import sys
import tomllib
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from functools import cache, partial
from itertools import product
from pathlib import Path
from types import SimpleNamespace

sys.path.insert(0, str(Path.cwd()))

from tablekeep.hub.engine.game.refusals import Refusal
from tablekeep.hub.engine.rulebooks.fifth.combat.records import standing_of
from tablekeep.hub.engine.rulebooks.fifth.combat.standing import status_of
from tablekeep.hub.engine.rulebooks.fifth.combat.views import sheet_view
from tablekeep.hub.engine.rulebooks.fifth.content import CLASSES, FEATS, SPECIES, SPELLS, SUBCLASSES
from tablekeep.hub.engine.rulebooks.fifth.content.features import Feature
from tablekeep.hub.engine.rulebooks.fifth.content.origins import EquipmentChoice
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES, DAMAGE_TYPES
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of
from tablekeep.hub.packs.importers.records import slug
from tablekeep.hub.packs.library import built_in
from tests.fifth.fights import Fight
from tests.support.game import BuiltIn
from tools.srd.v5_2 import spells as spells_of_2024
from tools.srd.writing import SRD_5_2_TEXT

LEAST_SHARE = 0.9
DATA = Path("../shared/data")
RULEBOOKS = {"5.1": "fifth", "5.2": "fifth-2024"}
FOES = ("ogre", "bandit", "wolf", "zombie", "dretch", "mage", "grick")
SKILLS = ("stealth", "survival", "insight", "persuasion", "intimidation", "perception")
FRIENDS = ("ally", "dying", "dead")
WEAPONS = [{"item": "dagger", "count": 2}, {"item": "quarterstaff"}, {"item": "shortbow"}]
LENT_SPELLS = ("fire-bolt", "eldritch-blast", "sacred-flame", "burning-hands", "cure-wounds", "entangle", "sleep")


def published(name):
    return json.loads((DATA / f"5e-srd/5e-SRD-{name}.json").read_bytes())


CONDITIONS = sorted({row["index"] for row in published("Conditions")} | {"cursed", "diseased", "turned"})


def step(kind, creature=None, /, **fields):
    return {"type": kind, **fields} | ({"creature": creature} if creature else {})


def after(table, steps, d20=12, highest=False):
    """Another table, on which those steps have been tried. Its `rolls` are theirs, by label."""
    table, ids = copy.copy(table), random.Random(table.game.entry)
    table.dice = SimpleNamespace(
        randrange=lambda sides: (
            d20 - 1 if sides == 20 else ids.randrange(sides) if sides > 20 else highest * (sides - 1)
        )
    )
    table.rolls = {}
    for place, each in enumerate(steps):
        with suppress(Refusal):
            result = table.sends(each) or {}
            table.rolls |= {(place, roll.label, roll.about): roll.expr for roll in table.outcome.rolls}
            table.rolls |= {place: result["total"]} if each["type"] == "check" else {}
    return table


def shelved(rulebook, shelves):
    return SimpleNamespace(entries=lambda kind: shelves.get(kind) or BuiltIn(rulebook).entries(kind))


@cache
def company(rulebook):
    table = Fight(rulebook=rulebook)
    for foe in FOES:
        table.spawn(foe)
    # A table keeps its own copy of a class or species, so the ally must not have one that a hero will.
    squire = built_in(CLASSES, rulebook)["fighter"].model_copy(update={"id": "squire"})
    folk = built_in(SPECIES, rulebook)["human"].model_copy(update={"id": "folk"})
    table.content = shelved(rulebook, {CLASSES: {"squire": squire}, SPECIES: {"folk": folk}})
    table.make("squire", "folk", level=5, creature="ally")
    table.add("Dying")
    table.add("Dead")
    wounds = [step("hit", key, amount=amount) for key, amount in (("ally", 30), ("dying", 20), ("dead", 50))]
    return after(table, wounds)


def with_hero(rulebook, kind, level, spells, picks=None, without=None, species="human", feat=None):
    """A hurt, unarmoured hero who casts those spells at will, has that feat, and lacks the feature `without`."""
    table, classes = copy.copy(company(rulebook)), built_in(CLASSES, rulebook)
    known = set((picks or {}).get("cantrips", ()))
    lent = Feature(
        id="lent", name="Lent", spells=[{"spell": spell, "how": "at_will"} for spell in sorted(spells - known)]
    )

    def changed(entry, *more, **fields):
        return entry.model_copy(update={"features": [f for f in (*entry.features, *more) if f != without], **fields})

    arms = EquipmentChoice(id="arms", bundles=[{"items": WEAPONS}])
    shelves = {
        CLASSES: {**classes, kind: changed(classes[kind], lent, *filter(None, [feat]), equipment=[arms])},
        SUBCLASSES: {key: changed(entry) for key, entry in built_in(SUBCLASSES, rulebook).items()},
        SPECIES: {species: changed(built_in(SPECIES, rulebook)[species])},
        FEATS: {key: entry for key, entry in built_in(FEATS, rulebook).items() if not feat or key != feat.id},
    }
    table.content = shelved(rulebook, shelves)
    table.make(
        kind, species, level, (15,) * 6, method="rolled", creature="hero", background="acolyte", picks=picks or {}
    )
    return after(table, [step("hit", "hero", amount=table.game.creatures["hero"].hp // 2 + 1)])


def health(table):
    def named(creature):
        return creature.conditions.keys() & CONDITIONS

    return {
        key: (c.hp, c.temp_hp, c.max_hp, status_of(c), standing_of(table.game, key).exhaustion, named(c))
        for key, c in table.game.creatures.items()
    }


def spent(table):
    return standing_of(table.game, "hero").spent


def numbers(table, key):
    """A feature's own uses and DC do not count."""
    creature = table.game.creatures[key]
    sheet, why = sheet_view(table.game, creature), numbers_of(table.game, creature).why
    shown = [sheet.get(name) for name in ("resist", "immune", "vulnerable", "attacks_per_action", "darkvision")]
    return shown, {name: number.value for name, number in why.items() if not name.startswith(("uses.", "dc."))}


def trials(table, who):
    """All that may happen to a creature or that it may do, each as a few steps, after the words that call for it."""
    creature, other = table.game.creatures[who], "zombie" if who == "ogre" else "ogre"
    attacks = sheet_view(table.game, creature)["attacks"]
    for face, attack in product((12, 20, 18, 19), attacks):
        aim = {"action": attack["id"], "extras": attack["extras"], "targets": [other], "faces": [face]}
        yield r"\b(attacks|damage|hit|critical_\w+)\'", [step("attack", who, **aim)]
    for attack in attacks:
        yield "magical", [step("attack", who, action=attack["id"], targets=["grick"], faces=[19])]
    for by, action in (("ogre", "greatclub"), ("zombie", "slam"), ("bandit", "light-crossbow"), ("hero", "dagger")):
        yield (
            "against'|hit_by|denies|attacked",
            [step("attack", by, action=action, targets=[who], faces=[n]) for n in (19, 19, 10)],
        )
    yield "check", [step("check", who, ability=ability) for ability in ABILITIES]
    yield "check|skill", [step("check", who, skill=skill) for skill in SKILLS]
    for save, danger in (*((ability, "frightened") for ability in ABILITIES), ("wis", "charmed"), ("con", "poisoned")):
        area = step("area", creatures=[who], amount=2, save=save, dc=30, half=True, condition=danger, spell=True)
        yield "saves|evasion", [area]
    for spell, targets in product(LENT_SPELLS, dict.fromkeys([(other,), ("ally",), (who,), (other, "ally")])):
        yield "spell|heal|school", [step("cast", "hero", spell=spell, targets=list(targets))]
    for spell in ("burning-hands", "entangle"):
        yield "passes|immunity", [step("cast", "hero", spell=spell, targets=[who], faces=[1])]
    for spell in ("fire-bolt", "magic-missile", "fireball"):
        yield "unaffected", [step("cast", "mage", spell=spell, targets=[who])]
    yield "resist|taken|damaged", [step("hit", who, amount=2, damage_type=kind) for kind in DAMAGE_TYPES]
    for name in CONDITIONS:
        yield f"immunity.{name}", [step("condition.add", who, name=name)]
    yield "dropping|death", [step("hit", who, amount=creature.hp + 1), step("death_save", who)]
    yield "fells", [step("hit", "bandit", amount=10), step("attack", who, action="dagger", targets=["bandit"])]
    yield "hit_die|'trigger': 'short_rest", [step("rest", kind="short"), step("hit_die", who)]
    yield "initiative|fight_start", [step("fight.start")]
    yield "turn_|'ends'", [step("fight.start"), *[step("fight.next")] * 2 * len(table.game.creatures)]


def differ(one, other, who, entry, *, costs, highest=False):
    """With `costs`, it also counts if the hero has spent otherwise. The entry only says what to try first."""

    def apart(one, other):
        rolls = any(other.rolls.get(key, dice) != dice for key, dice in one.rolls.items())
        return rolls or health(one) != health(other) or (costs and spent(one) != spent(other))

    if apart(one, other) or numbers(one, who) != numbers(other, who):
        return True
    words = str(entry.model_dump(exclude_defaults=True, exclude={"text"}))
    likeliest = sorted(trials(one, who), key=lambda trial: not re.search(trial[0], words))
    return any(
        apart(after(one, steps, highest=highest), after(other, steps, highest=highest)) for _, steps in likeliest
    )


# What may just have happened when something is used.
MOMENTS = (
    [],
    [step("attack", "ogre", action="greatclub", targets=["hero"], faces=[9])],
    [step("attack", "ogre", action="greatclub", targets=["hero"], faces=[19])],
    [step("area", creatures=["hero", "ally"], amount=2, save="con", dc=15, faces=[9, 9])],
    [step("area", creatures=["hero"], amount=2, save="con", dc=20, faces=[2])],
    [
        step("sheet.adjust", "ogre", to="ac", label="Cover", value=9),
        step("attack", "hero", action="dagger", targets=["ogre"], faces=[8]),
    ],
    [step("slot.use", "hero", level=level) for level in (1, 3, 5)],
    [step("condition.add", "ally", name=name) for name in CONDITIONS] + [step("condition.add", "hero", name="charmed")],
    [step("cast", "hero", spell="sleep", targets=["ally"], faces=[8] * 5)],
)


def uses(table, creature, intent, activities, scene):
    """Whether using it changes something: at once, in what follows, or by an activity that it leaves behind."""
    aims = {"self": [None], "friend": [*FRIENDS, "hero"], "foe": [*FOES, "ally", "hero"]}
    ways = [
        (activity, option, target)
        for activity in activities
        for target in ([scene["target"]] if "target" in scene else aims[activity.targets.who])
        for option in activity.options or [None]
    ]
    tried = set()
    for moment in MOMENTS:
        before = after(table, moment)
        for (activity, option, target), dice in product(ways, ((1, True), (19, True), (1, False), (19, False))):
            sent = intent | {"creature": creature, "targets": [target] if target else [], "option": option}
            sent |= scene.get("with", {})
            used = after(before, [sent], *dice)
            if health(used) != health(before) or any(spent(used).get(key, 0) < n for key, n in spent(before).items()):
                return True
            for key, bearer in used.game.creatures.items():
                marks = bearer.conditions.keys() - before.game.creatures[key].conditions.keys()
                if marks and (seen := (key == creature, option, *marks)) not in tried:
                    tried.add(seen)
                    pair = after(used, []), after(before, [])
                    if leaves(used, key, intent) or differ(
                        *pair, key, activity, costs=False, highest="highest" in scene
                    ):
                        return True
    return False


def leaves(table, key, intent):
    held = numbers_of(table.game, table.game.creatures[key]).features
    return not intent.get("feature", "").startswith("under.") and any(
        uses(table, key, step("feature.use", feature=name), each.on("use"), {})
        for name, each in held.items()
        if each.passing and each.on("use")
    )


def prepared(table, scene):
    if (target := scene.get("target")) and target not in table.game.creatures:
        table = after(table, [step("creature.spawn", target, entry=target)])
    marks = [step("condition.add", target, name=name) for name in scene.get("conditions", ())]
    return after(table, [*marks, *scene.get("steps", ())])


def spell_applies(rulebook, key, scene):
    table = prepared(with_hero(rulebook, "fighter", 2, {key, *LENT_SPELLS}), scene)
    return uses(table, "hero", step("cast", spell=key), [built_in(SPELLS, rulebook)[key].activity], scene)


def holders(rulebook, key):
    """Each class or species that has the feature, or offers it, with the level and the picks that bring it."""
    for shelf in (CLASSES, SUBCLASSES, SPECIES):
        for origin in built_in(shelf, rulebook).values():
            kind, found = "fighter" if shelf is SPECIES else getattr(origin, "of_class", origin.id), []
            for feature in origin.features:
                found += [(feature, feature.level, {})] if slug(feature.name) == key else []
                for choice in feature.choices:
                    found += [(each, feature.level, {choice.id: [key]}) for each in choice.options if each.id == key]
            for feature, level, picks in found[:1] if shelf is not SPECIES or rulebook != "fifth" else ():
                level = max(level, (feature.requires and feature.requires.level) or 0)
                yield kind, feature, level, picks, {"species": origin.id} if shelf is SPECIES else {}
    if rulebook != "fifth" and (feat := built_in(FEATS, rulebook).get(key)):
        lent = Feature(**feat.model_dump(include=Feature.model_fields.keys() - {"requires"}))
        yield "fighter", lent, 1, {}, {"feat": lent}


def feature_applies(rulebook, key, scene):
    def applies(kind, feature, level, picks, origin):
        needed, level = scene.get("picks", {}), scene.get("level", level)
        picks |= {feature.choices[0].id: scene["answer"]} if "answer" in scene else {}
        hero = partial(with_hero, rulebook, kind, spells={*LENT_SPELLS, *scene.get("spells", ())}, **origin)
        both = {choice: needed.get(choice, []) + picks.get(choice, []) for choice in needed | picks}
        table = prepared(hero(level, picks=both), scene)
        if scene.get("against_the_level_before"):
            before = prepared(hero(level - 1, picks=needed), scene)
            return spent(table) != spent(before)
        held = numbers_of(table.game, table.game.creatures["hero"]).features[feature.id]
        plain = prepared(hero(level, picks=needed, without=feature), scene)
        if health(table) != health(plain) or numbers(table, "hero") != numbers(plain, "hero"):
            return True
        if held.on("use") and uses(table, "hero", step("feature.use", feature=feature.id), held.on("use"), scene):
            return True
        return differ(table, plain, "hero", feature, costs=True)

    found = list(holders(rulebook, key))
    differing = {each[1].model_dump_json(exclude={"level"}): each for each in reversed(found)}
    return bool(found) and all(applies(*each) for each in differing.values())


def feature_key(record):
    """A feature that returns at a higher level, or in another class, is the same one."""
    if (parent := record.get("parent", {}).get("index")) in ("dragon-ancestor", "circle-of-the-land"):
        return parent
    if record["name"].endswith(" feature") or record["index"].endswith("-improvement"):
        return record["index"].partition("-improvement")[0]
    name = re.sub(r" \(.*", "", record["name"])
    if name.startswith("Spellcasting"):
        return "spellcasting"
    return slug(name if name.startswith("Flexible") else name.rpartition(": ")[2])


def features_of_2024():
    """The headings of class features, of the options that have a section of their own, and of feats and traits."""
    text = (DATA / SRD_5_2_TEXT).read_text(encoding="utf-8")

    def under(start, end, pattern):
        return re.findall(
            pattern, re.search(rf"^#+ \**{start}.*?^{end}", text, re.MULTILINE | re.DOTALL)[0], re.MULTILINE
        )

    names = under("Classes", "# ", r"^#+ \**Level \d+: (.+)")
    for section in ("Metamagic Options", "Eldritch Invocation Options"):
        names += under(section, "### ", r"^#### (.+)")
    names += under("Origin Feats", "# ", r"^#### (.+)")
    names += under("Species Descriptions", "# ", r"^\*\*_?([^.(*]+)[.(]")
    return set(map(slug, names))


def keys_of(edition, what):
    if what == "spells":
        rows = published("Spells") if edition == "5.1" else (row for row, _ in spells_of_2024.published(DATA))
        return {row.get("index") or row["id"] for row in rows}
    return set(map(feature_key, published("Features"))) if edition == "5.1" else features_of_2024()


def count(edition, what, applies, only):
    """How many apply, how many should, and the faults. An option with no heading of its own may be listed too."""
    path, rulebook = Path(f"tools/srd/v{edition.replace('.', '_')}/coverage-{what}.toml"), RULEBOOKS[edition]
    sorting, keys = tomllib.loads(path.read_text(encoding="utf-8")), keys_of(edition, what)
    listed, scenes = [*sorting["story"], *sorting["applies"], *sorting["by_hand"]], sorting.get("scenes", {})
    keys |= {key for key in listed if key not in keys and any(holders(rulebook, key))}
    faults = [f"{key} is listed {listed.count(key)} times" for key in sorted(keys) if listed.count(key) != 1]
    faults += [f"{key} is not published" for key in (*listed, *scenes) if key not in keys]
    tried = [key for key in sorting["applies"] if key in keys and (not only or key in only)]
    with ProcessPoolExecutor() as pool:
        proofs = pool.map(partial(applies, rulebook), tried, [scenes.get(key, {}) for key in tried])
        faults += [f"{key} changed nothing" for key, proved in zip(tried, proofs, strict=True) if not proved]
    done, due = len(sorting["applies"]), len(sorting["applies"]) + len(sorting["by_hand"])
    print(f"{what}: {done} of {due} apply themselves ({done / due:.1%}), and {len(sorting['story'])} change no number")
    print(*(f"  {key}: {why}" for key, why in sorting["by_hand"].items()), sep="\n")
    return done, due, faults


def holds_up(edition, only):
    print(f"SRD {edition}")
    spells, features = count(edition, "spells", spell_applies, only), count(edition, "features", feature_applies, only)
    if not only:  # The proof must be able to fail: these spend a use, roll a die or leave a marker, and no more.
        idle = ("action-surge", "divine-intervention") if edition == "5.1" else ("action-surge",)
        assert not any(feature_applies(RULEBOOKS[edition], key, {}) for key in idle)
        assert not spell_applies(RULEBOOKS[edition], "detect-magic", {})
    done, due, faults = (one + other for one, other in zip(spells, features, strict=True))
    print(f"SRD {edition}, both: {done} of {due} ({done / due:.1%})", *faults, sep="\n")
    return not faults and done / due >= LEAST_SHARE


if __name__ == "__main__":
    asked = set(sys.argv[1:])
    results = [holds_up(edition, asked - RULEBOOKS.keys()) for edition in sorted(asked & RULEBOOKS.keys() or RULEBOOKS)]
    sys.exit(not all(results))
