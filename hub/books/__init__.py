"""The owner's books. `reader.py` turns a file into sections, `files.py` stores them, and `shelf.py` is the folder."""
