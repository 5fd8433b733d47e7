import random
from xml.etree import ElementTree

import pytest

from tableside.panel.keys import HELD
from tableside.panel.messages import KEYS, Lamps
from tableside.panel.protocol.bridge import Lost
from tableside.panel.protocol.link import Connected
from tableside.rules.games import GAMES
from tests.panel.seated import Seated
from tests.support import ROOT, Dealer, table_for

STACKS = {1: 500, 2: 500, 3: 500}
STUD = {"ante": 1, "bring_in": 2, "small_bet": 5, "big_bet": 10}
BETTING_GAMES = [name for name, game in GAMES.items() if not game.is_open_face]


def no_limit(players=STACKS, game="holdem", **values):
    return Seated(table_for(game, players, "no-limit", **values))


def any_game(game, betting):
    if GAMES[game].is_stud:
        return Seated(Dealer(camera=False, game=game, players=STACKS, stakes=STUD))
    return Seated(table_for(game, STACKS, betting))


@pytest.mark.parametrize(
    ("keys", "bet"),
    [
        pytest.param("call", "10", id="call"),
        pytest.param("3 5 raise", "35", id="the amount first"),
        pytest.param("raise 3 5 confirm", "35", id="the word first"),
        pytest.param("raise raise", "20", id="the least raise"),
        pytest.param("all-in", "500", id="all-in"),
        pytest.param("9 9 undo 4 0 raise", "40", id="undo clears the digits"),
        pytest.param("call undo 4 0 raise", "40", id="undo takes the action back"),
        pytest.param("1 5 raise confirm", "20", id="too small, and made up"),
        pytest.param("1 5 raise undo call", "10", id="too small, and taken back"),
        pytest.param("1 0 0! raise", "100", id="a slow 0 calls no floor"),
        pytest.param("2 1! raise", "21", id="a slow 1 ends no hand"),
        pytest.param("1! 1 0 raise", "110", id="a slow first 1"),
        pytest.param("3! 5 0 raise", "350", id="a slow first 3"),
        pytest.param("1 2 7! raise", "127", id="a slow 7 moves no button"),
        pytest.param("raise 2! 3! confirm", "23", id="slow digits after the word"),
    ],
)
def test_the_first_action(keys, bet):
    table = no_limit()
    table.key(keys)
    assert (table.bets[3], table.to_act, table.lamps()) == (bet, 1, Lamps((1,)))
    assert not table.dealer.view["floor_called"]


def test_cents():
    table = no_limit(stakes={"small_blind": "0.25", "big_blind": "0.50"})
    table.key("1 9! 7 5")
    assert table.report["entry"] == "Keyed: 1.75_"
    table.key("raise")
    assert table.bets[3] == "1.75"


def test_an_unknown_stack_goes_all_in_for_an_amount():
    table = no_limit({1: "?", 2: "?", 3: "?"})
    table.key("all-in 8 0")
    assert table.report["entry"] == "Seat 3 is all-in for a total of 80_"
    table.key("confirm")
    assert (table.bets[3], table.dealer.seat(3)["status"]) == ("80", "all-in")


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ("confirm", "nothing to confirm"),
        ("0 raise", "0 is not an amount"),
        ("9 " * 11, "too many digits"),
        ("4 4 fold", "from 1 to 8"),
        ("undo", "nothing to undo"),
    ],
)
def test_a_key_that_means_nothing_says_why_and_changes_nothing(keys, warning):
    table = no_limit()
    before = table.dealer.view
    table.key(keys)
    assert warning in table.report["warnings"][0]
    assert table.dealer.view == before
    table.key("call")
    assert table.report["warnings"] == []


def test_calling_the_floor_keeps_a_declared_raise():
    table = no_limit()
    table.key("raise 0! 3 0 confirm")
    assert (table.dealer.view["floor_called"], table.bets[3]) == (True, "30")


def test_leaving_an_unfinished_hand_takes_two_holds():
    table = no_limit()
    table.key("call 1! undo")
    assert (table.dealer.view["hand"], table.bets[3]) == (1, "10")
    table.key("1! 1!")
    assert table.dealer.view["hand"] == 2


def test_slow_fingers_later_in_a_hand():
    table = no_limit()
    table.key("call 2! 7! 3! raise")
    assert table.bets[1] == "273"
    table.key("all-in fold call 1! confirm")
    assert table.dealer.stacks == {1: "1,010", 2: "0", 3: "490"}


def test_the_printed_overlay_has_the_keys_in_their_places():
    overlay = ElementTree.parse(ROOT / "docs" / "pictures" / "panel-overlay.svg")
    printed = [[text.lower() for text in key.itertext()] for key in overlay.findall("{*}g")]
    assert all(name in words for name, words in zip(KEYS, printed, strict=True))
    assert {words[0]: words[1] for words in printed if words[0].isdigit() and words[1:]} == HELD


def test_a_table_is_seated_and_straddled_from_the_keypad():
    table = no_limit({})
    table.key("1 3! 2 3! 4 3! 6 3! 7 3! 7 3! 1 7! 2!")
    assert (table.bets, table.to_act) == ({2: "5", 4: "10", 6: "20"}, 1)


@pytest.mark.parametrize("interruption", ["screen", "cable"])
def test_half_an_amount_is_never_used_for_a_later_turn(interruption):
    table = no_limit()
    table.key("7")
    if interruption == "screen":
        table.dealer.key("c")
    else:
        table.hear(Lost("Unplugged."))
        table.hear(Connected())
    table.key("2 5 raise")
    assert max(map(int, table.bets.values())) == 25


def test_a_restart_that_may_have_lost_a_key_is_shown():
    table = no_limit()
    table.key("7")
    table.hear(Connected(after_watchdog=True))
    assert table.report["warnings"] == ["The panel restarted. Check the last key."]
    assert table.report["entry"] is None


def test_ties_and_a_low_half():
    table = no_limit({1: 100, 2: 100, 3: 100}, "omaha8")
    table.key("all-in call call 3 call 1 raise 2 raise")
    assert table.report["entry"] == "Who wins the main pot? High 3, low 1 and 2, _"
    table.key("confirm")
    assert table.dealer.stacks == {1: "75", 2: "75", 3: "150"}


def test_an_open_pair_that_no_camera_saw_may_bet_big():
    table = any_game("stud", "limit")
    table.key("1 confirm call call call 2 confirm 1 0 raise")
    assert table.bets == {2: "10"}


@pytest.mark.parametrize("betting", ["limit", "pot-limit", "no-limit"])
@pytest.mark.parametrize("game", BETTING_GAMES)
def test_a_whole_hand_of_every_betting_game(game, betting):
    table = any_game(game, betting)
    raised = False
    for _ in range(40):
        entry = table.report["entry"] or ""
        if table.dealer.view["result"]:
            break
        if entry.startswith(("Which seat", "Who wins")) or "draws" in entry:
            table.key("2 confirm")
        else:
            limit = GAMES[game].is_stud or betting == "limit"
            table.key("call" if raised else "raise" if limit else "raise raise")
            raised = True
        assert table.report["warnings"] == []
    each = 6 if GAMES[game].is_stud else 20
    assert table.dealer.stacks == {1: str(500 - each), 2: str(500 + 2 * each), 3: str(500 - each)}


@pytest.mark.parametrize("game", GAMES)
def test_no_run_of_keys_and_tags_upsets_the_table(game):
    chance = random.Random(game)
    table = any_game(game, chance.choice(["limit", "no-limit"]))
    undoable = 0
    for _ in range(200):
        seat, roll = chance.randint(1, 4), chance.random()
        if roll < 0.8:
            name = chance.choice([*KEYS, "call", "call", "confirm", "confirm", "1", "2"])
            table.press(name, hold=chance.random() < 0.2)
        elif roll < 0.92:
            table.push(seat, chance.choice(["1", "5", "25 25", "100", "button", "?"]))
        else:
            table.pull_in()
        assert table.report["connected"]
        undoable += table.dealer.view["can_undo"]
    assert undoable > 20


def test_the_cash_game_keys_work_only_where_the_house_has_turned_them_on():
    options = dict.fromkeys(("tips", "chop", "more_straddles", "run_twice"), True)
    plain, table = no_limit(), no_limit(options=options)
    for each in (plain, table):
        each.key("fold 4!")
    assert [bool(each.dealer.view["result"]) for each in (plain, table)] == [False, True]
    table.key("1! 1 2!")
    assert table.bets == {1: "20", 2: "5", 3: "10"}
    table.key("all-in call fold 5! 2 confirm 2 confirm 5 8!")
    assert table.dealer.stacks == {1: "480", 2: "1,015", 3: "0"}


@pytest.mark.parametrize(
    ("keying", "keys"), [("every-action", "raise!"), ("bets-only", "3 raise!")]
)
def test_holding_the_raise_key_bets_the_pot(keying, keys):
    table = Seated(table_for("omaha", STACKS, "pot-limit", keying=keying))
    table.key(keys)
    assert table.bets[3] == "35"


@pytest.mark.parametrize(("keys", "board"), [("6!", 0), ("confirm", 3), ("call", 3)])
def test_the_panel_answers_whether_the_flop_came_early(keys, board):
    seated = no_limit()
    seated.dealer.key("c")
    seated.dealer.tap_in("0:Kd 8s 2c")
    seated.key(keys)
    assert (len(seated.dealer.cards(0)), seated.dealer.view["early_question"]) == (board, None)
