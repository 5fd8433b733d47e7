"""Between hands: the dealer's changes to the line-up, and what a finished hand does to it."""

from dataclasses import replace

from tableside.play.dealing.open_face import next_fantasyland
from tableside.play.events import LineupCommand, SeatTap, SetHandsLeft, SetStakes, Straddle
from tableside.play.hand import Hand
from tableside.play.lineup import Leaver, Lineup
from tableside.play.settings import Settings
from tableside.play.stakes import Level, TableAmounts, stakes_faults
from tableside.play.taps import RefusedError
from tableside.rules.betting import Structure
from tableside.rules.button import debt_after, hands_to_wait
from tableside.rules.conduct import RATHOLE_SECONDS, kills
from tableside.rules.games import Ranking
from tableside.rules.money import show_money


def may_straddle(hand: Hand) -> bool:
    limit, allowed = hand.variant.structure is Structure.LIMIT, hand.house.straddle
    by_house = allowed == "always" or (allowed == "not-in-limit" and not limit)
    three_handed = bool(hand.seating and len(hand.seating.players) > 2)
    blinds = bool(hand.stakes.big_blind) and hand.lineup.killer is None
    return by_house and three_handed and blinds and not hand.keyed and hand.round <= 0


def recent_leavers(hand: Hand, now: float) -> dict[int, int]:
    """D9: the stack that each must bring back, by the seat that they left."""
    if hand.variant.structure is Structure.LIMIT:
        return {}
    leavers = hand.lineup.leavers.items()
    return {seat: left.stack for seat, left in leavers if now - left.t < RATHOLE_SECONDS}


def _sit_in(hand: Hand, tap: SeatTap) -> Lineup:
    lineup = hand.lineup
    if tap.seat in lineup.players:
        return lineup.with_player(tap.seat, out=False)
    stack = tap.amount
    if tap.other and (owed := recent_leavers(hand, tap.t).get(tap.other)):
        if stack is not None and stack < owed:
            raise RefusedError(f"Back within the hour, a player brings {show_money(owed)} (D9).")
        stack = stack or owed
        lineup = lineup.but(leavers={s: x for s, x in lineup.leavers.items() if s != tap.other})
    free = lineup.last is None or hand.house.tournament or tap.seat in lineup.last_players
    return lineup.with_player(tap.seat, stack=stack, debt="nothing" if free else "entry")


def _move(hand: Hand, tap: SeatTap) -> Lineup:
    lineup = hand.lineup
    if tap.other not in hand.seats or tap.other is None or tap.other in lineup.players:
        raise RefusedError("Choose an empty seat to move to.")
    others = {seat: player for seat, player in lineup.players.items() if seat != tap.seat}
    lowball = hand.game.rankings[0] is Ranking.DEUCE_TO_SEVEN
    waits = 0
    if lineup.last and not (lowball or hand.house.tournament):
        waits = hands_to_wait(tap.seat, tap.other, lineup.last.big_seat, others)
    moved = lineup.but(players=others | {tap.other: lineup.players[tap.seat]})
    return moved.with_player(tap.other, waits=waits)


def _change_seat(hand: Hand, tap: SeatTap) -> Lineup:
    lineup = hand.lineup
    if tap.do == "button":
        if hand.keyed:
            raise RefusedError("The betting has begun. Call a misdeal to move the button.")
        return lineup.but(button=tap.seat)
    if not lineup.players:
        # From now on the dealer says who is in, starting from those whom the camera has seen.
        for seat in hand.streets[0].seats if hand.streets else lineup.last_players:
            lineup = lineup.with_player(seat)
        hand = replace(hand, lineup=lineup)
    if tap.do == "sit-in":
        return _sit_in(hand, tap)
    if tap.seat not in lineup.players:
        raise RefusedError(f"No one is in seat {tap.seat}. Sit a player in first.")
    stack = lineup.players[tap.seat].stack
    if tap.do in ("sit-out", "post"):
        return lineup.with_player(tap.seat, **{"out" if tap.do == "sit-out" else "posts": True})
    if hand.tracking and hand.keyed and tap.seat in hand.tracking.seats and tap.do != "rebuy":
        raise RefusedError(f"Seat {tap.seat} has chips in this hand. Do that once it is over.")
    if tap.do == "move":
        return _move(hand, tap)
    if tap.do == "leave":
        left = {tap.seat: Leaver(stack=stack, t=tap.t)} if stack else {}
        players = {seat: player for seat, player in lineup.players.items() if seat != tap.seat}
        return lineup.but(players=players, leavers=lineup.leavers | left)
    if tap.amount is None:
        raise RefusedError("Give the amount.")
    if tap.do == "rebuy":
        return lineup.with_player(tap.seat, stack=None if stack is None else stack + tap.amount)
    return lineup.with_player(tap.seat, stack=tap.amount)


def change_lineup(hand: Hand, tap: LineupCommand) -> Lineup:
    match tap:
        case SetHandsLeft():
            return hand.lineup.but(hands_left=tap.hands)
        case Straddle():
            if not may_straddle(hand):
                raise RefusedError("There can be no straddle now (D8).")
            return hand.lineup.but(straddle=tap.on)
        case SeatTap():
            return _change_seat(hand, tap)


def with_variant(hand: Hand, lineup: Lineup, variant: str) -> Lineup:
    """Start a game afresh; a rotation carries on from its next place with that game."""
    rotation = list(map(str, hand.settings.variants))
    places = sorted(range(len(rotation)), key=lambda place: place < lineup.place_in_rotation)
    place = next((p for p in places if rotation[p] == variant), lineup.place_in_rotation)
    fresh = lineup.but(hands_left=None, next_variant=None, killer=None, last_winner=None)
    return fresh.but(variant=variant, place_in_rotation=place, straddle=False)


def _from_next_deal(hand: Hand, lineup: Lineup, level: Level) -> Lineup:
    lineup = lineup.but(next_level=level)
    return lineup.at_next_level() if hand.blank else lineup


def check_level(hand: Hand, command: SetStakes) -> None:
    """New stakes replace all the old, so they must serve every game that the table plays."""
    if command.stakes is None and command.level is None:
        raise RefusedError("Give the new stakes, or the level's name.")
    for variant in (hand.variant, *hand.settings.variants) if command.stakes else ():
        game, stakes = variant.game, hand.settings.stakes_for(variant, command.stakes)
        if game.is_open_face:
            if not stakes.point:
                raise RefusedError(f"{game.title} needs the value of a point.")
        elif stakes.bets is None:
            needs = "a bring-in and a small bet" if game.is_stud else "a big blind"
            raise RefusedError(f"{game.title} needs {needs}.")
        if faults := stakes_faults(command.stakes or TableAmounts(), [variant]):
            raise RefusedError(" ".join(faults))


def with_level(hand: Hand, command: SetStakes) -> Lineup:
    stakes = command.stakes or (hand.lineup.next_level or hand.lineup.level).stakes
    return _from_next_deal(hand, hand.lineup, Level(stakes=stakes, label=command.level))


def after_restart(hand: Hand, new: Settings) -> Lineup:
    """Only what has been changed in the settings outranks what the table has done since."""
    old, lineup, fresh = hand.settings, hand.lineup, Lineup.starting(new)
    if not new.seats_like(old):
        kept = ("variant", "place_in_rotation", "level", "next_level", "paused", "held_alerts")
        lineup = fresh.but(**{name: getattr(lineup, name) for name in kept})
    if old.variants != new.variants:
        lineup = lineup.but(variant=fresh.variant, place_in_rotation=0, hands_left=None)
    if old.stakes != new.stakes and (lineup.next_level or lineup.level != Level()):
        lineup = _from_next_deal(hand, lineup, Level())
    return lineup


def hands_left(hand: Hand) -> int | None:
    """X1: in this game of a rotation, counting this hand."""
    if len(hand.settings.variants) < 2:
        return None
    orbit = len(hand.streets[0].seats) if hand.streets else len(hand.lineup.ready)
    planned = hand.settings.hands_per_game or orbit or len(hand.lineup.last_players)
    return hand.lineup.hands_left or planned or None


def _after_rotation(hand: Hand, lineup: Lineup) -> Lineup:
    left, rotation = hands_left(hand), hand.settings.variants
    if lineup.next_variant:
        return with_variant(hand, lineup, lineup.next_variant)
    if left is None or left > 1 or lineup.fantasyland:
        return lineup.but(hands_left=left and max(1, left - 1))
    place = (lineup.place_in_rotation + 1) % len(rotation)
    return with_variant(hand, lineup.but(place_in_rotation=place), str(rotation[place]))


def _after_betting(hand: Hand, lineup: Lineup, players: tuple[int, ...]) -> Lineup:
    """Only a hand tracked to its end leaves its players' stacks known."""
    changes: dict[int, int] = {}
    if (tracking := hand.tracking) and tracking.payouts is not None:
        ends = tracking.wagers.finishing_stacks(tracking.payouts)
        for seat, start, end in zip(tracking.seats, tracking.stacks, ends, strict=True):
            changes |= {seat: end - start} if start is not None and end is not None else {}
    for seat in lineup.players.keys() & players:
        stack = lineup.players[seat].stack
        known = stack is not None and seat in changes
        lineup = lineup.with_player(seat, stack=(stack or 0) + changes[seat] if known else None)
    return lineup


def _after_blinds(hand: Hand, lineup: Lineup, players: tuple[int, ...]) -> Lineup:
    if hand.seating is None or not hand.seating.dealer:
        return lineup  # X2: the button is frozen
    positions = hand.seating.positions
    for seat, player in lineup.players.items():
        if seat in players:
            lineup = lineup.with_player(seat, debt="nothing", waits=0, posts=False)
        elif not (hand.house.tournament or hand.game.is_stud or hand.game.is_open_face):
            debt = debt_after(seat, player.debt, lineup.last, positions)
            lineup = lineup.with_player(seat, debt=debt, waits=max(0, player.waits - 1))
    return lineup.but(last=positions, button=None)


def _after_result(hand: Hand, lineup: Lineup) -> Lineup:
    winners = hand.result.winners if hand.result else ()
    winner, bets, killer = winners[0] if len(winners) == 1 else None, hand.stakes.bets, None
    if winner and bets and hand.stakes.big_blind and bets.structure is Structure.LIMIT:
        pot = hand.tracking.wagers.collected().total if hand.tracking and hand.keyed else None
        again = winner == lineup.last_winner
        if hand.house.kill != "none" and kills(
            hand.game, won_last_too=again, pot=pot, big_bet=bets.big_bet
        ):
            killer = winner
    return lineup.but(last_winner=winner, killer=killer, fantasyland=next_fantasyland(hand))


def after_hand(hand: Hand, players: tuple[int, ...]) -> Lineup:
    lineup = _after_blinds(hand, _after_betting(hand, hand.lineup, players), players)
    lineup = _after_result(hand, lineup).but(last_players=players, straddle=False)
    return _after_rotation(hand, lineup)
