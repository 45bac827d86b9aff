"""Reads stat blocks, spells and magic items from text that was copied from a PDF, a web page or a Markdown file."""
