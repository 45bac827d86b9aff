"""Other shapes, summons and companions. docs/shapes.md is the manual.

A shape is a hold with a `form`, and a summons is a creature that lasts as long as a hold of its own. So both end, and
come back when a blow is amended, by whatever ends or brings back a condition.

numbers.py     the numbers of whoever is in another shape, and of a stat block that scales with its spell
hit_points.py  the creature's own hit points, set aside while it has a shape's
choosing.py    which creatures a spell or a feature allows, and the pick
shifting.py    taking a shape, and its ends
summoning.py   summons and companions: their arrival, their place and their going
amending.py    what taking a strike back has to put right
offering.py    the list that a page shows to pick from
following.py   what has to follow any intent
intents.py, views.py
"""
