"""Following an Open-Face hand from its rows: whose turn it is, moved cards, and the score."""

from dataclasses import replace

from tableside.play.dealing.follower import Follower
from tableside.play.dealing.ledger import Evidence, updated_row
from tableside.play.dealing.waits import Timer
from tableside.play.hand import Hand, Result, Street
from tableside.play.lineup import Seating, arrange
from tableside.play.seat import Presence, Seat
from tableside.rules import open_face
from tableside.rules.cards import sure_card
from tableside.rules.money import show_money
from tableside.rules.open_face import FIRST_SET, FULL_SET, ROWS, Setting
from tableside.rules.order import Kind, Ruling, check_deal, check_seat
from tableside.settings.values import ROW_ZONES, row_zone


def rows_of(hand: Hand, seat: int) -> dict[str, Seat]:
    return {row: hand.piles.get(row_zone(seat, row), Seat()) for row in ROWS}


def _seats_with_cards(hand: Hand) -> list[int]:
    def has_cards(row: Seat) -> bool:
        return bool(row.slots) or row.face_down

    return [seat for seat in hand.seats if any(map(has_cards, rows_of(hand, seat).values()))]


def _count(hand: Hand, seat: int) -> int:
    return sum(len(row.upcards) for row in rows_of(hand, seat).values())


def _set_earlier_cards(before: Hand, hand: Hand) -> Hand:
    """A player may arrange new cards freely. They are set once the next player places one."""
    placing = [seat for seat in hand.seats if _count(hand, seat) > _count(before, seat)]
    finished = all(_count(hand, seat) >= FULL_SET for seat in _seats_with_cards(hand))
    for seat in hand.seats:
        if finished or (placing and seat not in placing):
            for row, pile in rows_of(hand, seat).items():
                if pile.slots:
                    hand = hand.with_pile(row_zone(seat, row), pile.keeping(ROWS[row]))
    return hand


def _row_problem(hand: Hand, seat: int) -> Ruling | None:
    rows = rows_of(hand, seat)
    set_in = {slot.read: row for row in rows for slot in rows[row].slots if slot.kept}
    for row, pile in rows.items():
        for read in pile.upcards:
            if (card := sure_card(read)) and set_in.get(read, row) != row:
                why = f"{card.label} was set in the {set_in[read]} row and has moved to the {row}"
                return check_seat(seat, "O1", why)
        if len(pile.upcards) > ROWS[row]:
            return check_seat(seat, "O1", f"the {row} row has over {ROWS[row]} cards")
    return None


def _settings(hand: Hand) -> dict[int, Setting] | None:
    """Every player's rows, once all are full and read."""
    seats = hand.street.seats if hand.street else ()
    rows = {
        seat: {
            row: [card for read in pile.upcards if (card := sure_card(read))]
            for row, pile in rows_of(hand, seat).items()
        }
        for seat in seats
    }
    whole = all(len(rows[seat][row]) == size for seat in rows for row, size in ROWS.items())
    return {seat: Setting.of(rows[seat]) for seat in rows} if rows and whole else None


def next_fantasyland(hand: Hand) -> dict[int, int]:
    settings = _settings(hand) if hand.game.family.has_rows and not hand.check else None
    cards = {
        seat: open_face.fantasyland_cards(
            hand.game, hand.house, setting, staying=seat in hand.lineup.fantasyland
        )
        for seat, setting in (settings or {}).items()
    }
    return {seat: count for seat, count in cards.items() if count}


def scores(hand: Hand) -> dict[int, int]:
    """Each player's points from hand to hand, with this hand's once it has been scored."""
    totals = dict(hand.lineup.scores)
    for seat, points in hand.result.points.items() if hand.result else ():
        account = hand.accounts.get(seat)
        if now_at := account.moved_to if account and account.left else seat:
            totals[now_at] = totals.get(now_at, 0) + points
    return totals


def _payment_text(debt: tuple[int, int, int], paid: int, point: int) -> str:
    payer, payee, due = debt
    text = f"Seat {payer} pays {due} point{'s' * (due > 1)} to seat {payee}"
    text += f", worth {show_money(due * point)}" * bool(point)
    return text + f", but has only {show_money(paid)} for it" * (paid < due * point)


def _score(hand: Hand, settings: dict[int, Setting]) -> Result:
    order, point = list(settings), hand.stakes.point
    debts = open_face.debts(settings)
    in_turn = sorted(debts, key=lambda debt: order.index(debt[1]))  # from the button's left
    stacks = {seat: hand.lineup.stack_of(seat) for seat in settings}
    paid = dict(zip(in_turn, open_face.payments(in_turn, point, stacks), strict=True))
    level = dict.fromkeys(settings, 0)
    net = level | open_face.net_by_seat(debts, [due for _, _, due in debts])
    chips = level | open_face.net_by_seat(debts, [paid[debt] for debt in debts]) if point else {}
    lines = [_payment_text(debt, paid[debt], point) for debt in debts]
    headline = "Settle up" if debts else "All level"
    if len(debts) == 1:
        headline = _payment_text(debts[0], 0, 0)
    lines += [f"Seat {s} is in Fantasyland: {n} cards" for s, n in next_fantasyland(hand).items()]
    facts = "; ".join(
        f"seat {seat} fouls" if rows.fouled else f"seat {seat} has {rows.royalties} in royalties"
        for seat, rows in settings.items()
    )
    rule = "O2" if any(rows.fouled for rows in settings.values()) else "O3"
    winners = tuple(seat for seat in net if net[seat] > 0)
    return Result(headline, facts, rule, winners, lines=tuple(lines), points=net, chips=chips)


def _follow_rows(hand: Hand) -> Hand:
    earlier, hand = hand.result, replace(hand, result=None)
    if hand.seating is None:
        return replace(hand, streets=())
    players, button = hand.seating.players, hand.seating.dealer
    for number, seat in hand.seats.items():
        presence = Presence.HOLDING if number in players else Presence.EMPTY
        hand = hand.with_seat(number, replace(seat, presence=presence))
    counts = {seat: _count(hand, seat) for seat in players}
    in_turn = {
        seat: count
        for seat, count in counts.items()
        if seat not in hand.lineup.fantasyland
        and not (count == 0 and any(row.face_down for row in rows_of(hand, seat).values()))
    }
    # With no word of who is playing, a player may yet come in during the first round.
    known = hand.lineup.ready or max(counts.values()) > FIRST_SET
    ruling = None
    if known and (turn := open_face.next_to_set(hand.game, in_turn)):
        why = f"turns go round from the left of the button at seat {button}"
        ruling = Ruling(Kind.FIRST_TO_ACT, turn, "O1", f"Seat {turn} to set", why)
    hand = replace(hand, streets=(Street(1, players, ruling=ruling),))
    if len(players) > (most := open_face.most_players(hand.game)):
        return replace(hand, check=check_deal("O1", f"this game takes at most {most} players"))
    for number in players:
        if problem := _row_problem(hand, number):
            return replace(hand, check=problem)
    if settings := _settings(hand):
        result = _score(hand, settings)
        # A player who has left took along the stack that limited what they paid.
        has_left = any(account.left for account in hand.accounts.values())
        stands = earlier and has_left and earlier.points == result.points
        return replace(hand, result=earlier if stands else result)
    if all(count == FULL_SET for count in counts.values()):
        unclear = next(
            seat
            for seat in players
            if not all(sure_card(r) for row in rows_of(hand, seat).values() for r in row.upcards)
        )
        return replace(hand, check=check_seat(unclear, "O3", "a card there is unclear"))
    return hand


class OpenFaceFollower(Follower):
    """Every card lies in a row, so the seats themselves hold none."""

    def updated_seat(self, hand: Hand, number: int, found: Evidence, now: float) -> Seat:
        return hand.seats[number]

    def update_ledger(self, hand: Hand, now: float) -> Hand:
        zones = sorted({*hand.piles, *hand.sightings} & {*ROW_ZONES})
        return replace(hand, piles={zone: updated_row(hand, zone, now) for zone in zones})

    def seating(self, hand: Hand) -> Seating | None:
        return arrange(hand.lineup, hand.settings, hand.game, _seats_with_cards(hand))

    def expects_back(self, hand: Hand, number: int) -> bool:
        return True

    def wrong_deal(self, hand: Hand) -> Ruling | None:
        return None

    def review(self, before: Hand, hand: Hand, now: float, *, corrected: bool) -> Hand:
        return _set_earlier_cards(before, hand)

    def follow(self, hand: Hand, timer: Timer) -> Hand:
        return _follow_rows(hand)

    def decide(self, hand: Hand, timer: Timer) -> Hand:
        return hand

    def is_cleared(self, hand: Hand, timer: Timer) -> bool:
        rows = hand.piles.values()
        return any(row.gone and row.slots for row in rows) and not any(row.live for row in rows)
