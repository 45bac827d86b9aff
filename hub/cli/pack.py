"""`tablekeep pack import`, `check`, `schema` and `credits`."""

import argparse
import json
import re
from pathlib import Path

from tablekeep.hub.cli.flags import add_data_flag
from tablekeep.hub.engine.entries.content import KINDS
from tablekeep.hub.engine.entries.monsters import MONSTERS, Monster
from tablekeep.hub.engine.game.fields import Json
from tablekeep.hub.engine.rulebooks.fifth.content.monsters import FifthMonster
from tablekeep.hub.errors import Problem
from tablekeep.hub.packs.importers.documents import SUFFIXES, read_document
from tablekeep.hub.packs.importers.merging import import_documents, replacing
from tablekeep.hub.packs.installed import HubPacks, built_in_packs
from tablekeep.hub.packs.library import Library
from tablekeep.hub.packs.pack import Contents, read_pack, schema, write_pack

MOST_NAMED = 20


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)
    importing = actions.add_parser("import", help="make a pack from stat blocks as text, or from published data")
    importing.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="text, Markdown or JSON, or a folder of such"
    )
    importing.add_argument("--out", type=Path, metavar="PACK.json", help="default: packs/imported.json under --data")
    add_data_flag(importing)
    checking = actions.add_parser("check", help="say whether a pack is sound, beside the packs under --data")
    checking.add_argument("pack", type=Path, metavar="PACK.json")
    checking.add_argument("--json", action="store_true", help="print its monsters' numbers as JSON")
    add_data_flag(checking)
    actions.add_parser("schema", help="print the JSON Schema of a pack")
    actions.add_parser("credits", help="print the built-in packs' attributions")


def run(arguments: argparse.Namespace) -> None:
    if arguments.action == "schema":
        print(json.dumps(schema(), indent=1))
    elif arguments.action == "credits":
        packs = (pack.contents for pack in built_in_packs())
        print("\n\n".join(f"{pack.name}\n{pack.credit}" for pack in packs if pack.credit))
    elif arguments.action == "check":
        _check(arguments.pack, arguments.data / "packs", arguments.json)
    else:
        folder = arguments.data / "packs"
        _import(arguments.files, arguments.out or _unused(folder), None if arguments.out else Library(folder).hub)


def _check(path: Path, folder: Path, as_json: bool) -> None:
    pack = read_pack(path)
    try:
        hub = Library(folder).check(pack, path.name)
    except Problem as problem:
        raise Problem(f"{path}: {problem}") from None
    if as_json:
        print(json.dumps({"monsters": _monsters(pack)}, indent=1))
        return
    print(f"{path}: “{pack.name}” is sound, with {_count(pack)}")
    key = hub.id_of(path.name)
    print(f"Its entries are named {key}:ID.")
    _print_replaced([address.full_name for address in hub.replacing(key)])
    print("Every table uses it unless it is turned off." if hub.packs[key].everywhere else "A table must turn it on.")
    _print_notes(hub.notes.get(key, []))


def _monsters(pack: Contents) -> list[Json]:
    """A plain monster that is only the twin of a rulebook's own is not listed again."""
    lists = {kind: shelf for kind, shelf in pack.shelves.items() if issubclass(KINDS[kind].model, Monster)}
    plain = lists.pop(MONSTERS.name, {})
    own = [monster for shelf in lists.values() for monster in shelf.values()]
    monsters = own + [monster for key, monster in plain.items() if all(key not in shelf for shelf in lists.values())]
    return [{"name": each.name, "hp": each.hp, "ac": each.ac, "actions": _actions(each)} for each in monsters]


def _actions(monster: Monster) -> list[Json]:
    if not isinstance(monster, FifthMonster):
        return [{"name": attack.name, "attack": None, "dc": None} for attack in getattr(monster, "attacks", ())]
    rows = []
    for action in monster.every_action:
        casts = monster.casting if action.casts or "spellcasting" in action.id else None
        escapes = (cause.escape_dc for cause in action.conditions if action.attack is None)
        dc = action.save.dc if action.save else casts.dc if casts else next(escapes, None)
        if action not in monster.traits or action.save or action.id.startswith("multiattack"):
            rows.append({"name": action.name, "attack": action.attack, "dc": dc})
    return rows


def _print_replaced(names: list[str]) -> None:
    if names := list(dict.fromkeys(names)):
        more = f" and {len(names) - MOST_NAMED} more" * (len(names) > MOST_NAMED)
        print(f"At tables that use it, it replaces {', '.join(names[:MOST_NAMED])}{more}.")


def _print_notes(notes: list[str]) -> None:
    for note in notes:
        print("".join(letter for letter in note if letter.isprintable()))


def _import(paths: list[Path], out: Path, hub: HubPacks | None) -> None:
    """With `hub`, it goes into that hub's folder, where it renews what earlier imports brought."""
    files = [file for path in paths for file in (_files_in(path) if path.is_dir() else [path])]
    if any(file.resolve() == out.resolve() for file in files):
        raise Problem(f"{out} is one of the files being read. Choose another --out.")
    pack, notes = import_documents(out.stem, ((file.name, read_document(file)) for file in files))
    _print_notes(notes)
    if not pack.counts:
        raise Problem(
            "found nothing to import, so no pack was written. This reads stat blocks, spells and items as text, and "
            "the files of 5e-database, Open5e and Improved Initiative."
        )
    if hub:
        earlier = [key for key, each in hub.packs.items() if re.fullmatch(r"imported(_\d+)?\.json", each.file)]
        pack = replacing(pack, hub, earlier)
    write_pack(pack.as_pack(), out)
    _print_replaced([name for said in pack.replaces.values() for name in said.values() if name])
    print(f"Wrote {_count(pack)} to {out}")


def _files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("[!.]*") if path.suffix.lower() in SUFFIXES)


def _unused(folder: Path) -> Path:
    path, number = folder / "imported.json", 1
    while path.exists():
        number += 1
        path = folder / f"imported_{number:02}.json"  # sorts after the earlier ones, and so has the last word
    return path


def _count(pack: Contents) -> str:
    return ", ".join(f"{count} {kind.replace('.', ' ')}" for kind, count in sorted(pack.counts.items())) or "no entries"
