"""Makes a structure from the text of a director's sheet, and checks that it can be played."""

from contextlib import suppress
from itertools import pairwise

from tableside.floor.tournament.game_names import NAMED, claims_in
from tableside.floor.tournament.sheets.cells import MOST_CHARACTERS, MOST_ROWS, StructureError
from tableside.floor.tournament.sheets.columns import find_sheet, side_by_side
from tableside.floor.tournament.sheets.notation import HALF_A_DAY
from tableside.floor.tournament.sheets.rows import Draft, Drafts, read_rows
from tableside.floor.tournament.sheets.sentences import Facts
from tableside.floor.tournament.structure import Hundredths, Structure
from tableside.rules.betting import Structure as Betting
from tableside.rules.games import GAMES
from tableside.rules.money import as_decimal
from tableside.settings.stakes import TableAmounts, stakes_faults

MOST_LEVELS = 200
_USUAL_MINUTES = 20
_MOST_REMARKS = 12
_LONGEST_TITLE = 80
_MOST_BLIND_RATIO = 4
_USUAL_CHIPS = [100 * chip for chip in (5, 25, 100, 500, 1000, 5000, 25_000, 100_000, 500_000)]


def _understood(facts: Facts, text: str) -> bool:
    with suppress(ValueError):
        return facts.take(text)
    return False


def _in_order(drafts: Drafts, facts: Facts) -> list[Draft]:
    """The levels numbered, with the breaks and colour-ups that the sentences placed."""
    rows = list(drafts.levels)
    while rows and not rows[-1].stakes:
        rows.pop()
    while rows and rows[0].break_name:
        rows.pop(0)
    placed: list[Draft] = []
    number = 0
    for row, following in pairwise([*rows, None]):
        assert row
        placed.append(row)
        if row.break_name:
            continue
        number = row.number = row.number or number + 1
        if following and not following.break_name and number in facts.breaks:
            following = Draft(row.line, None, *facts.breaks[number])
            placed.append(following)
        if following and not following.colour_up:
            following.colour_up = facts.colour_ups.get(number)
    return placed


def _fill_in_lengths(rows: list[Draft], facts: Facts, remarks: list[str]) -> None:
    """A level with no length of its own is as long as the sheet says, or as the one before."""
    for row, following in pairwise(rows):
        if row.seconds is None and row.starts_at is not None and following.starts_at is not None:
            row.seconds = (following.starts_at - row.starts_at) % HALF_A_DAY or None
    last = None
    for row in rows:
        if row.break_name:
            row.seconds = row.seconds or (
                facts.break_seconds if row.break_name == "Break" else None
            )
            if row.seconds is None:
                remarks.append("A break with no length stops the clock until you resume it.")
            continue
        said = facts.seconds_by_level.get(row.number or 0, facts.level_seconds)
        last = row.seconds = row.seconds or said or last
        if last is None:
            last = row.seconds = _USUAL_MINUTES * 60
            remarks.append(
                f"The sheet gives no length, so a level lasts {_USUAL_MINUTES} minutes. "
                'To change that, add a first line such as "Levels: 30 minutes".'
            )


def _settle_antes(rows: list[Draft], facts: Facts, remarks: list[str]) -> None:
    """Sheets often head the big blind's ante just "Ante". No one antes a whole big blind each."""
    every = [amounts for row in rows for amounts in row.stakes.values()]
    with_blinds = [a for a in every if {"ante", "big_blind"} <= a.keys() and "bring_in" not in a]
    too_large = any(each["ante"] >= each["big_blind"] for each in with_blinds)
    if with_blinds and (too_large or facts.big_blind_ante):
        remarks.append("The antes are taken as big blind antes.")
        for amounts in with_blinds:
            amounts["big_blind_ante"] = amounts.pop("ante")


def _only_game(row: Draft, *, has_stud: bool) -> str | None:
    """The variant, such as "limit razz", if this level has stakes for one game alone."""
    named = [c for games in row.stakes for c in claims_in(games) if c.distance == NAMED]
    if len(row.stakes) != 1 or len(named) != 1:
        return None
    game, betting, _ = named[0]
    is_limit = has_stud or "small_bet" in next(iter(row.stakes.values()))
    return f"{betting or (Betting.LIMIT if is_limit else '')} {game}".strip()


def _settle_games(levels: list[Draft]) -> None:
    """Where each level names one game, its stakes are for the table, and the game may change."""
    named = (c for row in levels for games in row.stakes for c in claims_in(games))
    has_stud = any(GAMES[c.game].family.has_bring_in and c.distance == NAMED for c in named)
    games = [_only_game(row, has_stud=has_stud) for row in levels]
    if None in games:
        return
    for row, game in zip(levels, games, strict=True):
        if game in GAMES and len(set(games)) > 1:
            raise StructureError(
                f"Line {row.line}: say whether {GAMES[game].title} is limit, pot-limit or no-limit."
            )
        row.stakes = {"": next(iter(row.stakes.values()))}
        row.game = game if len(set(games)) > 1 else None


def _settle_smallest_chips(rows: list[Draft]) -> None:
    """The smallest chip in play is the next to be coloured up, or the usual one after the last."""
    chip = None
    for place, row in enumerate(rows):
        later = [each.colour_up for each in rows[place + 1 :] if each.colour_up]
        if row.colour_up:
            gone = max(row.colour_up.chips, default=None)
            chip = next((usual for usual in _USUAL_CHIPS if gone and usual > gone), None)
        if later and later[0].chips:
            chip = later[0].chips[0]
        chip = row.smallest_chip or chip
        amounts = [amount for stakes in row.stakes.values() for amount in stakes.values()]
        if chip and not (row.smallest_chip or any(amount % chip for amount in amounts)):
            row.smallest_chip = chip


def _check_stakes(row: Draft) -> None:
    def fault(amounts: Hundredths) -> str | None:
        written = {name: as_decimal(amount) for name, amount in amounts.items()}
        chip = {"smallest_chip": as_decimal(row.smallest_chip)} if row.smallest_chip else {}
        if "small_blind" in amounts and "big_blind" not in amounts:
            return "It has a small blind and no big blind."
        return next(iter(stakes_faults(TableAmounts.model_validate(written | chip))), None)

    shared = row.stakes.get("", {})
    every = [shared | own for own in row.stakes.values()]
    if not any(each.keys() & {"big_blind", "small_bet"} for each in every):
        raise StructureError(f"Line {row.line}: the level has no big blind and no limits.")
    try:
        said = next(filter(None, map(fault, every)), None)
    except ValueError:
        said = "An amount is too large."
    if said:
        raise StructureError(f"Line {row.line}: {said[0].lower()}{said[1:]}")


def _doubts(levels: list[Draft]) -> list[str]:
    """What is allowed, but is more often a slip of the finger."""
    doubts = []
    for before, row in pairwise([levels[0], *levels]):
        for games, amounts in row.stakes.items():
            earlier, big = before.stakes.get(games, {}), amounts.get("big_blind", 0)
            if any(amounts.get(n, earlier[n]) < earlier[n] for n in earlier if "ante" not in n):
                doubts.append(f"Check level {row.number}: its stakes are below the last level's.")
            if big > _MOST_BLIND_RATIO * amounts.get("small_blind", big):
                doubts.append(f"Check level {row.number}: its blinds are far apart.")
        if row is not before and row.number != (before.number or 0) + 1:
            doubts.append(f"Check level {row.number}: it follows level {before.number}.")
    return doubts


def read_structure(text: str) -> Structure:
    """Raises StructureError, which names the line at fault and what to write there."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").removeprefix("\ufeff")
    if len(text) > MOST_CHARACTERS or text.rstrip().count("\n") >= MOST_ROWS:
        raise StructureError(
            f"A structure can have {MOST_ROWS:,} lines and {MOST_CHARACTERS:,} characters. "
            "Paste only its own cells."
        )
    sheet, drafts, facts = find_sheet(text), Drafts(), Facts()
    for part in side_by_side(sheet):
        read_rows(part, drafts)
    titles = [line for line in sheet.titles if not line.lower().startswith("sep=")]
    plain_titles = [line for line in titles if not _understood(facts, line)]
    unused = [
        f"Line {n} is not used: {t[:60]}" for n, t in drafts.sentences if not _understood(facts, t)
    ]
    unused += [
        f"This column is not used: {c.heading[:60]}"
        for c in sheet.columns
        if c.heading and not c.holds
    ]
    rows, remarks = _in_order(drafts, facts), drafts.remarks
    levels = [row for row in rows if not row.break_name]
    if not 0 < len(levels) <= MOST_LEVELS:
        raise StructureError(f"A structure needs 1 to {MOST_LEVELS} levels under its headings.")
    _fill_in_lengths(rows, facts, remarks)
    _settle_antes(rows, facts, remarks)
    for row in levels:
        _check_stakes(row)
    _settle_games(levels)
    _settle_smallest_chips(rows)
    remarks += [] if levels[0].game else _doubts(levels)
    return Structure(
        title=next(iter(plain_titles or titles[:1]), "")[:_LONGEST_TITLE],
        starting_stack=facts.starting_stack,
        levels=tuple(row.finished() for row in rows),
        remarks=tuple(dict.fromkeys(remarks + unused))[:_MOST_REMARKS],
    )
