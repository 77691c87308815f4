"""What a line may hold."""

DIGITS = "0123456789"
SIGNS = ".,-+/:×÷=()"
SYMBOLS = DIGITS + SIGNS + " "
UNREAD = "?"  # any other writing
ALPHABET = ("", *SYMBOLS, UNREAD)
"""The line network's outputs. The first, the blank, says that no symbol is in this column."""
