"""Foundry VTT's export of a dnd5e actor. It stores few totals, so they are worked out from items and effects."""
