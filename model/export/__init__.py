"""Readings as files: text, JSON, CSV and XLSX."""
