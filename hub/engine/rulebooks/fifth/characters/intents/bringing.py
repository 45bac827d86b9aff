"""Bringing in a character that was made elsewhere."""

from tablekeep.hub.engine.deciding.play import Play
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.refusals import Conflict
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.characters.belongings import fitted, item_of
from tablekeep.hub.engine.rulebooks.fifth.characters.building import character_of, legal, shelf_at
from tablekeep.hub.engine.rulebooks.fifth.characters.intents.newcomer import Newcomer
from tablekeep.hub.engine.rulebooks.fifth.characters.numbers import label_of
from tablekeep.hub.engine.rulebooks.fifth.characters.questions import examine
from tablekeep.hub.engine.rulebooks.fifth.characters.scores import fault_in
from tablekeep.hub.engine.rulebooks.fifth.characters.stored import Adjustments, Character, Sheet


class BringCharacter(Newcomer):
    """A character from a file, judged again by this table's rules. Only the route that reads the file sends it."""

    character: Character
    adjustments: Adjustments = {}
    sealed: bool = False

    def apply(self, play: Play) -> Json:
        sent, gm = self.character, play.actor.role == "gm"
        if fault := fault_in(sent.method, sent.abilities):
            raise Conflict(fault)
        if sent.method == "rolled" and not (self.sealed or gm):
            raise Conflict("These scores were not rolled by this hub. Ask the GM to bring the character in.")
        shelf, adjustments = shelf_at(play.game, play.content), self.adjustments if gm else {}
        # It may have prepared more spells than it can without the adjustments that it leaves behind.
        legal(examine(sent.draft, shelf, self.adjustments))
        examined = examine(sent.draft, shelf, adjustments)
        inventory = {
            key: carried.model_copy(update={"name": item.name}) if (item := item_of(shelf, carried.item)) else carried
            for key, carried in sent.inventory.items()
        }
        worn = [key for key, carried in inventory.items() if carried.equipped]
        known = sent.carrying(fitted(inventory, worn, examined.traits)).model_copy(update={"hub_rolled": self.sealed})
        character = character_of(examined, known, examined.kit)
        result = self.seat(play, Sheet(character=character, adjustments=adjustments), character)
        if sent.method == "rolled":
            play.tell_gm(msg("{name}’s ability scores were rolled away from this table", name=self.name))
        return result | {"left_behind": [label_of(key, each) for key, each in self.adjustments.items() if not gm]}
