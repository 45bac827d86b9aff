"""What all items have in common. From dnd5e 4 an item does things through activities, and before that by itself."""

import re

from tablekeep.hub.characters.foundry.actor import Actor
from tablekeep.hub.characters.node import Node
from tablekeep.hub.characters.words import plain_text
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.messages import msg

# Links and rolls in a description: @UUID[…]{label}, &Reference[prone] and [[/damage 2d6 fire]].
_LINK = re.compile(
    r"(?:@\w{1,20}\[[^\[\]]{0,300}\]|&\w{1,20}\[([^\[\]]{0,80})\]|\[\[(?:/\w{1,20} ?)?([^\[\]]{0,200})\]\])"
    r"(?:\{([^{}]{0,200})\})?"
)
_OPTION = re.compile(r" ?\b\w{1,20}=(?:false|true)| ?\b\w{1,20}=|\baverage\b")
DICE = re.compile(r"(?<![\w.])(\d{0,2})d(\d{1,3})\b")


def description(html: Node) -> str:
    return _LINK.sub(
        lambda link: link[3] or _OPTION.sub(" ", link[1] or link[2] or "").strip(), plain_text(html.text)
    ).strip()


def named(item: Node) -> Json:
    return {"name": item["name"].text, "description": description(item["system.description.value"])}


def activity_of(item: Node, *kinds: str) -> Node:
    return next((each for each in item["system.activities"] if each["type"].word in kinds), Node(None, item.notes))


def uses_of(actor: Actor, item: Node) -> Json:
    limits = [item["system.uses"], *(activity["uses"] for activity in item["system.activities"])]
    limit = next((each for each in limits if each["max"].flag), None)
    if limit is None or (count := actor.whole(limit["max"])) < 1:
        return {}
    if limit["spent"].flag or (limit["value"].given and limit["value"].whole < count):
        actor.notes.passing.append(msg("spent uses"))
    periods = [
        limit["per"].word,
        *(each["period"].word for each in limit["recovery"] if each["type"].word != "formula"),
    ]
    return {"uses": count, "rest": "short" if "sr" in periods else "long"}


def rolled_by(actor: Actor, part: Node, modifier: int = 0) -> tuple[str, int, str]:
    """A part of damage or healing as its first dice, its fixed amount and its type."""
    if isinstance(part.value, list):
        formula, kind, *_ = [each.word for each in part] + ["", ""]
    else:
        plain = f"{part['number'].whole or 1}d{part['denomination'].whole}" if part["denomination"].flag else "0"
        custom = part["custom.formula"].text if part["custom.enabled"].flag else ""
        formula, kind = custom or f"{plain} + {part['bonus'].text or 0}", next(iter(part["types"].words), "")
    formula = actor.filled(formula.replace("@mod", str(modifier)))
    dice = DICE.search(formula)
    return f"{dice[1] or 1}d{dice[2]}" if dice else "", int(actor.value(DICE.sub("0", formula)) or 0), kind


def first_part(item: Node, activity: Node) -> Node:
    parts = (*activity["damage.parts"], activity["healing"], *item["system.damage.parts"])
    return next(filter(None, parts), activity["healing"])
