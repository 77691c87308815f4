"""What people write: amounts, dates, sums and the words beside them.

The network learns which symbols go together from these, so a little of it is random: an odd text must
still be read as it stands.
"""

import random
from collections.abc import Callable
from typing import Literal, NamedTuple

from inkdigit.data.synthetic.scribe import IDEOGRAPH
from inkdigit.ink.symbols import DIGITS, RARE_SIGNS, SIGNS

COMMON_LETTERS = "eeeeeaaaatttoonnniiissrrrllhddcummpfgywbvkzxj"
CAPITALS = "ABCDEFGHJKLMNPQRTUVWY"
OTHER_SIGNS = "#@&<>*?"
FOREIGN_LETTERS = "αβγδλμπφωΣΦгджиклмнптфцшыюяäöüéñ"
UNITS = [
    "cm",
    "mm",
    "kg",
    "g",
    "m",
    "s",
    "V",
    "A",
    "mA",
    "Hz",
    "kHz",
    "ms",
    "min",
    "h",
    "ml",
    "K",
    "C",
    "N",
    "Ω",
    "μs",
    "dB",
    "km",
    "pts",
]


class Run(NamedTuple):
    """A stretch of writing without a gap."""

    text: str
    style: Literal["plain", "word", "struck", "raised", "turned", "sideways"] = "plain"
    attached: bool = False  # to the run before, as the unit in 5kg


def digits(rng: random.Random, least: int, most: int) -> str:
    return "".join(rng.choices(DIGITS, k=rng.randint(least, most)))


def whole(rng: random.Random) -> str:
    text = digits(rng, 1, rng.choice([1, 2, 3, 4, 5, 6, 9]))
    chance = rng.random()
    if chance < 0.12:
        return text[:3] + "0" * rng.randint(2, 4)
    if chance < 0.2:
        return text[:3] + rng.choice(DIGITS + "111") * rng.randint(2, 3) + text[5:]
    return "1" + text if chance < 0.3 else text


def decimal(rng: random.Random) -> str:
    return (
        rng.choice(["", "", "", "", "-", "-", "+"])
        + digits(rng, 1, 3)
        + rng.choice("..,")
        + digits(rng, 1, 3)
    )


def amount(rng: random.Random) -> str:
    between = rng.choice(["", "", ".", ".", ".", ","])
    groups = [rng.choice([digits(rng, 3, 3)] * 3 + ["000"]) for _ in range(rng.choice([1, 1, 1, 2]))]
    ending = rng.choice(["", "", "", "", "", ".", ".", ",", ".-", ",-", "-", "=", "=", ".=", ":"])
    return between.join([rng.choice(["", "", "1"]) + digits(rng, 1, 2), *groups]) + ending


def compound(rng: random.Random) -> str:
    """Dates, times, fractions and telephone numbers."""
    if rng.random() < 0.35:
        return rng.choice("//..-:").join([digits(rng, 1, 2), digits(rng, 2, 2), digits(rng, 2, 4)])
    if rng.random() < 0.1:  # at full size, which is no ½
        return rng.choice(["1/2", "1/2", "1/4", "3/4", "2/3"])
    between = rng.choice("////:::--")
    return digits(rng, 1, 3) + between + digits(rng, 1 + (between == ":"), 4 if between == "-" else 2)


def expression(rng: random.Random, depth: int) -> str:
    if not depth:
        return rng.choice(["", "", "1"]) + digits(rng, 1, 2)
    terms = [expression(rng, inner) for inner in (rng.randrange(depth), rng.randrange(depth))]
    return rng.choice("+++--××÷÷//").join(term if term.isdigit() else f"({term})" for term in terms)


def arithmetic(rng: random.Random) -> str:
    text = expression(rng, rng.choice([1, 1, 2, 2, 3]))
    if rng.random() < 0.25:
        text += rng.choice("+-×") + expression(rng, 0)
    if rng.random() < 0.4:
        text += "=" + rng.choice([whole, whole, decimal])(rng)[:5]
    # A stretch of a long sum teaches as much as all of it, in less time.
    start = rng.randrange(len(text) - 8) if len(text) > 14 or (len(text) > 8 and rng.random() < 0.2) else 0
    return text[start : start + 14]


def signed(rng: random.Random) -> str:
    return rng.choice(["-{}", "-{}", "-{}", "+{}", "={}", "({})", "(-{})", "{})"]).format(digits(rng, 1, 4))


def halved(rng: random.Random) -> str:
    return (
        digits(rng, 0, rng.choice([1, 1, 1, 2])) + "½"
        if rng.random() < 0.5
        else rng.choice(["", *"123"]) + "½"
    )


def with_sign(rng: random.Random) -> str:
    """Money, percentages and degrees."""
    value = digits(rng, 1, 3) + rng.choice(["", "", rng.choice("..,") + digits(rng, 1, 2)])
    return rng.choice(["${}", "${}", "€{}", "{}€", "£{}", "{}%", "{}%", "{}°", "{}°", "{}$"]).format(value)


def anything(rng: random.Random) -> str:
    return "".join(
        rng.choices(rng.choice([DIGITS, DIGITS, ""]) + SIGNS.removesuffix(RARE_SIGNS), k=rng.randint(1, 6))
    )


NUMBERS: dict[Callable[[random.Random], str], float] = {
    whole: 30,
    decimal: 17,
    amount: 15,
    compound: 11,
    arithmetic: 25,
    signed: 6,
    halved: 4,
    with_sign: 6,
    anything: 3,
}


def word(rng: random.Random) -> str:
    chance = rng.random()
    if chance < 0.25:
        return rng.choice(CAPITALS + OTHER_SIGNS + "BRadefhkmnprtuw")
    if chance < 0.4:
        return rng.choice(CAPITALS) + "".join(rng.choices(CAPITALS + "AEEIOOS", k=rng.randint(1, 4)))
    if chance < 0.48:
        return IDEOGRAPH * rng.randint(1, 4)
    if chance < 0.56:
        return rng.choice(["{}[{}]", "{}({})", "{}/{}"]).format(rng.choice("TUVfmtpdΔ"), rng.choice(UNITS))
    start = rng.choice(CAPITALS + "SOI") if chance < 0.75 else ""
    return start + "".join(rng.choices(COMMON_LETTERS, k=rng.randint(2, rng.choice([4, 6, 9]))))


def number(rng: random.Random) -> Run:
    (kind,) = rng.choices(list(NUMBERS), list(NUMBERS.values()))
    return Run(kind(rng))


def among(others: list[Run], rng: random.Random) -> list[Run]:
    """A number, with the others around it where it leaves room."""
    first = number(rng)
    return [first] if len(first.text) > 8 else rng.sample([first, *others], len(others) + 1)


def upside_down(rng: random.Random) -> str:
    """With enough digits that are then no digit at all."""
    return "".join(rng.choice(DIGITS if place % 2 else "33447725") for place in range(rng.randint(2, 6)))


def short(rng: random.Random) -> Run:
    return Run(rng.choice([whole, whole, decimal])(rng)[:5])


# What a line holds, and in how many lines of a hundred.
LINES: dict[Callable[[random.Random], list[Run]], float] = {
    lambda rng: [number(rng)]: 47,
    lambda rng: among([short(rng) for _ in range(rng.choice([1, 1, 2]))], rng): 20,
    lambda rng: [Run(digits(rng, 1, rng.choice([1, 1, 1, 2])))]: 12,
    lambda rng: among([Run(word(rng), "word")], rng): 6,
    lambda rng: [Run(rng.choice("₹¥"), "word"), short(rng)._replace(attached=True)]: 0.5,
    lambda rng: [Run(digits(rng, 1, 3) + "°"), Run("C", "word", attached=True)]: 0.5,
    lambda rng: [Run(word(rng), "word") for _ in range(rng.randint(1, 2))]: 3.5,
    lambda rng: among([Run(digits(rng, 2, 4), "struck")], rng): 4,
    lambda rng: [Run(digits(rng, 1, 3)), Run(digits(rng, 2, 2), "raised")]: 3.5,
    lambda rng: [Run(halved(rng))]: 7,
    lambda rng: [Run(upside_down(rng), "turned")]: 1.2,
    lambda rng: [Run(rng.choice(DIGITS)) for _ in range(rng.randint(2, 4))]: 1.2,
    lambda rng: [Run(rng.choice("---+×=/"))]: 0.7,
    lambda rng: [Run(rng.choice("234567"), "sideways")]: 0.4,
}


def line_of_text(rng: random.Random) -> list[Run]:
    (kind,) = rng.choices(list(LINES), list(LINES.values()))
    return kind(rng)


def column_of(rng: random.Random) -> Callable[[], list[Run]]:
    """What writes the cells of one column, which mostly share a form."""
    before, after = rng.choice([1, 1, 2, 2, 2, 3, 3, 4]), rng.choice([0, 0, 0, 1, 1, 2, 2, 3])
    mark, sign, unit = rng.choice(".,"), rng.choice([""] * 6 + ["-"]), rng.choice(UNITS)
    stop = rng.choice([0, 0, 0, 0.3])  # some rest the pen after each number

    def measurement() -> list[Run]:
        text = digits(rng, before - (before > 1 and rng.random() < 0.3), before)
        text = rng.choice("0111") + text[1:] if rng.random() < 0.2 else text
        text += mark + digits(rng, after, after) if after else ""
        text = text[:-1] + "1" if rng.random() < 0.1 else text  # which is easily taken for a rule
        return [Run(sign + text + "." * (rng.random() < stop))]

    kinds: dict[Callable[[], list[Run]], float] = {
        measurement: 62,
        lambda: [Run(digits(rng, 1, 1))]: 10,
        lambda: [Run(rng.choice([halved(rng), halved(rng), digits(rng, 1, 1)]))]: 8,
        lambda: [Run(with_sign(rng))]: 4,
        lambda: [*measurement(), Run(unit, "word", attached=rng.random() < 0.6)]: 3,
        lambda: [Run(compound(rng))]: 3,
        lambda: [Run(amount(rng))]: 3,
        lambda: [Run(rng.choice('✓""'), "word") if rng.random() < 0.6 else Run(rng.choice("××--/+"))]: 5,
        lambda: heading(rng): 7,
    }
    (usual,) = rng.choices(list(kinds), list(kinds.values()))

    def cell() -> list[Run]:
        chance = rng.random()
        if chance < 0.055:
            return [Run(digits(rng, 2, 3), "struck"), *usual()][: rng.randint(1, 2)]
        return rng.choice(list(kinds))() if chance < 0.08 else usual()

    return cell


def heading(rng: random.Random) -> list[Run]:
    return [Run(word(rng), "word") for _ in range(rng.choice([1, 1, 1, 2]))]
