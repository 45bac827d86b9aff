"""One action of a 2024 monster: the reader's numbers, with what monsters.toml says of it in place of its prose."""

import re
from fnmatch import fnmatchcase
from functools import cache
from typing import Any

from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.rulebooks.fifth.characters.statblocks import activity_of
from tablekeep.hub.engine.rulebooks.fifth.content.monsters import Action
from tools.srd import v5_1
from tools.srd.writing import toml_beside, without_false

_ROLLED = ("attack", "reach", "damage", "conditions", "save", "effects")


@cache
def written() -> Json:
    return toml_beside(__file__, "monsters")


@cache
def _lines_of_2014() -> Json:
    return dict(toml_beside(v5_1.__file__, "monsters")["lines"])


def _said(table: str, monster: Json, action: Json) -> Any:
    name = f"{monster['id']}/{action['id'].removeprefix('legendary-')}"
    rows = written()[table].items()
    return next((row for key, row in rows if fnmatchcase(name, key if "/" in key else f"*/{key}")), None)


def _lasting(action: Json) -> list[Json]:
    """Its conditions, once they are written out as effects, which can say more than the shorthand."""
    effects = activity_of(Action.model_validate(action, strict=False)).effects
    inflicted = len(action.pop("conditions", ())) + len(action.get("save", {}).pop("conditions", ()))
    spelt = [effect.model_dump(exclude_defaults=True) for effect in effects if effect.do == "condition"][:inflicted]
    action["effects"] = spelt + action.get("effects", [])
    return [effect for effect in action["effects"] if effect["do"] == "condition"]


def _harm_each_turn(damage: str) -> Json:
    parts = (part.partition(" ") for part in damage.split(", "))
    effects = [{"do": "damage", "value": dice, "name": kind or None} for dice, _, kind in parts]
    return {"trigger": "turn_start", "effects": effects}


def _saving_again(action: Json, second: Json) -> None:
    save, worse = action["save"], {"do": "condition"} | second
    again = {"trigger": "turn_end", "once": True, "save": {"ability": save["ability"], "dc": str(save["dc"])}}
    first = {"do": "condition", "name": worse.pop("first"), "duration": {"rounds": "2"}}
    save.pop("conditions", None)
    action["effects"] = [first | {"activities": [again | {"effects": [worse]}]}]


def _swallowing(action: Json) -> None:
    """The swallowed are held no longer, and get out when it dies."""
    for effect in (lasting := _lasting(action)):
        effect["duration"] = {"with_source": True}
    freed = ({"do": "cure", "name": name, "when": lasting[0].get("when")} for name in ("grappled", "restrained"))
    action["effects"][:0] = freed


def complete(action: Json, monster: Json, others: dict[str, Json]) -> None:
    prose = action.pop("description", "")
    action.pop("by_hand", None)
    fields = dict(_said("fields", monster, action) or {})
    if like := others.get(fields.pop("like", "")):
        action |= {field: like[field] for field in _ROLLED if field in like}
    if parry := re.search(r"adds (\d) to its AC against", prose):
        action["effects"] = [{"do": "parry", "value": parry[1]}]
    action |= without_false(fields)
    for field in (field for field, value in fields.items() if value is False):
        action.pop(field, None)

    if second := _said("second_failure", monster, action):
        _saving_again(action, second)
    if only := _said("only", monster, action):
        for effect in _lasting(action):
            effect["when"] = only
    if action["id"] == "swallow":
        _swallowing(action)
    if damage := _said("each_turn", monster, action):
        _lasting(action)[-1]["activities"] = [_harm_each_turn(damage)]
    if rules := _said("meanwhile", monster, action):
        _lasting(action)[-1]["rules"] = rules

    line = _said("lines", monster, action)
    if line is None and not any(field in action for field in ("attack", "save", "casts")):
        line = _lines_of_2014().get(action["id"])
    if _said("each_turn", monster, action) and "save" not in action and "attack" not in action:
        action.pop("text", None)  # the reader's reminder of that damage
    action["text"] = " ".join(f"{part.rstrip('.')}." for part in (action.get("text"), line) if part)
    action["by_hand"] = _said("by_hand", monster, action) or ""
