"""A picture as the ledger keeps it: a small JPEG, with nothing of the original file but what it shows."""

import warnings
from io import BytesIO
from pathlib import Path

from ledger.errors import Refusal
from ledger.files import read_bytes

MAX_BYTES, MAX_PIXELS = 20_000_000, 30_000_000
SIDE, QUALITY = 400, 82
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")


def too_large() -> Refusal:
    limits = f"{MAX_BYTES // 10**6} MB and {MAX_PIXELS // 10**6} million pixels"
    return Refusal(
        "too-large", f"A portrait is made from a picture of at most {limits}.", "Choose a smaller one."
    )


def read(path: Path) -> bytes:
    if path.is_file() and path.stat().st_size > MAX_BYTES:
        raise too_large()
    return read_bytes(path, MAX_BYTES)


def shrunk(data: bytes) -> bytes:
    from PIL import Image, ImageOps

    if len(data) > MAX_BYTES:
        raise too_large()
    try:
        # Pillow warns of a large picture, and of odd metadata; the first is refused here, the second dropped.
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=_FORMATS) as opened:
            opened.draft(None, (2 * SIDE, 2 * SIDE))  # a JPEG of any size can be decoded small
            if opened.width * opened.height > MAX_PIXELS:
                raise too_large()
            upright = ImageOps.exif_transpose(opened)
            if upright.mode == "I;16":  # converting would clip its shades, not scale them
                upright = upright.point(lambda shade: shade / 256)
            picture = upright.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large() from None
    except (OSError, ValueError, SyntaxError, EOFError):
        message = "That file is not a whole JPEG, PNG, WebP or GIF picture."
        raise Refusal("not-a-picture", message, "Save or export it as a JPEG, and try again.") from None
    picture.thumbnail((SIDE, SIDE), Image.Resampling.LANCZOS)
    flat, kept = Image.new("RGB", picture.size, "white"), BytesIO()
    flat.paste(picture, mask=picture)
    flat.save(kept, "JPEG", quality=QUALITY, optimize=True)
    return kept.getvalue()
