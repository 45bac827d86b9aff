"""Filled-in PDF forms: the standard sheets of 2014 and 2024, and D&D Beyond's export."""
