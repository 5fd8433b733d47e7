"""The clock at a hub with real tables: levels, breaks, restarts, counts and balancing."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside.floor.messages import Players
from tableside.floor.tournament.balancing import moves_to_balance
from tableside.floor.tournament.sheets.cells import samples
from tests.floor.room import RAZZ, fold_around

STRUCTURE = """\
Friday
Level,Blinds,Ante,Minutes
1,25/50,,20
2,50/100,,20
Break: colour up the 25s,,,10
3,100/200,200,20
End of day 1
4,200/400,400,20
"""


def post(room, kind, status=200, **fields):
    room.settle()
    response = room.client.post(f"/api/floor/{kind}", json={"id": "t"} | fields)
    assert response.status_code == status, response.text
    room.settle()
    return response.json.get("error")


def begin(room, tables="a", structure=STRUCTURE, **fields):
    post(room, "tournament", structure=structure, tables=list(tables), **fields)
    post(room, "clock", do="start")


def pass_minutes(room, minutes):
    room.now += 60 * minutes - 1
    room.wait(1)


def shown(room):
    return room.get("state")["tournaments"]["t"]


def face(room):
    now = shown(room)
    minutes = now["seconds_left"] and now["seconds_left"] / 60
    return now["levels"][now["place"]]["name"], minutes, now["state"]


def test_each_level_reaches_its_tables_for_their_next_hand(room):
    playing, waiting, cash = (room.open_table(name) for name in "abc")
    begin(room, "ab")
    assert [room.tile(t)["stakes"] for t in "abc"] == ["Level 1: 25/50"] * 2 + ["5/10"]
    playing.key("f")
    pass_minutes(room, 21)
    assert face(room) == ("Level 2", 19, "running")
    assert [each.view["to_call"] for each in (playing, waiting, cash)] == ["25", "100", "10"]
    playing.key("f")
    playing.tap("next-hand")
    assert playing.view["to_call"] == "100"


def test_a_break_sends_the_next_level_and_announces_its_colour_up_once(room):
    dealer = room.open_table("a")
    begin(room)
    pass_minutes(room, 41)
    assert face(room) == ("Break", 9, "running")
    assert dealer.view["level"] == "Level 3 · Colour up the 25 chips"
    [alert] = room.alerts
    assert (alert["kind"], alert["text"]) == ("colour-up", "Friday, break: Colour up the 25 chips")
    room.order("acknowledge", alerts=[alert["id"]])
    room.start_hub()
    pass_minutes(room, 10)
    assert (room.alerts, dealer.view["level"]) == ([], "Level 3")
    stakes = dealer.table.hand.stakes
    assert (stakes.big_blind_ante, stakes.bets.chip) == (20_000, 10_000)


def test_the_clock_waits_at_the_end_of_the_day_and_stays_on_the_last_level(room):
    begin(room, "")
    pass_minutes(room, 600)
    assert face(room) == ("End of day 1", None, "paused")
    assert "has no length" in post(room, "clock", 409, do="add", seconds=60)
    post(room, "clock", do="start")
    assert face(room) == ("Level 4", 20, "running")
    pass_minutes(room, 90)
    post(room, "clock", do="add", seconds=60)
    assert face(room) == ("Level 4", 1, "running")


def test_pausing_and_adjusting(room):
    dealer = room.open_table("a")
    post(room, "tournament", structure=STRUCTURE, tables=["a"])
    pass_minutes(room, 30)
    assert face(room) == ("Level 1", 20, "waiting")
    post(room, "clock", do="start")
    pass_minutes(room, 5)
    for order, expected in [
        ({"do": "start"}, ("Level 1", 15, "running")),
        ({"do": "add", "seconds": 600}, ("Level 1", 25, "running")),
        ({"do": "add", "seconds": -3600}, ("Level 2", 20, "running")),
        ({"do": "pause"}, ("Level 2", 20, "paused")),
        ({"do": "set", "seconds": 90}, ("Level 2", 1.5, "paused")),
        ({"do": "go", "place": 0}, ("Level 1", 20, "paused")),
    ]:
        post(room, "clock", **order)
        assert (face(room), dealer.view["level"]) == (expected, expected[0])
    pass_minutes(room, 60)
    assert face(room) == ("Level 1", 20, "paused")
    assert "only 6" in post(room, "clock", 409, do="go", place=6)
    assert "Give the seconds" in post(room, "clock", 400, do="set")


@pytest.mark.parametrize(
    ("last_order", "expected"),
    [("start", ("Level 2", 10, "running")), ("pause", ("Level 1", 15, "paused"))],
)
def test_the_clock_outlasts_a_hub_that_is_down_for_25_minutes(room, last_order, expected):
    dealer = room.open_table("a")
    begin(room)
    pass_minutes(room, 5)
    post(room, "clock", do=last_order)
    room.now += 24 * 60
    room.start_hub()
    pass_minutes(room, 1)
    assert (face(room), dealer.view["level"]) == (expected, expected[0])


def test_a_table_that_was_away_takes_only_the_present_level(room):
    dealer = room.open_table("a")
    begin(room)
    room.carries = lambda: 0
    for _ in range(11):
        pass_minutes(room, 5)
    room.carries = lambda: 2
    room.wait()
    events = [record["event"] for record in room.journals["a"].records_after(0, 100)]
    assert [each["level"] for each in events if "level" in each] == ["Level 1", "Level 3"]
    assert dealer.view["to_call"] == "200"


def test_a_table_with_a_new_journal_gets_the_level_and_one_taken_out_gets_no_more(room):
    room.open_table("a")
    other = room.open_table("b")
    begin(room, "ab")
    room.journals.pop("a").close()
    (room.folder / "a").rename(room.folder / "old")
    dealer = room.open_table("a")
    room.wait()
    assert dealer.view["level"] == "Level 1"
    post(room, "tournament", tables=["a"])
    pass_minutes(room, 21)
    assert (dealer.view["level"], other.view["level"]) == ("Level 2", "Level 1")
    room.order("stakes", tables=["a"], level="By hand")
    room.wait()
    assert dealer.view["level"] == "By hand"
    post(room, "clock", do="resend")
    assert dealer.view["level"] == "Level 2"
    post(room, "clock", do="end")
    assert room.get("state")["tournaments"] == {}


def test_an_edited_structure_keeps_the_level_and_the_time_that_has_run(room):
    dealer = room.open_table("a")
    begin(room, entries=9)
    pass_minutes(room, 25)
    longer = STRUCTURE.replace("2,50/100,,20", "Break,,,5\n2,75/150,,30")
    post(room, "tournament", structure=longer)
    assert (face(room), dealer.view["to_call"]) == (("Level 2", 25, "running"), "150")
    assert "which the new structure lacks" in post(room, "tournament", 409, structure="1/2")
    assert "Line 3" in post(room, "tournament", 400, structure=longer.replace("25/50", "x25"))
    stored = room.get("tournament?id=t")
    assert (stored["structure"], stored["entries"], stored["title"]) == (longer, 9, "Friday")


def test_a_table_is_in_one_tournament_and_refuses_stakes_that_do_not_suit_it(room):
    room.open_table("a", RAZZ)
    begin(room)
    assert room.alert_kinds == [("a", "refused")]
    other = {"id": "u", "structure": STRUCTURE}
    assert "is in Friday" in post(room, "tournament", 409, **other, tables=["a"])
    assert "no table 'z'" in post(room, "tournament", 409, **other, tables=["z"])
    assert list(room.get("state")["tournaments"]) == ["t"]


def test_an_eight_game_table_plays_limit_and_no_limit_holdem_at_their_own_stakes(room):
    dealer = room.open_table("a", game="8-game")
    begin(room, structure=samples()["Eight-game mix"])
    for game, stakes in {"limit holdem": "200/400", "no-limit holdem": "100/200"}.items():
        dealer.tap("game", game=game)
        assert "{small_blind}/{big_blind}".format(**dealer.view["stakes"]) == stakes


def test_a_structure_can_change_the_game_with_the_level(room):
    dealer = room.open_table("a")
    rows = "1,Hold'em,,,10/20,20/40\n2,Razz,5,10,,30/60\n3,PLO,,,25/50,"
    begin(room, structure=f"Level,Game,Ante,Bring-in,Blinds,Limits\n{rows}")
    for title, stakes in [
        ("Hold'em, limit", "Level 1: 20/40"),
        ("Razz", "Level 2: 30/60, ante 5"),
        ("Omaha, pot-limit", "Level 3: 25/50"),
    ]:
        assert (dealer.view["title"], room.tile("a")["stakes"]) == (title, stakes)
        pass_minutes(room, 20)


def counts(room):
    return tuple(shown(room)[key] for key in ("players_left", "average_stack", "chips_in_play"))


def test_players_left_and_the_average_stack(room):
    dealer, other = room.open_table("a"), room.open_table("b")
    begin(room, "ab")
    dealer.key("a a f")
    room.wait(1)
    assert counts(room) == (6, "1,000", "6,000")
    dealer.tap("award", high=[3])
    room.wait(1)
    assert counts(room) == (5, "1,200", "6,000")
    other.tap("seat", seat=4, do="sit-in")
    other.tap("seat", seat=4, do="stack", amount=50_000)
    room.wait(1)
    assert counts(room) == (6, "1,083", "6,500")
    post(room, "tournament", players_left=20)
    assert counts(room) == (20, None, None)
    post(room, "tournament", entries=30, starting_stack="10K", extra_chips="20,000")
    assert counts(room) == (20, "16,000", "320,000")


def seated(room, name, count):
    return room.open_table(name, players=dict.fromkeys(range(1, count + 1), 5000), house="tda")


def moves(room):
    room.wait(1)
    return [(m["table"], m["seat"], m["to_table"], m["to_seat"]) for m in shown(room)["moves"]]


def test_the_floor_is_told_that_the_next_big_blind_moves(room):
    full, short = seated(room, "a", 5), seated(room, "b", 4)
    begin(room, "ab")
    assert (moves(room), room.alerts) == ([], [])
    short.tap("seat", seat=3, do="leave")
    assert (moves(room), full.badged("big blind")) == ([("a", 2, "b", 3)], [2])
    [alert] = room.alerts
    assert alert["text"] == (
        "It has 5 players, and Table b has 3. Move seat 2, the next big blind, to Table b, seat 3"
    )
    full.key("f")
    assert moves(room) == [("a", 3, "b", 3)]
    assert [(each["id"], each["text"].split(". ")[1][:11]) for each in room.alerts] == [
        (alert["id"], "Move seat 3")
    ]
    room.order("acknowledge", alerts=[alert["id"]])
    full.key("f f f")
    full.tap("next-hand")
    assert (moves(room), full.badged("big blind"), room.alerts) == ([("a", 3, "b", 3)], [3], [])


def test_no_second_player_is_sent_while_the_first_crosses_the_room(room):
    tables = [seated(room, name, count) for name, count in {"a": 5, "b": 3, "c": 5}.items()]
    begin(room, "abc")
    [(source, seat, target, _)] = moves(room)
    assert (source, target) == ("a", "b")
    tables[0].tap("seat", seat=seat, do="leave")
    assert moves(room) == []
    assert "No one has to move" in room.alerts[0]["text"]
    pass_minutes(room, 3)
    assert [move[0] for move in moves(room)] == ["c"]  # the player never came


def test_a_silent_or_empty_table_is_left_out_of_the_balancing(room):
    fold_around(seated(room, "a", 3))
    seated(room, "b", 6)
    room.open_table("c", players={})
    begin(room, "abc")
    assert [move[2] for move in moves(room)] == ["a"]
    del room.outboxes["a"]
    room.wait(25)
    assert (moves(room), shown(room)["players_left"]) == ([], 9)


@given(
    st.lists(st.sets(st.integers(1, 9), min_size=1), min_size=1, max_size=6),
    st.sampled_from(["big-blind", "stud"]),
)
def test_the_moves_leave_no_two_tables_two_apart_and_seat_no_one_twice(seats, order):
    tables = {
        str(n): Players(seats=sorted(taken), empty_seats={*range(1, 10)} - taken, order=order)
        for n, taken in enumerate(seats)
    }
    for move in moves_to_balance(tables):
        seats[int(move.source)].remove(move.seat)
        assert move.to_seat not in seats[int(move.target)]
        seats[int(move.target)].add(move.to_seat)
    assert max(map(len, seats)) - min(map(len, seats)) <= 1


def test_a_table_under_the_clock_takes_no_rake_whatever_its_house(room):
    def rake():
        dealer.key("r200 c f r200 f")
        taken = dealer.view["result"]["drop"]
        dealer.tap("next-hand")
        return taken and taken["rake"]

    dealer = room.open_table("a", rake={"percent": 10, "cap": 5})
    begin(room)
    assert rake() is None
    post(room, "clock", do="end")
    stakes = {"tables": ["a"], "name": "Ann", "stakes": {"big_blind": 10}}
    room.client.post("/api/floor/stakes", json=stakes)
    room.settle()
    assert rake() == "5"
