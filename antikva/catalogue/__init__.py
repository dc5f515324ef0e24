"""The prints that a corpus is drawn from."""
