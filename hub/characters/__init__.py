"""Reads characters that were made elsewhere. `reader.read_character` is the way in."""
