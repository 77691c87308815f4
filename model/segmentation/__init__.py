"""Where the writing is: from darkness to regions, rules, rows and columns. It reads nothing."""
