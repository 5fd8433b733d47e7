"""A tournament's structure: its levels and breaks, and the stakes that a level gives a table."""

from functools import cached_property

from pydantic import BaseModel, ConfigDict

from tableside.common.types import Json
from tableside.floor.tournament.game_names import claims_in
from tableside.rules.betting import Structure as Betting
from tableside.rules.games import GAMES
from tableside.rules.money import as_decimal, show_money
from tableside.settings.stakes import TableAmounts

Hundredths = dict[str, int]  # by the names that the settings use under [stakes]

_SHOWN = {
    "Blinds": ("small_blind", "big_blind"),
    "Limits": ("small_bet", "big_bet"),
    "Big blind ante": ("big_blind_ante",),
    "Ante": ("ante",),
    "Bring-in": ("bring_in",),
}
_BETTINGS = (Betting.LIMIT, Betting("no-limit"), Betting("pot-limit"))


class Stored(BaseModel):
    """A value that the hub keeps as JSON."""

    model_config = ConfigDict(frozen=True)


class Level(Stored):
    """One row of the clock. A break is a row with no stakes, and may have no length.

    `stakes` are keyed by the games that they are for, as the sheet names them, or by "" for all.
    `game` is set only in a structure whose game changes with the level.
    """

    name: str
    seconds: int | None
    stakes: dict[str, Hundredths] = {}
    game: str | None = None
    smallest_chip: int | None = None
    colour_up: str | None = None
    note: str = ""

    @property
    def is_break(self) -> bool:
        return not self.stakes

    def _stakes_of(self, game: str, betting: Betting) -> Hundredths | None:
        # "Hold'em" with no more said means limit, where other stakes are marked as no-limit.
        fitting = [
            (claim.betting is None and betting is not Betting.LIMIT, claim.distance, place, games)
            for place, games in enumerate(self.stakes)
            for claim in claims_in(games)
            if claim.game == game and claim.betting in (None, betting)
        ]
        return self.stakes[min(fitting)[-1]] if fitting else None

    def _by_game(self) -> dict[str, Hundredths]:
        by_game: dict[str, Hundredths] = {}
        for name, game in GAMES.items():
            for betting in _BETTINGS[: 1 if game.family.has_bring_in else None]:
                stakes = self._stakes_of(name, betting)
                if stakes and stakes != by_game.setdefault(name, stakes):
                    by_game[f"{betting} {name}"] = {"ante": 0, "big_blind_ante": 0} | stakes
        return by_game

    def table_amounts(self, starting_stack: int | None = None) -> TableAmounts:
        """The stakes as a table takes them. A new player's usual stack is the starting one."""

        def written(amounts: Hundredths) -> Json:
            return {name: as_decimal(amount) for name, amount in amounts.items()}

        extras = {"smallest_chip": self.smallest_chip, "buy_in": starting_stack}
        shared = self.stakes.get("", {}) | {name: n for name, n in extras.items() if n}
        by_game = {name: written(amounts) for name, amounts in self._by_game().items()}
        return TableAmounts.model_validate(written(shared) | by_game)

    def view(self) -> Json:
        def shown(amounts: Hundredths) -> list[Json]:
            texts = {
                label: " / ".join(show_money(amounts[name]) for name in names if name in amounts)
                for label, names in _SHOWN.items()
            }
            return [{"label": label, "text": text} for label, text in texts.items() if text]

        return self.model_dump(include={"name", "seconds", "game", "colour_up", "note"}) | {
            "is_break": self.is_break,
            "stakes": [{"games": games, "amounts": shown(a)} for games, a in self.stakes.items()],
            "smallest_chip": self.smallest_chip and show_money(self.smallest_chip),
        }


class Structure(Stored):
    """`remarks` tell the director what was assumed, or passed over, in reading the sheet.

    It begins and ends with a level, never with a break.
    """

    title: str = ""
    starting_stack: int | None = None
    levels: tuple[Level, ...]
    remarks: tuple[str, ...] = ()

    def played_from(self, place: int) -> Level:
        """The level that the next hand is dealt at: this one, or the first after a break."""
        return next(level for level in self.levels[place:] if not level.is_break)

    @cached_property
    def levels_view(self) -> list[Json]:
        return [level.view() for level in self.levels]

    def view(self) -> Json:
        stack = self.starting_stack and show_money(self.starting_stack)
        facts = {"title": self.title, "starting_stack": stack, "remarks": self.remarks}
        return facts | {"levels": self.levels_view}
