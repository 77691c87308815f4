"""Lets the digit network vote on the characters that the line network has found.

The line network sees a character among its neighbours and on its paper. The digit network sees it alone and
in more detail, so it is the better judge of clean ink, but a poor one of a digit that was cut from another.
"""

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.ink.symbols import ALPHABET, DIGITS, UNREAD

DIGIT_OUTPUTS = slice(ALPHABET.index(DIGITS[0]), ALPHABET.index(DIGITS[-1]) + 1)
UNREAD_OUTPUT = ALPHABET.index(UNREAD)
MARK_OUTPUTS = [output for output, symbol in enumerate(ALPHABET) if symbol.strip()]

# A vote is the network's chance to this power, so 0 would be no say.
SAY_ON_STROKES, SAY_ON_PICTURES, SAY_WHEN_CUT = 1.0, 0.8, 0.3
SAY_AFTER_TUNING = 0.5  # a factor on those, once the line network has learned the user's own lines
FALLIBLE = 0.004  # added to each of the digit network's chances: it is never that sure
UNRECOGNISED = 0.02  # the share of real digits that it takes for none
MISTAKEN = 0.01  # the share of letters that it takes for a digit
SHARPNESS = 0.85  # on all chances: the networks are surer of real hands than they should be


def voted(chances: Floats, outputs: Floats, say: Floats) -> Floats:
    """The chances of one line's marks, after the digit network's `outputs` for 0 to 9 have been counted."""
    digit, recognised = chances[:, DIGIT_OUTPUTS].sum(axis=1), outputs.sum(axis=1)
    shares = (chances[:, DIGIT_OUTPUTS] + 1e-12) * (outputs + FALLIBLE) ** say[:, None]
    result = with_digits(chances, shares, digit * (recognised + UNRECOGNISED) ** say)
    # A sign keeps its chance, since / and ( look like digits on their own. So do the letters of a word.
    if len(chances) == 1:
        result[:, UNREAD_OUTPUT] *= (1 - outputs.max() + MISTAKEN) ** say
    result[:, MARK_OUTPUTS] *= (chances[:, MARK_OUTPUTS].sum(axis=1) / result[:, MARK_OUTPUTS].sum(axis=1))[
        :, None
    ]
    return result


def decided(chances: Floats, outputs: Floats) -> Floats:
    """As `voted`, for a digit network that a user trained: it alone tells digits apart.

    It also gets an unread mark outside a word, since that may be the user's own way of writing a digit.
    """
    unread = np.pad(chances.argmax(axis=1) == UNREAD_OUTPUT, 1)
    claimed = chances[:, UNREAD_OUTPUT] * ~(unread[:-2] | unread[2:]) * outputs.max(axis=1)
    result = with_digits(chances, outputs + 1e-12, chances[:, DIGIT_OUTPUTS].sum(axis=1) + claimed)
    result[:, UNREAD_OUTPUT] -= claimed
    return result


def with_digits(chances: Floats, shares: Floats, total: Floats) -> Floats:
    result = chances.copy()
    result[:, DIGIT_OUTPUTS] = shares * (total / shares.sum(axis=1))[:, None]
    return result


def calibrated(chances: Floats) -> Floats:
    softened: Floats = np.power(chances, SHARPNESS)
    softened /= softened.sum(axis=1, keepdims=True)
    return softened
