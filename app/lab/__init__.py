"""The back end of the teaching pages."""
