"""What is wrong with a checked value, in a person's words and not the checker's."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

_KINDS = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "decimal": "a number",
    "bool": "true or false",
    "string": "text",
    "list": "a list",
    "tuple": "a list",
}
_BOUNDS = {
    "greater_than": "must be more than {gt}",
    "greater_than_equal": "must be {ge} or more",
    "less_than": "must be less than {lt}",
    "less_than_equal": "must be {le} or less",
    "string_too_short": "cannot be empty",
    "too_short": "cannot be empty",
    "string_too_long": "can have at most {max_length} characters",
    "too_long": "can list at most {max_length}",
    "literal_error": "should be {expected}",
    "enum": "should be {expected}",
    "missing": "is missing",
    "extra_forbidden": "does not belong here",
    "int_parsing_size": "is too large",
}
_LONGEST_SHOWN_BOUND = 10**6  # above this a bound is the machine's, and in its units
_NAMES = {
    "chips": "each chip",
    "more_chips": "each chip",
    "high": "the winners",
    "low": "the low winners",
    "says": "what was said",
    "other": "the other seat",
    "since": "the start",
    "until": "the end",
    "bring_in": "bring-in",
    "buy_in": "buy-in",
}


def what_is_wrong(problem: ErrorDetails) -> str:
    """Such as "must be more than 0", to follow the value's name."""
    kind, facts = problem["type"], problem.get("ctx", {})
    if facts.get("le", facts.get("lt", 0)) > _LONGEST_SHOWN_BOUND:
        return "is too large"
    if kind in _BOUNDS:
        return _BOUNDS[kind].format(**facts)
    return f"must be {_KINDS.get(kind.partition('_')[0], 'a set of named values')}"


def _name(problem: ErrorDetails) -> str:
    field = next((part for part in reversed(problem["loc"]) if isinstance(part, str)), "")
    if problem["type"] == "extra_forbidden":
        return f"{field!r:.40}"
    if field in ("chips", "more_chips") and isinstance(problem["loc"][-1], str):
        return "one motion's chips"
    return _NAMES.get(field, field.replace("_", " "))


def explain(error: ValidationError) -> str:
    """The first thing that is wrong with a request, as a sentence."""
    problem = error.errors()[0]
    name, facts = _name(problem), problem.get("ctx", {})
    if problem["type"] == "value_error":
        text = ": ".join(filter(None, (name, str(facts["error"]))))
    elif problem["type"] == "union_tag_invalid":
        text = f"there is no command {facts['tag']!r:.40}; use {facts['expected_tags']}"
    elif problem["type"] == "union_tag_not_found":
        text = f"the command is not named; give its {facts['discriminator']}"
    else:
        text = f"{name or 'the request'} {what_is_wrong(problem)}"
    return f"{text[0].upper()}{text[1:].removesuffix('.')}."
