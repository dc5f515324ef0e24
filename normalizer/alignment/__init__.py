"""Which words of a passage, and which letters of a word, stand for which."""
