"""A table in each state that the dealer's screen can show, with the headline it must have."""

from tableside.rules.open_face import ROWS
from tableside.rules.sightings import View
from tests.support import Dealer, table_for

STUD_STAKES = {"ante": 1, "bring_in": 2, "small_bet": 5, "big_bet": 10}
ANYWHERE = [(0.4, 0.4), (0.6, 0.4), (0.6, 0.6)]
# Each line is one upcard for each of eight seats.
EIGHT_BOARDS = [
    "Ts 9h 8d 7c 6s 5h 4d 3c",
    "Th 9d 8c 7s 6h 5d 4c 3s",
    "As Ah Ad Ac Ks Kh Kd Kc",
    "Qs Qh Qd Qc Js Jh Jd Jc",
]


def waiting():
    return Dealer(name="Table 7", stakes=STUD_STAKES)


def bring_in(cards="1:Jh, 2:Ad, 4:3h, 5:3c, 7:Ks"):
    dealer = waiting()
    dealer.deal(cards)
    dealer.wait(5)
    return dealer


def check_seat():
    return bring_in("1:Jh, 2:Ad, 4:3h, 5:3c|3s, 7:Ks")


def sixth_street():
    dealer = bring_in()
    dealer.muck(1)
    dealer.show("2:Ad 9c, 4:3h Ts, 5:3c 3d, 7:Ks Qs")
    dealer.show("2:Ad 9c 2h, 4:3h Ts Th, 5:3c 3d 8c, 7:Ks Qs 4s")
    dealer.show("2:Ad 9c 2h 6d, 4:3h Ts Th 7d, 5:3c 3d 8c 5h, 7:Ks Qs 4s 9d")
    dealer.tap("set-card", seat=2, place=3, card="6h")
    dealer.wait(5)
    return dealer


def showdown():
    dealer = sixth_street()
    dealer.muck(2)
    dealer.wait(10)
    dealer.see(4, "3h Ts Th 7d 7c Qd 2c", down=False)
    dealer.see(5, "3c 3d 8c 5h Ac Kc 4d", down=False)
    dealer.see(7, "Ks Qs 4s 9d As 2s Jd", down=False)
    dealer.wait(6)
    return dealer


def no_picture():
    dealer = bring_in()
    for seat in range(1, 9):
        dealer.see(seat, view=View.STALE)
    return dealer


def paused():
    dealer = bring_in()
    dealer.tap("pause")
    return dealer


def ten_handed():
    dealer = table_for("omaha", dict.fromkeys(range(1, 11), 1500), "pot-limit")
    dealer.key("c r40 f c f f c f f f f")
    dealer.tap_in("0:Kd 8s 2c")
    dealer.key("r100")
    return dealer


def drawing():
    dealer = table_for("27-triple-draw", dict.fromkeys((1, 2, 3), 200))
    dealer.key("c c x")
    return dealer


def side_pots():
    dealer = table_for("omaha8", {1: 20, 2: 50, 3: 200, 4: 200}, "no-limit")
    dealer.key("a a a a")
    dealer.tap_in("0:Kd 8s 2c 4h 9d, 1:As 3s Qd Qh, 2:Kh Kc 5d 6d, 3:Ah 3h Jd Js, 4:9s 9h Td Tc")
    dealer.wait(5)
    return dealer


def not_legal():
    dealer = table_for("holdem", {1: 200, 3: 200, 5: "?"}, "no-limit", seats=6)
    dealer.tap("act", seat=5, says="raise", amount=1500)
    return dealer


def rotation():
    players = {1: 300, 2: 300, 4: 45, 6: 300}
    return Dealer(camera=False, game="horse", players=players, stakes=STUD_STAKES, seats=7)


def open_face():
    rows = {f"{seat}.{row}": ANYWHERE for seat in (1, 2, 3) for row in ROWS}
    dealer = Dealer(game="pineapple", more=rows, stakes={"point": 2})
    for seat, cards in {1: ("Qs Qh", "Kd Kc", "9c 7c 5c"), 2: ("4s", "7s 7h", "Js Jh")}.items():
        for row, shown in zip(ROWS, cards, strict=True):
            dealer.see(f"{seat}.{row}", shown, down=False)
    dealer.wait(3)
    return dealer


def full_stud():
    """Eight full boards, with no camera."""
    dealer = Dealer(camera=False, stakes=STUD_STAKES, players=dict.fromkeys(range(1, 9), 215_000))
    for street in EIGHT_BOARDS:
        dealer.tap_in(", ".join(f"{seat}:{card}" for seat, card in enumerate(street.split(), 1)))
    return dealer


def stud_showdown():
    dealer = full_stud()
    for seat in (5, 6, 7, 8):
        dealer.tap("fold", seat=seat)
    dealer.tap_in("1:Td 9s 6c, 2:2s Tc 7d, 3:2h 7h 9c, 4:2d 8s 8h")
    return dealer


def all_in_before_the_flop():
    stacks = {1: 85, 2: 640, 3: 1200, 4: 310, 5: 975, 6: 215_000, 7: 1480, 9: 2250}
    dealer = table_for("holdem", stacks, "no-limit", seats=9, name="Table 7")
    dealer.key("f a f f f c a a c")
    return dealer


def holdem_showdown():
    dealer = all_in_before_the_flop()
    dealer.tap_in("0:Kd 8s 2c 4h Td, 1:Ks Kh, 2:Qs Qh, 4:8h 8d, 9:Ac Jc")
    return dealer


def nine_pots():
    dealer = table_for("holdem", {seat: 1000 * seat for seat in range(1, 11)}, "no-limit")
    dealer.key("a " * 9 + "c")
    return dealer


def bets_only():
    """On the flop, seat 5 has bet and seat 1 has raised. Nothing else has been keyed."""
    stacks = {1: 420, 2: 385, 3: 1200, 5: 975, 6: 260, 8: 640}
    dealer = table_for("holdem", stacks, keying="bets-only", name="Table 7")
    dealer.tap("act", seat=5, says="raise", amount=2000)
    dealer.tap("fold", seat=6)
    dealer.tap_in("0:Kd 8s 2c")
    dealer.tap("act", seat=5, says="bet", amount=1000)
    dealer.tap("act", seat=1, says="raise", amount=2000)
    return dealer


def late_fold():
    """The camera saw seat 3 fold just after seat 4's raise was keyed."""
    values = {"game": "holdem", "betting": "no-limit", "keying": "bets-only"}
    players = dict.fromkeys((1, 2, 3, 4), 500)
    dealer = Dealer(players=players, stakes={"small_blind": 5, "big_blind": 10}, **values)
    for seat in players:
        dealer.see(seat)
    dealer.wait(2)
    dealer.tap("act", seat=4, says="raise", amount=4000)
    dealer.muck(3)
    return dealer


def badugi():
    dealer = table_for("badugi", {1: 200, 2: 200}, seats=2)
    dealer.tap_in("1:As 2h 3d 9c, 2:4s 5h 6d Kd")
    return dealer


def four_open_faces():
    dealer = Dealer(camera=False, game="ofc", players=dict.fromkeys((1, 3, 5, 7), 500))
    for seat, suit in zip((1, 3, 5, 7), "shdc", strict=True):
        for row, ranks in zip(ROWS, ("234", "5678T", "9JQKA"), strict=True):
            for place, rank in enumerate(ranks):
                dealer.tap("set-card", seat=seat, row=row, place=place, card=rank + suit)
    return dealer


def cash_game(game="holdem", betting="no-limit"):
    """A 1/3 game with a rake, and every option turned on."""
    options = dict.fromkeys(("tips", "chop", "more_straddles", "bomb_pots", "run_twice"), True)
    rake = {"percent": 10, "cap": 5, "jackpot": 1, "jackpot_from": 20}
    players = {1: 85, 2: 300, 3: 412, 5: 260, 7: 300, 8: 198}
    stakes = {"small_blind": 1, "big_blind": 3}
    return table_for(game, players, betting, stakes=stakes, rake=rake, options=options, seats=9)


def folded_to_the_blinds():
    dealer = cash_game()
    dealer.key("f f f f")
    return dealer


def second_run():
    dealer = cash_game()
    dealer.tap("straddle")
    dealer.key("r25 f f f f c")
    dealer.tap_in("0:Kd 8s 2c")
    dealer.key("a c")
    dealer.tap("run-twice")
    dealer.tap_in("3:As Ah, 5:Qs Qh, 0:4h 9d")
    return dealer


def two_boards():
    dealer = cash_game("big-o", "pot-limit")
    dealer.tap("bomb-pot", amount=1000, boards=2)
    dealer.key("p c f f f f r15 c")
    dealer.tap_in("0:Kd 8s 2c 4h Td")
    dealer.tap_in_second_board("Qd Jd 3h 9c 3s")
    dealer.tap_in("1:Ks Kh 7c 6c 5d, 2:Qs Qh As 5s 9h")
    return dealer


def early_turn():
    dealer = cash_game()
    dealer.key("c c f f c x")
    dealer.tap_in("0:Kd 8s 2c")
    dealer.key("r10 c")
    dealer.tap_in("0:4h")
    return dealer


def turn_dealt_again():
    dealer = early_turn()
    dealer.tap("accident", kind="early-cards")
    dealer.key("c f")
    dealer.tap_in("0:9d")
    return dealer


def keys_behind():
    dealer = bring_in()
    dealer.key("b c")
    dealer.show("1:Jh 2d, 2:Ad 9c, 4:3h Ts, 5:3c 3d, 7:Ks Qs")
    dealer.tap("keys-behind")
    return dealer


HEADLINES = {
    early_turn: "Did the turn come early?",
    turn_dealt_again: "Seat 1 acts first",
    keys_behind: "Seat 1 to act",
    waiting: "Waiting for the deal",
    bring_in: "Seat 5 brings in",
    check_seat: "Check seat 5",
    sixth_street: "Seat 4 acts first",
    showdown: "Seat 7 wins",
    no_picture: "No picture",
    paused: "Paused",
    ten_handed: "Seat 6 to act",
    drawing: "Seat 1 to draw",
    side_pots: "Seats 1, 2 and 3 share the main pot, seats 2, 3 and 4 the side pots",
    not_legal: "Seat 5: not legal",
    rotation: "Seat 4 acts first",
    open_face: "Seat 2 to set",
    full_stud: "Seat 1 acts first",
    stud_showdown: "Seat 1 wins",
    all_in_before_the_flop: "Deal the flop",
    holdem_showdown: "Seat 1 wins the main pot, seats 2 and 4 the side pots",
    nine_pots: "Deal the flop",
    bets_only: "The bet is 20",
    late_fold: "Did seat 3 call 10 in the first round before it folded?",
    badugi: "Seat 1 wins",
    four_open_faces: "All level",
    folded_to_the_blinds: "Seat 1 to act",
    second_run: "Deal the second run",
    two_boards: "Seats 1 and 2 split the first board, seat 2 wins the second",
}
