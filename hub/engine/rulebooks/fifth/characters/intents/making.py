"""Making a character."""

from typing import Literal, Self

from pydantic import model_validator

from tablekeep.hub.engine.deciding.intent import PHONES, Intent
from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Id, Json, Name, Reference
from tablekeep.hub.engine.game.refusals import Conflict, Forbidden
from tablekeep.hub.engine.game.state import Record, Section
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.belongings import counted, equipped
from tablekeep.hub.engine.rulebooks.fifth.characters.building import character_of, legal, shelf_at
from tablekeep.hub.engine.rulebooks.fifth.characters.careers import SUBCLASS
from tablekeep.hub.engine.rulebooks.fifth.characters.copying.arrival import Arrival
from tablekeep.hub.engine.rulebooks.fifth.characters.intents.levelling import Levelling
from tablekeep.hub.engine.rulebooks.fifth.characters.intents.newcomer import Newcomer, seat
from tablekeep.hub.engine.rulebooks.fifth.characters.names import name_of
from tablekeep.hub.engine.rulebooks.fifth.characters.questions import examine
from tablekeep.hub.engine.rulebooks.fifth.characters.scores import SCORE_ROLL, fault_in
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import (
    OWN,
    Character,
    Copied,
    Draft,
    Method,
    draft_of,
)
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import Traits, traits_of
from tablekeep.hub.engine.rulebooks.fifth.content import ARMOUR, FEATS
from tablekeep.hub.engine.rulebooks.fifth.content.features import Feature


class RolledScores(Record):
    scores: tuple[int, ...]


ROLLED_SCORES = Section("fifth.rolled_scores", RolledScores)  # by player, or under "gm"


def roller(role: str, actor_id: str) -> str:
    return "gm" if role == "gm" else actor_id


class RollScores(Intent):
    """Rolls six ability scores, 4d6 without the lowest, in the open. A player rolls once for each character."""

    senders = PHONES
    type: Literal["character.scores"] = "character.scores"
    player: Reference | None = None
    """The GM's way to give a player a new set."""

    def apply(self, play: Play) -> Json:
        key = roller(play.actor.role, play.actor.id)
        if play.actor.role != "gm" and self.player not in (None, key):
            raise Forbidden("Only the GM may roll scores for someone else.")
        if play.actor.role != "gm" and key in ROLLED_SCORES.of(play.game):
            raise Conflict("Your scores are rolled already. Only the GM can roll them again.")
        name = play.player(self.player).name if self.player else play.actor_name
        scores = sorted((play.roll(SCORE_ROLL, msg("Ability score"), None).total for _ in range(6)), reverse=True)
        play.put(ROLLED_SCORES, self.player or key, RolledScores(scores=tuple(scores)))
        play.tell(msg("Ability scores for {name}: {list}", name=name, list=", ".join(map(str, scores))))
        return {"scores": scores}


class CreateCharacter(Newcomer, Levelling, Draft):
    """Builds a character. Choices not made are listed in `sheet.pending`.

    An illegal build is refused with the requirement that it fails. A player's rolled scores are those of
    `character.scores`; the GM's may be any that the dice can give. With `method: typed`, which is the GM's, the
    scores are final, there is no starting equipment, and the requirements that it fails are `result.warnings`.
    """

    type: Literal["character.create"] = "character.create"
    name: Name
    species: Id
    method: Method
    armor: Id | None = None
    """Armour to own and wear, beside any starting equipment. `plate` will do for `plate-armor`."""
    shield: bool | None = None

    @model_validator(mode="after")
    def _has_a_class(self) -> Self:
        if not (self.class_ or self.classes):
            raise ValueError(msg("give either class or classes"))
        return self

    def apply(self, play: Play) -> Json:
        if self.method == "typed" and play.actor.role != "gm":
            raise Forbidden("Typed scores need the GM’s approval. Use character.copy.")
        key = roller(play.actor.role, play.actor.id)
        rolled = ROLLED_SCORES.of(play.game).get(key) if self.method == "rolled" else None
        if self.method == "rolled" and play.actor.role != "gm" and rolled is None:
            raise Conflict("Rolled scores must be the hub’s: roll them first, with character.scores.")
        held_to = rolled.scores if rolled and play.actor.role != "gm" else None
        if fault := fault_in(self.method, self.abilities, held_to):
            raise Conflict(fault)
        draft, shelf = draft_of(self, **self.class_fields()), shelf_at(play.game, play.content)
        copied, warnings = None, list[str]()
        if self.method == "typed":
            strictly = examine(draft, shelf)
            warnings += [*strictly.faults, *filter(None, [strictly.unmet_for_classes()])]
            copied = Copied(excused=draft.picks | ({SUBCLASS: [draft.subclass]} if draft.subclass else {}))
        examined = legal(examine(draft, shelf, copied=copied))
        character = self._armoured(play, character_of(examined), examined.traits, warnings)
        character = self.with_hit_points(play, character, 1, self.name)
        if rolled and not fault_in("rolled", self.abilities, rolled.scores):
            character = character.model_copy(update={"hub_rolled": True})
            play.put(ROLLED_SCORES, key, None)
        player, old = self.played_by(play), self.replaced(play)
        if old and "character" in old.sheet:
            raise Conflict("{name} is a character already.", name=old.public_name)
        result = seat(play, Arrival(name=self.name, character=character), player, old, self.creature)
        return result | {"warnings": warnings} if self.method == "typed" else result

    def _armoured(self, play: Play, character: Character, traits: Traits, warnings: list[str]) -> Character:
        inventory, armoury = character.inventory, traits.shelf(ARMOUR)
        suit = next((key for key in (self.armor, f"{self.armor}-armor") if self.armor and key in armoury), None)
        if self.armor and (suit is None or armoury[suit].category == "shield"):
            raise Conflict("No pack has a suit of armour “{armor}”.", armor=self.armor)
        for key in filter(None, (suit, "shield" if self.shield else None)):
            if key not in inventory:
                inventory = counted(inventory, key, armoury[key].name if key in armoury else key, 1)
            if character.copied and (lacking := traits.lacks(piece := armoury.get(key))) and piece:
                warnings.append(msg("{name} needs {lacking}.", name=name_of(piece), lacking=lacking))
                training = Feature(id=f"{OWN}{piece.category}-armour", name=piece.name, armour=[piece.category])
                play.put(FEATS.kept, training.id, training)
                copied = character.copied.model_copy(update={"feats": [*character.copied.feats, training.id]})
                character = character.model_copy(update={"copied": copied})
                traits = traits_of(character, shelf_at(play.game, play.content))
            inventory = equipped(inventory, key, True, traits)
        if self.shield is False and "shield" in inventory:
            inventory = equipped(inventory, "shield", False, traits)
        return character.carrying(inventory)
