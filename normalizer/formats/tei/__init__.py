"""TEI P5. `reading` reads any file, `writing` writes a new one, and `annotating` adds to an old."""
