"""What an outside analyser says of the normalized words."""
