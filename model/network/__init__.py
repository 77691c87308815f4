"""The mathematics. Knows nothing of digits or pictures."""
