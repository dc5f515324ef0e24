"""What the corpus is made of, and whether it is sampled by the rules."""
