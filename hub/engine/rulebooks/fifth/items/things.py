"""A carried thing joined with its entries: what it is as a weapon or armour, its rules, and its powers."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

from tablekeep.hub.engine.entries.content import Kind
from tablekeep.hub.engine.messages import joined
from tablekeep.hub.engine.rulebooks.fifth.characters.names import name_of
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Shelf
from tablekeep.hub.engine.rulebooks.fifth.content import ARMOUR, GEAR, MAGIC_ITEMS, SPELLS, WEAPONS
from tablekeep.hub.engine.rulebooks.fifth.content.equipment import Armour, Item, Weapon
from tablekeep.hub.engine.rulebooks.fifth.content.magic_items import MagicItem, Power
from tablekeep.hub.engine.rulebooks.fifth.content.spells import Spell
from tablekeep.hub.engine.rulebooks.fifth.items.carried import Carried
from tablekeep.hub.engine.rules.activity import USE, Activity
from tablekeep.hub.engine.rules.rule import Rule

ITEM_KINDS: tuple[Kind[Any], ...] = (WEAPONS, ARMOUR, GEAR, MAGIC_ITEMS)
POOL = "item."  # then a carried thing's id, a dot, and one of its counters
CHARGES, COUNT = "charges", "count"
_OF_AN_ATTACK = (
    "attacks", "damage", "dealt", "critical_from", "critical_dice", "weapon_die", "ability", "magical", "off_hand",
    "damage_as", "ignores_resistance", "half_on_miss", "mastery", "other_mastery",
)  # fmt: skip


def item_of(shelf: Shelf, key: str | None) -> Item | None:
    return next((shelf(kind)[key] for kind in ITEM_KINDS if key and key in shelf(kind)), None)


def entries_under(carried: Iterable[Carried], shelf: Shelf) -> list[tuple[Kind[Any], list[str | None]]]:
    """The keys of all that those things rest on, by kind."""
    items: list[str | None] = []
    spells: list[str | None] = []
    for each in carried:
        powers = getattr(item_of(shelf, each.item), "powers", ())
        items += [each.item, each.base]
        spells += [each.spell, *(power.spell for power in powers)]
    return [(SPELLS, spells), *((kind, items) for kind in ITEM_KINDS)]


def is_ammunition(item: Item | None) -> bool:
    return getattr(item, "category", None) == "ammunition"


def _slug(name: str) -> str:
    return re.sub(r"\W+", "-", name.lower())[:40]


class Counter(NamedTuple):
    name: str
    most: int
    left: int


class Ready(NamedTuple):
    """A power as one thing has it."""

    id: str
    name: str
    title: str  # without its item's name
    power: Power
    spell: Spell | None
    activities: list[Activity]

    @property
    def is_chosen(self) -> bool:
        """Whether its holder uses it, and no trigger sets it off."""
        return bool(self.spell) or any(activity.trigger == USE for activity in self.activities)

    def level_for(self, charges: int) -> int:
        return min(
            9, (self.power.level or (self.spell.level if self.spell else 0)) + max(0, charges - self.power.charges)
        )


class Thing:
    def __init__(self, carried: Carried, shelf: Shelf) -> None:
        self.carried, self.id, self.name, self._shelf = carried, carried.id, name_of(carried), shelf
        self.entry = item_of(shelf, carried.item)
        self.magic = self.entry if isinstance(self.entry, MagicItem) else None
        self._base = item_of(shelf, carried.base) if self.magic else self.entry
        self.attunement = bool(self.magic and self.magic.attunement)
        self.awake = carried.attuned or not self.attunement
        self.ammunition = is_ammunition(self._base) or is_ammunition(self.entry)
        self.bonus = (carried.bonus or getattr(self.entry, "bonus", 0)) * self.awake
        self.charges = self.entry and self.entry.charges
        by_nature = self.magic and self.magic.category in ("potion", "scroll", "ammunition") and not self.charges
        self.used_up = bool(self.entry and (self.entry.used_up or by_nature))

    @cached_property
    def form(self) -> Item | None:
        """The ordinary item that it is, as its magic alters it and under its own name."""
        if (base := self._base) is None:
            return None
        changes = self.magic.alters.model_dump(exclude_none=True) if self.magic and self.magic.alters else {}
        if isinstance(base, Weapon):
            changes["properties"] = list(dict.fromkeys([*base.properties, *changes.get("properties", ())]))
        return base.model_copy(
            update={k: v for k, v in changes.items() if k in vars(base)} | {"name": self.carried.name}
        )

    @property
    def weight(self) -> float:
        return (self.entry.weight if self.entry else 0) or (self._base.weight if self._base else 0)

    @property
    def is_magical(self) -> bool:
        return bool(self.magic or self.bonus)

    @property
    def active(self) -> bool:
        """Whether its rules and triggers hold."""
        return self.awake and (self.carried.equipped or self.ammunition)

    @property
    def wearable(self) -> bool:
        """Whether equipping it changes anything."""
        passive = bool(self.entry and self.entry.rules) or any(not ready.is_chosen for ready in self.powers)
        return isinstance(self._base, Weapon | Armour) or (not self.ammunition and (passive or self.is_a_feature))

    @property
    def is_a_feature(self) -> bool:
        """Ordinary gear with activities and nothing to count stands among its wearer's features."""
        return bool(self.entry and self.entry.activities) and not (self.magic or self.charges or self.used_up)

    @property
    def stacks(self) -> bool:
        """Whether one is as good as another. Each of the others has a line of its own."""
        return not (self.attunement or self.charges or any(ready.power.daily for ready in self.powers))

    @property
    def _strikes(self) -> bool:
        return self.ammunition or isinstance(self._base, Weapon)

    def _only_its_own(self, when: str | None) -> str:
        return f"{self.id!r} in wielded" + (f" and ({when})" if when else "")

    def _confined(self, rules: list[Rule]) -> Iterator[Rule]:
        """What a weapon says of attacks, it says of its own."""
        for rule in rules:
            own = [each for each in rule.selector if self._strikes and each.partition(".")[0] in _OF_AN_ATTACK]
            if own:
                yield rule.model_copy(update={"selector": own, "when": self._only_its_own(rule.when)})
            if others := [each for each in rule.selector if each not in own]:
                yield rule.model_copy(update={"selector": others})

    def _activity(self, activity: Activity) -> Activity:
        if not self._strikes:
            return activity
        effects = [
            effect.model_copy(update={"when": self._only_its_own(effect.when)})
            if effect.do == "weapon_attack"
            else effect.model_copy(update={"rules": list(self._confined(effect.rules))})
            if effect.to == "user" or (activity.targets.who == "self" and activity.trigger == USE)
            else effect
            for effect in activity.effects
        ]
        when = self._only_its_own(activity.when) if activity.trigger == "hit" else activity.when
        return activity.model_copy(update={"effects": effects, "when": when})

    @property
    def rules(self) -> list[Rule]:
        own = [*(self._base.rules if self.magic and self._base else ()), *(self.entry.rules if self.entry else ())]
        if isinstance(self._base, Armour) and self.bonus:
            own.append(Rule(selector=["ac"], value=str(self.bonus)))
        return list(self._confined(own))

    @cached_property
    def powers(self) -> list[Ready]:
        """The first has the thing's own id."""
        if (entry := self.entry) is None:
            return []
        found: list[tuple[Power, list[Activity]]] = []
        for chosen in (True, False):  # its plain activities: those that are options of one use, then its triggers
            if alike := [each for each in entry.activities if (each.trigger == USE) == chosen]:
                paid = bool(self.charges) and (chosen or any(each.optional for each in alike))
                found.append((Power(charges=int(paid)), alike))
        if self.magic:
            held = [Power(spell=self.carried.spell)] if self.carried.spell else []
            found += [(power, [power.activity] if power.activity else []) for power in (*held, *self.magic.powers)]
        if not found and (self.charges or self.used_up) and not self.ammunition:
            found.append((Power(charges=int(bool(self.charges))), []))
        powers: dict[str, Ready] = {}
        for number, (power, activities) in enumerate(found, 1):
            spell = self._shelf(SPELLS).get(power.spell or "")
            title = power.name or (spell.own_name if spell else power.spell)
            name = joined(": ", (self.name, title)) if title and len(found) > 1 else self.name
            key = f"{self.id}.{_slug(title or str(number))}" if powers else self.id
            key = f"{key}-{number}" if key in powers else key
            own = (
                [] if spell else [self._activity(each) for each in activities] or [Activity(by_hand=power.spell or "")]
            )
            powers[key] = Ready(key, name, title or "", power, spell, own)
        return list(powers.values())

    def daily_counter(self, ready: Ready) -> str:
        return f"daily{ready.id.removeprefix(self.id).replace('.', '-')}"

    @cached_property
    def counters(self) -> dict[str, Counter]:
        most = {CHARGES: (self.name, self.charges.count)} if self.charges else {}
        most |= {self.daily_counter(each): (each.name, each.power.daily) for each in self.powers if each.power.daily}
        spent, count = self.carried.spent, self.carried.count
        counters = {key: Counter(name, full, max(0, full - spent.get(key, 0))) for key, (name, full) in most.items()}
        return counters | {COUNT: Counter(self.name, count, count)}

    def pool(self, counter: str) -> str:
        return f"{POOL}{self.id}.{counter}"

    def spends(self, ready: Ready) -> list[int]:
        """The numbers of charges that may be spent on it."""
        least = ready.power.charges
        return list(range(least, max(least, ready.power.most) + 1)) if self.charges else [0]

    def price(self, ready: Ready, charges: int | None = None) -> dict[str, int]:
        """By pool. What has charges and is used up goes with its last."""
        price = {CHARGES: (ready.power.charges if charges is None else charges) * bool(self.charges)}
        price |= {self.daily_counter(ready): min(1, ready.power.daily)}
        price |= {COUNT: int(self.used_up and not self.charges and not self.ammunition)}
        return {self.pool(counter): count for counter, count in price.items() if count}
