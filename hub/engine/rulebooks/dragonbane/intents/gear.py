"""Keeping a sheet: its items, its spells, the GM's adjustments and the rest."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from tablekeep.hub.engine.deciding.intent import PHONES, CreatureIntent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.fight.sheet_changes import in_words, merged
from tablekeep.hub.engine.game.fields import Json, Modifier, Name, Reference
from tablekeep.hub.engine.game.refusals import Conflict, Forbidden, NotFound
from tablekeep.hub.engine.game.state import Creature
from tablekeep.hub.engine.intents import arrivals, creatures
from tablekeep.hub.engine.messages import msg, with_name
from tablekeep.hub.engine.rulebooks.dragonbane import adjustments
from tablekeep.hub.engine.rulebooks.dragonbane.content import ABILITIES, GEAR, ItemStats
from tablekeep.hub.engine.rulebooks.dragonbane.intents.base import HolderIntent
from tablekeep.hub.engine.rulebooks.dragonbane.numbers import numbers_of
from tablekeep.hub.engine.rulebooks.dragonbane.sheet import PLAYERS_OWN, Adjustment, Item, Spell
from tablekeep.hub.engine.rulebooks.dragonbane.terms import WEAPONS_AT_HAND, named
from tablekeep.hub.engine.rules.rule import Rule


def _write(play: Play, creature: Creature, text: str, **members: Json) -> None:
    play.change_sheet(creature, **members)
    play.tell_gm(with_name(text, creature.name))


def items_of(creature: Creature) -> Json:
    """A stored item may leave out what is at its default."""
    stored = creature.sheet.get("items", {})
    return {key: Item.model_validate(item, strict=False).model_dump(mode="json") for key, item in stored.items()}


def with_item(play: Play, items: Json, stats: ItemStats) -> Json:
    """A weapon is taken in hand, and armour put on, if there is room."""
    in_use = sum(item["ready"] and item["kind"] == stats.kind for item in items.values())
    room = {"weapon": WEAPONS_AT_HAND, "item": 0}.get(stats.kind, 1)
    item = Item(**stats.model_dump(exclude={"id"}), ready=in_use < room)
    return items | {play.chance.new_id(items): item.model_dump()}


def packs_gear(play: Play, gear: str) -> ItemStats:
    if (stats := play.content.entries(GEAR).get(gear)) is None:
        raise NotFound("No pack has “{gear}” among its gear.", gear=gear[:64])
    return stats


class EditOwnSheet(creatures.EditSheet):
    """Sets members of a sheet. If the hub rolled the character, only the GM changes attributes and skills."""

    overrides = True
    base: Json = {}
    """Those members as they were when the edit began. Only what differs from them is applied."""

    def apply(self, play: Play) -> None:
        before = play.own(self.creature)
        was = play.checked_sheet(before.sheet)
        edited, base = play.checked_sheet(was | self.sheet), play.checked_sheet(was | self.base)
        sheet = play.checked_sheet(
            was | {name: merged(base[name], edited[name], was[name], path=(name,)) for name in self.sheet}
        )
        if play.actor.role != "gm":
            _check_players_edit(play, was, sheet)
            for key, item in sheet["items"].items():
                _check_players_item(play, was["items"].get(key, {}), item)
        play.change(before, sheet=sheet)
        creatures.report_sheet(play, before, was, sheet)


def _check_players_edit(play: Play, was: Json, sheet: Json) -> None:
    allowed = PLAYERS_OWN if was["profession"] else play.rules.player_edits
    if barred := sorted(name for name in sheet.keys() - allowed if sheet[name] != was[name]):
        raise Forbidden("Only the GM can change {list} on this sheet.", list=", ".join(barred))
    for key in set(sheet["abilities"]) - set(was["abilities"]):
        if (ability := play.keep(ABILITIES, key)).innate:
            raise Conflict("{name} comes with a kin, and cannot be learnt.", name=named(ability.name))


def _check_players_item(play: Play, was: Json, item: Json) -> None:
    """A rule could raise any number, or tell of a foe's. A player writes only the skills that armour hinders."""
    new = (rule for rule in item.get("rules", ()) if rule not in was.get("rules", ()))
    banes = all(rule["mode"] == "disadvantage" and not rule.get("when") for rule in new)
    if play.actor.role != "gm" and not (banes and item.get("activities") in (None, [], was.get("activities"))):
        raise Forbidden("Only the GM gives an item rules or activities.")


class CopyPaperSheet(arrivals.CreateHero):
    """Makes a hero for the player who sends it. Its sheet may have no rules but the skills that its gear hinders."""

    overrides = True

    def apply(self, play: Play) -> Json:
        sheet = play.checked_sheet(self.sheet or {})
        if sheet["rules"] or sheet["adjustments"]:
            raise Forbidden("Only the GM gives a sheet rules or adjustments.")
        for item in sheet["items"].values():
            _check_players_item(play, {}, item)
        return super().apply(play)


class AddItem(HolderIntent):
    """Adds a pack's gear to a sheet, or an item of one's own."""

    senders = PHONES
    type: Literal["item.add"] = "item.add"
    gear: Reference | None = None
    item: ItemStats | None = None

    @model_validator(mode="after")
    def _one_of_them(self) -> Self:
        if (self.gear is None) == (self.item is None):
            raise ValueError(msg("give either gear or item"))
        return self

    def apply(self, play: Play) -> None:
        creature = play.own(self.creature)
        stats = self.item or packs_gear(play, self.gear or "")
        # The GM knows a pack's gear by its name, but not an item of someone's own making.
        numbers = self.item and self.item.model_dump(exclude={"name"}, exclude_defaults=True)
        text = msg("{who} gains {item}", item=named(stats.name))
        if self.item and numbers:
            _check_players_item(play, {}, self.item.model_dump())
            text = msg("{who} gains {item}: {numbers}", item=stats.name, numbers=in_words({}, numbers))
        _write(play, creature, text, items=with_item(play, items_of(creature), stats))


class EditItem(HolderIntent):
    """Wears or stows an item, changes how many there are, or replaces its numbers."""

    senders = PHONES
    type: Literal["item.edit"] = "item.edit"
    key: Reference
    ready: bool | None = None
    """Putting on armour or a helmet takes off the other."""
    count: Annotated[int, Field(ge=0, le=999)] | None = None
    """0 removes it."""
    item: ItemStats | None = None
    """Its `rules` and `activities` stay, unless they are given."""

    def apply(self, play: Play) -> None:
        creature = play.own(self.creature)
        items = items_of(creature)
        if self.key not in items:
            raise NotFound("{name} has no such item.", name=play.actor.name_of(creature))
        unsent = {"rules", "activities"} - (self.item.model_fields_set if self.item else set())
        before = items[self.key]
        item = before | (self.item.model_dump(exclude=unsent) if self.item else {})
        _check_players_item(play, before, item)
        item |= self.model_dump(include={"ready", "count"}, exclude_none=True)
        item["ready"] &= item["kind"] != "item"
        if item["ready"] and item["kind"] != "weapon":
            items = {key: o | {"ready": False} if o["kind"] == item["kind"] else o for key, o in items.items()}
        items[self.key] = item
        changes = in_words(before, item)
        text = msg("{who}’s {name} changes: {changes}", name=named(item["name"]), changes=changes)
        if not item["count"]:
            text = msg("{who}’s {name} is gone", name=named(items.pop(self.key)["name"]))
        _write(play, creature, text, items=items)


class WriteSpell(HolderIntent):
    """Writes a spell on a sheet, or strikes one out."""

    senders = PHONES
    type: Literal["spell.write"] = "spell.write"
    key: Reference | None = None
    """The spell to replace; left out for a new one."""
    spell: Spell | None = None
    """Null strikes it out."""

    def apply(self, play: Play) -> Json:
        creature = play.own(self.creature)
        spells = dict(creature.sheet.get("spells", {}))
        if self.key not in spells and (self.key is not None or self.spell is None):
            raise NotFound("{name} knows no such spell.", name=play.actor.name_of(creature))
        key = self.key or play.chance.new_id(spells)
        if self.spell is None:
            text = msg("{who} forgets {spell}", spell=spells.pop(key)["name"])
        else:
            old, spells[key] = spells.get(key), self.spell.model_dump()
            text = msg("{who} learns {spell}", spell=self.spell.name)
            if old:
                text = msg("{who}’s {name} changes: {changes}", name=old["name"], changes=in_words(old, spells[key]))
        _write(play, creature, text, spells=spells)
        return {"key": key}


class AdjustNumber(CreatureIntent):
    """Adds a labelled adjustment to a number of any creature. `result.adjustment` is its key."""

    type: Literal["sheet.adjust"] = "sheet.adjust"
    to: Reference
    """A key of `why`, as `movement` or `skills.swords`; or a whole group, as `skills`."""
    label: Name
    value: Modifier

    def apply(self, play: Play) -> Json:
        creature = play.own(self.creature)
        numbers = numbers_of(play.game, creature)
        if self.to not in (*numbers.ledger.why, "skills", "attributes"):
            raise NotFound("{name} has no number “{number}”.", name=creature.name, number=self.to[:64])
        key, rule = play.chance.new_id(numbers.sheet.adjustments), Rule(selector=[self.to], value=str(self.value))
        adjustments.adjust(play, creature, {key: Adjustment(label=self.label, rules=[rule], lasting=True)})
        play.tell_gm(
            msg("{name} is adjusted by {value}: {label}", name=creature.name, value=f"{self.value:+}", label=self.label)
        )
        return {"adjustment": key}


class RemoveAdjustment(CreatureIntent):
    """Removes an adjustment, or ends what an ability has left on a creature, by its key in `sheet.adjustments`."""

    type: Literal["sheet.unadjust"] = "sheet.unadjust"
    adjustment: Reference

    def apply(self, play: Play) -> None:
        creature = play.own(self.creature)
        if (held := numbers_of(play.game, creature).sheet.adjustments.get(self.adjustment)) is None:
            raise NotFound("{name} has no such adjustment.", name=creature.name)
        adjustments.adjust(play, creature, {self.adjustment: None})
        play.tell_gm(msg("{name}’s adjustment removed: {label}", name=creature.name, label=named(held.label)))
