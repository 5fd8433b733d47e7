"""Money at a table: an integer number of hundredths, and a Decimal only when read or shown."""

import re
from decimal import Decimal

Amount = int | str | Decimal
_SIGNS = "$€£"
_GROUPED = re.compile(r"[1-9]\d{0,2}([,' \xa0\u202f])\d{3}(\1\d{3})*(\.\d*)?")
_PLAIN = re.compile(r"\d{0,12}(\.\d{1,2}0*)?")
DOTTED_THOUSAND = re.compile(r"[1-9]\d{0,2}\.\d{3}")  # 2.500 is 2500 in much of the world
_BETWEEN_AMOUNTS = re.compile(r"[\s+;]+|,(?!0\d\d(?!\d))")  # no amount begins 000 or 050


def plain_number(text: str) -> str:
    """Without a currency sign or thousands separators. What is ambiguous comes back unchanged."""
    number = text.strip().strip(_SIGNS).strip()
    if "€" in text and DOTTED_THOUSAND.fullmatch(number):
        return text
    grouped = _GROUPED.fullmatch(number)
    return number.replace(grouped[1], "") if grouped else number


def parse_money(amount: Amount) -> int:
    """Hundredths, from such as 25, "$1,500" or "0.60"."""
    in_full = isinstance(amount, Decimal) and abs(amount.adjusted()) < 30
    text = f"{amount:f}" if in_full else str(amount).strip()
    if not in_full and DOTTED_THOUSAND.fullmatch(bare := text.strip(f"{_SIGNS} ")):
        large, small = bare.replace(".", ""), bare.rstrip("0").rstrip(".")
        raise ValueError(
            f"{text!r} is not an amount, as it could be {large} or {small}; write one of those"
        )
    number = plain_number(text)
    if not (number and _PLAIN.fullmatch(number)):
        raise ValueError(f"{text!r:.40} is not an amount; write it like 25, 1500 or 0.60")
    return int(Decimal(number) * 100)


def split_amounts(text: str) -> list[str]:
    """A list such as "100,300" or "1,000 25". A comma parts two amounts wherever it can."""
    return [amount for amount in _BETWEEN_AMOUNTS.split(text) if amount]


def as_decimal(hundredths: int) -> Decimal:
    return Decimal(hundredths).scaleb(-2) if hundredths % 100 else Decimal(hundredths // 100)


def show_money(hundredths: int) -> str:
    return f"{as_decimal(hundredths):,}"
