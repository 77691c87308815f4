"""From a page to its blocks, lines and characters."""
