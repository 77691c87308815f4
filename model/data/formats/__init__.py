"""Users' files of labelled samples."""
