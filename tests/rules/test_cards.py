import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside.rules.cards import DECK, Card, CardError, parse_card, parse_cards


@pytest.mark.parametrize("text", ["Td As", "tdas", "TDAS", "10d, As", " 10♦A♠ ", "T♦\ufe0f A♤"])
def test_cards_as_people_type_them(text):
    assert parse_cards(text) == (Card(10, "d"), Card(14, "s"))


@pytest.mark.parametrize("text", ["", "K", "1s", "Kx", "KsQ", "KsQs", "sK"])
def test_what_is_not_one_card(text):
    with pytest.raises(CardError, match="such as Ks"):
        parse_card(text)


@given(st.lists(st.sampled_from(DECK)))
def test_names_and_labels_read_back(cards):
    assert parse_cards("".join(map(str, cards))) == tuple(cards)
    assert parse_cards(" ".join(card.label for card in cards)) == tuple(cards)


@given(st.text())
def test_any_text_gives_cards_or_the_card_error(text):
    try:
        cards = parse_cards(text)
    except CardError:
        return
    assert set(cards) <= set(DECK)
