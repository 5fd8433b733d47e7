import json

import pytest

from tableside.common.errors import InputError
from tableside.rules.cards import parse_cards
from tableside.training.labels import Label, find_sets, read_labels

ENTRY = {"image": "fotos/Niño.jpg", "cards": ["Ks", "Th"], "optional": ["7d"]}
LINE = json.dumps(ENTRY, ensure_ascii=False)
TYPED = '{" Image ": " fotos\\\\NIN\u0303O.JPG", "CARDS": "K♠; 10H", "Optional": [" 7 D"]}'


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(f"{LINE}\r\n\r\n{LINE}\r\n".encode("utf-8-sig"), id="BOM, CRLF, empty rows"),
        pytest.param(f"{LINE}\n{LINE}".encode("utf-16"), id="UTF-16"),
        pytest.param(f"{LINE}\n{LINE}".encode("utf-16-be"), id="UTF-16 with no mark"),
        pytest.param(f"{LINE}\r{LINE}".encode("cp1252"), id="Windows-1252"),
        pytest.param(f"{LINE}\n".encode("utf-8-sig") * 2, id="two files joined"),
        pytest.param(f"Our deck, May\n{LINE}\n# again\n{LINE}".encode(), id="title and comment"),
        pytest.param(json.dumps([ENTRY] * 2, indent=2).encode(), id="a JSON list"),
        pytest.param(f"{TYPED}\n{TYPED}".encode(), id="as typed"),
    ],
)
def test_labels_as_people_save_them(tmp_path, saved):
    (picture := tmp_path / "fotos" / "Niño.jpg").parent.mkdir()
    picture.touch()
    (tmp_path / "Labels.JSONL").write_bytes(saved)
    label = Label(picture, frozenset(parse_cards("KsTh")), frozenset(parse_cards("7d")))
    assert read_labels(*find_sets(tmp_path)) == [label, label]


@pytest.mark.parametrize(
    "line",
    [LINE[:-9], '{"image": "a.jpg"}', '{"image": 1, "cards": []}', "a.jpg,Ks", '{"a":' * 100_000],
    ids=["cut short", "no cards", "no name", "CSV", "nested without end"],
)
def test_a_bad_line_is_named(tmp_path, line):
    (tmp_path / "labels.jsonl").write_text(f"{LINE}\n\n{line}\n", "utf-8")
    with pytest.raises(InputError, match="line 3, is not a label"):
        read_labels(tmp_path / "labels.jsonl")


def test_too_large_a_file(tmp_path):
    with (tmp_path / "labels.jsonl").open("wb") as file:
        file.truncate(2**30)
    with pytest.raises(InputError, match="limit of 64 MB"):
        read_labels(tmp_path / "labels.jsonl")
