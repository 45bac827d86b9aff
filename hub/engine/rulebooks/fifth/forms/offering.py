"""The list that a creature's holder picks a shape, a summons or a companion from."""

from collections.abc import Sequence

from pydantic import BaseModel

from tablekeep.hub.engine.entries.content import Content
from tablekeep.hub.engine.game.actors import Actor
from tablekeep.hub.engine.game.refusals import NotFound
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.rulebooks.fifth.characters.aiming import spell_facts
from tablekeep.hub.engine.rulebooks.fifth.combat.acting import chosen
from tablekeep.hub.engine.rulebooks.fifth.combat.records import Use, standing_of
from tablekeep.hub.engine.rulebooks.fifth.combat.triggers import use_of
from tablekeep.hub.engine.rulebooks.fifth.content.monsters import FifthMonster
from tablekeep.hub.engine.rulebooks.fifth.forms.choosing import allowed, form_facts
from tablekeep.hub.engine.rulebooks.fifth.forms.intents import companions_for
from tablekeep.hub.engine.rulebooks.fifth.items.using import as_if_used
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of
from tablekeep.hub.engine.rules.activity import USE


class Offered(BaseModel, defer_build=True):
    id: str
    name: str
    challenge: float | None
    """Null for a spell's own stat block, whose numbers follow the slot."""
    hp: int
    ac: int | None
    speed: dict[str, int]
    attacks: list[str]
    most: int | None
    """How many of it are summoned."""
    lately: bool


def _use(game: Game, user: Creature, level: int, spell: str | None, feature: str | None, option: str | None) -> Use:
    """As it would be, were it paid for."""
    numbers = numbers_of(game, user)
    if castable := numbers.spells.get(spell or ""):
        activity, running = castable.spell.activity, standing_of(game, user.id).running.get(spell or "")
        facts = spell_facts(numbers, castable, level or running or castable.cast_at or castable.spell.level, False)
        return Use(name=castable.spell.name, by=user.id, activity=activity, facts=facts | chosen(activity, option))
    if (held := numbers.features.get(feature or "")) and (ways := held.on(USE)):
        activity = next((way for way in ways if (option or "").lower() in map(str.lower, way.options)), ways[0])
        return use_of(held, activity, user.id, {**held.facts, **chosen(activity, option), "slot": level or 1})
    if use := as_if_used(numbers, user.id, feature):
        return use
    raise NotFound("{name} has no such spell or feature.", name=user.public_name)


def offered(
    game: Game,
    content: Content,
    actor: Actor,
    user: Creature,
    targets: Sequence[str] = (),
    level: int = 0,
    *,
    spell: str | None = None,
    feature: str | None = None,
    option: str | None = None,
) -> list[Offered]:
    found: dict[str, tuple[FifthMonster, int | None]]
    if spell or feature:
        found = allowed(game, content, actor, _use(game, user, level, spell, feature, option), targets)
    else:
        found = {key: (monster, None) for key, monster in companions_for(content, actor).items()}
    picks = (pick for pick in standing_of(game, user.id).picks if actor.role == "gm" or pick.way != "gm")
    lately = [pick.entry for pick in picks if pick.id == (spell or feature or "")]
    rows = [
        Offered(
            id=key,
            name=monster.name,
            challenge=form_facts(monster)["challenge"],
            hp=monster.hp,
            ac=monster.ac,
            speed={way: feet for way, feet in monster.speed.items() if feet},
            attacks=[action.name for action in monster.actions if action.attack is not None],
            most=most,
            lately=key in lately,
        )
        for key, (monster, most) in found.items()
    ]
    hostile = any((game.creatures[key].side == "foe") != (user.side == "foe") for key in targets)
    strength = -1 if (spell or feature) and not hostile else 1  # the best of a limited choice comes first
    return sorted(rows, key=lambda row: ([*lately, row.id].index(row.id), strength * (row.challenge or 0), row.name))
