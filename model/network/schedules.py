"""Schedules: the factor on η, as the share of training that is done goes from 0 to 1."""

import math
from collections.abc import Callable

WARM_UP = 0.15  # the share of training in which one-cycle rises
FIRST_FACTOR = 0.04  # where it starts


def cosine(done: float) -> float:
    return 0.5 + 0.5 * math.cos(math.pi * done)


def one_cycle(done: float) -> float:
    if done < WARM_UP:
        return FIRST_FACTOR + (1 - FIRST_FACTOR) * done / WARM_UP
    return cosine((done - WARM_UP) / (1 - WARM_UP))


SCHEDULES: frozendict[str, Callable[[float], float]] = frozendict(
    {
        "constant": lambda done: 1.0,
        "linear": lambda done: 1 - done,
        "cosine": cosine,
        "exponential": lambda done: math.pow(0.01, done),
        "one-cycle": one_cycle,
    }
)
