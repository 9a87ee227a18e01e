"""Bytes to text, and text to a comparable form."""

import unicodedata
from contextlib import suppress

_PLAIN = str.maketrans("’‘ʼ´−", "''''-", "\u200b\ufeff\u00ad")


def decode(content: bytes) -> str:
    """Decode by the byte-order mark, else as UTF-8, else as Windows-1252."""
    with suppress(UnicodeDecodeError):
        return content.decode("utf-8-sig")
    from bs4.dammit import UnicodeDammit  # slow to import, and seldom needed

    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def clean(text: str) -> str:
    """One spelling for what looks the same: accents composed, plain apostrophes, single spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_PLAIN)
    return " ".join(text.split())


def fold(text: str) -> str:
    """A key under which names match whatever their case and accents."""
    if text.isascii():
        return clean(text).lower()
    letters = unicodedata.normalize("NFKD", clean(text).casefold().replace("œ", "oe"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
