"""All of a hub's tables. They share nothing but the database file, and each is opened when first asked for."""

import hmac
import logging
import re
import secrets
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from tablekeep.hub import data_folder
from tablekeep.hub.engine.actors import Actor, Role
from tablekeep.hub.engine.company.gathering import ChangeCode
from tablekeep.hub.engine.fields import Json
from tablekeep.hub.engine.refusals import Malformed, NotFound
from tablekeep.hub.engine.rulebooks import RULEBOOKS
from tablekeep.hub.engine.state import ONLY, Game, new_game
from tablekeep.hub.packs.library import Library
from tablekeep.hub.store import Store
from tablekeep.hub.store.accounts import Accounts
from tablekeep.hub.store.journal import Journal
from tablekeep.hub.store.keys import UNTIED, Tie, digest, end_keys_by_code, end_loose_keys, issue_key, owner_key
from tablekeep.hub.tables.table import Table, storing

log = logging.getLogger(__name__)

# No vowels, so that no code is a word, and nothing that looks like another mark across a room.
CODE_MARKS = "CDFGHJKMNPQRTVWXY34679"
_CODE_LENGTH = 6


def random_code() -> str:
    return "".join(secrets.choice(CODE_MARKS) for _ in range(_CODE_LENGTH))


def tidy_code(typed: str) -> str:
    return re.sub(r"[\s-]", "", typed).upper()


class Hub:
    def __init__(self, data: Path) -> None:
        self.data = data
        self.store = Store(data)
        self.accounts = Accounts(self.store)
        self.owner_key = owner_key(data)
        self.library = Library(data / data_folder.PACKS)
        self._open: dict[str, Table] = {}
        self.on_open: list[Callable[[Table], None]] = []

    def close(self) -> None:
        self.store.close()

    def is_owner(self, key: str) -> bool:
        return hmac.compare_digest(digest(key), digest(self.owner_key))

    def create_table(self, name: str, rulebook: str, tie: Tie = UNTIED) -> Json:
        if rulebook not in RULEBOOKS:
            raise Malformed(f"This hub has no rulebook “{rulebook}”. It has: {', '.join(RULEBOOKS)}.")
        return self.adopt_table(new_game(name, rulebook, code=""), tie=tie)

    def adopt_table(self, game: Game, fill: Callable[[str], None] = lambda table_id: None, tie: Tie = UNTIED) -> Json:
        """Makes a table of a game, with a new code and keys. What `fill` stores for it is in the same transaction."""
        table_id, code = secrets.token_hex(6), self._new_code()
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
        """Displays that came in by the old code go with it, since they would show the new one."""
        code = self._new_code()

        def store(_: Json) -> None:
            self.store.db.execute("UPDATE tables SET code = ? WHERE id = ?", (code, table.id))
            end_keys_by_code(self.store, table.id)

        table.apply_and(actor, ChangeCode(code=code), store)
        return code

    def _new_code(self) -> str:
        while True:
            code = random_code()
            if self._id_for(code) is None:
                return code

    def _id_for(self, code: str) -> str | None:
        row = self.store.db.execute("SELECT id FROM tables WHERE code = ?", (code,)).fetchone()
        return row[0] if row else None

    def table(self, table_id: str) -> Table:
        if table_id not in self._open:
            if not self.store.db.execute("SELECT 1 FROM tables WHERE id = ?", (table_id,)).fetchone():
                raise NotFound("There is no such table.")
            self._open[table_id] = Table(table_id, self.store, self.library)
            for callback in self.on_open:
                callback(self._open[table_id])
        return self._open[table_id]

    def open_tables(self) -> list[Table]:
        return list(self._open.values())

    def table_with_code(self, code: str) -> Table:
        table_id = self._id_for(tidy_code(code))
        if table_id is None:
            raise NotFound("No table has that code. Check it with the GM.")
        return self.table(table_id)

    def tables(self) -> list[Table]:
        """Newest first."""
        return [self.table(row[0]) for row in self.store.db.execute("SELECT id FROM tables ORDER BY rowid DESC")]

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
