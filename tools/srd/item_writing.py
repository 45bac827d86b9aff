"""Makes either edition's magic items from their first lines and from items.toml, which has these short forms:

`variants`: one entry for each, with its fields laid over the item's. Its other values fill in each `$name`.
`spells`: by id, the charges that each takes, or a power's fields.
`effects`: one activity. `lasting`: one that leaves the item as a condition. `next_roll`: the same, for one roll.
`grants`, `advantage`, `spell_resistance`, `raises`, `study`: the usual rules. `summons`: a monster's id.
"""

import json
from collections.abc import Iterator
from string import Template

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.rulebooks.fifth.content.magic_items import MagicItem

from .writing import without_false

ENERGIES = ("acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant", "thunder")
WAND = {"count": 7, "regain": "1d6+1", "last": "risk"}
_SHORT = (
    "spells", "effects", "lasting", "next_roll", "grants", "advantage", "spell_resistance", "raises", "study",
    "summons",
)  # fmt: skip


def entries_of(key: str, published: Json, written: Json) -> Iterator[Json]:
    variants = written.get("variants", {"": {}})
    if variants == "energies":
        variants = {kind: {"type": kind, "Type": kind.capitalize()} for kind in ENERGIES}
    for suffix, own in variants.items():
        fields = {**published, "id": f"{key}-{suffix}".rstrip("-"), **written, **own}
        kept = {k: v for k, v in fields.items() if (k in MagicItem.model_fields or k in _SHORT) and v is not False}
        yield _written_out(json.loads(Template(json.dumps(kept)).substitute(own)))


def _rules(item: Json) -> Iterator[Json]:
    if grants := item.pop("grants", None):
        yield {"selector": grants, "mode": "grant"}
    if rolls := item.pop("advantage", None):
        yield {"selector": rolls, "mode": "advantage"}
    if item.pop("spell_resistance", None):
        yield {"selector": "saves", "mode": "advantage", "when": "spell"}
    if score := item.pop("raises", None):
        yield {"selector": f"scores.{score}", "value": f"max(0, min(2, 20 - scores.{score}))"}
    if ability := item.pop("study", None):
        item["text"] = f"Two days' study raise your {ability} by 2 for good, even past 20. Equip it once you have."
        item["by_hand"] = "It then sleeps for a century. To part with it, have the GM raise the score."
        yield {"selector": f"scores.{ability[:3].lower()}", "value": 2}


def _activities(item: Json) -> Iterator[Json]:
    targets = {"who": "friend" if item["category"] == "potion" else "self"}
    if effects := item.pop("effects", None):
        yield {"targets": targets, "effects": effects}
    if (lasting := item.pop("lasting", None)) is not None:
        effect = {"do": "condition", "duration": {"rounds": lasting.get("rounds")}, "rules": lasting.get("rules", [])}
        yield {"targets": targets, "effects": [effect], "by_hand": lasting.get("by_hand", "")}
    if rules := item.pop("next_roll", None):
        effect = {"do": "condition", "rules": [rule | {"once": True} for rule in rules]}
        yield {"cost": {"time": "free"}, "effects": [effect | {"duration": {"ends_on": ["short_rest"]}}]}
    if summons := item.pop("summons", None):
        called = summons if isinstance(summons, dict) else {"id": summons}
        effect = {"do": "summon", "form": f"form.id == '{called['id']}'", "value": called.get("count")}
        yield {"effects": [effect | {"duration": {"rounds": called.get("rounds")}}]}


def _written_out(item: Json) -> Json:
    spells = [
        {"spell": spell} | (cost if isinstance(cost, dict) else {"charges": cost})
        for spell, cost in item.pop("spells", {}).items()
    ]
    rules = [*item.get("rules", ()), *_rules(item)]
    activities = [*without_false(item.get("activities", [])), *_activities(item)]
    charges = WAND if item.get("charges") == "wand" else item.get("charges")
    return item | {
        "rules": rules,
        "activities": activities,
        "powers": [*spells, *item.get("powers", ())],
        "charges": charges,
    }
