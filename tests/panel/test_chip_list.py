import time

import pytest

from tableside.panel.chip_list import ChipList, read_chip_list
from tableside.panel.protocol.link import PanelError

A, B, C = "E0040150B59414C4", "E004010000000010", "E00401000000E012"
CLEAN = f"uid,value\n{A},1000\n{B},0.50\n{C},button\n"
WORTH = {A: 100_000, B: 50, C: "button"}


def read(tmp_path, content):
    path = tmp_path / "chips.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_chip_list(path)


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(CLEAN, id="clean"),
        pytest.param(CLEAN.encode("utf-8-sig"), id="BOM"),
        pytest.param(CLEAN.replace("\n", "\r\n"), id="CRLF"),
        pytest.param(CLEAN.replace("\n", "\r").rstrip(), id="CR, and none at the end"),
        pytest.param(CLEAN.replace(",", "\t").encode("utf-16"), id="UTF-16 with tabs"),
        pytest.param(CLEAN.swapcase(), id="letter case"),
        pytest.param(CLEAN.replace(",", " ,\xa0 ").replace("\n", " \n "), id="spaces"),
        pytest.param(CLEAN.replace(",1000", ', "$1,000"'), id="$1,000"),
        pytest.param(CLEAN.replace(",1000", ",$1,000"), id="$1,000 with no quotes"),
        pytest.param(CLEAN.replace(",", ";").replace(";1000", ";$1,000.00"), id="semicolons"),
        pytest.param(
            "sep=;\n"
            + CLEAN.replace(",", ";").replace(";1000", ";1.000,00 €").replace("0.5", "0,5"),
            id="decimal commas",
        ),
        pytest.param(CLEAN.replace(",1000", ",£1000").encode("cp1252"), id="Windows-1252"),
        pytest.param(CLEAN.replace("\n", "\n\n,\n"), id="empty rows"),
        pytest.param(f"Chips; table 7, March\n\n{CLEAN}", id="a title row"),
        pytest.param(CLEAN.replace("\n", ",,\n"), id="empty columns"),
        pytest.param(CLEAN.replace("\n", ",0007\n").replace("e,0007", "e,serial"), id="serials"),
        pytest.param(CLEAN + CLEAN.upper(), id="pasted twice"),
        pytest.param(f"uid,value\n{A},1000\nvalue,uid\n.5,{B}\nbutton,{C}", id="two orders"),
        pytest.param(CLEAN.partition("\n")[2], id="no header"),
        pytest.param(f"Value ($),Tag ID\n1000,{A}\n.5,{B}\nDealer,{C}\n", id="other headings"),
        pytest.param(CLEAN.replace(A, "c4:14:94:b5:50:01:04:e0"), id="as a phone shows a UID"),
    ],
)
def test_a_list_as_people_save_it(tmp_path, content):
    assert read(tmp_path, content).worth == WORTH


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace(",1000", ",1.000"), "line 2: '1.000' could be 1000 or about 1"),
        (CLEAN.replace("0.50", "0,50"), "line 3: there is a cell too many"),
        (CLEAN.replace(",1000", ",$2,500"), "line 2: there is a cell too many"),
        (f"uid,value,colour\n{A},1,000\n", "line 2: there is a cell too many"),
        (f"uid,value,colour\n{A},0,50\n", "line 2"),
        (f"uid,value,colour\n{A},$2,500,\n", r"line 2: .* if \$2,500 is one value"),
        (f"uid,value,colour\n{B},5,red\n{A},2,500\n", "line 3: .* if 2,500 is one value"),
        (f"uid,value,note\n{A},2,50 €\n", "line 2: .* if 2,50 € is one value"),
        (f"uid,value,count\n{A},2,500,\n", "line 2: .* if 2,500 is one value"),
        (f"uid,value,,\n{A},12,500.00,,\n", "line 2: .* if 12,500.00 is one value"),
        (CLEAN.replace(",1000", ",-5"), "line 2: '-5' is not a chip's value"),
        (CLEAN.replace(",1000", ",0"), "'0' is not a chip's value"),
        (CLEAN.replace(",1000", ",5 25"), "'5 25' is not a chip's value"),
        (CLEAN.replace(",1000", ",nan"), "'nan' is not a chip's value"),
        (CLEAN.replace(",1000", ""), "'' is not a chip's value"),
        (CLEAN.replace(B, B[:-1]), "line 3: .* is not a tag's UID"),
        (f"{CLEAN}{A},25\n", f"line 5: {A} is 1,?000 further up"),
        ("name,colour\nten,blue\n", "no header row"),
        (b"PK\x03\x04\0\0\0", "not a text file"),
        (b"x" * (8 * 2**20 + 1), "over the limit of 8 MB"),
        (f'uid,value\n"{"x" * 200_000}', "Save the file again as CSV"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_doubtful_list_is_refused_with_its_cause(tmp_path, content, message):
    with pytest.raises(PanelError, match=f"chips.csv.*{message}"):
        read(tmp_path, content)


def test_an_empty_file_is_an_empty_list(tmp_path):
    assert read(tmp_path, "\n") == ChipList()


def test_other_columns_are_kept_and_stay_text(tmp_path):
    read(tmp_path, f"Colour;UID;Value;Note\nGrün;{A};25;=1+1\n;{B};5\n").save(tmp_path / "out.csv")
    for _ in range(2):
        assert (tmp_path / "out.csv").read_text("utf-8-sig").splitlines() == [
            "uid,value,Colour,Note",
            f"{A},25,Grün,'=1+1",
            f"{B},5,,",
        ]
        read_chip_list(tmp_path / "out.csv").save(tmp_path / "out.csv")


@pytest.mark.parametrize("content", [f"uid,value,Count\n{A},25,500", f"uid;value;Note\n{A};25;500"])
def test_a_number_beside_the_value_is_no_part_of_it(tmp_path, content):
    read(tmp_path, content).save(tmp_path / "out.csv")
    assert read_chip_list(tmp_path / "out.csv").worth == {A: 2500}


def test_thousands_of_headings_cost_nothing_for_each_row(tmp_path):
    headings = ",".join(f"note {number}" for number in range(3000))
    rows = "".join(f"E0{number:014X},25\n" for number in range(5000))
    began = time.process_time()
    assert len(read(tmp_path, f"uid,value,{headings}\n{rows}").worth) == 5000
    assert time.process_time() - began < 2
