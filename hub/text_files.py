"""The one place where a file that somebody saved becomes text."""

import math

_WINDOWS = "cp1252"
_ENCODINGS = ["utf_8", "utf_16", "utf_32", _WINDOWS]


class NotText(ValueError):
    """Its message is a sentence for whoever sent the file."""


def text_in(data: bytes) -> str:
    """Reads UTF-8, UTF-16 or UTF-32 with a byte order mark, and Windows-1252. The mark is left out."""
    from charset_normalizer import from_bytes  # a hub that is sent no file starts without it

    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    if not readings:
        raise NotText("The file is not text in a known encoding. Save it as UTF-8.")
    # Nothing is valid Unicode by accident, however much likelier a short text looks as Windows-1252.
    return str(min(readings, key=lambda reading: reading.encoding == _WINDOWS))
