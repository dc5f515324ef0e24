"""Figures about a project. It reads from the rest, and nothing imports it."""
