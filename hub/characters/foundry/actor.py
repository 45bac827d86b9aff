"""An actor with its enchantments and active effects applied, and the formulas that refer to it."""

import math
import re
from collections.abc import Iterator
from enum import IntEnum

from tablekeep.hub.characters.node import Node
from tablekeep.hub.characters.words import proficiency_at, slug
from tablekeep.hub.engine.messages import msg
from tablekeep.hub.engine.rulebooks.fifth.content.terms import ABILITIES, modifier
from tablekeep.hub.engine.rules import formula as formulas

_REFERENCE = re.compile(r"@([\w.-]*\w)")
_KEPT_OF_TWO = re.compile(r"\{([^{}]*)\}k([hl])1?")
_LISTS = re.compile(r"system\.(traits\.\w+\.value|properties|attributes\.ac\.calcs)")
_DEEPEST = 20


class Mode(IntEnum):
    CUSTOM = 0
    MULTIPLY = 1
    ADD = 2
    DOWNGRADE = 3
    UPGRADE = 4
    OVERRIDE = 5


def mode_of(change: Node) -> Mode:
    named = Mode.__members__.get(change["type"].text.upper())
    return named or next((mode for mode in Mode if mode == change["mode"].whole), Mode.CUSTOM)


def key_of(change: Node) -> str:
    return re.sub(r"^data\.", "system.", change["key"].word[:200])


def changes_of(effect: Node) -> Node:
    return effect.first("changes", "system.changes")


def identifier(item: Node) -> str:
    return item["system.identifier"].word or slug(item["name"].text)


def is_attuned(item: Node) -> bool:
    return item["system.attuned"].flag or item["system.attunement"].word == "2"


def is_awake(item: Node) -> bool:
    """Whether its magic works for this holder."""
    return is_attuned(item) or item["system.attunement"].word not in ("required", "1")


def properties(item: Node) -> list[str]:
    given = item["system.properties"] or item["system.components"]
    return [name for name, has in given.pairs() if has.flag] if isinstance(given.value, dict) else given.words


def _is_enchantment(effect: Node) -> bool:
    return "enchantment" in (effect["type"].word, effect["flags.dnd5e.type"].word)


def _is_passing(effect: Node) -> bool:
    timed = any(effect["duration"][unit].flag for unit in ("seconds", "rounds", "turns", "value"))
    return timed or bool(effect["statuses"] or effect["flags.core.statusId"])


def _given_by(item: Node) -> list[Node]:
    """The effects that it gives whoever has it. Its riders only go with the enchantments that it hands out."""
    riders = set(item["flags.dnd5e.riders.effect"].words)
    return [
        effect
        for effect in item["effects"]
        if effect["transfer"].flag
        and not (effect["disabled"].flag or _is_enchantment(effect) or effect["_id"].word in riders)
    ]


def lasting_effects(item: Node) -> list[Node]:
    return [effect for effect in _given_by(item) if not _is_passing(effect)]


def _is_suppressed(item: Node) -> bool:
    kind = item.first("system.type.value", "system.consumableType").word
    must_be_worn = item["type"].word != "consumable" or kind in ("rod", "trinket", "wand")
    put_away = item["system.equipped"].given and not item["system.equipped"].flag
    return (must_be_worn and put_away) or not is_awake(item)


class Actor:
    def __init__(self, file: Node) -> None:
        self.file, self.notes = file, file.notes
        self.items = [item for item in file["items"] if isinstance(item.value, dict)]
        for document in (file, *self.items):
            document.put("system", document.first("system", "data").value)  # `data` until Foundry 10
        self.by_id = {item["_id"].word: item for item in self.items}
        self.system = file["system"]
        original = self.system["details.originalClass"].word
        self.classes = sorted(self.of_type("class"), key=lambda each: each["_id"].word != original)
        self._subclasses = {each["system.classIdentifier"].word: each for each in self.of_type("subclass")[::-1]}
        self.level = sum(each["system.levels"].whole for each in self.classes)
        self.proficiency = proficiency_at(self.level)
        self.known: dict[str, str | None] = self._derived()
        """What a formula may refer to beside the actor's own data."""
        self._depth = 0
        for item in self.items:
            applied = [each for each in item["effects"] if _is_enchantment(each) and _is_applied(each, item)]
            self._apply(item, applied)
        self._take_from_species()
        self.set_by_hand = self.system["attributes.hp.max"].whole
        self._apply(file, list(self._effects()))
        self.scores = {ability: self.whole(self.system["abilities"][ability]["value"]) for ability in ABILITIES}
        self.modifiers = {ability: modifier(score or 10) for ability, score in self.scores.items()}
        self.known = self._derived() | {f"abilities.{each}.mod": str(bonus) for each, bonus in self.modifiers.items()}

    def of_type(self, *kinds: str) -> list[Node]:
        return [item for item in self.items if item["type"].word in kinds]

    def subclass_of(self, taken: Node) -> Node | None:
        return self._subclasses.get(identifier(taken))

    def flag(self, name: str) -> bool:
        return self.file["flags.dnd5e"][name].flag

    def whole(self, formula: Node | str) -> int:
        """0 for a blank, and with a note for what cannot be worked out."""
        text = formula if isinstance(formula, str) else formula.text
        if (value := self.value(text)) is None:
            self.notes.add(msg("The formula “{formula}” gives no fixed number, so it was left out.", formula=text[:80]))
        return math.floor(value or 0)

    def value(self, formula: str) -> float | None:
        written = re.sub(r"\[[^\[\]]*\]", "", self.filled(formula)).replace("Math.", "").lower()
        written = _KEPT_OF_TWO.sub(lambda found: f"{'max' if found[2] == 'h' else 'min'}({found[1]})", written)
        try:
            readable = len(written) <= formulas.LONGEST and not formulas.read(written or "0").names
            return formulas.exact(written or "0", {}) if readable else None
        except (ValueError, OverflowError):
            return None

    def filled(self, formula: str) -> str:
        """With each reference replaced by its value, which may be dice."""
        return _REFERENCE.sub(lambda found: self._refer(found[1].lower()) or found[0], formula[: formulas.LONGEST + 1])

    def _refer(self, path: str) -> str | None:
        if path not in self.known and self._depth < _DEEPEST:
            self.known[path] = None  # so that a formula that refers to itself ends
            self._depth += 1
            value = self.value(self.system[path].text) if self.system[path].text else None
            self._depth -= 1
            self.known[path] = None if value is None else f"{value:g}"
        return self.known.get(path)

    def _derived(self) -> dict[str, str | None]:
        known: dict[str, str | None] = dict.fromkeys(("prof", "attributes.prof"), str(self.proficiency))
        known |= dict.fromkeys(("details.level", "attributes.hd", "attributes.hd.max"), str(self.level))
        levels = {identifier(each): each["system.levels"].whole for each in self.classes}
        known |= {f"classes.{name}.levels": str(level) for name, level in levels.items()}
        for item in self.items:
            level = levels.get(item["system.classIdentifier"].word or identifier(item), self.level)
            for step in item["system.advancement"]:
                if step["type"].word == "scalevalue":
                    name = step["configuration.identifier"].word or slug(step["title"].text)
                    known |= _scale(f"scale.{identifier(item)}.{name}", step["configuration.scale"], level)
        return known

    def _take_from_species(self) -> None:
        for species in self.of_type("race")[:1]:
            for group, inner in (("movement", "speeds"), ("senses", "ranges")):
                for name, given in (*species["system"][group].pairs(), *species["system"][group][inner].pairs()):
                    if given.text and not self.system["attributes"][group].first(f"{inner}.{name}", name).flag:
                        self.system.put(f"attributes.{group}.{name}", given.value)
        # Newer versions keep these a level down, where older effects would miss them.
        for group, inner in (("movement", "speeds"), ("senses", "ranges")):
            for name, given in self.system["attributes"][group][inner].pairs():
                if given.flag:
                    self.system.put(f"attributes.{group}.{name}", given.value)

    def _effects(self) -> Iterator[Node]:
        copied = set()
        for effect in self.file["effects"]:
            source = self.by_id.get(effect["origin"].word.rpartition("item.")[2].partition(".")[0])
            name = effect.first("name", "label").text
            copied.add((source and source["_id"].word, name))
            if not (effect["disabled"].flag or (source and _is_suppressed(source))):
                yield effect
        # Before dnd5e 3, an item's effects worked only through copies on the actor.
        version = self.file.first("flags.exportSource.systemVersion", "_stats.systemVersion").text
        if not (self.file["data"] or version.startswith(("0.", "1.", "2."))):
            for item in self.items:
                for effect in [] if _is_suppressed(item) else _given_by(item):
                    if (item["_id"].word, effect.first("name", "label").text) not in copied:
                        yield effect

    def _apply(self, document: Node, effects: list[Node]) -> None:
        """One that ends by itself, as a rage or a spell on a weapon does, is only named."""
        self.notes.passing += [effect.first("name", "label").text for effect in effects if _is_passing(effect)]
        changes = [change for effect in effects if not _is_passing(effect) for change in changes_of(effect)]
        for change in sorted(changes, key=lambda each: each["priority"].number or 10 * mode_of(each)):
            key = re.sub(r"\.(speeds|ranges)\.", ".", key_of(change))
            if key.startswith(("system.", "flags.")) or (key == "name" and document is not self.file):
                document.put(key, _changed(key, document[key], mode_of(change), change["value"].text.strip('"')))


def _is_applied(enchantment: Node, item: Node) -> bool:
    """An item may also hold enchantments that it only hands out."""
    origin = enchantment["origin"].word
    return bool(origin) and not enchantment["disabled"].flag and not origin.endswith(f"item.{item['_id'].word}")


def _changed(key: str, old: Node, mode: Mode, new: str) -> object:
    """Numbers become formulas, which are worked out once all that they refer to is known."""
    if isinstance(old.value, list) or _LISTS.fullmatch(key):
        kept = [] if mode == Mode.OVERRIDE else [word for word in old.words if f"-{word}" != new.lower()]
        return kept if new.startswith("-") else [*kept, new]
    if key == "name" or key.endswith((".custom", ".special", "description.value")):
        return (old.text + new if mode == Mode.ADD else new.replace("{}", old.text, 1))[:60_000]
    new = new[: formulas.LONGEST + 1].replace(
        "@" + key.removeprefix("system."), f"({old.text[: formulas.LONGEST] or 0})"
    )
    if mode == Mode.OVERRIDE or not old.text or key.endswith((".calc", ".ability")) or new.lower() in ("true", "false"):
        return old.value if mode == Mode.MULTIPLY else new
    ways = {Mode.MULTIPLY: "({}) * ({})", Mode.UPGRADE: "max({}, {})", Mode.DOWNGRADE: "min({}, {})"}
    return ways.get(mode, "{} + {}").format(old.text[: formulas.LONGEST], new or 0)


def _scale(path: str, rows: Node, level: int) -> dict[str, str]:
    row: dict[str, str] = {}
    for reached in range(min(level, 20) + 1):
        row |= {key: value.text for key, value in rows[str(reached)].pairs() if value.text}
    if faces := row.get("faces", row.get("die")):
        count = row.get("number", row.get("n", "1"))
        return {path: f"{count}d{faces}", f"{path}.die": f"d{faces}", f"{path}.faces": faces, f"{path}.number": count}
    return dict.fromkeys((path, f"{path}.value"), row.get("value", "0"))
