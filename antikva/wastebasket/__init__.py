"""Deleted texts and projects: bringing them back, and in the end removing them."""
