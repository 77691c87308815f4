"""What a line may hold."""

DIGITS = "0123456789"
RARE_SIGNS = "½$€£%°"  # which a ? in a label may stand for
SIGNS = ".,-+/:×÷=()" + RARE_SIGNS
SYMBOLS = DIGITS + SIGNS + " "
UNREAD = "?"  # any other writing
ALPHABET = ("", *SYMBOLS, UNREAD)
"""The line network's outputs. The first, the blank, says that no symbol is in this column."""
