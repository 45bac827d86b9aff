"""What a sheet does not name, but shows: a druid's land by its spells, or a dragon's breath by its resistance."""

from collections.abc import Collection, Iterable

from tablekeep.hub.engine.rulebooks.fifth.characters.copying.matching import key_words
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.sheet_copy import Named
from tablekeep.hub.engine.rulebooks.fifth.content.features import Choice, Feature
from tablekeep.hub.engine.rulebooks.fifth.content.origins import CharacterClass
from tablekeep.hub.engine.rulebooks.fifth.content.spells import Spell
from tablekeep.hub.engine.rules.rule import Rule

_MOON = [Rule(selector=["shape_challenge"], mode="base", value="max(1, level / 3)")]
_MOON_IN_2024 = [
    Rule(selector=["shape_temp_hp"], mode="base", value="3 * level"),
    Rule(selector=["ac"], mode="base", value="13 + wis", when="shape == 'wild-shape'"),
]


def resistances_in(rules: Iterable[Rule]) -> set[str]:
    always = (rule for rule in rules if rule.mode == "grant" and not rule.when)
    return {selector for rule in always for selector in rule.selector if selector.startswith("resist.")}


def option_shown(choice: Choice, level: int, signs: set[str]) -> Feature | None:
    """The one option whose spells and resistances are all among those signs.

    Of two that give the same, as a white and a silver dragon's breath do, the first.
    """

    def signs_of(option: Feature) -> set[str]:
        spells = {each.spell for each in option.spells if each.level <= level and each.how != "listed"}
        return spells | resistances_in(option.rules)

    fitting = [(its, option) for option in choice.options if (its := signs_of(option)) and its <= signs]
    return fitting[0][1] if fitting and all(its == fitting[0][0] for its, _ in fitting) else None


def feat_by_spells(feats: Iterable[Feature], spells: Collection[Spell]) -> Feature | None:
    """Of a feat for each spell list, as Magic Initiate is, the one that could give most of these."""

    def could_give(feat: Feature, spell: Spell) -> bool:
        return any(each.spell_list in spell.classes and each.spell_level == spell.level for each in feat.choices)

    counts = [(sum(could_give(feat, spell) for spell in spells), feat) for feat in feats]
    most = max((count for count, _ in counts), default=0)
    best = [feat for count, feat in counts if count == most]
    return best[0] if most and len(best) == 1 else None


def features_by_name(subclass: Named, class_: CharacterClass) -> list[Feature]:
    """For a subclass that no pack has. Without them, a druid of the moon could not take the shapes that it has."""
    shapes = [
        effect
        for feature in class_.features
        for activity in feature.activities
        for effect in activity.effects
        if effect.do == "transform"
    ]
    if not shapes or key_words(subclass.name) != {"moon"}:
        return []
    keeps_hit_points = any("keeps.hp" in rule.selector for rule in shapes[0].rules)
    text = "Your shapes may have a challenge of a third of your level, or 1 if that is more."
    text += " In one, you have 3 temporary hit points a level and at least AC 13 + Wisdom." * keeps_hit_points
    rules = _MOON + _MOON_IN_2024 * keeps_hit_points
    return [Feature(id="circle-forms", name="Circle Forms", level=class_.subclass_level, text=text, rules=rules)]
