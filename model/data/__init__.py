"""Labelled samples: scikit-learn's digits, synthesised strokes and users' files."""
