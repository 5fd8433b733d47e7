"""Every rule in a sentence, for the dealer's search, the reminders and the manual."""

from dataclasses import dataclass
from typing import Literal

from tableside.rules.games import House

Moment = Literal[
    "deal", "third-street", "facing-a-bet", "seventh-street", "board", "showdown", "end"
]


@dataclass(frozen=True, slots=True)
class Rule:
    """A rule with a `moment` is conduct that software cannot see: a reminder, shown then."""

    id: str
    text: str
    setting: str = ""
    moment: Moment | None = None
    in_tournaments: str = ""

    def wording(self, house: House) -> str:
        return self.in_tournaments if house.tournament and self.in_tournaments else self.text


RULES = (
    Rule(
        "H1", "High hands run from straight flush down to high card; five cards count, suits never."
    ),
    Rule("H2", "Razz lows: the ace is low, straights and flushes are ignored, 5-4-3-2-A is best."),
    Rule("H3", "An eight-or-better low needs five ranks of 8 or under; with none, high scoops."),
    Rule("H4", "2-7 lowball: the worst high hand wins, the ace is only high, 7-5-4-3-2 is best."),
    Rule("H5", "Badugi: the most cards unlike in rank and suit win, then the lowest."),
    Rule("H6", "Hold'em and stud play any five cards; Omaha exactly two from the hand."),
    Rule("S1", "Stud takes 2 to 8 players, who ante and get two cards down, four up and one down."),
    Rule("S2", "The lowest upcard brings in (razz: the highest); suits rise ♣ ♦ ♥ ♠."),
    Rule("S3", "The bring-in posts or completes and cannot fold; if only called, has no option."),
    Rule("S4", "Completing the bring-in is the round's bet, and does not count as a raise."),
    Rule(
        "S5",
        "If the bring-in card is all-in for the ante, the next player may fold, post or complete.",
    ),
    Rule("S6", "A bring-in by the wrong player is put right until the next player acts."),
    Rule("S7", "From fourth street the best board opens; straights and flushes do not count."),
    Rule("S8", "Tied boards go to the seat nearest the dealer's left, or by suit.", "tied_boards"),
    Rule("S9", "If the best board is all-in, the next player with chips opens."),
    Rule(
        "S10", "An open pair on fourth street in stud high allows a big bet.", "open_pair_big_bet"
    ),
    Rule(
        "S11",
        "If the deck is short for seventh street, shuffle the burns in or turn a common card.",
        "common_card_opener, may_skip_last_burn",
    ),
    Rule(
        "S12",
        "An exposed hole card becomes the upcard, and the next player opens if it is the "
        "bring-in; with both exposed the hand is dead and the ante goes back.",
        "tournament",
        "third-street",
        "An exposed hole card becomes the upcard, and brings in if it is due to.",
    ),
    Rule(
        "S13",
        "An exposed seventh-street card plays and counts for who opens; its owner may "
        "declare all-in first. Heads-up, the second is dealt up too.",
        "tournament",
        "seventh-street",
        "An exposed seventh-street card is replaced if there is betting to come.",
    ),
    Rule(
        "S14",
        "Picking up or turning down a board while facing a bet is a fold. Eight cards are a dead "
        "hand; a missing seventh is for the floor. An absent player loses ante and bring-in.",
        moment="facing-a-bet",
    ),
    Rule(
        "B1",
        "Action runs clockwise until all have acted and matched; check-raising is legal.",
    ),
    Rule("B2", "Limit bets are small in the first two rounds and big after; a raise adds one bet."),
    Rule(
        "B3",
        "A limit round is capped at a bet and so many raises.",
        "raises, raises_in_two_round_games",
    ),
    Rule("B4", "Heads-up play lifts the cap, unless it has been reached.", "uncapped"),
    Rule("B5", "In limit, an all-in of half a bet or more is a full bet; less reopens nothing."),
    Rule("B6", "Only chips on the table at the deal play; uncalled chips go back."),
    Rule(
        "N1",
        "The minimum raise is the round's largest full bet or raise, and at least the big blind.",
    ),
    Rule("N2", "A short all-in does not change the size of the minimum raise."),
    Rule("N3", "A player who has acted may raise again only if the bet has grown by a full raise."),
    Rule("N4", "The pot-limit maximum is the bet to call plus the pot after calling it."),
    Rule(
        "N5",
        "Before the flop, short or dead blinds count in full for the pot.",
        "small_blind_counts_as_big",
    ),
    Rule(
        "N6",
        "An over-pot bet is cut to the maximum. Only in pot-limit is the pot counted out.",
        "show_pot",
    ),
    Rule(
        "N7",
        "Spread-limit: a bet is from the least to the most, and a raise adds from the last bet or "
        "raise to the most. The cap and short all-ins are as in limit.",
        "least_bet, most_bet",
    ),
    Rule(
        "N8",
        '"Pot" is a bet or raise of the maximum, which the house may round up to the next chip.',
        "round_pot_to",
    ),
    Rule(
        "A1",
        "Words spoken in turn bind, and of words and chips the first counts. Amounts are totals.",
    ),
    Rule("A2", 'With no bet, "call" is a check; facing a bet, "check" leaves only call or fold.'),
    Rule("A3", "One oversized chip in silence is a call, or with no bet the most that it allows."),
    Rule("A4", "Several chips in silence are a call if every one is needed to call."),
    Rule("A5", "The 50% rule: half a raise or more in silence must be completed; less is a call."),
    Rule("A6", "In a string bet only the first motion counts.", "bare_raise"),
    Rule("A7", "An undercall is made up to a full call, or goes to the floor.", "tournament"),
    Rule("A8", "A bet or raise that is too small is made up to the minimum before the round ends."),
    Rule(
        "A9", "A fold out of turn binds; other action may, if nothing changes first.", "tournament"
    ),
    Rule(
        "A10",
        "A skipped player must speak up before three players act behind, or the floor rules.",
        "tournament",
        "facing-a-bet",
        "A skipped player must speak up before substantial action behind, or the floor rules.",
    ),
    Rule(
        "A11",
        "In limit, chips moved forward so that another player acts are committed.",
        moment="facing-a-bet",
    ),
    Rule(
        "A12",
        "Chips smaller than the smallest in the antes or blinds do not play.",
        "smallest_chip",
    ),
    Rule(
        "A13",
        "When the clock runs out, a hand facing a bet is dead; otherwise it checks.",
        "clock_seconds",
    ),
    Rule("P1", "Each all-in caps a pot, and the rest goes to a side pot; folded chips stay in."),
    Rule(
        "P2",
        "Odd chips go one each, from the button's left or in stud by card; high before low.",
        "odd_chip_by",
    ),
    Rule("P3", "The last to bet or raise shows first; if no one did, the first to act."),
    Rule(
        "P4", "Cards speak, and every card must be shown to win. Kill losing hands before paying."
    ),
    Rule(
        "P5",
        "In a tournament all hands are tabled once a player is all-in and betting is over.",
        "tournament",
    ),
    Rule(
        "P6",
        "Show one, show all. Anyone dealt in may ask to see a called hand: it is live if the "
        "winner asks, and otherwise dead.",
        "tournament",
        "showdown",
        "Show one, show all. A river caller may ask to see the last aggressor's hand.",
    ),
    Rule(
        "P7",
        "Checking the nuts when last to act on the river goes to the floor in a tournament.",
        "tournament",
    ),
    Rule(
        "P8",
        "A reading can be disputed until the next hand starts, and a payout until there is "
        "substantial action in it.",
        moment="end",
    ),
    Rule(
        "P9",
        "Never read out a hand that is not tabled, and give no advice on play.",
        moment="showdown",
    ),
    Rule(
        "P10",
        "The rake is a percentage of the called bets, rounded down and capped. It and the jackpot "
        "drop come from the main pot first. The house may take no drop with no flop.",
        "rake",
    ),
    Rule(
        "P11",
        "Run it twice: in a cash game, once betting is over and all agree, the cards to come are "
        "dealt twice. Each run wins half of each pot, and the first takes an odd chip.",
        "run_twice",
    ),
    Rule(
        "D1",
        "Blinds sit left of the button. Left of the big blind opens; later, left of the button.",
    ),
    Rule("D2", "Blinds are live, and a short blind does not lower the price of a call."),
    Rule(
        "D3", "The big blind always moves on one player, even if the button is then dead.", "button"
    ),
    Rule("D4", "Heads-up the button posts the small blind, and acts first only before the flop."),
    Rule("D5", "A newcomer to a cash game waits for the big blind or posts one.", "tournament"),
    Rule("D6", "Missed blinds: wait for the big blind, or post it live and the small blind dead."),
    Rule("D7", "A seat change towards the blinds is free; away from them, wait or post."),
    Rule(
        "D8", "A straddle is twice the big blind, live, last to act, and not a raise.", "straddle"
    ),
    Rule(
        "D9", "Ratholing: back within an hour in pot-limit or no-limit, bring what you left with."
    ),
    Rule(
        "D10", "Two wins running, or a big scoop, posts a kill blind and raises the stakes.", "kill"
    ),
    Rule(
        "D11",
        "Antes are dead. A short big blind who antes for the table pays the blind first.",
        "big_blind_ante",
    ),
    Rule("D12", "A new game draws for the button: high card, then high suit."),
    Rule(
        "D13",
        "The next seat may re-straddle for double or more, and the button may straddle. Left of "
        "the last straddle opens, and each straddler keeps the option.",
        "more_straddles",
    ),
    Rule(
        "D14",
        "Chop: if all fold to the blinds in a cash game, they may agree to take them back. There "
        "is no rake, and the button moves.",
        "chop",
    ),
    Rule(
        "D15",
        "Bomb pot: all put in one amount, with no blinds and no betting before the flop. With two "
        "boards, each wins half of each pot.",
        "bomb_pots",
    ),
    Rule("M1", "Substantial action ends the right to a misdeal.", "tournament"),
    Rule(
        "M2",
        "Misdeal: a wrong first seat or count of cards, a seat wrongly in or out, two boxed "
        "cards, or in flop games the first, second or any two cards exposed. The button stays.",
        moment="deal",
    ),
    Rule("M3", "Two identical cards void the hand and all bets go back. A misread does not."),
    Rule(
        "M4",
        "Premature cards, dealt too early, never play. Of a four-card flop the floor picks one as "
        "the next burn.",
        "tournament",
        "board",
        "Premature cards, dealt too early, are shuffled back, the burn stays, and the street is "
        "dealt again.",
    ),
    Rule(
        "M5",
        "A premature flop or river is shuffled back, and after the betting is dealt with no burn. "
        "An early turn is set aside: burn and deal another, and shuffle it back before the river, "
        "which has no burn.",
        "tournament",
        in_tournaments="A premature flop, turn or river is shuffled back and redealt, as in M4.",
    ),
    Rule(
        "M6",
        "One hole card exposed by the dealer, other than the first two dealt, is replaced from the "
        "top after the deal, and becomes the burn.",
    ),
    Rule(
        "M7",
        "One boxed card, which lies exposed in the deck, counts as no card: show it, set it aside "
        "and deal the next.",
    ),
    Rule(
        "M8",
        "A mucked hand is dead, even if all-in, but the floor may retrieve one that is clearly "
        "identifiable. A bet that no one has called goes back.",
    ),
    Rule(
        "X1",
        "Mixed games change each orbit, or after a set number of hands.",
        "rotation, hands_per_game",
    ),
    Rule("X2", "The button freezes during stud games, and goes on from there afterwards."),
    Rule("X3", "Draw games use blinds, with a round of betting before and after each draw."),
    Rule("O1", "Open-Face: set five cards, then the rest in turn. A set card never moves."),
    Rule("O2", "Rows must not get weaker from front to back. A foul pays 6 and royalties."),
    Rule("O3", "Each row won is a point, all three earn 3 more, and royalties are netted."),
    Rule("O4", "Royalties: from 6-6 in front, trips in the middle and a straight at the back."),
    Rule("O5", "Queens or better in front, with no foul, earn Fantasyland."),
    Rule(
        "O6",
        "Pineapple draws three cards and sets two; Fantasyland deals 14.",
        "progressive_fantasyland",
    ),
)
