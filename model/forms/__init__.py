"""Forms: their file, the registration of a page to one, and its fields' values and checks."""
