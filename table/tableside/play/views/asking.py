"""The dealer's Ask: what the table already knows of a betting question, and who wins a showdown."""

from collections import Counter
from collections.abc import Mapping, Sequence

from tableside.common.types import Json
from tableside.play.betting.actions import actor
from tableside.play.betting_record import BettingRecord
from tableside.play.hand import Hand
from tableside.rules.cards import Card
from tableside.rules.games import Game
from tableside.rules.money import parse_money, show_money
from tableside.rules.order import has_open_pair
from tableside.rules.showdown import announce, rank_hands

_WHOLE_CHIPS = (1, 5, 25, 100, 500, 1000, 5000, 25_000, 100_000, 500_000, 1_000_000, 5_000_000)
_USUAL_CHIPS = (1, 5, 25, *map(parse_money, _WHOLE_CHIPS))  # in hundredths
_CHIP_KEYS = 5


def chip_keys(hand: Hand) -> list[str]:
    """The values on the chip keys, from the largest chip that can make every forced bet."""
    stakes, bets = hand.stakes, hand.stakes.bets
    forced = [stakes.ante, stakes.small_blind, stakes.big_blind]
    forced += [bets.small_bet, bets.bring_in] if bets else [parse_money(1)]
    smallest = max(chip for chip in _USUAL_CHIPS if all(each % chip == 0 for each in forced))
    return [show_money(chip) for chip in _USUAL_CHIPS if chip >= smallest][:_CHIP_KEYS]


def _bets_so_far(record: BettingRecord) -> list[int]:
    """The total after each bet or raise of this round, the big blind or the bring-in included."""
    betting, totals = record.wagers.betting, set()
    if record.wagers.round == 0:
        totals.add(max(post.blind for post in record.posts))
    for move in record.this_round:
        if move.verb in ("bet", "raise"):
            totals.add(move.total)
    if betting.bring_in == "posted":
        totals.add(record.wagers.stakes.bring_in)
    return sorted(total for total in totals if 0 < total <= betting.to_call)


def _facing(record: BettingRecord, seat: int) -> Json:
    """The arguments of `ask` that describe the turn of the seat to act."""
    betting, place = record.wagers.betting, record.seats.index(seat)
    player = betting.players[place]
    known: Json = {
        "bets": [show_money(total) for total in _bets_so_far(record)],
        "out": show_money(player.bet),
        "acted": player.acted_at is not None,
        "heads_up": sum(other.can_act for other in betting.players) <= 2 and not betting.capped,
    }
    if not any(other.can_act for at, other in enumerate(betting.players) if at != place):
        known["others_all_in"] = True
    if player.stack:
        known["stack"] = show_money(player.stack)
    if betting.structure.rules.counts_pot and (most := betting.most_raise(place)):
        # This is the pot as the largest raise counts it, with any short blind made up (N5).
        known["pot"] = show_money(most - 2 * betting.to_call + player.bet)
    return known


def ask_defaults(hand: Hand) -> Json:
    """The arguments of `ask` that the table can fill in."""
    record = hand.record
    bets = record.wagers.stakes if record else hand.stakes.bets
    known: Json = {"betting": hand.variant.structure.value}
    if bets is None:
        return known
    round_now = record.wagers.round if record and hand.keyed else max(0, hand.round)
    round_now = max(round_now, bool(hand.lineup.bomb_pot))
    big = hand.game.rounds[round_now].big_bet
    known["size"] = show_money(bets.big_bet if big else bets.small_bet)
    known["smallest_chip"] = show_money(bets.chip)
    known |= {"most": show_money(bets.most_bet)} if bets.most_bet else {}
    known |= {"round_pot_to": show_money(bets.round_pot_to)} if bets.round_pot_to > 1 else {}
    if round_now == 0:
        blinds = (post.blind for post in record.posts) if record else [hand.stakes.big_blind]
        opening = bets.bring_in or max(blinds)
        known["bets"] = [show_money(opening)] if opening else []
        known |= {"bring_in": show_money(bets.bring_in)} if bets.bring_in else {}
    boards = (seat.upcards for seat in hand.live_seats.values())
    if hand.variant.name == "stud" and round_now == 1 and has_open_pair(boards):
        known["open_pair"] = show_money(bets.big_bet)
    if record and hand.keyed and not record.to_draw and (seat := actor(hand)):
        facing = _facing(record, seat)
        # Where only bets are keyed, the turn may have gone past that seat.
        known |= {"bets": facing["bets"]} if hand.bets_only else facing
    return known


def _more_cards(count: int) -> str:
    return f"{count} more card{'s' * (count > 1)}"


def who_wins(game: Game, hands: Mapping[int, Sequence[Card]], board: Sequence[Card]) -> Json:
    """Rank these hands, or say which cards are still needed. An impossible deal raises ValueError.

    In stud, a card on the board is the common card.
    """
    if game.family.has_rows:
        raise ValueError("Open-Face is scored by its rows. Tap them in at the seats")
    for card, times in Counter([*board, *(c for cards in hands.values() for c in cards)]).items():
        if times > 1:
            raise ValueError(f"{card.label} is there twice")
    if len(board) > (game.board_cards or game.family.has_upcards):
        raise ValueError(f"The board has too many cards for {game.title}")
    common, board = ([], board) if game.board_cards else (board, [])
    whole = {seat: [*cards, *common] for seat, cards in sorted(hands.items()) if cards}
    needs = []
    if len(board) < game.board_cards:
        needs.append(f"The board needs {_more_cards(game.board_cards - len(board))}")
    for seat, cards in whole.items():
        if len(cards) > game.hand_cards:
            raise ValueError(f"Seat {seat} has more than {game.hand_cards} cards")
        if len(cards) < game.hand_cards:
            needs.append(f"Seat {seat} needs {_more_cards(game.hand_cards - len(cards))}")
    if len(whole) < 2:
        needs.append("Tap in another hand" if whole else "Tap in two hands or more")
    if needs:
        return {"needs": needs[0]}
    standings = rank_hands(game, whole, board)
    headline, why = announce(standings)
    winning = (best for each in standings for seat, best in each.hands if seat in each.winners)
    return {
        "headline": headline,
        "why": why,
        "rule": standings[-1].ranking.value,
        "winners": sorted({seat for each in standings for seat in each.winners}),
        "plays": sorted({str(card) for best in winning for card in best.cards}),
    }
