"""Taking and leaving a shape, and calling and dismissing a companion."""

from collections.abc import Iterator
from typing import Literal

from tablekeep.hub.engine.deciding.intent import PHONES, CreatureIntent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.entries.content import Content
from tablekeep.hub.engine.game.actors import Actor
from tablekeep.hub.engine.game.fields import Json, Name, Reference
from tablekeep.hub.engine.game.refusals import Conflict, Forbidden
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.keeping import keep_all
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Bond
from tablekeep.hub.engine.rulebooks.fifth.combat.acting import chosen
from tablekeep.hub.engine.rulebooks.fifth.combat.features import UseFeature
from tablekeep.hub.engine.rulebooks.fifth.combat.records import Form, Hold, Pick, Use
from tablekeep.hub.engine.rulebooks.fifth.combat.terms import OwnIntent
from tablekeep.hub.engine.rulebooks.fifth.combat.triggers import use_of
from tablekeep.hub.engine.rulebooks.fifth.content import MONSTERS, SPELLS
from tablekeep.hub.engine.rulebooks.fifth.content.monsters import FifthMonster
from tablekeep.hub.engine.rulebooks.fifth.forms import shifting, summoning
from tablekeep.hub.engine.rulebooks.fifth.forms.choosing import (
    allowing,
    form_facts,
    judging,
    kept,
    not_allowed,
    remember,
)
from tablekeep.hub.engine.rulebooks.fifth.forms.numbers import takes_shapes
from tablekeep.hub.engine.rulebooks.fifth.sheet import numbers_of
from tablekeep.hub.engine.rules.activity import USE
from tablekeep.hub.engine.rules.formula import holds
from tablekeep.hub.engine.rules.rule import Rule

MOST_COMPANIONS = 3  # that a player may call for one creature
_FOR_PLAYERS = "(type == 'beast' and challenge <= 0.5) or id in ('commoner', 'guard', 'acolyte', 'scout')"


def ways_to_shift(game: Game, creature: Creature) -> Iterator[tuple[str, str | None, Use]]:
    """Each feature that takes a shape, with each of its options."""
    for key, held in numbers_of(game, creature).features.items():
        for activity in held.on(USE) if takes_shapes(held) else ():
            for option in activity.options or (None,):
                yield key, option, use_of(held, activity, creature.id, {**held.facts, **chosen(activity, option)})


class TakeShape(OwnIntent):
    """Takes a monster's shape by a feature such as Wild Shape, and spends its use. 409 for one that it does not allow.

    The creature keeps its id, turn and seat. The GM may put one that has no such feature in any shape.
    """

    type: Literal["shape.take"] = "shape.take"
    entry: Reference
    force: bool = False
    """For the GM: any shape, at no cost and by no feature, until it is dropped or has no hit points left."""
    keeps_hp: bool = False
    """With `force`: the creature goes on with its own hit points."""

    def apply(self, play: Play) -> Json | None:
        creature, gm = play.own(self.creature), play.actor.role == "gm"
        ways = list(ways_to_shift(play.game, creature))
        if self.force and not gm:
            raise Forbidden("Only the GM may put a creature in any shape.")
        if self.force or (gm and not ways):
            self._force(play, creature)
            return None
        if not ways:
            raise Conflict("{name} has no way to change shape now.", name=play.actor.name_of(creature))
        monster = play.content.entries(MONSTERS).get(self.entry)
        for key, option, use in ways:
            if monster and allowing(use.activity, monster, judging(play.game, use, None)):
                return UseFeature(creature=creature.id, feature=key, option=option, entry=self.entry).apply(play)
        raise not_allowed(play, self.entry, ways[0][2].name, ways[0][2].note)

    def _force(self, play: Play, creature: Creature) -> None:
        monster = kept(play, self.entry)
        if not creature.hp:
            raise Conflict("{name} has no hit points. Heal them first.", name=creature.name)
        keep_all(play, SPELLS, [known.spell for known in monster.casting.spells] if monster.casting else [])
        play.label = msg("{name} becomes {shape}", name=creature.name, shape=monster.own_name)
        play.source = msg("a change of shape")
        hold = Hold(
            condition="another shape",
            label=monster.own_name,
            outlasts_rests=True,
            rules=(Rule(selector=["keeps.hp"], mode="grant"),) * self.keeps_hp,
            form=Form(entry=self.entry, mark=shifting.new_mark(play)),
        )
        shifting.put_on(play, creature, hold)
        remember(play, creature, Pick(way="gm", id="", entry=self.entry))


class DropShape(OwnIntent):
    """Returns a creature to its own shape. Only the GM ends one that a foe or the GM put it in."""

    type: Literal["shape.drop"] = "shape.drop"

    def apply(self, play: Play) -> None:
        creature = play.own(self.creature)
        hold, name = shifting.shape_of(play.game, creature), play.actor.name_of(creature)
        if not (hold and hold.form):
            raise Conflict("{name} is in no other shape.", name=name)
        if not hold.form.willing and play.actor.role != "gm":
            raise Forbidden("{name} cannot leave that shape at will.", name=name)
        play.label, play.source = msg("{name} leaves the shape", name=creature.name), msg("leaving the shape")
        shifting.leave(play, creature)


def companions_for(content: Content, actor: Actor) -> dict[str, FifthMonster]:
    monsters = content.entries(MONSTERS).items()
    return {key: each for key, each in monsters if actor.role == "gm" or holds(_FOR_PLAYERS, form_facts(each))}


class CallCompanion(CreatureIntent):
    """Brings in a lasting companion, held by the creature's player. The result has its id as `creature`.

    A player may call up to three, outside a fight: beasts of challenge 1/2 or less, or plain hirelings.
    """

    senders = PHONES
    type: Literal["companion.call"] = "companion.call"
    entry: Reference
    name: Name | None = None
    """In place of the pack's."""

    def apply(self, play: Play) -> Json:
        owner = play.own(self.creature)
        if self.entry not in companions_for(play.content, play.actor):
            raise not_allowed(play, self.entry, msg("A player’s companion"), msg("The GM can give you any."))
        if play.actor.role != "gm":
            self._check(play, owner)
        monster = kept(play, self.entry)
        remember(play, owner, Pick(way="companion", id="", entry=self.entry))
        made = summoning.bring(play, owner, monster, self.name or monster.own_name, 1, Bond(by=owner.id))
        return {"creature": made[0]}

    @staticmethod
    def _check(play: Play, owner: Creature) -> None:
        if owner.side != "hero":
            raise Forbidden("Only a hero has companions.")
        if play.game.fight:
            raise Conflict("In a fight only the GM can bring in a companion.")
        lasting = [c for c in summoning.bound_to(play.game, owner.id) if "condition" not in summoning.bond_of(c)]
        if len(lasting) >= MOST_COMPANIONS:
            raise Conflict(
                "{name} has {most} companions already. Ask the GM for more.",
                name=owner.public_name,
                most=MOST_COMPANIONS,
            )


class DismissCompanion(OwnIntent):
    """Sends a summons or a companion away. A spell that is left with no creature ends."""

    type: Literal["companion.dismiss"] = "companion.dismiss"

    def apply(self, play: Play) -> None:
        creature = play.own(self.creature)
        if not summoning.bond_of(creature):
            raise Conflict("{name} is nobody’s summons or companion.", name=play.actor.name_of(creature))
        play.label = msg("Dismiss {name}", name=creature.name)
        summoning.send_off(play, creature)
