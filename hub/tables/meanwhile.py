"""Work done on a second thread while the first waits for the disk.

A `ThreadPoolExecutor` would do, but its futures cost a good part of what is gained.
"""

import threading
from collections.abc import Callable
from functools import cache
from queue import SimpleQueue
from typing import Any, Generic, TypeVar

Made = TypeVar("Made")


class Meanwhile(Generic[Made]):
    """It starts at once, but gets to run only when its maker blocks. Its maker must then wait for `result`."""

    _made: Made

    def __init__(self, work: Callable[[], Made]) -> None:
        self._work = work
        self._ended: SimpleQueue[BaseException | None] = SimpleQueue()
        _waiting().put(self)

    def run(self) -> None:
        try:
            self._made = self._work()
        except BaseException as error:
            self._ended.put(error)
        else:
            self._ended.put(None)

    def result(self) -> Made:
        if (error := self._ended.get()) is not None:
            raise error
        return self._made


@cache
def _waiting() -> "SimpleQueue[Meanwhile[Any]]":
    waiting: SimpleQueue[Meanwhile[Any]] = SimpleQueue()

    def work_on() -> None:
        while True:
            waiting.get().run()

    threading.Thread(target=work_on, name="meanwhile", daemon=True).start()
    return waiting
