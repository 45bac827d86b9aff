"""A copied sheet's items, and the rows of its attacks."""

from collections.abc import Sequence

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.messages import dice, msg
from tablekeep.hub.engine.rulebooks.fifth.characters.attacks import FISTS
from tablekeep.hub.engine.rulebooks.fifth.characters.belongings import Inventory, added
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.matching import wholes
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.notes import listed
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.own_entries import OwnEntries, slug
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.sheet_copy import CopiedAttack, CopiedItem, ItemSpell
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import Numbers, Wielded, apart
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import MOST_ITEMS, OWN
from tablekeep.hub.engine.rulebooks.fifth.characters.view import damage_of
from tablekeep.hub.engine.rulebooks.fifth.content import GEAR, MAGIC_ITEMS, WEAPONS
from tablekeep.hub.engine.rulebooks.fifth.content.equipment import Armour, Charges, Gear, Weapon
from tablekeep.hub.engine.rulebooks.fifth.content.magic_items import MagicItem, Power
from tablekeep.hub.engine.rulebooks.fifth.content.words import VOCABULARY
from tablekeep.hub.engine.rulebooks.fifth.items.carried import Carried
from tablekeep.hub.engine.rulebooks.fifth.items.naming import bases_of, carried_of, words_of
from tablekeep.hub.engine.rulebooks.fifth.items.things import Thing, item_of
from tablekeep.hub.engine.rules.rule import Rule

_GRIPS = ("two-hands", "off-hand", "thrown")


def known_rules(rules: Sequence[Rule], owner: str, notes: list[str]) -> list[Rule]:
    """A rule in words that the rulebook does not have would silently do nothing."""
    known = [rule for rule in rules if not any(VOCABULARY.faults(rule))]
    if len(known) < len(rules):
        notes.append(msg("{name}: a rule that fifth edition has no words for was left out.", name=owner))
    return known


def _loose_thing(item: CopiedItem, own: OwnEntries, notes: list[str]) -> Carried:
    base = own.item_names.carried(item.base) if item.base else None
    if found := _in_a_pack(item, base, own):
        return found
    rules = known_rules(item.rules, item.name, notes)
    if item.bonus or item.uses or item.attunement or item.attuned or item.spells or rules:
        fields: Json = item.model_dump(include={"bonus", "weight", "used_up"}) | {
            "rules": rules,
            "attunement": item.attunement or item.attuned,
            "charges": Charges(count=item.uses) if item.uses else None,
            "bases": [base.item] if base else None,
            "powers": [_power(spell, item, own) for spell in item.spells],
        }
        return carried_of(own.add(MAGIC_ITEMS, item, **fields), own)
    if base:
        return base.model_copy(update={"id": OWN + slug(item.name), "name": item.name})
    if item.description or item.weight:
        return carried_of(own.add(GEAR, item, weight=item.weight), own)
    return Carried(id=OWN + slug(item.name), name=item.name)


def _in_a_pack(item: CopiedItem, base: Carried | None, own: OwnEntries) -> Carried | None:
    found = own.item_names.carried(item.name)
    if not found and base and (item.bonus or item.attuned):  # as "Scimitar of Speed (Martial Arts)"
        plain = own.item_names.carried(wholes(item.name)[1])
        found = plain if plain and plain.item in own(MAGIC_ITEMS) else None
    entry, on = (item_of(own, each.item) if each else None for each in (found, base))
    if isinstance(entry, Gear) and isinstance(on, Weapon | Armour):  # a "Staff" to fight with is no mere focus
        return None
    if isinstance(entry, MagicItem) and found and on in bases_of(entry, own):
        return carried_of(entry, own, on, found.bonus)
    if isinstance(entry, Weapon | Armour) and found and item.bonus and not (found.bonus or getattr(entry, "bonus", 0)):
        return carried_of(entry, own, bonus=item.bonus)
    return found


def _power(spell: ItemSpell, item: CopiedItem, own: OwnEntries) -> Power:
    return Power(
        spell=own.spell(spell).id,
        level=spell.cast_at,
        charges=spell.charges if item.uses else 0,
        most=spell.most if item.uses and spell.most > spell.charges else 0,
        daily=spell.uses if spell.how == "daily" else 0,
        dc=spell.dc,
    )


def inventory_of(items: Sequence[CopiedItem], own: OwnEntries, notes: list[str]) -> Inventory:
    """What is worn comes first, so that it is not what a full inventory leaves out."""
    inventory: Inventory = {}
    left_out = []
    for item in sorted(items, key=lambda item: not (item.equipped or item.attuned)):
        carried = _loose_thing(item, own, notes)
        worn = item.equipped if "equipped" in item.model_fields_set else item.attuned
        state = {"count": max(item.count, carried.count), "equipped": worn}
        state["attuned"] = item.attuned and Thing(carried, own).attunement
        try:
            inventory = added(inventory, carried.model_copy(update=state), own)
        except Conflict:
            left_out.append(item.name)
    if left_out:
        notes.append(
            msg("An inventory holds {most} kinds of item. Left out: {names}.", most=MOST_ITEMS, names=listed(left_out))
        )
    return inventory


def with_weapon(inventory: Inventory, attack: CopiedAttack, own: OwnEntries, nimble: bool) -> tuple[Inventory, str]:
    """With the weapon of that attack in hand, and its id. `nimble` is whether Dexterity would serve best."""
    names = {words_of(name) for name in wholes(attack.name)}
    if any("unarmed" in words for words in names):
        return inventory, FISTS
    named = own.item_names.carried(attack.name)
    weapons = [carried for carried in inventory.values() if isinstance(Thing(carried, own).form, Weapon)]
    if attack.damage:  # a weapon that was made from a row is made again, so that its dice can be corrected
        weapons = [c for c in weapons if not (c.item in own(WEAPONS) and (c.item or "").startswith(OWN))]
    held = next((c for c in weapons if words_of(c.name) in names or (named and c.id == named.id)), None)
    held = held or next((c for c in weapons if named and not named.bonus and (c.base or c.item) == named.item), None)
    if held is None:
        if not (named and isinstance(Thing(named, own).form, Weapon)):
            thrown, flat = apart(attack.damage or "0")
            fields: Json = {"damage": attack.damage and (thrown or str(flat)), "damage_type": attack.damage_type}
            fields |= {"ranged": attack.ranged, "properties": ["finesse"] * (nimble and not attack.ranged)}
            named = carried_of(own.add(WEAPONS, attack, category="simple", **fields), own)
            # It takes the place of the same thing among the gear, unless that has charges or rules of its own.
            inventory = {k: c for k, c in inventory.items() if c.name != attack.name or c.item in own(MAGIC_ITEMS)}
        held = inventory.get(named.id, named)
    if held.id not in inventory and len(inventory) >= MOST_ITEMS:
        return inventory, ""
    return inventory | {held.id: held.model_copy(update={"equipped": True})}, held.id


def attack_totals(attack: CopiedAttack, weapon: str, numbers: Numbers, notes: list[str]) -> dict[str, int]:
    """For every way of holding the weapon: they all differ from the rules as the sheet's row does."""
    rows = [row for key in (weapon, *(f"{weapon}-{grip}" for grip in _GRIPS)) if (row := numbers.attacks.get(key))]
    if not rows:
        notes.append(msg("The attack “{name}” was left out.", name=attack.name))
        return {}
    thrown, flat = apart(attack.damage or "0")

    def dice_of(row: Wielded) -> str:
        return next((apart(each["dice"])[0] for each in damage_of(row, numbers)), "")

    row = next((row for row in rows if dice_of(row) == thrown), rows[0])
    if thrown and dice_of(row) != thrown:
        notes.append(
            msg(
                "{name} rolls {usual} by the rules, where the sheet has {dice}.",
                name=attack.name,
                usual=dice(dice_of(row) or "1"),
                dice=dice(thrown),
            )
        )
    # Dice with no number after them are often just the weapon's, with the modifier left unsaid.
    says_all = attack.damage and thrown and dice_of(row) == thrown and (flat or weapon.startswith(OWN))
    totals: dict[str, int] = {}
    for group, total in (("attacks", attack.bonus), ("damage", flat if says_all else None)):
        if total is not None:
            gap = total - numbers.why[f"{group}.{row.id}"].value
            totals |= {f"{group}.{each.id}": numbers.why[f"{group}.{each.id}"].value + gap for each in rows}
    return totals
