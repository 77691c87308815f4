"""The line reader: from one line of ink to its numbers. Start at reader.py."""
