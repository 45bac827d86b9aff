"""The numbers of a creature in another shape, and of a summons whose stat block follows its spell."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import BASE, HeldFeature, Numbers
from tablekeep.hub.engine.rulebooks.fifth.characters.statblocks import statblock_numbers
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Entered, Sheet, Shelf
from tablekeep.hub.engine.rulebooks.fifth.combat.records import Form, Hold
from tablekeep.hub.engine.rulebooks.fifth.content.monsters import Action, FifthMonster
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Ability, modifier
from tablekeep.hub.engine.rules.activity import USE
from tablekeep.hub.engine.rules.formula import Facts
from tablekeep.hub.engine.rules.ledger import Ledger, Part, layered
from tablekeep.hub.engine.rules.rule import Rule, Source

CHALLENGE = "shape_challenge"
# The numbers that are the body's. An adjustment to one, or a copied sheet's offset, stays with its own.
BODILY = ("ac", "max_hp", "speed", "initiative", "scores", "attacks", "damage", "passive_perception", "darkvision")
_MIND: tuple[Ability, ...] = ("int", "wis", "cha")


@dataclass(eq=False, kw_only=True)
class Shaped(Numbers):
    """`monster` is the shape's stat block."""

    form: Form
    own: Numbers
    keeps_hp: bool
    keeps_temp_hp: bool


def takes_shapes(held: HeldFeature) -> bool:
    return any(effect.do == "transform" for activity in held.on(USE) for effect in activity.effects)


def enter_challenge(numbers: Numbers) -> None:
    """A number of its own, so that a subclass's rule or the GM's adjustment can allow stronger shapes."""
    if any(map(takes_shapes, numbers.features.values())):
        numbers.ledger.facts[CHALLENGE] = numbers.ledger.number(CHALLENGE, [Part(BASE, 0)], 0, 30).value


def shaped(
    own: Numbers, hold: Hold, monster: FifthMonster, shelf: Shelf, under: Sequence[Source], now: Facts
) -> Shaped:
    """`under` is what it is under, which any shape keeps. Of the rest it keeps what a `keeps` rule says."""
    assert hold.form
    source = Source(hold.condition, hold.label, hold.rules, hold.facts)
    asked, about = Ledger([*own.ledger.sources, source]), {"shape": hold.facts.get("shape")}

    def keeps(part: str) -> bool:
        return bool(asked.granted(f"keeps.{part}", layered(about, own.ledger.facts)))

    block = _stat_block(own, monster, mind=keeps("mind"), trained=keeps("proficiencies"), whole=not hold.form.cause)
    sources = [*_kept_sources(own, under, features=keeps("features"), gear=keeps("gear")), *under, source]
    if not (keeps("spells") or block.casting):
        sources.append(Source("shape", hold.label, [Rule(selector=["no_casting"], mode="grant")]))
    mine = own.ledger.facts
    kept_facts = ["level", "classes", CHALLENGE, *["features", "proficiency"] * keeps("features")]
    facts = {**now, **about, **{fact: mine[fact] for fact in kept_facts if fact in mine}}
    sheet = Sheet(entered=Entered(ac=block.ac, max_hp=block.hp), type=mine["type"] if keeps("type") else None)
    body = statblock_numbers(sheet, block, shelf, sources, facts)
    body.ledger.facts |= facts | {"challenge": mine.get("challenge")}
    items = tuple(f"{key}." for key in own.sheet.character.inventory) if own.sheet.character else ()
    features = {
        k: held for k, held in own.features.items() if keeps("gear" if f"{k}.".startswith(items) else "features")
    }
    carried = [key for key in own.why if key not in body.why and _stays(key, features)]
    powers = [key for key in own.why if key.startswith("attacks.") and key.partition(".")[2] not in own.attacks]
    carried += powers * keeps("gear") + ["max_hp"] * keeps("hp")
    carried += ["proficiency"] * (keeps("features") and "proficiency" in own.why)
    body.ledger.adopt(own.ledger, carried)
    fields: Json = {
        name: getattr(body, name) for name in ("ledger", "skills", "proficient_saves", "attacks", "monster")
    }
    fields |= {"features": features | body.features, "spells": body.spells or own.spells}
    fields["things"] = own.things if keeps("gear") else {}
    return Shaped(**vars(own) | fields, form=hold.form, own=own, keeps_hp=keeps("hp"), keeps_temp_hp=keeps("temp_hp"))


def _stays(number: str, features: Container[str]) -> bool:
    group, _, member = number.partition(".")
    return member in features if group in ("uses", "dc") else group not in BODILY


def _kept_sources(own: Numbers, under: Sequence[Source], *, features: bool, gear: bool) -> Iterator[Source]:
    passing = {source.id for source in under}
    for source in own.ledger.sources:
        if source.id not in passing and (gear if source.id.startswith("item.") else features):
            left = ("max_hp", "scores") if source.id.startswith(("feature.", "item.")) else BODILY
            rules = [rule for rule in source.rules if rule.selector[0].partition(".")[0] not in left]
            yield source._replace(rules=rules)


def _stat_block(own: Numbers, monster: FifthMonster, *, mind: bool, trained: bool, whole: bool) -> FifthMonster:
    """With its bearer's mind and training written in. Of two bonuses for a save or a skill the higher counts."""
    scores = own.ledger.facts["scores"] if mind else {}
    abilities = monster.abilities | {ability: scores[ability] for ability in _MIND if ability in scores}
    proficiency = (own.value("proficiency") or 0) * trained

    def bonuses(printed: dict[str, int], ranks: dict[str, int], ability_of: dict[str, Ability]) -> dict[str, int]:
        ranks = ranks if trained else {}
        return {
            key: max(printed.get(key, -99), modifier(abilities[ability]) + proficiency * max(1, ranks.get(key, 0)))
            for key, ability in ability_of.items()
            if key in printed or ranks.get(key)
        }

    changes: Json = {"abilities": abilities}
    if mind or trained:
        skills = own.skills.values()
        saves: dict[str, int] = dict(monster.saves.items())
        changes |= {
            "saves": bonuses(saves, dict.fromkeys(own.proficient_saves, 1), {each: each for each in abilities}),
            "skills": bonuses(monster.skills, {s.id: s.proficient for s in skills}, {s.id: s.ability for s in skills}),
            "passive_perception": None,
        }
    if not whole:
        changes |= {"casting": None, "legendary": [], "lair": False, "lair_actions": []}
        # So that it can still be spent on the save against this very shape.
        changes["legendary_resistance"] = own.monster.legendary_resistance if own.monster else 0
    return monster.model_copy(update=changes)


def scale(numbers: Numbers, hold: Hold) -> None:
    """A summons' actions know the facts of its spell, whose rules may set their DCs and how many blows it strikes."""
    ledger, monster = numbers.ledger, numbers.monster
    if monster is None:
        return
    ledger.facts |= {fact: hold.facts[fact] for fact in ("slot", "mod", "dc", "option") if fact in hold.facts}

    def with_dc(action: Action) -> Action:
        save = action.save and action.save.model_copy(update={"dc": ledger.value(f"dc.{action.id}", action.save.dc)})
        return action.model_copy(update={"save": save})

    lists = {name: value for name, value in monster if value and isinstance(value, list)}
    changes: Json = {name: [*map(with_dc, its)] for name, its in lists.items() if isinstance(its[0], Action)}
    changes["multiattack"] = [
        [first.model_copy(update={"count": max(1, ledger.value("attacks_per_action", first.count))}), *rest]
        for first, *rest in filter(None, monster.multiattack)
    ]
    numbers.monster = monster.model_copy(update=changes)


def correction(to: str, change: int, label: str = msg("GM’s correction")) -> Rule:
    return Rule(selector=[to], value=str(change), label=label)
