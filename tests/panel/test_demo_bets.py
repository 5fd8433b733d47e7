"""The demo's simulated dealer, who keys only the bets."""

from tableside.demo.recording_bets import BetKeyer
from tests.panel.seated import Seated
from tests.support import Dealer

STUD_STAKES = {"ante": 1, "bring_in": 2, "small_bet": 5, "big_bet": 10}


def test_each_bet_is_keyed_once_and_the_table_works_out_the_calls():
    dealer = Dealer(game="stud", keying="bets-only", stakes=STUD_STAKES)
    keyer = BetKeyer(Seated(dealer))
    dealer.deal("2:Kc, 3:4c, 6:Ks, 8:7s")
    assert [keyer.key_bet_due(dealer.table.hand) for _ in range(2)] == [True, False]
    dealer.muck(3)
    dealer.show("2:Kc 9d, 6:Ks 9h, 8:7s Jd")
    dealer.wait(1)
    assert keyer.key_bet_due(dealer.table.hand)
    # Four antes, the bring-in, three times 5 on third street, and the bet on fourth.
    assert [pot["amount"] for pot in dealer.view["pots"]] == ["26"]
