"""Dragonbane's entries as articles."""

from collections.abc import Iterable
from functools import partial

from tablekeep.hub.engine.entries.content import Entry
from tablekeep.hub.engine.messages import dice, msg, term
from tablekeep.hub.engine.rulebooks.dragonbane import content
from tablekeep.hub.engine.rulebooks.dragonbane.content import Ability, Beast, Gear, Kin, Profession, Skill
from tablekeep.hub.engine.rulebooks.dragonbane.terms import named
from tablekeep.hub.lookup.articles import Article, Articles, Block, facts, listed, paragraph, table
from tablekeep.hub.lookup.rulebook import Reference

_OURS = msg("These numbers are Tablekeep’s own, and not the book’s.")


class DragonbaneReference(Reference):
    kinds = [content.SKILLS, content.ABILITIES, content.KIN, content.PROFESSIONS, content.GEAR, content.CONDITION_RULES]

    def articles(self) -> Articles:
        known = {key: entry for kind in self.kinds for key, entry in self.known(kind).items()}
        return (
            self.each(content.SKILLS, "skill", _skill)
            | self.each(content.ABILITIES, "feature", _ability)
            | self.each(content.KIN, "species", partial(_kin, known=known))
            | self.each(content.PROFESSIONS, "class", partial(_profession, known=known))
            | self.each(content.GEAR, "item", partial(_gear, known=known))
        )

    def monsters(self) -> Articles:
        return self.each(content.BEASTS, "monster", _beast)


def _names(keys: Iterable[str | None], known: dict[str, Entry]) -> str:
    return listed(named(known[key].name) if key in known else key for key in keys)


def _ours(entry: Gear | Beast) -> list[Block]:
    return paragraph(_OURS) if entry.ours else []


def _skill(skill: Skill) -> Article:
    return Article(named(skill.name), facts((msg("Attribute"), named(skill.attribute.upper()))))


def _ability(ability: Ability) -> Article:
    costs = (activity.cost.spends.get("willpower") for activity in ability.activities)
    by_hand = ((msg("By hand"), named(activity.by_hand)) for activity in ability.activities)
    blocks = facts((msg("Willpower"), listed(dict.fromkeys(costs), " / ")), *by_hand)
    return Article(named(ability.name), [*paragraph(ability.note and named(ability.note)), *blocks])


def _kin(kin: Kin, known: dict[str, Entry]) -> Article:
    return Article(
        named(kin.name), facts((msg("Movement"), kin.movement), (msg("Abilities"), _names(kin.abilities, known)))
    )


def _profession(profession: Profession, known: dict[str, Entry]) -> Article:
    blocks = facts(
        (msg("Key attribute"), named(profession.key_attribute.upper())),
        (msg("Skills"), _names(profession.skills, known)),
        (msg("Abilities"), _names(profession.abilities, known)),
        (msg("Gear"), _names(profession.kit, known)),
    )
    return Article(named(profession.name), blocks)


def _gear(gear: Gear, known: dict[str, Entry]) -> Article:
    banes = (key.partition(".")[2] for rule in gear.rules if rule.mode == "disadvantage" for key in rule.selector)
    blocks = facts(
        (msg("Damage"), gear.damage and dice(gear.damage)),
        (msg("Skill"), _names([gear.skill], known)),
        (msg("Armour"), gear.rating or None),
        (msg("Banes"), _names(banes, known)),
        (msg("Weight"), gear.weight),
    )
    return Article(named(gear.name), blocks + _ours(gear))


def _beast(beast: Beast) -> Article:
    blocks = facts(
        (msg("Hit points"), beast.hp),
        (msg("Armour"), beast.ac),
        (msg("Movement"), beast.movement),
        (msg("Ferocity"), beast.ferocity) if beast.monster else (msg("Skill"), beast.skill),
    )
    attacks = [(named(attack.name), dice(attack.damage or "")) for attack in beast.attacks]
    return Article(term("monster", beast.name), blocks + table((msg("Attack"), msg("Damage")), *attacks) + _ours(beast))
