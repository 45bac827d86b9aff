"""A new character's starting equipment."""

from tablekeep.hub.engine.messages import joined, msg, term, times
from tablekeep.hub.engine.rulebooks.fifth.characters.asking import Asker, Option, by_name
from tablekeep.hub.engine.rulebooks.fifth.characters.belongings import in_coins, item_of, worded_coins
from tablekeep.hub.engine.rulebooks.fifth.characters.names import name_of, noted
from tablekeep.hub.engine.rulebooks.fifth.characters.traits import Traits
from tablekeep.hub.engine.rulebooks.fifth.content.equipment import Stack
from tablekeep.hub.engine.rulebooks.fifth.content.origins import Bundle, EquipmentChoice

GEAR = "gear."  # begins the id of each question about it


class GearQuestions:
    def __init__(self, traits: Traits, asker: Asker) -> None:
        self.traits, self.asker = traits, asker
        self.kit: dict[str, Bundle] = {}  # what its answers give, by where that comes from

    def ask_all(self) -> None:
        """A typed character has its gear already."""
        for origin in () if self.traits.draft.method == "typed" else (self.traits.class_, self.traits.background):
            if origin:
                for equipment in origin.equipment:
                    self._ask(f"{GEAR}{origin.id}.{equipment.id}", equipment)

    def _item_name(self, key: str) -> str:
        return name_of(item) if (item := item_of(self.traits.shelf, key)) else key

    def _bundle(self, index: int, bundle: Bundle) -> Option:
        traits = self.traits
        named = [times(self._item_name(stack.item), stack.count) for stack in bundle.items]
        named += [times(term("gear", pick.name), pick.count) for pick in bundle.picks]
        named += [worded_coins(count, coin) for coin, count in in_coins(bundle.coins).items() if count]
        lacking = [need for stack in bundle.items if (need := traits.lacks(item_of(traits.shelf, stack.item)))]
        unmet = msg("Needs {what}.", what=lacking[0]) if lacking and bundle.if_proficient else None
        return Option(str(index + 1), joined(", ", named), unmet=unmet)

    def _ask(self, key: str, equipment: EquipmentChoice) -> None:
        bundles, ask = equipment.bundles, self.asker.ask
        if len(bundles) > 1:
            options = [self._bundle(index, bundle) for index, bundle in enumerate(bundles)]
            number = 1 + sum(each.id.startswith(GEAR) and each.id.count(".") == 2 for each in self.asker.questions)
            name = msg("Starting equipment {number}", number=number)
            bundles = [bundles[int(n) - 1] for n in ask(key, name, "kit", 1, options)]
        for bundle in bundles:
            self.kit[key] = bundle
            for index, pick in enumerate(each for each in bundle.picks for _ in range(each.count)):
                options = by_name(Option(item, self._item_name(item)) for item in pick.among)
                name = term("gear", pick.name[0].upper() + pick.name[1:])
                name = noted(name, index + 1) if pick.count > 1 else name
                for item in ask(f"{key}.{index + 1}", name, "kit", 1, options):
                    self.kit[f"{key}.{index + 1}"] = Bundle(items=[Stack(item=item)])
