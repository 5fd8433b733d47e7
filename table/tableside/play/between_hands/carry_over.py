"""What a finished hand does to the line-up: the button, the stacks and the rotation."""

from tableside.play.betting.accounts import carried_over, stack_at_end
from tableside.play.betting.kills import after_pot
from tableside.play.between_hands.pending_changes import with_variant
from tableside.play.dealing.open_face import next_fantasyland, scores
from tableside.play.events import SetStakes
from tableside.play.hand import Hand
from tableside.play.lineup import Lineup
from tableside.play.taps import RefusedError
from tableside.rules.button import debt_after
from tableside.settings.stakes import TableAmounts, stakes_faults
from tableside.settings.variants import parse_variant


def check_level(hand: Hand, command: SetStakes) -> None:
    """New stakes replace all the old, so they must serve every game that the table plays."""
    if command.stakes is None and command.level is None and command.game is None:
        raise RefusedError("Give the new stakes, or the level's name.")
    rotation = hand.settings.variants
    played = [hand.variant, *rotation]
    if command.game:
        played = [parse_variant(command.game), *(rotation if len(rotation) > 1 else ())]
    for variant in played if command.stakes else ():
        game, stakes = variant.game, hand.settings.stakes_for(variant, command.stakes)
        if game.family.has_rows:
            if not stakes.point:
                raise RefusedError(f"{game.title} needs the value of a point.")
        elif stakes.bets is None:
            needs = "a bring-in and a small bet" if game.family.has_bring_in else "a big blind"
            if variant.structure.rules.has_spread:
                needs = "a least bet and a larger most bet"
            raise RefusedError(f"{game.title} needs {needs}.")
        if faults := stakes_faults(command.stakes or TableAmounts(), [variant]):
            raise RefusedError(" ".join(faults))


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
        return lineup
    if left is None or left > 1 or lineup.fantasyland:
        return lineup.but(hands_left=left and max(1, left - 1))
    place = (lineup.place_in_rotation + 1) % len(rotation)
    return with_variant(hand.settings, lineup.but(place_in_rotation=place), str(rotation[place]))


def _after_blinds(hand: Hand, lineup: Lineup, players: tuple[int, ...]) -> Lineup:
    if hand.seating is None or not hand.seating.dealer:
        return lineup  # X2: the button is frozen
    positions = hand.seating.positions
    for seat, player in lineup.players.items():
        if seat in players:
            lineup = lineup.with_player(seat, debt="nothing", waits=0, posts=False)
        elif hand.game.family.has_blinds and not hand.house.tournament:
            debt = debt_after(seat, player.debt, lineup.last, positions)
            lineup = lineup.with_player(seat, debt=debt, waits=max(0, player.waits - 1))
    return lineup.but(last=positions, button=None)


def after_hand(hand: Hand, players: tuple[int, ...]) -> Lineup:
    lineup = after_pot(
        hand, _after_blinds(hand, carried_over(hand, stack_at_end), players), players
    )
    # Where the camera says who is in, an empty seat may next be a stranger's.
    stacks = {seat: chips for seat, chips in lineup.unseated_stacks.items() if seat in players}
    totals = {s: points for s, points in scores(hand).items() if s in (lineup.players or players)}
    lineup = lineup.but(last_players=players, unseated_stacks=stacks, scores=totals)
    lineup = lineup.but(straddles=(), bomb_pot=None, tips=0)
    return _after_rotation(hand, lineup.but(fantasyland=next_fantasyland(hand)))
