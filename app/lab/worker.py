"""The process of one training run. It takes a plan as its argument, and prints lists of events."""

import itertools
import json
import sys
import time
from collections.abc import Iterator
from typing import Any

from inkdigit.app.lab.plan import Plan, parse_plan
from inkdigit.common.errors import InputError
from inkdigit.common.terminal import plain_errors
from inkdigit.training.compare import learn
from inkdigit.training.recipe import Recipe

SECONDS_A_LINE = 0.05  # a line for every epoch would keep the server busy relaying them


def events_of(plan: Plan, method: str, recipe: Recipe) -> Iterator[dict[str, Any]]:
    try:
        for epoch in learn(plan.task, recipe, plan.chosen_seed):
            yield {"method": method, **epoch._asdict()}
    except InputError as error:
        yield {"method": method, "failure": str(error)}


def main() -> None:
    plan = parse_plan(sys.argv[1].encode())
    runs = [events_of(plan, method, recipe) for method, recipe in plan.recipes().items()]
    events: list[dict[str, Any]] = []
    printed = time.monotonic()
    # An epoch of each method in turn, so that the curves grow together.
    for turn in itertools.zip_longest(*runs):
        events += filter(None, turn)
        if time.monotonic() - printed > SECONDS_A_LINE:
            print(json.dumps(events), flush=True)
            events, printed = [], time.monotonic()
    print(json.dumps(events), flush=True)


if __name__ == "__main__":
    with plain_errors():
        main()
