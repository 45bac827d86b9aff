"""Features, and the counters at the top of the sheet."""

from tablekeep.hub.characters.foundry.actor import Actor
from tablekeep.hub.characters.foundry.rules import rules_of
from tablekeep.hub.characters.foundry.things import activity_of, first_part, named, rolled_by, uses_of
from tablekeep.hub.characters.words import dice_plus, is_heading
from tablekeep.hub.engine.game.fields import Json


def features(actor: Actor) -> list[Json]:
    found: dict[str, Json] = {}
    for item in actor.of_type("feat"):
        if not is_heading(item["name"].text):
            dice, bonus, _ = rolled_by(actor, first_part(item, activity_of(item, "damage", "save", "heal")))
            more = {"dice": dice_plus(dice, bonus) if dice else None, "rules": rules_of(actor, item)}
            found.setdefault(item["name"].word, named(item) | more).update(uses_of(actor, item))
    for resource in actor.system["resources"]:
        if resource["label"] and (count := actor.whole(resource["max"])) > 0:
            counter = found.setdefault(resource["label"].word, {"name": resource["label"].text})
            counter |= {"uses": count, "rest": "short" if resource["sr"].flag else "long"}
    return list(found.values())
