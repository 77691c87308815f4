"""Dataclass fields that users may set. The command line is generated from them."""

import math
from collections.abc import Collection
from dataclasses import Field, field, fields
from typing import Any

from inkdigit.common.errors import require


def setting[T](
    default: T, about: str, *, choices: Collection[str] = (), least: float = 0, most: float = math.inf
) -> T:
    return field(default=default, metadata={"about": about, "choices": choices, "range": (least, most)})


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def setting_fields(*parts: Any) -> list[Field[Any]]:
    return [each for part in parts for each in fields(part) if each.metadata]


def settings_of(part: Any) -> dict[str, Any]:
    return {each.name: getattr(part, each.name) for each in setting_fields(part)}


def check_settings(part: Any) -> None:
    """Refuse a value that is outside the choices or the range of its setting."""
    for each in setting_fields(part):
        value, choices = getattr(part, each.name), each.metadata["choices"]
        require(not choices or value in choices, f"`{each.name}` must be one of {', '.join(choices)}.")
        least, most = each.metadata["range"]
        allowed = f"at least {least:g}" if most == math.inf else f"from {least:g} to {most:g}"
        for number in value if isinstance(value, tuple) else [value]:
            if isinstance(number, int | float):
                require(abs(number) < math.inf, f"`{each.name}` must be finite.")
                require(least <= number <= most, f"`{each.name}` must be {allowed}.")
