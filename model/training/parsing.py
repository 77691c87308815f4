"""Settings of networks and learning, from Python values or from text as people type it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import Field
from numbers import Integral, Real
from typing import Any

import numpy as np

from inkdigit.common.errors import InputError, require
from inkdigit.network.architecture import Architecture
from inkdigit.network.hyperparameters import Hyperparameters
from inkdigit.network.methods import RULES
from inkdigit.network.settings import setting_fields

# Those of feed-forward nets. Where rules share a name, the first rule's field stands for all.
FIELDS: dict[str, Field[Any]] = {}
for each in setting_fields(Architecture, Hyperparameters, *RULES.values()):
    if each.name not in ("network", "memory"):
        FIELDS.setdefault(each.name, each)

WANTED = frozendict({bool: "true or false", int: "a whole number", float: "a number", str: "text"})


def parsed_settings(given: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords for `Recipe.changed`."""
    return {name: parsed(name, value) for name, value in given.items()}


def parsed(name: str, value: Any) -> Any:
    if name == "rule":
        require(isinstance(value, str) and value in RULES, f"`rule` must be one of {', '.join(RULES)}.")
        return RULES[value]
    require(name in FIELDS, f"There is no setting called {name}.")
    kind: Any = FIELDS[name].type
    if not isinstance(FIELDS[name].default, tuple):
        return single(name, kind, value)
    if isinstance(value, str):
        value = [] if value.strip().lower() == "none" else value.split(",")
    return tuple(
        single(name, kind.__args__[0], item) for item in (value if isinstance(value, Iterable) else [value])
    )


def single(name: str, kind: Any, value: Any) -> Any:
    refusal = InputError(f"`{name}` must be {WANTED[kind]}, not {value}.")
    if isinstance(value, str) and kind is not str:
        text = value.strip().lower().replace("−", "-")
        # A decimal comma is read as one, but 1,000 could be either a thousand or one.
        if kind is float and not re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", text):
            text = text.replace(",", ".")
        try:
            return {"true": True, "false": False}[text] if kind is bool else kind(text)
        except KeyError, ValueError:
            raise refusal from None
    if not isinstance(value, {bool: bool | np.bool_, int: Integral, float: Real, str: str}[kind]):
        raise refusal
    return kind(value)


def as_text(value: Any) -> str:
    """The reverse of `parsed`."""
    if isinstance(value, tuple):
        return ",".join(map(as_text, value)) or "none"
    return str(value).lower().removesuffix(".0")
