"""From strokes, pictures and pixel rows to the numbers that a network takes."""
