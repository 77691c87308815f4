"""Everything that is not HTTP: input → ink → glyph → features → network → answer."""
