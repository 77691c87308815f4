"""Lets the digit network vote on the characters that the line network has found.

The line network sees a character among its neighbours and on its paper. The digit network sees it alone and
in more detail, so it is the better judge of clean ink, but a poor one of a digit that was cut from another.
"""

import numpy as np

from inkdigit.common.arrays import Floats
from inkdigit.ink.symbols import ALPHABET, DIGITS, SIGNS, UNREAD

DIGIT_OUTPUTS = slice(ALPHABET.index(DIGITS[0]), ALPHABET.index(DIGITS[-1]) + 1)
SIGN_OUTPUTS = [ALPHABET.index(sign) for sign in SIGNS]
# A vote is the network's chance to this power, so 0 would be no say.
SAY_ON_STROKES, SAY_ON_PICTURES, SAY_WHEN_CUT = 1.0, 0.8, 0.3
SAY_AFTER_TUNING = 0.5  # a factor on those, once the line network has learned the user's own lines
FALLIBLE = 0.004  # added to each of the digit network's chances: it is never that sure
UNRECOGNISED = 0.02  # the share of real digits that it takes for none
SHARPNESS = 0.85  # on all chances: the networks are surer of real hands than they should be


def voted(chances: Floats, outputs: Floats, say: Floats) -> Floats:
    """Shares out each candidate's chance of being a digit anew. `outputs` are the digit network's."""
    shares = (chances[:, DIGIT_OUTPUTS] + 1e-12) * (outputs + FALLIBLE) ** say[:, None]
    # Ink that the digit network takes for no digit at all is more likely the sign that it resembles.
    digit, sign = chances[:, DIGIT_OUTPUTS].sum(axis=1), chances[:, SIGN_OUTPUTS].sum(axis=1)
    kept = digit * (outputs.sum(axis=1) + UNRECOGNISED) ** say
    gain = (digit + sign) / (kept + sign + 1e-30)
    result = with_digits(chances, shares, kept * gain)
    result[:, SIGN_OUTPUTS] *= gain[:, None]
    return result


def decided(chances: Floats, outputs: Floats, alone: Floats) -> Floats:
    """As `voted`, for a digit network that a user trained: it alone tells digits apart.

    It also gets an unread mark that stands `alone`, outside a word, since that may be the user's own digit.
    """
    chances, unread = chances.copy(), ALPHABET.index(UNREAD)
    claimed = chances[:, unread] * alone * outputs.max(axis=1)
    chances[:, unread] -= claimed
    return with_digits(chances, outputs + 1e-12, chances[:, DIGIT_OUTPUTS].sum(axis=1) + claimed)


def with_digits(chances: Floats, shares: Floats, total: Floats) -> Floats:
    result = chances.copy()
    result[:, DIGIT_OUTPUTS] = shares * (total / shares.sum(axis=1))[:, None]
    return result


def calibrated(chances: Floats) -> Floats:
    softened: Floats = np.power(chances, SHARPNESS)
    softened /= softened.sum(axis=1, keepdims=True)
    return softened
