"""What shows how far the betting has gone: the folds, the streets and the showdown."""

from dataclasses import replace
from math import inf
from typing import NamedTuple

from tableside.play.betting_record import BettingRecord, Source
from tableside.play.dealing import follower_of, waits
from tableside.play.dealing.showdown import tabled_hands
from tableside.play.hand import Hand
from tableside.play.seat import Presence, Seat


class Fold(NamedTuple):
    """A seat gave up its hand between two times, in one of these `rounds`."""

    source: Source
    earliest: float
    latest: float
    rounds: range


def _seen_between(seat: Seat) -> tuple[float, float]:
    hidden_at = seat.since if seat.out_of_sight_since is None else seat.out_of_sight_since
    # Turning a board down is the fold (S14), but hole cards that vanish may be in a player's hand.
    latest = seat.since if seat.upcards else inf if seat.mucked_at is None else seat.mucked_at
    return min(seat.since, hidden_at) - waits.FOLD_SEEN, latest


def _collected_unfolded(hand: Hand, record: BettingRecord) -> set[int]:
    """Seats whose cards leave the table without a fold: the winners, and hands that were tabled."""
    seats = set(hand.result.winners if hand.result else ())
    if hand.clues.tabled_at is not None:
        seats |= tabled_hands(hand).keys()
    if not (seats or any(hand.seats[number].live for number in record.seats)):
        seats.add(max(record.seats, key=lambda number: hand.seats[number].since))
    return seats


def folds(hand: Hand, record: BettingRecord) -> dict[int, Fold]:
    """By place. Cards that are only out of sight count once the hand has been won without them."""
    follower, unfolded, found = follower_of(hand.game), _collected_unfolded(hand, record), {}
    for place, number in enumerate(record.seats):
        seat = hand.seats[number]
        if number in hand.absent:
            source, times = Source.ABSENT, (-inf, -inf)
        elif seat.dealer_says_live is False:
            source, times = Source.MARKED, (seat.since, seat.since)
            if seat.gone or seat.presence is Presence.DOUBTFUL:  # the tap only confirms it
                earliest, latest = _seen_between(seat)
                times = earliest, min(latest, seat.since)
        elif number not in unfolded and (not seat.live or (seat.doubtful and hand.result)):
            source, times = Source.CAMERA, _seen_between(seat)
        else:
            continue
        found[place] = Fold(source, *times, follower.rounds_of_fold(hand, number))
    return found


def rounds_begun(hand: Hand, record: BettingRecord) -> dict[int, float]:
    """When each round that is known to have been dealt began."""
    first, count = hand.game.family.first_street, len(hand.game.rounds)
    keyed = {move.round: move.t for move in reversed(record.keyed_moves)}
    unseen = {round_: t for round_, t in hand.clues.began_at.items() if round_ < count}
    return keyed | unseen | {street.number - first: street.dealt_at for street in hand.streets}


def showdown_at(hand: Hand) -> float | None:
    times = (hand.clues.began_at.get(len(hand.game.rounds)), hand.clues.tabled_at)
    return min((t for t in times if t is not None), default=None)


def with_round_begun(hand: Hand, round_: int, now: float) -> Hand:
    return replace(hand, clues=replace(hand.clues, began_at={round_: now, **hand.clues.began_at}))


def with_clues_noted(hand: Hand, record: BettingRecord, now: float) -> Hand:
    """Note what the cards show now and may not show later, such as who opened a round."""
    follower, game = follower_of(hand.game), hand.game
    if (dealt := follower.round_dealt(hand)) > hand.round:
        hand = with_round_begun(hand, dealt, now)
    openers, keyed = dict(hand.clues.openers), {move.round for move in record.keyed_moves}
    for round_ in rounds_begun(hand, record):
        # Seventh street's opener is read off the live boards, so later folds would change it.
        settled = round_ in keyed or round_ != hand.round
        known = openers.get(round_)
        if not (settled and known and follower.knows_opener(known)):
            ruling = follower.opener(hand, round_)
            openers |= {round_: ruling} if ruling else {}
        elif round_ > hand.round and round_ not in keyed:
            ruling = follower.opener(hand, round_)  # a seventh card may have been exposed since
            openers |= {round_: ruling} if ruling and "S13" in (known.rule, ruling.rule) else {}
    tabled_at, to_come = hand.clues.tabled_at, range(hand.round + 1, len(game.rounds))
    if not (all(map(game.shows_no_card, to_come)) and tabled_hands(hand)):
        tabled_at = None
    elif tabled_at is None:
        tabled_at = now
    return replace(hand, clues=replace(hand.clues, openers=openers, tabled_at=tabled_at))
