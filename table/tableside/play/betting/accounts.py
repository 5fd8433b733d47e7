"""Each stack as a running account: what it was at the deal, and what has happened to it since."""

from collections.abc import Callable
from dataclasses import replace

from tableside.play.betting.awards import won_for_certain
from tableside.play.betting_record import Account, BettingRecord, Count, Move, Recount
from tableside.play.hand import Hand
from tableside.play.lineup import Lineup
from tableside.play.taps import RefusedError
from tableside.rules.money import show_money
from tableside.rules.wagers import Wagers

_NO_CHIPS = ("check", "draw")


def is_in_hand(hand: Hand, seat: int) -> bool:
    return hand.begun and seat in hand.dealt_in


def _account(hand: Hand, seat: int) -> Account:
    return hand.accounts.get(seat, Account())


def _with_account(hand: Hand, seat: int, account: Account) -> Hand:
    return replace(hand, accounts={**hand.accounts, seat: account})


def _put_in(record: BettingRecord, place: int, wagers: Wagers | None = None) -> int:
    wagers = wagers or record.wagers
    start, player = record.stacks[place], wagers.betting.players[place]
    if start is not None and player.stack is not None:
        return start - player.stack
    return wagers.antes[place] + wagers.put_in[place] + player.bet


def _final_net(hand: Hand, seat: int) -> int | None:
    """What the hand has won or cost a seat, if nothing that goes unkeyed could change that."""
    if not is_in_hand(hand, seat):
        return 0
    if hand.result and hand.result.chips:
        return hand.result.chips.get(seat, 0)
    record = hand.record or hand.dropped_record
    if record is None or seat not in record.seats:
        return None
    place, wagers = record.seats.index(seat), record.wagers
    if record.doubts and place in (*wagers.live, *(doubt.fold.place for doubt in record.doubts)):
        return None
    if hand.record and wagers.betting_over and not record.to_draw:
        won = won_for_certain(hand, record, place)
        return None if won is None else won - _put_in(record, place, wagers.collected())
    out = wagers.betting.players[place].folded or seat in hand.absent
    return -_put_in(record, place) if out else None


def _net_so_far(hand: Hand, seat: int) -> int | None:
    record = hand.record
    if hand.game.family.has_rows and hand.stakes.point:
        return _final_net(hand, seat) or 0
    if record is None or seat not in record.seats:
        return _final_net(hand, seat) if hand.under_way else 0
    wagers = record.wagers
    if hand.result and hand.under_way and (record.payouts or not wagers.betting_over):
        return _final_net(hand, seat)
    closed = wagers.betting.actor is None
    return -_put_in(record, record.seats.index(seat), wagers.collected() if closed else None)


def _progress(hand: Hand) -> tuple[int, int | None, bool]:
    return hand.round, len(hand.record.moves) if hand.record else None, bool(hand.result)


def _at_the_deal(hand: Hand, seat: int) -> int | None:
    """The starting stack. For a seat that is all-in for its ante, only the betting may know it."""
    stack, record = hand.lineup.stack_of(seat), hand.record
    if stack is None and record and seat in record.seats:
        return record.stacks[record.seats.index(seat)]
    return stack


def _balance(hand: Hand, seat: int, net: int | None) -> int | None:
    account = _account(hand, seat)
    count = account.count or Count(_at_the_deal(hand, seat), 0)
    if count.chips is None:
        return None
    counted = count.chips + account.bought - account.tipped
    if net is not None and count.net is not None:
        chips = counted + net - count.net
        return chips if chips >= 0 else None
    # With bets still to be keyed, a count was not of the finished hand.
    betting = hand.keyed and hand.record and not hand.record.wagers.betting_over
    still_good = count.as_of is None or (count.as_of == _progress(hand) and not betting)
    return counted if account.count and still_good else None


def stack_now(hand: Hand, seat: int) -> int | None:
    """The chips that the player has behind, with any bought in this hand."""
    return _balance(hand, seat, _net_so_far(hand, seat))


def stack_at_end(hand: Hand, seat: int) -> int | None:
    """What would be known of the stack if the hand were left as it stands."""
    return _balance(hand, seat, _final_net(hand, seat))


def stack_if_void(hand: Hand, seat: int) -> int | None:
    """With every bet given back. No one knows what a count left out, if bets went unkeyed."""
    account = _account(hand, seat)
    if account.count and account.count.net is None and not account.left:
        return None
    return _balance(hand, seat, 0)


def carried_over(hand: Hand, stack_of: Callable[[Hand, int], int | None]) -> Lineup:
    lineup = hand.lineup
    for seat in [*(lineup.players or lineup.unseated_stacks), *hand.dealt_in]:
        lineup = lineup.with_stack(seat, stack_of(hand, seat))
    return lineup


def has_chips_in_play(hand: Hand, seat: int) -> bool:
    playing = hand.keyed and not _account(hand, seat).left
    return playing and _final_net(hand, seat) is None


def with_rebuy(hand: Hand, seat: int, chips: int) -> Hand:
    """B6: chips that are bought in a hand play from the next."""
    if is_in_hand(hand, seat):
        account = _account(hand, seat)
        return _with_account(hand, seat, replace(account, bought=account.bought + chips))
    stack = _balance(hand, seat, 0)
    return _before_the_deal(hand, seat, None if stack is None else stack + chips)


def _before_the_deal(hand: Hand, seat: int, stack: int | None) -> Hand:
    accounts = {other: each for other, each in hand.accounts.items() if other != seat}
    return replace(hand, lineup=hand.lineup.with_stack(seat, stack), accounts=accounts)


def with_new_player(hand: Hand, seat: int, stack: int | None, moved_to: int | None = None) -> Hand:
    """A seat has been left or taken, so this hand's wins and losses there no longer affect it."""
    if not (hand.under_way and seat in hand.dealt_in):
        return _before_the_deal(hand, seat, stack)
    account = _account(hand, seat)
    moved_to = account.moved_to if account.left else moved_to
    return _with_account(hand, seat, Account(0, Count(stack, None), left=True, moved_to=moved_to))


def _all_in_since_last_chips(record: BettingRecord, place: int) -> tuple[Move, ...]:
    """B6: a count shows that a player was all-in. The actions made since then still stand."""
    moves = record.moves
    paying = (n for n, m in enumerate(moves, 1) if m.place == place and m.verb not in _NO_CHIPS)
    since = max(paying, default=0)
    return (*moves[:since], *(replace(m, ruling=m.ruling or "B6") for m in moves[since:]))


def _with_chips_in_play(hand: Hand, record: BettingRecord, seat: int, behind: int | None) -> Hand:
    place, wagers = record.seats.index(seat), record.wagers
    start = None
    if behind is not None:
        behind -= behind % wagers.stakes.chip  # A12
        start = behind + _put_in(record, place)
    player = wagers.betting.players[place]._replace(stack=behind)
    record = replace(
        record,
        moves=_all_in_since_last_chips(record, place) if behind == 0 else record.moves,
        stacks=(*record.stacks[:place], start, *record.stacks[place + 1 :]),
        wagers=wagers._replace(betting=wagers.betting.with_player(place, player)),
    )
    return replace(hand, record=record, lineup=hand.lineup.with_stack(seat, start))


def with_chips_out_of_play(hand: Hand, record: BettingRecord, seat: int) -> Hand:
    """S13: the player is all-in for what is in the pot, and keeps the chips behind."""
    account = _account(hand, seat)
    if _at_the_deal(hand, seat) is None and account.count is None:
        hand = _with_account(hand, seat, replace(account, count=Count(None, None)))
    lineup = hand.lineup.with_stack(seat, _at_the_deal(hand, seat))
    return replace(_with_chips_in_play(hand, record, seat, 0), lineup=lineup)


def _behind_in_play(hand: Hand, seat: int) -> int:
    """The chips that a player is known to be able to bet yet."""
    record = hand.record
    if record is None or seat not in record.seats or _account(hand, seat).left:
        return 0
    player = record.wagers.betting.players[record.seats.index(seat)]
    return player.stack or 0 if player.can_act and not record.wagers.betting_over else 0


def with_tip(hand: Hand, seat: int, chips: int) -> Hand:
    """A tip leaves the table. One from chips still in play counts as made before the deal."""
    lineup, account, stack = hand.lineup, _account(hand, seat), stack_now(hand, seat)
    if seat not in (lineup.players or (*lineup.last_players, *hand.dealt_in)):
        raise RefusedError(f"No one is in seat {seat}.")
    if stack is not None and chips > stack:
        raise RefusedError(f"Seat {seat} has only {show_money(stack)}. Count the stack first.")
    hand = replace(hand, lineup=lineup.but(tips=lineup.tips + chips))
    if not is_in_hand(hand, seat):
        stack = _balance(hand, seat, 0)
        return _before_the_deal(hand, seat, stack and stack - chips)
    behind, at_the_deal = _behind_in_play(hand, seat), _at_the_deal(hand, seat)
    if not (hand.record and at_the_deal and chips <= behind):
        return _with_account(hand, seat, replace(account, tipped=account.tipped + chips))
    hand = _with_chips_in_play(hand, hand.record, seat, behind - chips)
    hand = replace(hand, lineup=hand.lineup.with_stack(seat, at_the_deal - chips))
    if account.count is None:
        return hand
    # The stack goes by the count now, and not by what it was at the deal.
    return _with_account(hand, seat, replace(account, tipped=account.tipped + chips))


def bought_in_hand(hand: Hand, seat: int) -> int:
    return _account(hand, seat).bought


def with_count(hand: Hand, seat: int, chips: int | None) -> Hand:
    """A count outranks the record. Once the hand has begun, it is of the chips still behind."""
    if not is_in_hand(hand, seat):
        recount = Recount(seat, _balance(hand, seat, 0), chips)
        return replace(_before_the_deal(hand, seat, chips), recounts=(*hand.recounts, recount))
    account, record = _account(hand, seat), hand.record
    hand = replace(hand, recounts=(*hand.recounts, Recount(seat, stack_now(hand, seat), chips)))
    if account.left:
        return with_new_player(hand, seat, chips)
    bought = account.bought if chips is None or chips >= account.bought else 0
    behind = None if chips is None else chips - bought
    over = hand.result or not hand.seats[seat].live
    count = Count(behind, _net_so_far(hand, seat), None if over else _progress(hand))
    if record and seat in record.seats and not record.wagers.betting_over:
        player = record.wagers.betting.players[record.seats.index(seat)]
        # Chips that are found after an all-in do not play.
        hand = _with_chips_in_play(hand, record, seat, behind) if player.can_act else hand
    return _with_account(hand, seat, Account(bought, count))
