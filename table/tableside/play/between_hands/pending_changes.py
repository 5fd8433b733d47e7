"""Changes of settings, stakes and game. Each waits in the line-up for the next hand dealt."""

from dataclasses import replace

from tableside.play.events import SetStakes
from tableside.play.hand import Hand
from tableside.play.lineup import Lineup
from tableside.settings.stakes import Level
from tableside.settings.values import Settings
from tableside.settings.variants import Variant, parse_variant

# No ruling depends on these, so they need not wait.
_AT_ONCE = (
    *("name", "seats", "show_pot", "options"),
    *("camera", "zones", "panel", "hub", "retention_days"),
)


def latest_settings(hand: Hand) -> Settings:
    return hand.lineup.next_settings or hand.settings


def may_change_game_now(hand: Hand) -> bool:
    """Whether the hand's game may still prove to have been set wrongly for its cards."""
    wrong_deal = hand.check is not None and (hand.check.rule == "M2" or not hand.keyed)
    return wrong_deal or not (hand.keyed or hand.result or hand.round > 0)


def variant_meant(hand: Hand, text: str) -> Variant:
    """A game that is named without its betting is played as the table plays, if it allows that."""
    settings, now = latest_settings(hand), hand.variant
    # Stud makes a no-limit table play limit, but only until the next change of game.
    forced = settings.betting not in now.game.family.structures
    variant = parse_variant(text, settings.betting if forced else now.structure)
    rotation = settings.variants if len(settings.variants) > 1 else []
    listed = [each for each in rotation if each.name == text]
    return listed[0] if listed and variant not in listed else variant


def with_variant(settings: Settings, lineup: Lineup, variant: str) -> Lineup:
    """Start a game afresh; a rotation carries on from its next place with that game."""
    rotation = list(map(str, settings.variants))
    places = sorted(range(len(rotation)), key=lambda place: place < lineup.place_in_rotation)
    place = next((p for p in places if rotation[p] == variant), lineup.place_in_rotation)
    for seat in lineup.players:
        lineup = lineup.with_player(seat, leg_up=False)
    fresh = lineup.but(hands_left=None, next_variant=None, killer=None, last_winner=None)
    if len(rotation) == 1 and variant != lineup.variant:
        fresh = fresh.but(scores={})
    return fresh.but(variant=variant, place_in_rotation=place, straddles=(), bomb_pot=None)


def with_level(hand: Hand, command: SetStakes) -> Hand:
    last = hand.lineup.next_level or hand.lineup.level
    tournament = command.tournament or (last.tournament and not command.stakes)
    level = Level(stakes=command.stakes or last.stakes, label=command.level, tournament=tournament)
    lineup = hand.lineup.but(next_level=level)
    if command.game:
        lineup = lineup.but(next_variant=None if command.game == lineup.variant else command.game)
    return replace(hand, lineup=lineup)


def with_settings(hand: Hand, new: Settings) -> Hand:
    """Take new settings. Only the parts that changed override the floor's stakes or the game."""
    old, lineup = latest_settings(hand), hand.lineup
    if old.variants != new.variants:
        lineup = lineup.but(next_variant=str(new.variants[0]), place_in_rotation=0)
    if old.stakes != new.stakes:
        lineup = lineup.but(next_level=Level())
    now = hand.settings.model_copy(update={name: getattr(new, name) for name in _AT_ONCE})
    return replace(hand, settings=now, lineup=lineup.but(next_settings=None if now == new else new))


def _with_listed_players(lineup: Lineup, old: Settings, new: Settings) -> Lineup:
    gone = old.players.keys() - new.players.keys()
    lineup = lineup.but(players={s: each for s, each in lineup.players.items() if s not in gone})
    for seat, listed in Lineup.starting(new).players.items():
        if old.players.get(seat) != new.players[seat]:
            lineup = lineup.with_player(seat, stack=listed.stack)
    return lineup


def for_next_deal(settings: Settings, lineup: Lineup) -> tuple[Settings, Lineup]:
    """The settings and the line-up with every waiting change applied."""
    if lineup.next_settings:
        lineup = _with_listed_players(lineup, settings, lineup.next_settings)
        settings = lineup.next_settings or settings
    if lineup.next_variant:
        lineup = with_variant(settings, lineup, lineup.next_variant)
    if settings.house_rules.kill == "none":
        lineup = lineup.but(killer=None)
    level = lineup.next_level or lineup.level
    return settings, lineup.but(level=level, next_level=None, next_settings=None).dealing(settings)
