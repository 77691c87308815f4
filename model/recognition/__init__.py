"""What a region says: its likeliest texts, with their chances. It knows no page. Start at lines.py."""
