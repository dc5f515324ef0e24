"""Prints, their texts and tokens, upload and export."""
