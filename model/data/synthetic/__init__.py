"""Simulated hands, lines and paper."""
