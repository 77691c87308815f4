"""The back end of /learn, which follows one learning step of a small net."""
