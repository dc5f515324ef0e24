"""Page images, made fit for a browser."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import ExifTags, Image, ImageOps

from normalizer.errors import InputError

MAX_MEGABYTES = 300
MAX_MEGAPIXELS = 150
# Enough to read the smallest type of a folio at full zoom.
LONGEST_SIDE = 4000

_FORMATS = ("JPEG", "PNG", "TIFF", "WEBP", "JPEG2000")


@contextmanager
def _opened(data: bytes, name: str) -> Iterator[Image.Image]:
    if len(data) > MAX_MEGABYTES * 2**20:
        raise InputError("too_large", megabytes=MAX_MEGABYTES)
    too_large = InputError("image_large", name=name, megapixels=MAX_MEGAPIXELS)
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
        if image.width * image.height > MAX_MEGAPIXELS * 10**6:
            raise Image.DecompressionBombError
        yield image
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise InputError("image_damaged", name=name) from error


def for_browser(data: bytes, name: str, longest_side: int = LONGEST_SIDE) -> bytes:
    """A JPEG, turned the right way up. One that is fit already is not compressed again."""
    with _opened(data, name) as image:
        is_upright = image.getexif().get(ExifTags.Base.Orientation, 1) == 1
        is_plain = image.format == "JPEG" and image.mode in ("L", "RGB") and is_upright
        if is_plain and max(image.size) <= longest_side:
            # Reading it at the smallest scale is enough to find it damaged.
            image.draft(None, (1, 1))
            image.load()
            return data
        image.draft(None, (longest_side, longest_side))
        if image.mode.startswith("I;16"):
            image = image.convert("I").point(lambda level: level / 256)
        image = ImageOps.exif_transpose(image)
        image = image.convert("L" if image.mode in ("1", "L", "I") else "RGB")
        image.thumbnail((longest_side, longest_side))
        saved = io.BytesIO()
        image.save(saved, "JPEG", quality=85)
    return saved.getvalue()
