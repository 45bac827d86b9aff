"""Language files as people save them, and how the hub chooses among them."""

import json

import pytest

from tablekeep.hub.languages import SHIPPED, Languages

GERMAN = {"format": "tablekeep-language", "version": 1, "name": "Deutsch", "pages": {"Open": "Öffnen"}}


def with_file(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    found = Languages(SHIPPED, folder)
    found.refresh()
    return found


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["de.json", "DE.JSON"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, name):
    text = "\r\n" + json.dumps(GERMAN, ensure_ascii=False, indent=1).replace("\n", "\r\n")
    found = with_file(tmp_path, name, text.encode(encoding))
    assert (found.by_code["de"].pages, found.faults) == ({"Open": "Öffnen"}, [])


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("german.json", GERMAN, "language’s code"),
        ("en.json", GERMAN, "built in"),
        ("de.json", b"", "line 1"),
        ("de.json", b"[" * 100_000, "format"),
        ("de.json", b" " * 2**22, "at most 2 MB"),
        ("de.json", json.dumps(GERMAN, ensure_ascii=False).encode("latin-1"), "UTF-8"),
        ("de.json", GERMAN | {"format": "tablekeep-pack"}, "format"),
        ("de.json", GERMAN | {"version": 2}, "version"),
        ("de.json", GERMAN | {"die": ".*"}, "die"),
        ("de.json", GERMAN | {"page": {}}, "There is no such field as “page”"),
        ("de.json", GERMAN | {"hub": {"Open": 3}}, "hub.Open"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_left_out_with_its_cause(tmp_path, name, content, cause):
    found = with_file(tmp_path, name, content)
    [fault] = found.faults
    assert (list(found.by_code), fault.file, cause in fault.cause) == (["en", "sv"], name, True)


@pytest.mark.parametrize(
    ("wording", "cause"),
    [
        ("Runde", "leaves out the value “round”"),
        ("Runde {runde}", "no value called “runde”"),
        ({"one": "Runde"}, "other"),
    ],
)
def test_a_bad_message_costs_only_itself(tmp_path, wording, cause):
    found = with_file(tmp_path, "de.json", GERMAN | {"hub": {"Round {round}": wording}})
    assert (found.by_code["de"].pages, found.by_code["de"].hub) == (GERMAN["pages"], {})
    assert cause in found.faults[0].cause


def test_a_file_in_the_data_folder_corrects_a_shipped_language(tmp_path):
    swedish = with_file(tmp_path, "sv.json", GERMAN | {"name": "Svenska", "pages": {"Open": "Upp!"}}).by_code["sv"]
    assert (swedish.pages["Open"], swedish.pages["Close"], swedish.die) == ("Upp!", "Stäng", "T")


def test_the_first_language_that_the_hub_has_is_chosen(tmp_path):
    found = with_file(tmp_path, "pt_BR.json", GERMAN)
    chosen = [found.best(wanted.split(",")) for wanted in ("fi,sv-FI,pt", "pt-PT,sv", "PT-br", "fi", "")]
    assert chosen == ["sv", "pt-br", "pt-br", "en", "en"]


def test_a_running_hub_notices_a_new_file(running_hub):
    assert running_hub.call("GET", "/api/languages/de,sv")[1]["code"] == "sv"
    (running_hub.data / "languages").mkdir()
    (running_hub.data / "languages/de.json").write_text(json.dumps(GERMAN))
    assert running_hub.call("GET", "/api/languages/de,sv")[1]["pages"] == GERMAN["pages"]
    offered = running_hub.call("GET", "/api/languages")[1]["languages"]
    assert [language["name"] for language in offered] == ["English", "Svenska", "Deutsch"]
