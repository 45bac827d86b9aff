"""D&D Beyond's JSON. It stores no totals, so they are worked out from its modifiers."""
