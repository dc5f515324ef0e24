"""Normalizing texts, and re-estimating the model from decisions."""
