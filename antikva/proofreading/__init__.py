"""Proposals, decisions, and the editor in which one becomes the other."""
