"""Recipes, fine-tuning, adapting, evaluating and comparing."""
