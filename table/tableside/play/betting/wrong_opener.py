"""Stud: a card that is put right can show that the wrong seat opened the street (S6)."""

from dataclasses import replace

from tableside.play.betting_record import BettingRecord
from tableside.play.dealing.rulings import with_street
from tableside.play.dealing.stud.order import boards_of, past_exposed_card
from tableside.play.hand import Hand, Notice
from tableside.rules.order import Kind, Ruling, first_to_act


def _should_have_opened(hand: Hand, record: BettingRecord) -> Ruling | None:
    """By the boards alone, as things stood before anyone acted on the street."""
    assert hand.street
    acted = {move.place for move in record.this_round}
    players = enumerate(record.wagers.betting.players)
    all_in = [record.seats[place] for place, p in players if p.stack == 0 and place not in acted]
    ruling = first_to_act(hand.game, hand.house, boards_of(hand, hand.street), all_in)
    ruling = past_exposed_card(hand, hand.street, ruling)
    return None if ruling is None or ruling.kind.is_check else ruling


def review_opener(before: Hand, hand: Hand) -> Hand:
    """Apply S6. If the bring-in is taken back, the hand returned has no record: settle it again."""
    record, street = hand.record, hand.street
    if not (hand.game.family.has_bring_in and hand.keyed and record and street and before.street):
        return hand
    same_street = before.round == hand.round == record.wagers.round
    if not (same_street and record.this_round and hand.result is None):
        return hand
    if boards_of(before, before.street) == boards_of(hand, street):
        return hand
    right, opened = _should_have_opened(hand, record), record.this_round[0]
    wrong, earlier = record.seats[opened.place], _should_have_opened(before, record)
    if right is None or right.seat == wrong or (earlier and earlier.seat == right.seat):
        return hand
    if hand.round > 0:
        text = f"Seat {right.seat} should have been first. What is keyed stands until it is undone"
        return replace(hand, notice=Notice(right.rule, text))
    if len(record.moves) > 1:
        why = f"seat {right.seat} should have brought in, but the next player has acted"
        ruling = Ruling(Kind.BRING_IN, wrong, "S6", f"Seat {wrong}'s bring-in stands", why)
    else:
        why = f"seat {wrong} brought in wrongly, and takes it back; {right.why}"
        ruling = replace(right, rule="S6" if right.rule == "S2" else right.rule, why=why)
        seat = replace(hand.seats[wrong], dealer_says_live=None)
        hand = replace(hand.with_seat(wrong, seat), record=None, disputed=None)
    text = ruling.reason if hand.record else f"Seat {wrong} takes its bring-in back"
    return with_street(replace(hand, notice=Notice("S6", text)), replace(street, ruling=ruling))
