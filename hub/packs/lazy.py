"""A mapping whose keys are known, and whose values are made when first asked for."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import TypeVar

Value = TypeVar("Value")


class LazyMap(Mapping[str, Value]):
    def __init__(self, keys: Collection[str], make: Callable[[str], Value]) -> None:
        """`make` raises KeyError for a key that has no value. It may have one for a key that is not listed."""
        self._keys, self._make, self._made = keys, make, dict[str, Value]()

    def __getitem__(self, key: str) -> Value:
        if key not in self._made:
            self._made[key] = self._make(key)
        return self._made[key]

    def __contains__(self, key: object) -> bool:
        return key in self._keys or super().__contains__(key)

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)
