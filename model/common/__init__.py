"""What every stage uses: array names, the error, files, cores and the terminal."""
