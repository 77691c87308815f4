"""Lets the digit network vote on the characters that the line network has found.

The line network sees a character among its neighbours and on its paper. The digit network sees it alone and
in more detail, so it is the better judge of clean ink, but a poor one of a digit that was cut from another.
"""

import numpy as np

from inkdigit.common.arrays import Floats, Mask
from inkdigit.ink.symbols import ALPHABET, DIGITS, UNREAD

DIGIT_OUTPUTS = slice(ALPHABET.index(DIGITS[0]), ALPHABET.index(DIGITS[-1]) + 1)
UNREAD_OUTPUT = ALPHABET.index(UNREAD)
SAY_AFTER_TUNING = 0.5  # the digit network's, once the line network has learned the user's own lines
FALLIBLE = 0.01  # added to each of the digit network's chances: it is never that sure
SHARPNESS = 1.15  # on all chances: synthesised lines are harder than real ones, so the networks are too shy


def is_open(chances: Floats, sure: float) -> Mask:
    """For each candidate, whether it may be a digit, and it is not settled which."""
    digits = chances[:, DIGIT_OUTPUTS]
    may_be = digits.sum(axis=1) + chances[:, UNREAD_OUTPUT] * (sure == 1)
    unsettled: Mask = (may_be > 0.1) & (digits.max(axis=1) <= sure * digits.sum(axis=1))
    return unsettled


def voted(chances: Floats, outputs: Floats, say: Floats) -> Floats:
    """The candidates' chances, after the digit network's `outputs` for 0 to 9 to the power of its `say`."""
    shares = (chances[:, DIGIT_OUTPUTS] + 1e-12) * (outputs + FALLIBLE) ** say[:, None]
    return with_digits(chances, shares, chances[:, DIGIT_OUTPUTS].sum(axis=1))


def decided(chances: Floats, outputs: Floats, in_a_number: Mask) -> Floats:
    """As `voted`, for a digit network that a user trained: it alone tells digits apart.

    It also gets an unread mark in a number, since that may be the user's own way of writing a digit.
    """
    claimed = chances[:, UNREAD_OUTPUT] * in_a_number * outputs.max(axis=1)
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
