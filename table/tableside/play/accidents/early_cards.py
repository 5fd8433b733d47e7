"""A street that comes before the betting is finished: its cards are early, or the keys behind."""

from dataclasses import replace

from tableside.play.bets_only.evidence import rounds_begun, showdown_at
from tableside.play.dealing import follower_of
from tableside.play.hand import Hand


def rounds_behind(hand: Hand) -> int:
    """Where every action is keyed: how many streets have come since an unfinished round."""
    record = hand.record
    if record is None or hand.bets_only or not hand.keyed:
        return 0
    if record.wagers.betting.actor is None and not record.to_draw:
        return 0
    return max(0, follower_of(hand.game).round_begun(hand) - record.wagers.round)


def is_catching_up(hand: Hand) -> bool:
    """Whether the dealer has said, or shown by keying on, that the keys are only behind."""
    return hand.keys_behind_on == follower_of(hand.game).round_begun(hand)


def keying_has_lapsed(hand: Hand) -> bool:
    """A dealer who has let two streets go by may have stopped keying, and needs their prompts."""
    return rounds_behind(hand) > 1 and not is_catching_up(hand)


def early_round(hand: Hand) -> int | None:
    """The round whose cards may have come early. It is the last dealt, until it has been bet on."""
    family, record = hand.game.family, hand.record
    over = hand.result or hand.run_twice_after is not None or (record and record.awards)
    if over or family.has_draws or family.has_rows or not hand.streets:
        return None
    round_ = follower_of(hand.game).round_begun(hand)
    if record and hand.bets_only:
        round_ = max(round_, *rounds_begun(hand, record))
        if showdown_at(hand) is not None or any(m.round >= round_ for m in record.keyed_moves):
            return None
    elif hand.keyed and rounds_behind(hand) != 1:
        return None
    first_round_bet = 1 if hand.lineup.bomb_pot else 0
    return round_ if round_ > first_round_bet else None


def round_in_question(hand: Hand) -> int | None:
    """The round of which the dealer is asked whether it came early.

    Only keys for every action can show that a round is unfinished, so otherwise nothing is asked.
    """
    return early_round(hand) if rounds_behind(hand) and not is_catching_up(hand) else None


def may_be_dealing_again(hand: Hand) -> bool:
    """Whether a flop that has left the table may be an early one, as hands are still out."""
    holding = sum(seat.face_down for seat in hand.boards_in_play.values())
    return hand.keyed and holding > 1 and bool(hand.game.board_cards) and early_round(hand) == 1


def without_early_cards(hand: Hand, round_: int) -> Hand:
    """The betting goes on in the round before. Calls that the street implied are taken back."""
    clues = replace(
        hand.clues,
        openers={each: ruling for each, ruling in hand.clues.openers.items() if each < round_},
        began_at={each: t for each, t in hand.clues.began_at.items() if each < round_},
    )
    hand = follower_of(hand.game).without_round(hand, round_)
    disputed = None if hand.bets_only else hand.disputed
    return replace(hand, clues=clues, keys_behind_on=None, disputed=disputed)
