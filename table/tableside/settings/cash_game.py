"""The settings of a cash game: what the house takes, and which extra keys its dealers see."""

from decimal import Decimal
from typing import Annotated, Self

from pydantic import BeforeValidator, model_validator

from tableside.rules.money import as_decimal, parse_money
from tableside.rules.rake import HUNDRED_PERCENT, Rake
from tableside.settings.stakes import Money, Section


def _percentage(value: object) -> Decimal:
    try:
        hundredths = parse_money(str(value).strip().removesuffix("%"))
    except ValueError:
        hundredths = None
    if hundredths is None or hundredths > HUNDRED_PERCENT:
        raise ValueError("write a percentage from 0 to 100, such as 10 or 2.5")
    return as_decimal(hundredths)


class RakeSettings(Section):
    """The [rake] section."""

    percent: Annotated[Decimal, BeforeValidator(_percentage)] | None = None
    cap: Money | None = None
    step: Money | None = None
    no_flop_no_drop: bool = True
    jackpot: Money | None = None
    jackpot_from: Money | None = None

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        if self.cap and self.percent is None:
            raise ValueError("a cap needs the percent that it caps, such as percent = 10")
        if self.jackpot_from and self.jackpot is None:
            raise ValueError("jackpot_from needs the amount that is dropped, such as jackpot = 1")
        return self

    def terms(self, smallest_chip: int) -> Rake | None:
        """None if the house takes nothing."""
        if not (self.percent or self.jackpot):
            return None
        return Rake(
            parse_money(self.percent or 0),
            parse_money(self.step or 0) or smallest_chip,
            None if self.cap is None else parse_money(self.cap),
            self.no_flop_no_drop,
            parse_money(self.jackpot or 0),
            parse_money(self.jackpot_from or 0),
        )


class Options(Section):
    """The [options] section. Each shows a key to the dealer; the commands work without them."""

    tips: bool = False
    chop: bool = False
    more_straddles: bool = False
    bomb_pots: bool = False
    run_twice: bool = False
