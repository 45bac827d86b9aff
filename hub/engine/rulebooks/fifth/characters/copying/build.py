"""From a sheet's names to a build: its classes and origins, the options that it took, and its spells."""

from collections.abc import Mapping
from typing import cast

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.careers import SUBCLASS, Career
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.clues import (
    feat_by_spells,
    features_by_name,
    option_shown,
    resistances_in,
)
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.gear import known_rules
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.matching import (
    called,
    details,
    find,
    heading,
    key_words,
    series,
    wholes,
)
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.own_entries import (
    OwnEntries,
    casting_of,
    feature_fields,
    improvements,
)
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.sheet_copy import (
    CopiedClass,
    CopiedFeature,
    CopiedSpell,
    Named,
    SheetCopy,
)
from tablekeep.hub.engine.rulebooks.fifth.characters.questions import FIELDS
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import MOST_PICKS, Copied, Draft, class_fields
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import CANTRIPS, KNOWN, PREPARED, Traits
from tablekeep.hub.engine.rulebooks.fifth.content import (
    BACKGROUNDS,
    CLASSES,
    FEATS,
    SPECIES,
    SUBCLASSES,
    WEAPONS,
)
from tablekeep.hub.engine.rulebooks.fifth.content.features import Feature, GrantedSpell, Uses
from tablekeep.hub.engine.rulebooks.fifth.content.origins import Casting, CharacterClass, Species, Subclass
from tablekeep.hub.engine.rulebooks.fifth.content.spells import Spell
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES, Ability, at_level

_UNKNOWN = Named(name="Unknown")


class CopiedBuild:
    def __init__(self, copy: SheetCopy, own: OwnEntries, notes: list[str]) -> None:
        self.copy, self.own, self.notes = copy, own, notes
        self.picks: dict[str, list[str]] = {}
        self.excused: dict[str, list[str]] = {}
        self.feats: list[str] = []
        self.granted: list[GrantedSpell] = []  # spells that are on no class's list
        self.uses: dict[str, int] = {}  # of the packs' features, as the sheet counts them
        self.has_own_features = False  # which may stand for options that no pack has
        self._fields: Json = {"method": "typed", "abilities": dict.fromkeys(ABILITIES, 10) | copy.abilities}
        self._classes: dict[frozenset[str], str] = {}
        self._take_classes()
        self._take_origins()
        self._take_features()
        self._take_masteries()
        self._take_spells()

    @property
    def draft(self) -> Draft:
        return Draft.model_construct(**self._fields, picks=self.picks)

    @property
    def traits(self) -> Traits:
        return Traits(self.draft, self.own, copied=Copied.model_construct(feats=self.feats))

    def _pick(self, key: str, pick: str, *, now: bool = True) -> None:
        """Unless `now`, it may only be picked later."""
        answers = [self.excused, self.picks] if now and key not in FIELDS else [self.excused]
        for each in answers:
            each[key] = list(dict.fromkeys([*each.get(key, ()), pick]))[:MOST_PICKS]
        if now and key in FIELDS:
            self._fields[FIELDS[key]] = pick

    def _own_casting(self, given: CopiedClass, usual: str) -> Casting | None:
        """A sheet with slots and one class says that the class casts, if nothing else does."""
        copy = self.copy
        if not (given.casting or given.progression or (any(copy.slots or ()) and len(copy.classes) == 1)):
            return None
        mental: tuple[Ability, ...] = ("int", "wis", "cha")
        ability = given.casting or max(mental, key=lambda each: copy.abilities.get(each, 10))
        fits = (
            each
            for each in ("full", "half", "third")
            if casting_of(ability, each).slots_at(given.level)
            == {level: count for level, count in enumerate(copy.slots or (), 1) if count}
        )
        return casting_of(ability, given.progression or next(fits, usual))

    def _take_classes(self) -> None:
        levels: list[str] = []
        for given in self.copy.classes:
            class_ = self._class(given)
            self._classes[key_words(given.name)] = class_.id
            self._pick("class", class_.id, now=False)
            if len(levels) < 20 and (subclass := self._subclass(given, class_)):
                question = SUBCLASS if levels[:1] in ([], [class_.id]) else f"{class_.id}/{SUBCLASS}"
                self._pick(question, subclass.id)
            levels += [class_.id] * given.level
        if len(levels) > 20:
            self.notes.append(msg("Its classes come to {levels} levels. Only the first 20 count.", levels=len(levels)))
        self._fields |= class_fields(levels[:20])

    def _class(self, given: CopiedClass) -> CharacterClass:
        classes: Mapping[str, CharacterClass] = self.own(CLASSES)
        if found := classes.get(self._classes.get(key_words(given.name), "")) or find(classes, given):
            return found
        if not given.hit_die:
            self.notes.append(msg("{name} is given a d8 for its hit die.", name=given.name))
        casting = self._own_casting(given, "full")
        return self.own.add(CLASSES, given, hit_die=given.hit_die or 8, casting=casting, features=improvements())

    def _subclass(self, given: CopiedClass, class_: CharacterClass) -> Subclass | None:
        its: dict[str, Subclass] = {k: each for k, each in self.own(SUBCLASSES).items() if each.of_class == class_.id}
        if not (named := given.subclass):  # it may stand among the features
            return called(its.values(), *(feature.name for feature in self.copy.features))
        if found := find(its, named):
            return found
        casting = None if class_.casting else self._own_casting(given, "third")
        features = features_by_name(named, class_)
        return self.own.add(SUBCLASSES, named, of_class=class_.id, casting=casting, features=features)

    def _take_origins(self) -> None:
        own, copy = self.own, self.copy
        self._pick("species", self._species(copy.species or _UNKNOWN).id)
        if not copy.species:
            self.notes.append(msg("The sheet names no species."))
        if copy.size:
            self._as_option(self.traits, copy.size)
        if copy.background:
            background = find(own(BACKGROUNDS), copy.background) or own.add(BACKGROUNDS, copy.background)
            self._pick("background", background.id)

    def _species(self, given: Named) -> Species:
        known: Mapping[str, Species] = self.own(SPECIES)
        by_name = called(known.values(), given.name) or self._with_lineage(given) or find(known, given)
        if found := known.get(given.entry or "") or by_name:
            return found
        return self.own.add(SPECIES, given, size=self.copy.size, speed=self._own_speed(), features=self._of_kin(given))

    def _of_kin(self, given: Named) -> list[Feature]:
        """The sheet's traits that a related species has too, as a mountain dwarf shares a hill dwarf's resilience."""
        kin = (each for each in self.own(SPECIES).values() if key_words(each.own_name) & key_words(given.name))
        working = [trait for each in kin for trait in each.features if trait.rules or trait.activities]
        found = (called(working, feature.name) for feature in self.copy.features)
        return list({trait.id: trait for trait in found if trait and not trait.choices}.values())

    def _own_speed(self) -> int | None:
        """A slow species is the likeliest cause of a low speed, and a class of a high one."""
        return self.copy.speed if self.copy.speed and self.copy.speed < 30 else None

    def _with_lineage(self, given: Named) -> Species | None:
        """A species with one of its own options, as "Wood Elf" or "Dragonborn (Red)"."""
        words = key_words(given.name)
        for species in self.own(SPECIES).values():
            if (its := key_words(species.own_name)) < words:
                for choice in (choice for feature in species.features for choice in feature.choices):
                    for option in (each for each in choice.options if words - its <= key_words(each.name)):
                        self._pick(choice.id, option.id)
                        return cast(Species, species)
        return None

    def _take_features(self) -> None:
        """An option may bring choices of its own, so those that are not known are tried again after any that is."""
        subclasses = [career.subclass for career in self.traits.careers if career.subclass]
        left = [given for given in self.copy.features if given.uses or not called(subclasses, given.name)]
        while len(unknown := self._unknown_among(left)) < len(left):
            left = unknown
        self._take_options_shown()
        left = [given for given in left if not self._as_feat_by_spells(given)]
        for given in left:
            rules = known_rules(given.rules, given.name, self.notes)
            self.feats.append(self.own.add(FEATS, given, rules=rules, **feature_fields(given)).id)
        self.has_own_features = bool(left)

    def _spells_beyond(self, traits: Traits) -> list[Spell]:
        """The sheet's spells that a feature must have given it, and that none so far does."""
        lists = {casting.spell_list or career.class_.id for career, casting in traits.casters}
        explained = traits.spell_ids
        return [
            spell
            for given in self.copy.spells
            if (spell := self.own.known_spell(given)) and spell.id not in explained
            if given.how not in ("prepared", "known") or lists.isdisjoint(spell.classes)
        ]

    def _take_options_shown(self) -> None:
        copy, traits = self.copy, self.traits
        resisted = {f"resist.{kind}" for kind in copy.resist}
        resisted |= resistances_in(rule for feature in copy.features for rule in feature.rules)
        signs = {spell.id for given in copy.spells if (spell := self.own.known_spell(given))}
        signs |= resisted - resistances_in(rule for had in traits.had for rule in had.feature.rules)
        for had, choice in traits.choices:
            if choice.id not in self.picks and (option := option_shown(choice, traits.level_for(had), signs)):
                self._pick(choice.id, option.id)
                self._note_clue(choice.name, option)
                signs -= resistances_in(option.rules)

    def _as_feat_by_spells(self, given: CopiedFeature) -> bool:
        feats = series(self.own(FEATS).values(), given.name)
        if feat := feat_by_spells(feats, self._spells_beyond(self.traits) if feats else ()):
            self.feats.append(feat.id)
            self._note_clue(given.name, feat)
        return bool(feat)

    def _note_clue(self, name: str, taken: Feature) -> None:
        self.notes.append(
            msg("{name} is taken to be {option}, going by the rest of the sheet.", name=name, option=taken.name)
        )

    def _take_masteries(self) -> None:
        weapons = (called(self.own(WEAPONS).values(), *wholes(name)) for name in self.copy.masteries)
        asked = [choice for _, choice in self.traits.choices if choice.kind == "weapon"]
        for weapon in filter(None, weapons) if asked else ():
            self._pick(asked[0].id, weapon.id)

    def _unknown_among(self, features: list[CopiedFeature]) -> list[CopiedFeature]:
        traits = self.traits
        return [given for given in features if not self._counts(traits, given, self._feature(traits, given))]

    def _feature(self, traits: Traits, given: CopiedFeature) -> Feature | None:
        """The packs' feature that it is, which is taken if it is an option or a feat."""
        had, names, feats = [each.feature for each in traits.had], wholes(given.name), self.own(FEATS)
        found = self._as_option(traits, *details(given.name), *names) or self._under_heading(traits, given.name)
        if called(had, heading(given.name)):  # "Ki: Patient Defense" is a feature of its own here
            found = found or called(had, given.name, *details(given.name))
        if found := found or called(had, *names) or next(iter(series(had, given.name)), None):
            return found
        feat = find(feats, given) or called(feats.values(), *details(given.name))
        if feat and feat.id not in self.feats and feat not in had:
            self.feats.append(feat.id)
        return feat

    def _counts(self, traits: Traits, given: CopiedFeature, found: Feature | None) -> bool:
        """Gives the sheet's uses to the feature that counts them. False if it must be kept as the sheet has it."""
        if given.uses and not found:  # "Sorcery points" are counted by Font of Magic
            counted = (each.feature for each in traits.had if each.feature.uses)
            found = next((each for each in counted if given.name.casefold() in each.text.casefold()), None)
        if not (found and given.uses):
            return bool(found)
        if not found.uses:  # a mere bonus by that name is a namesake, as a halfling's Lucky is of the feat
            return bool(found.activities or not found.rules)
        in_points = any(amount != "1" for each in found.activities for amount in each.cost.spends.values())
        if given.uses > 1 or not in_points:  # Arcane Recovery is once a day on a sheet, and a pool of levels here
            self.uses[f"uses.{found.id}"] = given.uses
        return True

    def _under_heading(self, traits: Traits, name: str) -> Feature | None:
        """An option by only a part of its name, after a feature of the same origin: "Breath Weapon - White"."""
        origins = [each.origin for each in traits.had if called([each.feature], heading(name))]
        for words in map(key_words, details(name)):
            for choice in (choice for had, choice in traits.choices if had.origin in origins):
                if len(fitting := [option for option in choice.options if words <= key_words(option.name)]) == 1:
                    self._pick(choice.id, fitting[0].id)
                    return fitting[0]
        return None

    def _as_option(self, traits: Traits, *names: str) -> Feature | None:
        """For the first choice that offers it and has room, or else the last."""
        offers = [(had, c, option) for had, c in traits.choices if (option := called(c.options, *names))]
        for had, choice, option in offers:
            picked = self.picks.get(choice.id, [])
            if option.id in picked or len(picked) < choice.count_at(traits.level_for(had)) or choice is offers[-1][1]:
                self._pick(choice.id, option.id)
                return option
        return None

    def _take_spells(self) -> None:
        traits = self.traits
        given_anyway = {granted.spell for _, granted in traits.granted_spells if granted.how != "listed"}
        has_slots = any(self.copy.slots or ()) or any(each.slots_at(c.level) for c, each in traits.casters)
        for given in self.copy.spells:
            if given.level is None and not self.own.known_spell(given):
                self.notes.append(
                    msg("{name} has no level on the sheet, and is taken to be of level 1.", name=given.name)
                )
            spell = self.own.spell(given)
            career = self._caster_of(traits, given, spell) if given.how in ("prepared", "known") else None
            casting = career.casting if career else None
            if career and casting and spell.level and casting.has_spellbook:
                self._pick(career.prefix + KNOWN, spell.id)
            if spell.id in given_anyway:
                continue
            if not (career and casting):
                self.granted.append(_granted(given, spell, has_slots))
            elif spell.level and casting.is_preparing:
                self._pick(career.prefix + PREPARED, spell.id, now=given.how == "prepared")
            else:
                self._pick(career.prefix + (KNOWN if spell.level else CANTRIPS), spell.id)

    def _caster_of(self, traits: Traits, given: CopiedSpell, spell: Spell) -> Career | None:
        """The class that the sheet names, or else the first that has the spell on its list, or else the first."""
        able = [
            (career, casting)
            for career, casting in traits.casters
            if (casting.highest_slot(career.level) if spell.level else at_level(casting.cantrips, career.level))
            and (casting.is_preparing or casting.known or not spell.level)
            and given.ability in (None, casting.ability)
        ]
        named = self._classes.get(key_words(given.of_class or ""))
        able.sort(
            key=lambda pair: (
                pair[0].class_.id != named,
                (pair[1].spell_list or pair[0].class_.id) not in spell.classes,
                given.how == "known" and pair[1].is_preparing,
            )
        )
        return able[0][0] if able else None


def _granted(given: CopiedSpell, spell: Spell, has_slots: bool) -> GrantedSpell:
    """A spell that is no class's. Whoever has no slot to cast it with can cast it once a day."""
    usual = "prepared" if has_slots or not spell.level else "daily"
    how = given.how if given.how in ("at_will", "daily", "ritual") else usual
    free = Uses(count=str(given.uses), rest=given.rest) if how == "daily" else None
    return GrantedSpell.model_validate({"spell": spell.id, "how": how, "ability": given.ability, "free": free})
