"""Which of the packs' creatures a spell or a feature allows, and its user's pick among them."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.entries.content import Content
from tablekeep.hub.engine.entries.copies import current_monster
from tablekeep.hub.engine.game.actors import Actor
from tablekeep.hub.engine.game.fields import Json, Reference
from tablekeep.hub.engine.game.refusals import Conflict, NotFound
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.statblocks import tags_of
from tablekeep.hub.engine.rulebooks.fifth.combat.damage import facts_for
from tablekeep.hub.engine.rulebooks.fifth.combat.records import Pick, Use, stand, standing_of
from tablekeep.hub.engine.rulebooks.fifth.combat.terms import AimedIntent
from tablekeep.hub.engine.rulebooks.fifth.content import MONSTERS
from tablekeep.hub.engine.rulebooks.fifth.content.monsters import FifthMonster
from tablekeep.hub.engine.rulebooks.fifth.content.terms import SIZES
from tablekeep.hub.engine.rulebooks.fifth.sheet import facts_of
from tablekeep.hub.engine.rules.activity import Activity, Effect
from tablekeep.hub.engine.rules.formula import Facts, fill, holds
from tablekeep.hub.engine.rules.ledger import layered

MOST_SUMMONED = 32  # at once: Conjure Animals with the highest slot
PICKS_KEPT = 12
_ANY_CHALLENGE = 30


class PickingIntent(AimedIntent):
    entry: Reference | None = None
    """The monster to become or to summon. Left out where there is a choice, that is left to the table."""
    how_many: Annotated[int, Field(ge=1, le=MOST_SUMMONED)] | None = None
    """To summon. Left out, as many as it may."""


def form_facts(monster: FifthMonster) -> Json:
    """A spell's own stat block has no challenge, so only a formula that names it allows it."""
    tags = tags_of(monster.type)
    return {
        "id": monster.id.rpartition(":")[2],
        "type": "swarm" if "swarm" in tags else monster.type.lower().partition(" ")[0],
        "size": SIZES[monster.size],
        "challenge": None if "summoned" in tags else monster.challenge,
        "hp": monster.hp,
        "fly": monster.speed.get("fly", 0),
        "swim": monster.speed.get("swim", 0),
    }


def picks_a_form(activity: Activity) -> bool:
    return any(effect.do in ("transform", "summon") for effect in activity.effects)


def judging(game: Game, use: Use, target: str | None, actor: Actor | None = None) -> Facts:
    """The facts that a pick is judged by. A target with no challenge has its level, and one with neither sets no limit.

    A list or a refusal would tell a player a foe's challenge, so for them the user stands in for it. The foe's own is
    asked only as the spell lands, when it has been paid for.
    """
    if target is None or (actor and actor.role != "gm" and game.creatures[target].side == "foe"):
        target = use.by
    known = facts_of(game, target)
    challenge = known.get("challenge")
    own = {"challenge": known.get("level") or _ANY_CHALLENGE if challenge is None else challenge}
    return layered({"target": layered(own, known)}, facts_for(game, use, target))


def allowing(activity: Activity, monster: FifthMonster, facts: Facts) -> Effect | None:
    facts = layered({"form": form_facts(monster)}, facts)
    picking = (effect for effect in activity.effects if effect.do in ("transform", "summon"))
    return next((effect for effect in picking if holds(effect.when, facts) and holds(effect.form, facts)), None)


def most_of(effect: Effect, monster: FifthMonster, facts: Facts) -> int | None:
    """How many it summons, unless dice say."""
    count = fill(effect.value or "1", layered({"form": form_facts(monster)}, facts))
    return max(1, min(MOST_SUMMONED, int(count))) if effect.do == "summon" and count.isdigit() else None


def allowed(
    game: Game, content: Content, actor: Actor, use: Use, targets: Sequence[str]
) -> dict[str, tuple[FifthMonster, int | None]]:
    """Each monster that will do for all of the targets, with how many of it come."""
    first, *others = [judging(game, use, target, actor) for target in dict.fromkeys(targets or [use.by or ""])]
    return {
        key: (monster, most_of(effect, monster, first))
        for key, monster in content.entries(MONSTERS).items()
        if (effect := allowing(use.activity, monster, first))
        if all(allowing(use.activity, monster, facts) for facts in others)
    }


def not_allowed(play: Play, entry: str, name: str, text: str) -> Conflict | NotFound:
    """A player is not told which monsters there are."""
    if play.actor.role == "gm" and entry not in play.content.entries(MONSTERS):
        return NotFound("No pack has a monster “{entry}”.", entry=entry[:64])
    return Conflict("{name} does not allow “{entry}”. {text}", name=name, entry=entry[:64], text=text)


def kept(play: Play, entry: str) -> FifthMonster:
    """The table's copy, as the packs have it now."""
    if entry not in play.content.entries(MONSTERS):
        raise NotFound("No pack has a monster “{entry}”.", entry=entry[:64])
    current_monster(play, entry)
    return MONSTERS.kept.of(play.game)[entry]


def with_pick(play: Play, intent: AimedIntent, use: Use, targets: Sequence[str]) -> Use:
    """The use, with the picked creature as its fact `form`."""
    sent = intent.given()
    entry, asked = sent.get("entry"), sent.get("how_many")
    if not picks_a_form(use.activity):
        if entry:
            raise Conflict("{name} takes no shape and summons nothing.", name=use.name)
        return use
    if use.activity.targets.who == "self" and set(targets) != {use.by}:
        raise Conflict("{name} is for its user alone.", name=use.name)
    offered = allowed(play.game, play.content, play.actor, use, targets)
    if entry is None and len(offered) != 1:
        return _left_to_the_table(use)
    entry = entry or next(iter(offered))
    if entry not in offered:
        raise not_allowed(play, entry, use.name, use.note)
    if asked and (most := offered[entry][1]) and asked > most:
        raise Conflict("{name} brings at most {most} of those.", name=use.name, most=most)
    cause = sent.get("spell") or sent.get("feature") or ""
    pick = Pick(way="spell" if "spell" in sent else "feature", id=cause, entry=entry, count=asked)
    remember(
        play, play.game.creatures[use.by or ""], pick.model_copy(update={k: sent.get(k) for k in ("option", "level")})
    )
    form = form_facts(kept(play, entry)) | {"entry": entry, "how_many": asked, "cause": cause.rpartition(":")[2]}
    return use.model_copy(update={"facts": use.facts | {"form": form}})


def _left_to_the_table(use: Use) -> Use:
    by_hand = msg("No creature was picked, so the GM gives the shape or adds the summons.")
    return use.model_copy(update={"activity": use.activity.model_copy(update={"effects": [], "by_hand": by_hand})})


def remember(play: Play, creature: Creature, pick: Pick) -> None:
    earlier = standing_of(play.game, creature.id).picks
    others = (other for other in earlier if (other.way, other.id, other.entry) != (pick.way, pick.id, pick.entry))
    stand(play, creature.id, picks=(pick, *others)[:PICKS_KEPT])
