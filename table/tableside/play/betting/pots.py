"""The pots as they stand, with the bets that are still out."""

from tableside.play.dealing.showdown import after_mucks
from tableside.play.hand import Hand
from tableside.rules.pots import Pot, build_pots


def pots_now(hand: Hand) -> list[Pot]:
    """The main pot first, each with the seats that can still win it. None is left once paid."""
    record = hand.record
    if record is None or record.payouts is not None:
        return []
    wagers, seats = record.wagers, record.seats
    if hand.result and not wagers.betting_over:
        return []
    if wagers.betting_over:
        mucks = after_mucks(hand, record)
        pots = [Pot(pot.amount, tuple(mucks.claims(pot))) for pot in wagers.pots()]
    elif wagers.betting.actor is None:
        pots = wagers.pots()
    else:
        # Until the round is over, only an all-in caps a pot: the others may yet call.
        players = wagers.betting.players
        put_in = [chips + player.bet for chips, player in zip(wagers.put_in, players, strict=True)]
        able = {place for place in wagers.live if players[place].can_act}
        capping = {*wagers.live} - able | {max(wagers.live, key=put_in.__getitem__)}
        pots = build_pots(put_in, capping, wagers.dead)
        pots = [Pot(pot.amount, tuple(able.union(pot.players))) for pot in pots]
    return [
        Pot(pot.amount, tuple(sorted(seats[place] for place in pot.players)))
        for pot in pots
        if pot.amount
    ]
