"""What every layer uses: errors, files, caches, random streams, settings and the house style."""
