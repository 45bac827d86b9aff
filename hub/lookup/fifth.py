"""Fifth edition's entries as articles."""

from collections.abc import Iterable, Iterator, Mapping, Set
from functools import partial
from typing import Any

from tablekeep.hub.engine.entries.content import KINDS, Kind
from tablekeep.hub.engine.game.state import Creature
from tablekeep.hub.engine.messages import dice, msg, term
from tablekeep.hub.engine.rulebooks.fifth import content
from tablekeep.hub.engine.rulebooks.fifth.characters.building import shelf_at
from tablekeep.hub.engine.rulebooks.fifth.characters.keeping import entries_used
from tablekeep.hub.engine.rulebooks.fifth.characters.names import name_of
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import ABILITY_NAMES
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Sheet
from tablekeep.hub.engine.rulebooks.fifth.content.basics import CommonRule, Skill
from tablekeep.hub.engine.rulebooks.fifth.content.equipment import Armour, Gear, Item, Weapon
from tablekeep.hub.engine.rulebooks.fifth.content.features import Feature
from tablekeep.hub.engine.rulebooks.fifth.content.magic_items import MagicItem
from tablekeep.hub.engine.rulebooks.fifth.content.origins import CharacterClass, Origin, Species
from tablekeep.hub.engine.rulebooks.fifth.content.spells import Spell
from tablekeep.hub.engine.rulebooks.fifth.content.terms import Described
from tablekeep.hub.engine.rules.activity import Activity
from tablekeep.hub.engine.rules.formula import fill, formulas_in, read
from tablekeep.hub.lookup.articles import Article, Articles, Block, facts, listed, markdown, paragraph, signed, under
from tablekeep.hub.lookup.effects import activity_facts, amounts
from tablekeep.hub.lookup.rulebook import Reference, own_words
from tablekeep.hub.lookup.stat_block import stat_block

_ORIGINS: tuple[tuple[Kind[Any], str], ...] = (
    (content.CLASSES, "class"),
    (content.SUBCLASSES, "subclass"),
    (content.SPECIES, "species"),
    (content.BACKGROUNDS, "background"),
)
_ITEMS = [kind for kind in KINDS.values() if issubclass(kind.model, Item)]
_CANTRIP_STEPS = (5, 11, 17)
_MOST_STEPS = 10


class FifthReference(Reference):
    kinds = [content.SPELLS, content.CONDITIONS, content.FEATS, content.SKILLS, content.RULES, *_ITEMS, *dict(_ORIGINS)]

    def rules(self) -> Articles:
        return self.summaries("fifth", self.game.table.rulebook)

    def articles(self) -> Articles:
        articles = self.each(content.CONDITIONS, "condition", _condition)
        articles |= self.each(content.SPELLS, "spell", _spell)
        articles |= self.each(content.SKILLS, "skill", _skill)
        articles |= self.each(content.FEATS, "feat", _feature)
        articles |= self._common_rules()
        spells = self.known(content.SPELLS)
        for kind in _ITEMS:
            articles |= self.each(kind, "item", partial(_item, spells=spells))
        for origins, listed_as in _ORIGINS:
            articles |= self.each(origins, listed_as, _origin)
        return articles | self._features()

    def monsters(self) -> Articles:
        return self.each(content.MONSTERS, "monster", partial(stat_block, spells=self.known(content.SPELLS)))

    def readable(self, keys: Set[str], creatures: Iterable[Creature]) -> Set[str]:
        """A copied sheet's own entries are its player's, and those that came with a monster would give it away."""
        shelf = shelf_at(self.game, self.content)
        characters = filter(None, (Sheet.model_validate(creature.sheet).character for creature in creatures))
        return keys & {key for each in characters for _, used in entries_used(each, shelf) for key in used}

    def _common_rules(self) -> Articles:
        """Less those, such as Grapple, of which a summary tells more."""
        summed_up = {name for summary in own_words("fifth").values() for name in summary.get("also", ())}
        return {
            f"rule:{key}": partial(_common_rule, rule)
            for key, rule in self.listed(content.RULES).items()
            if rule.mastery or rule.description or key not in summed_up
        }

    def _features(self) -> Articles:
        """One that several classes have in the same words is one article. A bare id is only for one that is unique."""
        alike: dict[str, dict[str, list[tuple[Origin, Feature]]]] = {}
        for kind, _ in _ORIGINS:
            for origin in self.listed(kind).values():
                for feature in _with_options(origin.features):
                    words = f"{feature.name} {feature.text} {feature.description}"
                    alike.setdefault(feature.id, {}).setdefault(words, []).append((origin, feature))
        return {
            f"feature:{key}" + f"@{holders[0][0].id}" * (len(versions) > 1): partial(_held_feature, holders)
            for key, versions in alike.items()
            for holders in versions.values()
            if not _is_routine(holders[0][1])
        }


def _with_options(features: list[Feature]) -> Iterator[Feature]:
    for feature in features:
        yield feature
        for option in _with_options([option for choice in feature.choices for option in choice.options]):
            yield option if option.level >= feature.level else option.model_copy(update={"level": feature.level})


def _is_routine(feature: Feature) -> bool:
    """Every class and species has these, and shows them in its own article."""
    return feature.name in ("Proficiencies", "Languages", "Ability Score Increase", "Ability Score Improvement")


def _words(entry: Described) -> list[Block]:
    return markdown(entry.description) or paragraph(entry.text)


def _ability(key: str) -> str:
    return next((name for ability, name in ABILITY_NAMES.items() if ability == key), key)


def _does(activities: list[Activity], known: Mapping[str, int]) -> list[Block]:
    blocks = [block for activity in activities for block in activity_facts(activity, known, _ability)]
    blocks += facts(*((msg("By hand"), activity.by_hand) for activity in activities))
    return list({block.text: block for block in blocks}.values())


def _condition(condition: Described) -> Article:
    text = markdown(condition.description) or paragraph(condition.text and term("reminder", condition.text))
    return Article(term("condition", condition.name), text)


def _common_rule(rule: CommonRule) -> Article:
    about = msg("Weapon mastery") if rule.mastery else ""
    return Article(term("feature", rule.name), _words(rule) + _does(rule.activities, {}), about)


def _skill(skill: Skill) -> Article:
    check = msg("{ability} check", ability=ABILITY_NAMES[skill.ability])
    return Article(name_of(skill), _words(skill) or paragraph(check), ABILITY_NAMES[skill.ability])


def _spell(spell: Spell) -> Article:
    known = {"slot": spell.level, "spell_level": spell.level, "level": 1}
    duration = listed(
        [msg("Concentration") if spell.concentration else None, spell.duration and term("casting", spell.duration)]
    )
    blocks = facts(
        (msg("Casting time"), listed([term("casting", spell.time), msg("ritual") if spell.ritual else None])),
        (msg("Range"), spell.range and term("casting", spell.range)),
        (msg("Duration"), duration),
        (
            msg("Components"),
            ", ".join(spell.components)
            if spell.components.isupper() and spell.components.isalpha()
            else spell.components,
        ),
    )
    blocks += _does([spell.activity], known)
    stronger = {msg("At level {level}", level=level): known | {"level": level} for level in _CANTRIP_STEPS}
    if spell.level:
        slots = range(spell.level + 1, min(spell.level + 2, 9) + 1)
        stronger = {msg("With a level {level} slot", level=slot): known | {"slot": slot} for slot in slots}
    usual = amounts(spell.activity, known)
    for label, then in stronger.items():
        blocks += facts(
            (label, listed(text for name, text in amounts(spell.activity, then) if (name, text) not in usual))
        )
    blocks += facts((msg("Classes"), listed(term("class", key.capitalize()) for key in spell.classes)))
    level = msg("Level {level}", level=spell.level) if spell.level else msg("Cantrip")
    return Article(
        spell.name,
        blocks + _words(spell) if spell.description else _words(spell) + blocks,
        listed([level, spell.school and term("school", spell.school)]),
    )


def _price(copper: int) -> str | None:
    worth, coin = next((worth, coin) for worth, coin in ((100, "gp"), (10, "sp"), (1, "cp")) if not copper % worth)
    return listed([f"{copper // worth:,}", term("treasure", coin)], " ") if copper else None


def _sort(category: str) -> str:
    return term("item sort", category.capitalize())


def _item(item: Item, spells: Mapping[str, Spell]) -> Article:
    about, numbers, names = "", [], []
    match item:
        case Weapon():
            about, numbers = _sort(item.category), _weapon(item)
        case Armour():
            about, numbers = _sort(item.category), _armour(item)
        case MagicItem():
            rarity = item.rarity and term("rarity", item.rarity)
            about = listed([_sort(item.category), rarity, msg("needs attunement") if item.attunement else None])
            numbers, names = _magic(item, spells), item.also_called
        case Gear():
            held = (f"{stack.count} × {stack.item.replace('-', ' ')}" for stack in item.contents)
            numbers = facts((msg("Contents"), listed(held)))
    weight = msg("{weight} lb", weight=f"{item.weight:g}") if item.weight else None
    trade = facts((msg("Cost"), _price(item.cost)), (msg("Weight"), weight))
    return Article(name_of(item), [*_words(item), *numbers, *_does(item.activities, {}), *trade], about, names)


def _weapon(weapon: Weapon) -> list[Block]:
    damage = [weapon.damage and dice(weapon.damage), weapon.damage_type and term("damage", weapon.damage_type)]
    reach = "/".join(str(feet) for feet in (weapon.range, weapon.long_range) if feet)
    return facts(
        (msg("Damage"), listed(damage, " ")),
        (msg("In two hands"), weapon.versatile and dice(weapon.versatile)),
        (msg("Bonus"), signed(weapon.bonus) if weapon.bonus else None),
        (msg("Range"), reach and msg("{feet} ft", feet=reach)),
        (msg("Mastery"), weapon.mastery and weapon.mastery.capitalize()),
        (msg("Properties"), listed(term("property", each) for each in weapon.properties if each != "monk")),
    )


def _armour(armour: Armour) -> list[Block]:
    if armour.category in ("shield", "heavy"):
        gives = signed(armour.base) if armour.category == "shield" else str(armour.base)
    elif armour.most_dex is None:
        gives = msg("{base} + Dexterity modifier", base=armour.base)
    else:
        gives = msg("{base} + Dexterity modifier, at most {most}", base=armour.base, most=armour.most_dex)
    stealth = term("skill", "Stealth"), msg("disadvantage") if armour.noisy else None
    return facts((msg("Armour class"), gives), (msg("Strength needed"), armour.strength), stealth)


def _magic(item: MagicItem, spells: Mapping[str, Spell]) -> list[Block]:
    charges = item.charges
    blocks = facts(
        (msg("Only for"), listed(item.only_for)),
        (msg("Bonus"), signed(item.bonus) if item.bonus else None),
        (msg("Charges"), charges and charges.count),
        (msg("Regained"), (charges and charges.rest != "never" and dice(charges.regain or str(charges.count))) or None),
        (msg("Save DC"), item.dc),
    )
    for power in item.powers:
        spell = spells.get(power.spell or "")
        cost = msg("{count} {count:charge|charges}", count=power.charges) if power.charges else None
        daily = msg("{count} a day", count=power.daily) if power.daily else None
        dealt = [amount for _, amount in amounts(power.activity, {})] if power.activity else []
        name = power.name or (spell.name if spell else msg("Use"))
        blocks += facts((name, listed([*dealt, cost, daily]) or (msg("at will") if spell else None)))
    return blocks + facts((msg("By hand"), item.by_hand))


def _by_level(formula: str, first: int) -> str:
    """Such as `1d6, 2d6 at level 3`. Nothing where it rests on more than the level."""
    if any(read(part).names - {"level"} for part in formulas_in(formula)):
        return ""
    steps: dict[str, int] = {}
    for level in range(first, 21):
        steps.setdefault(fill(formula, {"level": level}), level)
    if len(steps) > _MOST_STEPS:
        return ""  # its text says "+ your level" better
    return listed(
        dice(value) if level == first else msg("{dice} at level {level}", dice=dice(value), level=level)
        for value, level in steps.items()
    )


def _feature(feature: Feature, about: str = "") -> Article:
    uses, needs = feature.uses, feature.requires
    rests = {"short": msg("a short rest"), "long": msg("a long rest")}
    required = needs and [
        needs.level and msg("Level {level}", level=needs.level),
        *(listed([ABILITY_NAMES[ability], str(score)], " ") for ability, score in needs.abilities.items()),
        listed((listed([ABILITY_NAMES[key], str(score)], " ") for key, score in needs.any_ability.items()), " / "),
        *(key.replace("-", " ") for key in (needs.feature, needs.spell) if key),
    ]
    blocks = facts(
        (msg("Requires"), required and listed(part for part in required if isinstance(part, str))),
        (msg("Dice"), feature.dice and _by_level(feature.dice, feature.level)),
        (msg("Uses"), uses and _by_level(f"{{{uses.count}}}", feature.level)),
        (msg("Comes back with"), uses and rests[uses.rest]),
        (msg("Back on a short rest"), (uses and uses.short_regain) or None),
        (msg("Feats"), listed(key.replace("-", " ") for key in feature.feats)),
        (msg("Spells"), listed(dict.fromkeys(granted.spell.replace("-", " ") for granted in feature.spells))),
        *((choice.name, listed(option.name for option in choice.options)) for choice in feature.choices),
    )
    return Article(name_of(feature), [*_words(feature), *blocks, *_does(feature.activities, {})], about)


def _held_feature(holders: list[tuple[Origin, Feature]]) -> Article:
    levels: dict[str, int] = {}
    for origin, feature in holders:
        levels.setdefault(name_of(origin), feature.level)
    about = listed(listed([name, str(level) if level > 1 else None], " ") for name, level in levels.items())
    return _feature(holders[0][1], about)


def _origin(origin: Origin) -> Article:
    numbers: list[tuple[str, Any]] = []
    if isinstance(origin, CharacterClass):
        numbers = [(msg("Hit die"), dice(f"d{origin.hit_die}"))]
        numbers += [(msg("Spellcasting"), origin.casting and ABILITY_NAMES[origin.casting.ability])]
    elif isinstance(origin, Species):
        numbers = [(msg("Size"), term("size", origin.size)), (msg("Speed"), msg("{feet} ft", feet=origin.speed))]
    given = [feature for feature in origin.features if feature.level == 1]
    scores = (listed([ABILITY_NAMES[key], signed(by)], " ") for each in given for key, by in each.abilities.items())
    trained = (key.replace("-", " ") for each in given for key in (*each.armour, *each.weapons, *each.tools))
    numbers += [
        (msg("Ability scores"), listed(scores)),
        (msg("Saving throws"), listed(ABILITY_NAMES[save] for each in given for save in each.saves)),
        (msg("Skills"), listed(term("skill", key.replace("-", " ")) for each in given for key in each.skills)),
        (msg("Proficiencies"), listed(trained)),
    ]
    levels: dict[int, list[Block]] = {}
    for feature in sorted(origin.features, key=lambda feature: feature.level):
        if feature.level > 1 or not _is_routine(feature):
            levels.setdefault(feature.level, []).extend(paragraph(feature.text, name_of(feature)))
    by_level = [block for level, blocks in levels.items() for block in under(msg("Level {level}", level=level), blocks)]
    return Article(name_of(origin), [*_words(origin), *facts(*numbers), *by_level])
