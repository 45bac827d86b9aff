"""A rulebook made of data as articles, from the table's own copy of it."""

from functools import partial

from tablekeep.hub.engine.messages import dice, msg
from tablekeep.hub.engine.rulebooks.data.book import Action, Book, Item, Named, Roll
from tablekeep.hub.engine.rulebooks.data.records import book_of
from tablekeep.hub.engine.rules.activity import USE
from tablekeep.hub.lookup.articles import Article, Articles, facts, listed, paragraph
from tablekeep.hub.lookup.rulebook import Reference


class DataReference(Reference):
    @property
    def name(self) -> str:
        return self.setting.id

    @property
    def setting(self) -> Book:
        return book_of(self.game)

    def rules(self) -> Articles:
        book = self.setting
        chosen = [action for action in book.activities if action.trigger == USE]
        rolls = [roll for roll in book.rolls if roll.by != "rules"]
        rules: list[Named] = [*book.numbers, *book.tracks, *book.slots, *book.notes, *rolls, *chosen]
        articles: Articles = {f"rule:{part.id}": partial(_part, book, part) for part in rules}
        articles |= {f"item:{item.id}": partial(_part, book, item) for item in book.items}
        return articles | (self.summaries(book.id) or self.summaries("generic")) | self.conditions()


def _part(book: Book, part: Named) -> Article:
    blocks = paragraph(book.word(part.text))
    match part:
        case Item():
            blocks += facts(
                (msg("Dice"), _dice(part.dice)), (msg("Uses"), part.uses), (msg("Slots##for things"), part.size)
            )
        case Roll():
            blocks += facts((msg("Dice"), _dice(part.dice)), (msg("Difficulty"), part.difficulty))
            blocks += facts((msg("Outcomes"), listed(book.word(each.label) for each in part.outcomes if not each.text)))
            for each in (*part.outcomes, *part.options):
                blocks += paragraph(book.word(each.text), book.word(each.label)) if each.text else []
        case Action():
            blocks += facts((msg("By hand"), book.word(part.by_hand)))
    return Article(book.word(part.label), blocks)


def _dice(written: str | None) -> str | None:
    """Those with a formula in them differ from roll to roll."""
    return dice(written) if written and "{" not in written else None
