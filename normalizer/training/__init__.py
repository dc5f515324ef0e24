"""From pairs and modern text to a model."""
