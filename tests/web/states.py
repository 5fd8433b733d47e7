"""A table in each state that the dealer's screen can show, with the headline it must have."""

from tableside.rules.open_face import ROWS
from tableside.rules.sightings import View
from tests.support import Dealer, table_for

STUD_STAKES = {"ante": 1, "bring_in": 2, "small_bet": 5, "big_bet": 10}
ANYWHERE = [(0.4, 0.4), (0.6, 0.4), (0.6, 0.6)]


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


HEADLINES = {
    waiting: "Waiting for the deal",
    bring_in: "Seat 5 brings in",
    check_seat: "Check seat 5",
    sixth_street: "Seat 4 acts first",
    showdown: "Seat 7 wins",
    no_picture: "No picture",
    paused: "Paused",
    ten_handed: "Seat 6 to act",
    drawing: "Seat 1 to draw",
    side_pots: "Seat 2 wins high, seats 1 and 3 split low",
    not_legal: "Seat 5: not legal",
    rotation: "Seat 4 acts first",
    open_face: "Seat 2 to set",
}
