"""From files, Pillow images and arrays to upright pixels, one page at a time."""
