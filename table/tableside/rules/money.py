"""Money at a table: an integer number of hundredths, and a Decimal only when read or shown."""

import re
from decimal import Decimal

Amount = int | str | Decimal
_WRITTEN = re.compile(r"[$€£]?(\d{1,3}(,\d{3}){1,3}|\d{1,12})?(\.\d{1,2}0*)?")


def parse_money(amount: Amount) -> int:
    """Hundredths, from such as 25, "1,500" or "0.60"."""
    text = f"{amount:f}" if isinstance(amount, Decimal) else str(amount).strip()
    if not (_WRITTEN.fullmatch(text) and any(map(str.isdigit, text))):
        raise ValueError(f"{text!r} is not an amount; write it like 25, 1500 or 0.60")
    return int(Decimal(text.lstrip("$€£").replace(",", "")) * 100)


def as_decimal(hundredths: int) -> Decimal:
    return Decimal(hundredths).scaleb(-2) if hundredths % 100 else Decimal(hundredths // 100)


def show_money(hundredths: int) -> str:
    return f"{as_decimal(hundredths):,}"
