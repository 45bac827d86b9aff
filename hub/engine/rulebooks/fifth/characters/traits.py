"""What a build has: its features, scores and proficiencies. The builder and the sheet both start from this.

It is lenient. A pick that its pack no longer offers gives nothing, so a changed pack never stops a table.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import joined, msg
from tablekeep.hub.engine.rulebooks.fifth.characters.careers import Career, careers_of
from tablekeep.hub.engine.rulebooks.fifth.characters.names import name_of, noted
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import ABILITY_NAMES, LABELS, PROFICIENCY, enter_scores
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Character, Copied, Draft, Shelf
from tablekeep.hub.engine.rulebooks.fifth.content import BACKGROUNDS, FEATS, SKILLS, SPECIES
from tablekeep.hub.engine.rulebooks.fifth.content.equipment import Armour, Weapon
from tablekeep.hub.engine.rulebooks.fifth.content.features import Choice, Feature, GrantedSpell
from tablekeep.hub.engine.rulebooks.fifth.content.origins import (
    Background,
    Casting,
    Origin,
    Species,
)
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES, SIZES, Ability, Described, at_level, modifier
from tablekeep.hub.engine.rules.formula import Facts
from tablekeep.hub.engine.rules.ledger import Ledger, Number, Part
from tablekeep.hub.engine.rules.rule import NO_FACTS, Rule, Source, adjustment

HIGHEST_SCORE = 20
CANTRIPS, KNOWN, COPIED, PREPARED = "cantrips", "spells", "spells.copied", "spells.prepared"
AS_COPIED = msg("as on its own sheet")
_FEATS_DEEP = 2
_TRAINING = {
    "light": msg("proficiency with light armour"),
    "medium": msg("proficiency with medium armour"),
    "heavy": msg("proficiency with heavy armour"),
    "shield": msg("proficiency with shields"),
    "simple": msg("proficiency with simple weapons"),
    "martial": msg("proficiency with martial weapons"),
}


# Not a constant: the first builds its model, which would hold up the hub's start.
def _no_species() -> Species:
    return Species(id="none", name="No species")


class Had(NamedTuple):
    feature: Feature
    origin: Described
    level: int  # from which it is had: in its class, if it is from one
    career: Career | None = None
    prefix: str = ""  # of the ids of its questions
    chosen_in: Choice | None = None
    ability: Ability | None = None  # that was picked for its spells
    feat: bool = False

    @property
    def gained_at(self) -> int:
        """As a level of the character."""
        return self.career.levels[self.level - 1] if self.career else self.level

    @property
    def choices(self) -> list[Choice]:
        """Each under the id of its question."""
        own = self.feature.choices
        return [choice.model_copy(update={"id": self.prefix + choice.id}) for choice in own] if self.prefix else own


def second(choice: Choice) -> str:
    """An improvement is two questions, so that both points can go to one score."""
    return f"{choice.id}.2"


def _offsets(copied: Copied) -> Iterator[Source]:
    for to, value in copied.offsets.items():
        if to == "ac" and copied.unarmoured:
            yield Source(
                "copied.ac",
                AS_COPIED,
                [Rule(selector=[to], mode="base", value=f"{10 + value} + dex", when="not armour")],
            )
        else:
            yield adjustment(f"copied.{to}", AS_COPIED, to, value)


def _sets_a_base(feature: Feature) -> bool:
    return any(rule.mode == "base" for rule in feature.rules)


class Traits:
    def __init__(
        self,
        draft: Draft,
        shelf: Shelf,
        more: Iterable[Source] = (),
        facts: Facts = NO_FACTS,
        copied: Copied | None = None,
    ) -> None:
        """`more` are the sources that it has beside its features, and `facts` what holds of it now."""
        self.draft, self.shelf, self.level = draft, shelf, draft.level
        copied = copied or Copied()
        typed_to = min(copied.level or draft.level, draft.level) if draft.method == "typed" else 0
        self.copied = copied if copied.level == typed_to else copied.model_copy(update={"level": typed_to})
        self.careers = careers_of(draft, shelf)
        self.class_ = self.careers[0].class_
        self.species: Species = shelf(SPECIES).get(draft.species or "") or _no_species()
        self.background: Background | None = shelf(BACKGROUNDS).get(draft.background or "")
        self.had = [each for had in self._features() for each in self._with_chosen(had)]
        self.choices = [(had, choice) for had in self.had for choice in had.choices]

        features = (
            Source(f"feature.{had.feature.id}", name_of(had.feature), had.feature.rules, self.own_facts(had))
            for had in self.had
        )
        self.ledger = Ledger([*features, *_offsets(self.copied), *more], LABELS)
        size = next((had.feature.size for had in reversed(self.had) if had.feature.size), self.species.size)
        self.ledger.facts |= SIZES | {"level": self.level, "type": "humanoid", "size": SIZES[size]}
        self.ledger.facts["classes"] = {career.class_.id.rpartition(":")[2]: career.level for career in self.careers}
        self.ledger.facts["masteries"] = {key.rpartition(":")[2] for key in self.all_of("", "weapon")}
        self.ledger.facts |= {"features": {had.feature.id for had in self.had}, **facts}

        self.scores_before: dict[str, dict[Ability, int]] = {}  # as each question about scores finds them
        self._gains: list[tuple[int, Ability, int]] = []  # each with the level that it came at
        parts = self._score_parts()
        self.natural = {ability: Number(tuple(parts[ability])).value for ability in ABILITIES}
        self.scores = enter_scores(self.ledger, parts)
        self.modifiers = {ability: modifier(score.value) for ability, score in self.scores.items()}
        self.standing = joined(" / ", (career.standing for career in self.careers))
        self.proficiency = self.ledger.number(
            "proficiency", [Part(self.standing, self.class_.proficiency_at(self.level))], 0
        )
        self.ledger.facts["proficiency"] = self.proficiency.value

    def picked(self, key: str) -> list[str]:
        return self.draft.picks.get(key, [])

    def level_for(self, had: Had) -> int:
        """A class's features grow with that class alone, and all others with the character."""
        return had.career.level if had.career and not had.feat else self.level

    def own_facts(self, had: Had) -> Json:
        return {"level": had.career.level} if had.career and not had.feat else {}

    def in_class(self, name: str, career: Career | None) -> str:
        """The name of a question that each of its classes might ask."""
        return noted(name, name_of(career.class_)) if career and len(self.careers) > 1 else name

    def _features(self) -> list[Had]:
        """In the order gained, before anything that is chosen in them."""

        def of(origin: Origin | None) -> list[Had]:
            return [Had(f, origin, f.level) for f in origin.features if f.level <= self.level] if origin else []

        of_classes = [Had(f, origin, f.level, c, c.prefix) for c in self.careers for f, origin in c.features]
        feats = (self.shelf(FEATS).get(key) for key in self.copied.feats)
        brought = [Had(feat, feat, 1, feat=True) for feat in feats if feat]
        found: list[Had] = []
        for had in sorted([*of(self.species), *of_classes, *of(self.background), *brought], key=lambda h: h.gained_at):
            # A second class's way to work out the same number, as a second Unarmored Defense, is not gained.
            if not (_sets_a_base(had.feature) and any(other.feature.id == had.feature.id for other in found)):
                found.append(had)
        return found

    def _with_chosen(self, had: Had, feats_deep: int = 0) -> Iterator[Had]:
        for choice in had.choices:
            if choice.kind == "casting":
                had = had._replace(ability=next((a for a in ABILITIES if a in self.picked(choice.id)), None))
        yield had
        # A feat may offer feats, and one that offered itself would never end.
        feats = self.shelf(FEATS) if feats_deep < _FEATS_DEEP else {}
        taken: list[tuple[str, Choice | None]] = [(key, None) for key in had.feature.feats]
        taken += [(pick, choice) for choice in had.choices for pick in dict.fromkeys(self.picked(choice.id))]
        for pick, within in taken:
            option = next((each for each in within.options if each.id == pick), None) if within else None
            feat = None if option or (within and within.kind not in ("improvement", "feat")) else feats.get(pick)
            if feature := option or feat:
                asked_in = within.id if within else had.prefix + had.feature.id
                prefix = f"{asked_in}/" if feature.repeatable else had.prefix
                inner = had._replace(feature=feature, prefix=prefix, chosen_in=within, feat=had.feat or bool(feat))
                yield from self._with_chosen(inner, feats_deep + bool(feat))

    def is_copied(self, had: Had) -> bool:
        """Whether it is from a level that its typed scores cover."""
        return had.gained_at <= self.copied.level

    def _score_parts(self) -> dict[Ability, list[Part]]:
        parts = {a: [Part(msg("base score"), self.draft.abilities.get(a, 10))] for a in ABILITIES}
        scores = {ability: first.value for ability, (first,) in parts.items()}

        def add(had: Had, ability: Ability, amount: int) -> None:
            label = name_of(had.origin if had.origin is self.species else had.feature)
            gain = min(amount, max(0, (had.feature.ability_cap or HIGHEST_SCORE) - scores[ability]))
            scores[ability] += gain
            self._gains.append((had.gained_at, ability, gain))
            earlier = parts[ability].pop().value if parts[ability][-1].label == label else 0
            parts[ability].append(Part(label, earlier + gain))

        for had in (had for had in self.had if not self.is_copied(had)):
            for ability, amount in had.feature.abilities.items():
                add(had, ability, amount)
            for choice in had.choices:
                keys = {"ability": [choice.id], "improvement": [choice.id, second(choice)]}.get(choice.kind, [])
                for key in keys:
                    self.scores_before[key] = dict(scores)
                    for ability in (ability for ability in ABILITIES if ability in self.picked(key)):
                        add(had, ability, 1)
        return parts

    def scores_on_reaching(self, level: int) -> dict[Ability, int]:
        """Its natural scores, before anything that this level gives."""
        return {
            ability: score - sum(gain for at, raised, gain in self._gains if at >= level and raised == ability)
            for ability, score in self.natural.items()
        }

    def given(self, what: Literal["skills", "tools", "languages"]) -> dict[str, str]:
        """What it has whatever it chooses, and from where."""
        return {key: name_of(had.origin) for had in self.had if not had.chosen_in for key in getattr(had.feature, what)}

    def all_of(self, what: str, kind: str = "") -> list[str]:
        """One list of every feature's, with the picks from choices of that kind."""
        granted = [key for had in self.had for key in getattr(had.feature, what, ())]
        picks = [key for _, choice in self.choices if choice.kind == kind for key in self.picked(choice.id)]
        if kind in ("skill", "tool"):
            either = (key for _, c in self.choices if c.kind == "skill_or_tool" for key in self.picked(c.id))
            picks += [key for key in either if (key in self.shelf(SKILLS)) == (kind == "skill")]
        return list(dict.fromkeys(granted + picks))

    def lacks(self, item: object) -> str | None:
        """The proficiency that it would need for a weapon or armour, if it has not got it."""
        if isinstance(item, Armour) and item.category not in self.all_of("armour"):
            return _TRAINING[item.category]
        if isinstance(item, Weapon) and {item.id, item.category}.isdisjoint(self.all_of("weapons")):
            return _TRAINING[item.category]
        return None

    def modifier(self, ability: Ability) -> Part:
        return Part(ABILITY_NAMES[ability], self.modifiers[ability])

    @property
    def trained(self) -> Part:
        return Part(PROFICIENCY, self.proficiency.value)

    @property
    def granted_spells(self) -> list[tuple[Had, GrantedSpell]]:
        return [(had, spell) for had in self.had for spell in had.feature.spells if spell.level <= self.level_for(had)]

    @property
    def casters(self) -> list[tuple[Career, Casting]]:
        return [(career, career.casting) for career in self.careers if career.casting]

    @property
    def spell_ids(self) -> set[str]:
        """Every spell that it knows, has prepared or is given."""
        keys = [career.prefix + key for career in self.careers for key in (CANTRIPS, KNOWN, COPIED, PREPARED)]
        keys += [choice.id for _, choice in self.choices if choice.kind == "spell"]
        granted = {spell.spell for _, spell in self.granted_spells if spell.how != "listed"}
        return granted.union(*map(self.picked, keys))

    def spellbook(self, career: Career) -> list[str]:
        if not (career.casting and career.casting.has_spellbook):
            return []
        added = [choice.id for had, choice in self.choices if choice.how == "spellbook" and had.career is career]
        return [key for each in (career.prefix + KNOWN, career.prefix + COPIED, *added) for key in self.picked(each)]

    def most_prepared(self, career: Career) -> Number | None:
        if not ((casting := career.casting) and casting.is_preparing and casting.highest_slot(career.level)):
            return None
        if casting.prepared:
            parts = [Part(career.standing, at_level(casting.prepared, career.level) or 0)]
        elif casting.prepares == "level":
            parts = [Part(msg("level"), career.level), self.modifier(casting.ability)]
        else:
            parts = [Part(msg("half the level"), career.level // 2), self.modifier(casting.ability)]
        return self.ledger.number(self.prepared_key(career), parts, 1, 99)

    def prepared_key(self, career: Career) -> str:
        """In `why`. Only the second class that prepares spells, and any after it, is named."""
        first = next(each for each, casting in self.casters if casting.is_preparing and casting.slots_at(each.level))
        return "prepared" if career is first else f"{career.prefix}prepared"


def traits_of(character: Character, shelf: Shelf, more: Iterable[Source] = (), facts: Facts = NO_FACTS) -> Traits:
    return Traits(character.draft, shelf, more, facts, character.copied)
