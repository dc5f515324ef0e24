"""Corpus queries."""
