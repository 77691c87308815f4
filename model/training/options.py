"""Command-line options, generated from the settings of a recipe and of every rule."""

import argparse
from collections.abc import Callable, Collection
from typing import Any

from inkdigit.common.terminal import with_options
from inkdigit.network.architecture import Architecture
from inkdigit.network.hyperparameters import Hyperparameters
from inkdigit.network.methods import RULES
from inkdigit.network.settings import flag, setting_fields
from inkdigit.training.recipe import Recipe

GROUPS: frozendict[str, list[Any]] = frozendict(
    {
        "input": [Recipe],
        "network": [Architecture],
        "learning": [Hyperparameters],
        "update rule": list(RULES.values()),
    }
)


def listed(kind: type) -> Callable[[str], tuple[Any, ...]]:
    def comma_separated(text: str) -> tuple[Any, ...]:
        return () if text.lower() == "none" else tuple(map(kind, text.split(",")))

    comma_separated.__name__ = "comma-separated"  # argparse shows this when the value is bad
    return comma_separated


def add_settings(parser: argparse.ArgumentParser, without: Collection[str] = ()) -> None:
    """Only the options that the user gives appear in the result, so the others keep the preset's values."""
    added = set(without)
    for title, parts in GROUPS.items():
        group = parser.add_argument_group(title, argument_default=argparse.SUPPRESS)
        if title == "update rule":
            group.add_argument("--rule", choices=RULES, help="replaces the method's rule")
        for each in setting_fields(*parts):
            if each.name in added:
                continue
            added.add(each.name)
            users = [name for name, rule in RULES.items() if each.name in rule.__dataclass_fields__]
            about = with_options(each.metadata["about"]) + (f" ({', '.join(users)})" if users else "")
            kind: Any = each.type
            if kind is bool:
                group.add_argument(flag(each.name), action=argparse.BooleanOptionalAction, help=about)
            else:
                parse = listed(kind.__args__[0]) if isinstance(each.default, tuple) else kind
                group.add_argument(
                    flag(each.name), type=parse, choices=each.metadata["choices"] or None, help=about
                )


def given_settings(arguments: argparse.Namespace) -> dict[str, Any]:
    """The keywords for `Recipe.changed`."""
    names = {each.name for parts in GROUPS.values() for each in setting_fields(*parts)}
    given = {name: value for name, value in vars(arguments).items() if name in names}
    return given | ({"rule": RULES[arguments.rule]} if "rule" in arguments else {})
