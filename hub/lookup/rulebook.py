"""What a rulebook gives to look-up. Any has its conditions and its summaries, and a subclass adds its entries."""

import tomllib
from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping, Set
from functools import partial
from pathlib import Path
from typing import Any, cast

from tablekeep.hub.engine.deciding.registry import rules_of
from tablekeep.hub.engine.entries.content import Content, Kind, Listed
from tablekeep.hub.engine.game.state import Creature, Game
from tablekeep.hub.engine.messages import term
from tablekeep.hub.lookup.articles import Article, Articles, markdown, paragraph

SUMMARIES = Path(__file__).with_name("summaries")


Lists = Callable[[Kind[Any]], Mapping[str, Any]]


class Reference:
    kinds: list[Kind[Any]] = []  # the lists that `articles` reads

    def __init__(self, game: Game, content: Content, listed: Lists) -> None:
        """`listed` are the entries to write of: the packs', or some of the table's own copies."""
        self.game, self.content, self.listed = game, content, listed

    @property
    def name(self) -> str:
        """Tables that agree in this and in their packs share an index."""
        return self.game.table.rulebook

    @property
    def setting(self) -> object:
        """What its articles depend on, beside the entries."""
        return None

    def rules(self) -> Articles:
        """What the rulebook itself says, apart from any pack."""
        return self.summaries(self.game.table.rulebook) | self.conditions()

    def articles(self) -> Articles:
        """The entries that anyone at the table may read."""
        return {}

    def monsters(self) -> Articles:
        """Those that are the GM's alone."""
        return {}

    def readable(self, keys: Set[str], creatures: Iterable[Creature]) -> Set[str]:
        """Of the keys of copies that no pack has, those that whoever holds these creatures may read."""
        return keys

    def known(self, kind: Kind[Listed]) -> Mapping[str, Listed]:
        """For what an entry names."""
        return ChainMap(
            cast(dict[str, Listed], kind.kept.of(self.game)), cast(dict[str, Listed], self.content.entries(kind))
        )

    def each(self, kind: Kind[Any], listed_as: str, write: Callable[[Any], Article]) -> Articles:
        return {f"{listed_as}:{key}": partial(write, entry) for key, entry in self.listed(kind).items()}

    def conditions(self) -> Articles:
        reminders = rules_of(self.game).reminders(self.game)
        return {f"condition:{name}": partial(_condition, name, text) for name, text in reminders.items()}

    def summaries(self, name: str, edition: str = "text") -> Articles:
        """A rule has a `text` for every edition, or one under the name of each rulebook that has that rule."""
        return {
            f"rule:{title.lower().replace(' ', '-')}": partial(
                Article, title, markdown(text), names=rule.get("also", [])
            )
            for title, rule in own_words(name).items()
            if (text := rule.get(edition, rule.get("text")))
        }


def own_words(name: str) -> dict[str, Any]:
    file = SUMMARIES / f"{name}.toml"
    return tomllib.loads(file.read_text(encoding="utf-8")) if file.is_file() else {}


def _condition(name: str, text: str) -> Article:
    return Article(term("condition", name.capitalize()), paragraph(text and term("reminder", text)))
