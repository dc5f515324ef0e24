"""Antikva, the web application."""
