"""Finding the writing: ink → marks → rows → level lines. docs/reading.md describes the method."""
