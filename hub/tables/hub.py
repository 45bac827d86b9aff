"""All of a hub's tables. They share nothing but the database file, and each is opened when first asked for."""

import hmac
import logging
import secrets
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tablekeep.hub import data_folder
from tablekeep.hub.engine.deciding.decide import new_game
from tablekeep.hub.engine.deciding.registry import RULEBOOKS
from tablekeep.hub.engine.game.actors import GM, Actor, Role
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.game.refusals import Malformed, NotFound, Unreadable
from tablekeep.hub.engine.game.state import ONLY, Game
from tablekeep.hub.engine.people.gathering import ChangeCode
from tablekeep.hub.engine.rulebooks.data import DataRulebook
from tablekeep.hub.engine.rulebooks.data.book import Book
from tablekeep.hub.engine.rulebooks.data.records import with_book
from tablekeep.hub.packs.library import Library
from tablekeep.hub.rulebooks.shelf import Shelf
from tablekeep.hub.store import Store, access
from tablekeep.hub.store.accounts import Accounts
from tablekeep.hub.store.journal import Journal, name_of_table
from tablekeep.hub.store.keys import UNTIED, Tie, digest, end_loose_keys, issue_key, owner_key
from tablekeep.hub.tables import door
from tablekeep.hub.tables.table import Table, storing

log = logging.getLogger(__name__)


class Hub:
    def __init__(self, data: Path) -> None:
        self.data = data
        self.store = Store(data)
        self.accounts = Accounts(self.store)
        self.owner_key = owner_key(data)
        self.library = Library(data / data_folder.PACKS)
        self.rulebooks = Shelf(data / data_folder.RULEBOOKS)
        self._open: dict[str, Table] = {}
        self.on_open: list[Callable[[Table], None]] = []
        if (restored := data / data_folder.RESTORED).exists() and not self.store.read_only:
            self._keep_access()
            restored.unlink()

    def _keep_access(self) -> None:
        """A restore brings back the games, and not who could come in."""
        with self.store.transaction():
            access.apply_again(self.store.db)
        for table_id, kept in door.before_the_restore(self.store).items():
            if (table := self.if_readable(table_id)) and kept.changes(table.game):
                table.apply(GM, kept)

    def close(self) -> None:
        self.store.close()

    def is_owner(self, key: str) -> bool:
        return hmac.compare_digest(digest(key), digest(self.owner_key))

    def titles(self) -> dict[str, str]:
        """Of the rulebooks that a new table can have."""
        coded = {name: rules.title for name, rules in RULEBOOKS.items()}
        return coded | {key: book.word(book.title) for key, book in self.rulebooks.books().items()}

    def create_table(self, name: str, rulebook: str | Book, tie: Tie = UNTIED) -> Json:
        if isinstance(rulebook, str) and rulebook in RULEBOOKS:
            return self.adopt_table(new_game(name, rulebook, "", self.library.of_rulebook(rulebook)), tie=tie)
        book = self.rulebooks.books().get(rulebook) if isinstance(rulebook, str) else rulebook
        if book is None:
            has = ", ".join(self.titles())
            raise Malformed("This hub has no rulebook “{rulebook}”. It has: {others}.", rulebook=rulebook, others=has)
        return self.adopt_table(with_book(new_game(name, DataRulebook.name, "", self.library), book), tie=tie)

    def adopt_table(self, game: Game, fill: Callable[[str], None] = lambda table_id: None, tie: Tie = UNTIED) -> Json:
        """Makes a table of a game, with a new code and keys. What `fill` stores for it is in the same transaction."""
        table_id, code = secrets.token_hex(6), door.free_code(self.store)
        game = game.but(settings={ONLY: game.table.model_copy(update={"code": code})})
        with storing(), self.store.transaction():
            self.store.db.execute("INSERT INTO tables VALUES (?, ?, ?)", (table_id, code, time.time()))
            Journal(self.store, table_id).snapshot(game, Counter())
            fill(table_id)
            if tie.account:
                self.accounts.add_seat(tie.account, table_id, None)
            gm_key = issue_key(self.store, table_id, "gm", tie=tie)
            display_key = issue_key(self.store, table_id, "display", tie=tie)
        log.info("made table %s (%s)", table_id, game.table.rulebook)
        return {"table": table_id, "code": code, "gm_key": gm_key, "display_key": display_key}

    def change_code(self, table: Table, actor: Actor) -> str:
        table.apply(actor, ChangeCode(code=(code := door.free_code(self.store))))
        return code

    def table(self, table_id: str) -> Table:
        if table_id not in self._open:
            if not self.store.db.execute("SELECT 1 FROM tables WHERE id = ?", (table_id,)).fetchone():
                raise NotFound("There is no such table.")
            if trouble := self.store.troubles.get(table_id):
                raise Unreadable(trouble)
            try:
                self._open[table_id] = Table(table_id, self.store, self.library)
            except Unreadable as refusal:
                log.error("%s (%s)", refusal.message, type(refusal.__cause__).__name__)
                self.store.troubles[table_id] = refusal.message
                raise
            for callback in self.on_open:
                callback(self._open[table_id])
        return self._open[table_id]

    def if_readable(self, table_id: str) -> Table | None:
        with suppress(Unreadable):
            return self.table(table_id)
        return None

    def name_of(self, table_id: str) -> str:
        table = self.if_readable(table_id)
        return table.name if table else name_of_table(self.store.db, table_id)

    def open_tables(self) -> list[Table]:
        return list(self._open.values())

    def table_with_code(self, code: str) -> Table:
        table_id = door.table_with(self.store, door.tidy_code(code))
        if table_id is None:
            raise NotFound("No table has that code. Check it with the GM.")
        return self.table(table_id)

    def tables(self) -> list[Table]:
        """Newest first, less any that cannot be read: those are among the store's troubles."""
        ids = self.store.db.execute("SELECT id FROM tables ORDER BY rowid DESC").fetchall()
        return [table for (table_id,) in ids if (table := self.if_readable(table_id))]

    def another_key(self, table: Table, role: Role) -> str:
        with storing():
            return issue_key(self.store, table.id, role)

    def withdraw_keys(self, table: Table) -> int:
        with storing():
            ended = end_loose_keys(self.store, table.id)
        table.recheck_keys()
        log.info("withdrew %d keys of table %s", ended, table.id)
        return ended

    def key_by_code(self, table: Table, tie: Tie) -> str:
        """A display's. One serves all guests, and one each sign-in, so that asking often stores nothing more."""
        parent = f"{self.owner_key} {table.game.table.code} {tie.sign_in}"
        with storing():
            return issue_key(self.store, table.id, "display", tie=tie._replace(by_code=True), parent=parent)
