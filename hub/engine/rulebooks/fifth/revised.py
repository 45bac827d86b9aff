"""Fifth edition by SRD 5.2. All that differs is in its pack."""

from tablekeep.hub.engine.rulebooks.fifth import Fifth
from tablekeep.hub.engine.rulebooks.fifth.content import RULES


class Fifth2024(Fifth):
    name = "fifth-2024"
    title = "Fifth edition (2024)"
    always_kept = (*Fifth.always_kept, RULES)
