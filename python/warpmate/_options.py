"""From keyword arguments to the words of a command line, whose own parser then checks them."""

import datetime
import difflib
import numbers
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from functools import cache

from warpmate import _native


@cache
def kinds_of_options(command: str) -> dict[str, str]:
    """By their names in Python."""
    return {
        name[2:].replace("-", "_"): kind
        for names, kind in _native.options_of(command)
        for name in names.split(",")
        if name.startswith("--")
    }


def text_of(name: str, value: object) -> str:
    if isinstance(value, str | os.PathLike):
        text = os.fsdecode(value)
    elif isinstance(value, datetime.date):
        text = f"{value:%Y-%m-%d}"
    elif isinstance(value, numbers.Real) and not isinstance(value, bool):
        text = f"{Decimal(str(value)):f}"
    else:
        raise TypeError(f"{name} must be text, a path or a number, not {type(value).__name__}")
    if not text or "\0" in text:
        raise ValueError(f"{name} is empty, or has a NUL character")
    return text


def whole_number(name: str, value: object) -> int:
    if not isinstance(value, numbers.Integral) or isinstance(value, bool):
        raise TypeError(f"{name} must be a whole number, not {type(value).__name__}")
    return int(value)


def words_of_option(name: str, kind: str, value: object) -> Iterator[str]:
    option = "--" + name.replace("_", "-")
    if kind == "flag":
        if not isinstance(value, bool):
            raise TypeError(f"{name} must be True or False, not {type(value).__name__}")
        yield from [option] * value
    elif kind == "number":
        yield f"{option}={whole_number(name, value)}"
    elif kind == "texts" and isinstance(value, Iterable) and not isinstance(value, str):
        words = [f"{option}={text_of(name, each)}" for each in value]
        # Leaving a filter out would select every game.
        if not words:
            raise ValueError(f"{name} is an empty list")
        yield from words
    else:
        yield f"{option}={text_of(name, value)}"


def words_of(command: str, options: Mapping[str, object]) -> list[str]:
    """An option that is None is left out."""
    kinds = kinds_of_options(command)
    words: list[str] = []
    for name, value in options.items():
        if value is None:
            continue
        if name not in kinds:
            raise TypeError(f"there is no option {name!r}{advice_on(name, command)}")
        words += words_of_option(name, kinds[name], value)
    return words


def advice_on(name: str, command: str) -> str:
    if command == "report" and name in kinds_of_options("annotate"):
        return " without a search; give effort or nodes too"
    near = difflib.get_close_matches(name, kinds_of_options(command), n=1)
    return f"; did you mean {near[0]!r}?" if near else ""


def in_python_words(message: str, command: str) -> str:
    """Spells the options that a message names as keyword arguments."""

    def spell(option: re.Match[str]) -> str:
        name = option[1].replace("-", "_")
        return name if name in kinds_of_options(command) else option[0]

    return re.sub(r"(?<!\w)--([a-z][a-z-]*)", spell, message.removesuffix(" (see --help)"))
