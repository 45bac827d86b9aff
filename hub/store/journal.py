"""One table's journal of outcomes, and the snapshot that keeps opening it quick."""

import json
from collections import Counter
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_json

from tablekeep.hub.engine.actors import Actor
from tablekeep.hub.engine.fields import Json
from tablekeep.hub.engine.outcome import Outcome, evolve, outcome_from
from tablekeep.hub.engine.state import Game
from tablekeep.hub.store import Store

_GAME = TypeAdapter(Game)


def _text(value: Any) -> str:
    return to_json(value).decode()


def _sender(actor: Actor) -> str:
    return f"{actor.role}:{actor.id}"


class Journal:
    def __init__(self, store: Store, table_id: str) -> None:
        self._db, self._table = store.db, table_id

    def load(self) -> tuple[Game, Counter[str]]:
        """The game, and how many changes each audience has seen."""
        stored, seen = self._db.execute(
            "SELECT game, seqs FROM snapshots WHERE table_id = ?", (self._table,)
        ).fetchone()
        game, seqs = _GAME.validate_json(stored), Counter(json.loads(seen))
        for outcome, ticks in self._db.execute(
            "SELECT outcome, ticks FROM journal WHERE table_id = ? AND entry > ? ORDER BY entry",
            (self._table, game.entry),
        ):
            game = evolve(game, outcome_from(json.loads(outcome)))
            seqs.update(json.loads(ticks))
        return game, seqs

    def snapshot(self, game: Game, seqs: Counter[str]) -> None:
        self._db.execute(
            "INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?)",
            (self._table, _GAME.dump_json(game).decode(), _text(seqs)),
        )

    def append(
        self,
        entry: int,
        at: float,
        actor: Actor,
        intent_id: str | int | None,
        reply: Json,
        outcome: Outcome,
        ticks: dict[str, int],
    ) -> None:
        sent_id = None if intent_id is None else _text(intent_id)
        row = self._table, entry, at, _sender(actor), sent_id, _text(reply), _text(outcome), _text(ticks)
        self._db.execute("INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)

    def reply_to(self, actor: Actor, intent_id: str | int) -> Json | None:
        row = self._db.execute(
            "SELECT reply FROM journal WHERE table_id = ? AND sender = ? AND intent_id = ?",
            (self._table, _sender(actor), _text(intent_id)),
        ).fetchone()
        return json.loads(row[0]) if row else None

    def last_intent_id(self, actor: Actor) -> str | None:
        row = self._db.execute(
            "SELECT intent_id, max(rowid) FROM journal WHERE table_id = ? AND sender = ? AND intent_id IS NOT NULL",
            (self._table, _sender(actor)),
        ).fetchone()
        return None if row[0] is None else str(json.loads(row[0]))
