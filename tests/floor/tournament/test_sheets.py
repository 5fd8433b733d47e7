"""Structures as directors write them."""

import io
from contextlib import suppress
from datetime import datetime, time, timedelta

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside.floor.tournament.sheets.cells import StructureError, samples, sheets_in
from tableside.floor.tournament.sheets.reading import read_structure
from tableside.settings.stakes import stakes_faults, stakes_for
from tableside.settings.values import Settings
from tableside.settings.variants import parse_variant

CLEAN = """\
Level,Small blind,Big blind,Big blind ante,Minutes
1,100,200,,20
2,500,1000,1000,20
Break,,,,15
3,1500,3000,3000,20
"""
ROWS = [
    ("Level 1", 20, "100 / 200"),
    ("Level 2", 20, "500 / 1,000", "Big blind ante 1,000"),
    ("Break", 15),
    ("Level 3", 20, "1,500 / 3,000", "Big blind ante 3,000"),
]


def rows_of(text):
    rows = []
    for level in read_structure(text).view()["levels"]:
        amounts = [a for stakes in level["stakes"] for a in stakes["amounts"]]
        texts = [f"{a['label']} {a['text']}".removeprefix("Blinds ") for a in amounts]
        rows.append((level["name"], level["seconds"] and level["seconds"] / 60, *texts))
    return rows


def workbook(*sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for place, rows in enumerate(sheets):
        sheet = book.create_sheet() if place else book.active
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


SAME = {
    "clean": CLEAN,
    "semicolons": "sep=;\n"
    + CLEAN.replace(",", ";").replace("000", ".000").replace("15" + "00", "1.500"),
    "pasted cells": CLEAN.replace(",", "\t").replace("\n", "\r\n").upper(),
    "titles and empty rows": f"Sunday Major, $150\n,,\nDoors 6pm\n\n{CLEAN}\n,,,\nGood luck!",
    "an empty first column": "," + CLEAN.replace("\n", "\n,"),
    "quoted thousands": CLEAN.replace(",1000", ',"$1,000"').replace(",1500", ',"1,500"'),
    "unquoted round thousands": CLEAN.replace("000", ",000"),
    "markdown": "| Lvl | SB | BB | BBA | Mins |\n|--|--|--|--|--|\n| 1 | 100 | 200 | - | 20 |\n"
    "| 2 | 500 | 1K | 1K | 20 |\n| BREAK | | | | 15 |\n| 3 | 1.5K | 3k | 3k | 20 |",
    "pairs and units": "Round\tBlinds\tAnte\tDuration\nLevel 1\t100/200\tnone\t20 min\n"
    "Level 2\t500 - 1,000\t1K\t20m\n\t15 MINUTE BREAK\nLevel 3\t1,5K/3K\t3K\t20 minutes",
    "the ante within the blinds": "Blinds;Time\n100/200;0:20\n500/1000/1000;20:00\nBreak;00:15:00\n"
    "1.5/3K (3K BBA);",
    "a length in the title": "20-minute levels\nBreaks: 15 min\nSB,BB,Ante\n100,200,0\n"
    "500,1000,1000\nBREAK\n1500,3000,3000",
    "starting times": "Level,Time,Blinds,BB Ante\n1,11:40 PM,100/200\n2,12:00 AM,500/1000,1000\n"
    "Break,12:20 AM\n3,12:35 AM,1500/3000,3000",
    "lengths beside times": "Time,Level,Blinds,Ante (BB),Length (min)\n19:00,1,100/200,,20\n"
    "19:20,2,500/1000,1000,20\n19:40,,Break,,15\n19:55,3,1500/3000,3000,20",
    "a break in the notes": "Level,Blinds,Ante,Minutes,Notes\n1,100/200,,20,\n"
    "2,500/1000,1000,20,15 min break after this level\n3,1500/3000,3000,20,",
    "a break in a footer": "Level,Blinds,Ante,Minutes\n1,100/200,,20\n2,500/1000,1000,20\n"
    "3,1500/3000,3000,20\nThere is a 15 minute break after every two levels.\n"
    "Registration closes at the end of the first break",
    "two heading rows": "Level,Blinds,,Ante,Minutes\n,Small,Big,,\n" + CLEAN.partition("\n")[2],
    "side by side": "Level,Blinds,Ante,Mins,,Level,Blinds,Ante,Mins\n"
    "1,100/200,,20,,Break,,,15\n2,500/1000,1000,20,,3,1500/3000,3000,20",
    "copied from a PDF": "Daily Deepstack\nLevel Small Blind Big Blind BB Ante Duration\n"
    "1 100 200 0 20 min\n2 500 1,000 1,000 20 min\n15 Minute Break\n3 1,500 3,000 3,000 20 min",
    "typed in a note": "1. 100/200 20 min\nLevel 2: 500/1,000 ante 1,000, 20 min\nbreak 15 min\n"
    "1,500/3,000 (3K ante) 20min",
    "ordinals": "Level,SB/BB,Ante,Time\n1st,100/200,,20\n2nd,500/1K,1K\nbreak 15\n3rd,1.5K/3K,3K",
    "prizes below": CLEAN + "\nPlace,Prize\n1,50%\n2,30%\n",
    "empty levels below": CLEAN + "4,,,,20\n5,,,,20\n",
}


@pytest.mark.parametrize("text", SAME.values(), ids=SAME)
def test_one_structure_however_it_is_written(text):
    assert rows_of(text) == ROWS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_text_file_in_any_usual_encoding(encoding):
    [text] = sheets_in(f"Café Open £50\n{CLEAN}".encode(encoding)).values()
    assert (read_structure(text).title, rows_of(text)) == ("Café Open £50", ROWS)


def test_a_workbook_with_the_cells_that_excel_makes_of_what_is_typed():
    rows = [
        ["Sunday Major"],
        ["Starting stack", 30000],
        [],
        ["Level", "Small", "Big", "Ante", "Length"],
        [1, 100, 200.0, None, time(0, 20)],
        [2, 500, 1000, 1000, time(20, 0)],
        ["BREAK", None, None, None, timedelta(minutes=15)],
        [3, 1500, 3000, 3000, None],
    ]
    cover, text = sheets_in(workbook([["Welcome"]], rows)).values()
    structure = read_structure(text)
    assert (cover, rows_of(text)) == ("Welcome", ROWS)
    assert (structure.title, structure.starting_stack) == ("Sunday Major", 3_000_000)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace(",500,", ",5OO,"), "Line 3: '5OO' is not an amount"),
        (CLEAN.replace("100,200", "200,100"), "Line 2: the small blind is more than the big"),
        (CLEAN.replace("1500", "1,500"), "Line 5 has more cells than there are headings"),
        (CLEAN.replace(",,20", ",,soon"), "Line 2: 'soon' is not a length"),
        (CLEAN.replace("500,1000,1000", ",,"), "Line 3: the level has no big blind"),
        (CLEAN.replace("\n2,", "\ntwo,"), "Line 3: 'two' is not a level's number"),
        (CLEAN.replace(",100,", ",-100,"), "Line 2: '-100' is not an amount"),
        ("Level,Blinds\n1,200", "Line 2: '200' under 'Blinds' should be two amounts"),
        ("Level,Blinds\n1,10-May", "turned this cell into a date"),
        ("Level Blinds Ante Minutes\n1 100/200 20", "Line 2 does not have one value for each"),
        ("100/200 25", "could be an ante or a length"),
        ("Level,Game,Blinds\n1,Hold'em,1/2\n2,Omaha,2/4", "Line 2: say whether Hold'em is limit"),
        ("Name,Phone\nAna,555", "No levels were found"),
        ("Blinds\n" + "1/2\n" * 201, "1 to 200 levels"),
        ("1/2\n" * 1001, "1,000 lines"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_doubtful_sheet_is_refused_with_its_line(text, message):
    with pytest.raises(StructureError, match=message):
        read_structure(text)


def test_blinds_that_excel_turned_into_a_date_are_named():
    [text] = sheets_in(workbook([["Level", "Blinds"], [1, datetime(2026, 5, 10)]])).values()
    with pytest.raises(StructureError, match=r"Line 2: .* into a date, 2026-05-10\. Type it again"):
        read_structure(text)


@pytest.mark.parametrize(
    ("content", "message"),
    [(b"%PDF-1.7", "PDF"), (b"PK\x03\x04junk", "cannot be read"), (b"x" * 2**21, "over 1 MB")],
    ids=["pdf", "damaged", "large"],
)
def test_a_file_that_is_no_spreadsheet_is_explained(content, message):
    with pytest.raises(StructureError, match=message):
        sheets_in(content)


def test_what_was_assumed_or_passed_over_is_said():
    text = "Level,Blinds,Ante,M\n1,100/200,200,50\nDinner\n3,50/1000,1000,9\nBring a pen"
    remarks = " ".join(read_structure(text).remarks)
    for words in (
        "a level lasts 20 minutes",
        "stops the clock",
        "taken as big blind antes",
        "level 3: its stakes are below",
        "it follows level 1",
        "Line 5 is not used: Bring a pen",
        "column is not used: M",
    ):
        assert words in remarks
    assert rows_of("Blinds,Ante\n100/200,25")[0][3] == "Ante 25"


@pytest.mark.parametrize(
    ("row", "place", "words"),
    [
        ("Break - color up 25s,,10", 1, "Colour up the 25 chips"),
        ("Race off T25 & T50 (10 min break)", 1, "Colour up the 25 and 50 chips"),
        ("Break,,10,Remove greens", 1, "Colour up the green chips"),
        ("Break,,10\nChip up 25 to 100", 1, "Colour up the 25 chips"),
        ("COLOUR UP", 1, "Colour up"),
        ("25s colour up,,5", 1, "Colour up the 25 chips"),
        ("Colour up the 25s after level 2", 2, "Colour up the 25 chips"),
    ],
)
def test_a_colour_up_is_placed_and_named(row, place, words):
    text = f"Level,Blinds,Minutes,Notes\n1,25/50,20\n{row}\n2,100/200,20\n3,200/400,20"
    levels = read_structure(text).levels
    assert {n: each.colour_up for n, each in enumerate(levels) if each.colour_up} == {place: words}


def test_a_colour_up_with_a_length_is_a_break():
    text = "Level,Blinds,Minutes\n1,25/50,20\n,Color up,5\n2,100/200,20"
    assert rows_of(text)[1] == ("Break", 5)


def test_the_smallest_chip_follows_the_colour_ups_and_is_never_guessed_without_them():
    levels = read_structure(samples()["No-limit hold'em"]).levels
    chips = {level.name: level.smallest_chip for level in levels}
    assert [chips[f"Level {n}"] // 100 for n in (8, 9, 13, 17)] == [100, 500, 1000, 5000]
    assert read_structure(CLEAN).levels[0].smallest_chip is None


def played(level, variant):
    stakes = stakes_for(level.table_amounts(), parse_variant(variant), mixed=True)
    bets = stakes.bets
    amounts = (stakes.ante, bets.bring_in, stakes.small_blind, stakes.big_blind, bets.big_bet)
    return tuple(amount // 100 for amount in amounts)


MIXED = {
    "a row for each game": "Level,Game,Ante,Bring-in,Completion,Blinds,Limits\n"
    '1,"Hold\'em, Omaha Hi-Lo, 2-7 TD",,,,100-200,200-400\n'
    ",Razz & Stud,50,75,200,,200-400\n,NLH / PLO,25,,,50-100,",
    "a row for the level first": "Level,Games,Ante,Bring in,Blinds,Stakes\nLevel 1\n"
    ",Limit,,,100/200,200/400\n,Stud games,50,75,,200/400\n,Big bet,25,,50/100",
    "games in the headings": "Level,Limits,Limit blinds,Stud ante,Stud bring-in,NL/PL blinds,"
    "Ante (NL/PL)\n1,200/400,100/200,50,75,50/100,25",
    "games above the headings": ",Limit flop & draw,,Stud,,,No-limit & pot-limit\n"
    "Level,Blinds,Limits,Ante,Low card,Limits,Blinds,Ante\n"
    "1,100/200,200/400,50,75,200/400,50/100,25",
}


@pytest.mark.parametrize("text", MIXED.values(), ids=MIXED)
def test_a_mixed_game_has_stakes_for_each_of_its_games(text):
    [level] = read_structure(text).levels
    for variant in ("limit holdem", "limit omaha8", "limit 27-triple-draw"):
        assert played(level, variant) == (0, 0, 100, 200, 400)
    for variant in ("razz", "stud", "stud8"):
        assert played(level, variant) == (50, 75, 0, 0, 400)
    for variant in ("no-limit holdem", "pot-limit omaha"):
        assert played(level, variant) == (25, 0, 50, 100, 100)


@pytest.mark.parametrize(
    ("title", "game"),
    [("No-limit hold'em", "holdem"), ("H.O.R.S.E.", "horse"), ("Eight-game mix", "8-game")],
)
def test_each_sample_reads_with_no_remark_and_suits_its_games(title, game):
    structure, variants = read_structure(samples()[title]), Settings(game=game).variants
    assert (structure.title, structure.remarks) == (title, ())
    for level in (each for each in structure.levels if not each.is_break):
        assert stakes_faults(level.table_amounts(), variants) == []
        assert all(played(level, str(variant)) for variant in variants)


CELLS = st.sampled_from(
    [
        *("", "1", "2", "0", "100", "100/200", "1K", "9" * 14, "999999999999M/1", "1e9", "²", '"'),
        *("20 min", "0 min", "99h", "7:00", "BREAK", "End of day", "colour up 25", "colour up 0"),
        *("Razz", "NLH", "Badeucy", "break every 0 levels", "Level", "Ante", "0.001", "-", "\0"),
    ]
)
HEADINGS = st.sampled_from(
    ["Level", "Game", "SB", "BB", "Ante", "Limits", "Time", "Notes", "Break", "Min chip", ""]
)


@given(st.lists(HEADINGS, max_size=4), st.lists(st.lists(CELLS, max_size=6), max_size=4), st.data())
def test_any_cells_give_a_playable_structure_or_a_message(headings, rows, data):
    join = data.draw(st.sampled_from(",\t ")).join
    lines = [["Blinds", *headings], ["100/200"], *rows]
    with suppress(StructureError):
        levels = read_structure("\n".join(map(join, lines))).levels
        assert (levels[0].is_break, levels[-1].is_break) == (False, False)
        for level in (each for each in levels if not each.is_break):
            assert level.seconds > 0
            assert stakes_faults(level.table_amounts()) == []
