"""A handout's picture is decoded and encoded afresh, so nothing of the uploaded file but its pixels is ever served."""

from PIL import Image

from tablekeep.hub.maps.pictures import decoded, encoded

LONGEST_SIDES = 2560, 320


def read_handout(data: bytes) -> list[bytes]:
    """The picture and its thumbnail, as JPEG."""
    image, sizes = decoded(data), []
    for side in LONGEST_SIDES:
        image.thumbnail((side, side), Image.Resampling.LANCZOS)
        sizes.append(encoded(image, 85))
    return sizes
