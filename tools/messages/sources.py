"""Finding the messages: in the hub's Python, in the pages, and the terms that tools/messages/terms/ lists."""

import ast
import json
import pkgutil
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from tablekeep.hub.engine.game.refusals import Refusal
from tablekeep.hub.engine.messages import SLOT, id_of, term_id
from tablekeep.hub.web.routes import route_modules

ROOT = Path(__file__).parents[2]
HUB = ROOT / "hub"
TERMS = Path(__file__).with_name("terms")

# The first that a path under hub/ matches gives its area.
_AREAS = (
    (r".*rulebooks/(\w+)/", r"\1"),
    (r"web/routes/(bx|dragonbane|fifth)\b", r"\1"),
    (r"web/routes/(characters|forms)|engine/rules/", "fifth"),
    (r"characters/|web/routes/character_files", "character_files"),
    (r"(web/static/|web/routes/)?(lookup|books)\b|engine/board/books", "lookup"),
    (r"web/routes/paste", "packs"),
    (r"web/static/homebrew/|web/routes/editors", "homebrew"),
    (r"(web/routes/)?rulebooks", "data"),
    (r"(web/routes/)?modules", "bx"),
    (r"(web/routes/)?asks", "advice"),
    (r"(?:engine/|web/static/|web/routes/)?(advice|board|loot|maps|packs|people|presentation|random_tables)\b", r"\1"),
    (r"(?:engine|web/static)/(dice|timekeeping|guide)/", r"\1"),
    (r"engine/", "table"),
    (r"web/static/", "pages"),
    (r"", "hub"),
)
_STRING = r'("(?:[^"\\]|\\.)*")'
_ON_A_PAGE = re.compile(rf"(?<![\w.])(?:[tN]\(\s*{_STRING}|term\({_STRING}, {_STRING}\))")


class Use(NamedTuple):
    id: str
    english: str
    area: str
    place: str
    slots: bool = True  # whether braces in it stand for arguments


class Mistake(NamedTuple):
    place: str
    cause: str


def area_of(path: Path) -> str:
    name = path.relative_to(HUB).as_posix()
    return next(found.expand(area) for pattern, area in _AREAS if (found := re.match(pattern, name)))


def _message(template: str, area: str, place: str) -> Use:
    return Use(id_of(template), template, area, place)


def _term(kind: str, name: str, area: str, place: str) -> Use:
    """Its translation is written as it would stand within a sentence."""
    within = name if name.endswith((".", "!", "?")) or name[1:2].isupper() else name[0].lower() + name[1:]
    return Use(term_id(kind, name), within, area, place, slots=False)


def _refusals(kind: type[Refusal] = Refusal) -> set[str]:
    """Those that take a template."""
    route_modules()
    heirs = (heir for heir in kind.__subclasses__() if "__init__" not in vars(heir))
    return {kind.__name__}.union(*map(_refusals, heirs))


def _branches(node: ast.expr) -> list[ast.expr]:
    return [*_branches(node.body), *_branches(node.orelse)] if isinstance(node, ast.IfExp) else [node]


def in_python(source: str, area: str, file: str, refusals: set[str]) -> Iterator[Use | Mistake]:
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(
                func=ast.Name(id="term"), args=[ast.Constant(value=str(kind)), ast.Constant(value=str(name))]
            ):
                yield _term(kind, name, area, f"{file}:{node.lineno}")
            case ast.Call(func=ast.Name(id=called), args=[first]) if called == "msg" or called in refusals:
                place, given = f"{file}:{node.lineno}", {keyword.arg or "**" for keyword in node.keywords}
                for branch in _branches(first):
                    if isinstance(branch, ast.Constant) and isinstance(template := branch.value, str):
                        yield _message(template, area, place)
                        slots = {name for name, _, _ in SLOT.findall(template)}
                        if odd := (slots ^ given) - ({"who"} - given if called == "msg" else set()):
                            yield Mistake(place, f"the template and the arguments differ in {', '.join(sorted(odd))}")
                    elif called == "msg" or given or isinstance(branch, ast.JoinedStr | ast.BinOp):
                        yield Mistake(place, "a template must be one literal, with its values as arguments")


def in_page(source: str, area: str, file: str) -> Iterator[Use]:
    if title := file.endswith(".html") and re.search("<title>(.*)</title>", source):
        yield from (_message(part, area, file) for part in title[1].split(" · "))
    for found in _ON_A_PAGE.finditer(source):
        place = f"{file}:{source.count(chr(10), 0, found.start()) + 1}"
        texts = [json.loads(text) for text in found.groups() if text]
        yield _message(texts[0], area, place) if found[1] else _term(texts[0], texts[1], area, place)


def _at(value: Any, path: list[str]) -> Iterator[str]:
    """`*` is each member, `**` is any depth, and `@` is each key."""
    members = list(value.values()) if isinstance(value, dict) else value if isinstance(value, list | tuple) else []
    match path:
        case []:
            yield from [value] if value and isinstance(value, str) else ()
        case ["**", *rest]:
            yield from _at(value, rest)
            yield from (name for member in members for name in _at(member, path))
        case ["@"] if isinstance(value, dict):
            yield from value
        case ["*", *rest]:
            yield from (name for member in members for name in _at(member, rest))
        case [key, *rest] if isinstance(value, dict):
            yield from _at(value.get(key), rest)


def _names(entry: str) -> Iterator[str]:
    source, _, path = entry.partition("#")
    if not path:
        yield entry
    elif ":" in source:
        yield from _at(pkgutil.resolve_name(f"tablekeep.hub.{source}"), path.split("."))
    else:
        for file in sorted(ROOT.glob(source)):
            text = file.read_text(encoding="utf-8")
            yield from _at(tomllib.loads(text) if file.suffix == ".toml" else json.loads(text), path.split("."))


def _listed(path: Path) -> Iterator[Use | Mistake]:
    area, place = path.stem, path.relative_to(ROOT).as_posix()
    for kind, entries in tomllib.loads(path.read_text(encoding="utf-8")).items():
        for entry in entries:
            if not (names := list(_names(entry))):
                yield Mistake(place, f"{entry} gives no names")
            elif kind == "template":  # a table's sentences, among its one-word keys
                yield from (_message(name, area, place) for name in names if " " in name)
            else:
                yield from (_term(kind, name, area, place) for name in names)


def found() -> Iterator[Use | Mistake]:
    refusals = _refusals()
    for path in sorted(HUB.rglob("*.*")):
        if path.suffix in (".py", ".js", ".html") and "vendor" not in path.parts:
            where = path.read_text(encoding="utf-8"), area_of(path), path.relative_to(ROOT).as_posix()
            yield from in_python(*where, refusals) if path.suffix == ".py" else in_page(*where)
    for path in sorted(TERMS.glob("*.toml")):
        yield from _listed(path)
