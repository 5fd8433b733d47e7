"""Kill pots (D10): who has a leg up after a hand, and who must kill the next."""

from tableside.play.hand import Hand
from tableside.play.lineup import Lineup, SeatedPlayer
from tableside.rules.conduct import is_killing_scoop


def has_kills(hand: Hand) -> bool:
    limit = hand.variant.structure.rules.fixed_sizes
    return hand.house.kill != "none" and limit and bool(hand.stakes.big_blind)


def _won_a_full_bet(hand: Hand, winner: int) -> bool:
    """Whether the others lost a full bet beyond their blinds. Unkeyed, a second round shows it."""
    record = hand.record
    if record is None or record.payouts is None:
        return hand.round > 0
    put_in = zip(record.seats, record.wagers.collected().put_in, record.posts, strict=True)
    won = sum(max(0, chips - post.blind) for seat, chips, post in put_in if seat != winner)
    return won >= record.wagers.stakes.small_bet


def _killer_by_winning(hand: Hand, winners: tuple[int, ...], legs_up: set[int]) -> int | None:
    killer, record, bets = hand.lineup.killer, hand.record, hand.stakes.bets
    if len(hand.game.rankings) > 1:
        pot = record.wagers.collected().total if record and hand.keyed else 0
        scoop = len(winners) == 1 and bets and is_killing_scoop(pot, bets.big_bet)
        return winners[0] if scoop else None
    if killer in winners:
        return killer
    second_leg = len(winners) == 1 and winners[0] in legs_up
    return winners[0] if second_leg and _won_a_full_bet(hand, winners[0]) else None


def after_pot(hand: Hand, lineup: Lineup, players: tuple[int, ...]) -> Lineup:
    winners = hand.result.winners if hand.result else ()
    legs_up = {seat for seat, player in lineup.players.items() if player.leg_up}
    legs_up |= {lineup.last_winner} if lineup.last_winner else set()
    holder = next((seat for seat in winners if len(winners) == 1 or seat in legs_up), None)
    for seat in lineup.players:  # a player who is away keeps a leg up
        lineup = lineup.with_player(seat, leg_up=seat in legs_up and seat not in players)
    killer = _killer_by_winning(hand, winners, legs_up) if has_kills(hand) else None
    if hand.lineup.killer in players and killer is None:
        # A newcomer who posts to play in a killed pot has agreed to kill the next.
        sitters = ((seat, hand.lineup.players.get(seat, SeatedPlayer())) for seat in players)
        killer = next((s for s, player in sitters if player.debt == "entry" and player.posts), None)

    def now_at(seat: int | None) -> int | None:
        account = hand.accounts.get(seat or 0)
        return account.moved_to if account and account.left else seat

    return lineup.but(last_winner=now_at(holder), killer=now_at(killer))
