"""Archives of a whole installation: making, thinning and restoring them."""
