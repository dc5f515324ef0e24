"""The Antikva engine: historical spelling to modern spelling, by a noisy channel."""
