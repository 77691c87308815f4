"""Priors over texts, which choose between look-alikes such as 1, / and a tall comma.

Only the form counts. Whether a sum is right, a date exists or a value is like its neighbours is never asked.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from inkdigit.recognition.n_best import Hypothesis, Prior

type Forms = defaultdict[tuple[int, str], float]
"""How often each exact form (0) and each coarse one (1) occurs."""

# What is seldom written, and how much less likely each occurrence makes a text.
ODDITIES = {
    re.compile(pattern): factor
    for pattern, factor in {
        r"(^|[-+/:×÷=(]) ?[/:×÷)]": 0.02,  # an operator or a closing bracket with nothing before it
        r"[/×÷(+] ?($|[=+,.])": 0.03,  # an operator with nothing after it
        r"\d ?\(|\) ?\d": 0.1,  # a bracket without its operator
        r"\(\d+\)": 0.4,  # brackets around a bare number
        r"(^|[^\d?])[.,]": 0.15,  # a point that follows no digit
        r"[.,:] ?[^\d =€-]": 0.2,
        r"[½%°]\d|\d[$€£]\d|(^|[^\d?])[%°]": 0.05,  # a sign where it cannot stand
        r"\d[.,]?(?=\?)|\?[.,]?(?=\d)": 0.15,  # a letter that touches a digit
    }.items()
}
UNMATCHED_BRACKET = 0.04
LIST_ITEM = 0.2  # as in "12)"
NO_FORM = 1e-4  # some lines are neither numbers nor sums, and in those only the shapes count
UNSEEN = 0.15  # cells: how often a column is taken to have a form that it does not have


@lru_cache(4096)
def well_formed(text: str) -> float:
    depth = unmatched = 0
    text, items = re.subn(r"^(\d{1,2})\)( |$)", r"\1\2", text)
    for bracket in re.findall(r"[()]", text):
        depth += 1 if bracket == "(" else -1
        if depth < 0:
            depth, unmatched = 0, unmatched + 1
    chance = UNMATCHED_BRACKET ** min(depth + unmatched, 50) * LIST_ITEM**items
    for pattern, factor in ODDITIES.items():
        chance *= factor ** min(len(pattern.findall(text)), 15)
    return chance + NO_FORM


@lru_cache(4096)
def forms_of(text: str) -> tuple[str, str]:
    """For 12.5 these are ##.# and #.#: whole parts vary in length more than decimals do."""
    exact = re.sub(r"\d", "#", text)
    return exact, re.sub(r"^-?#+", "#", exact).replace(",", ".")


def column_priors(cells: Sequence[list[Hypothesis]]) -> list[Prior]:
    """For each cell of a column, a prior from how common each form is in the others."""
    own = [forms_in(cell) for cell in cells]
    column: Forms = defaultdict(float)
    for forms in own:
        for form, chance in forms.items():
            column[form] += chance

    def prior_without(mine: Forms) -> Prior:
        def prior(text: str) -> float:
            alike = sum(column[form] - mine[form] for form in enumerate(forms_of(text))) / 2
            return well_formed(text) * (max(alike, 0) + UNSEEN)

        return prior

    return [prior_without(forms) for forms in own]


def forms_in(cell: list[Hypothesis]) -> Forms:
    forms: Forms = defaultdict(float)
    for text, chance, _ in cell:
        for form in enumerate(forms_of(text)):
            forms[form] += chance
    return forms
