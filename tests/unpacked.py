"""An archive as text that can be searched, whatever the format of each of its files."""

import io
import re
import zlib
from zipfile import ZipFile

import netCDF4
import numpy as np
from PIL import Image


def texts_of(path):
    with ZipFile(path) as archive:
        return {name: f"{name}\n{_text(name, archive.read(name))}" for name in archive.namelist()}


def found_in(texts, words):
    """By file, those of the words that it holds, in any case."""
    found = {
        name: [word for word in words if word.casefold() in folded]
        for name, folded in ((name, text.casefold()) for name, text in texts.items())
    }
    return {name: words for name, words in found.items() if words}


def coordinates_in(texts, positions):
    """By file, the positions whose latitude and longitude it both holds, to 0.0001°.

    Among so many numbers, one of the two is often met by chance. In the drawing of a figure both
    may be, so only its words are searched.
    """
    wanted, found = np.round(1e4 * positions).astype(int), {}
    for name, text in texts.items():
        numbers = np.array(re.findall(r"-?\d{1,3}\.\d{4,}", text), float)
        if (both := np.isin(wanted, np.round(1e4 * numbers)).all(axis=1)).any():
            found[name] = positions[both]
    return found


def _text(name, content):
    if name.endswith(".pdf"):
        return _of_pdf(content)
    if name.endswith(".png"):
        with Image.open(io.BytesIO(content)) as image:
            return str([image.text, dict(image.getexif()), image.info])
    if name.endswith(".nc"):
        with netCDF4.Dataset(name, memory=content) as dataset:
            parts = [(vars(v), np.ravel(v[:]).tolist()) for v in dataset.variables.values()]
            return str([vars(dataset), list(dataset.variables), parts])
    text = content.decode()
    if name.endswith(".svg"):
        return re.sub(r' (d|x|y|width|height|transform|xlink:href)="[^"]*"', "", text)
    return text


def _of_pdf(content):
    """Its strings, in the metadata and on the pages. A page's are in UTF-16, and cut by kerning."""
    stream = re.compile(rb"stream\n(.*?)\nendstream", re.DOTALL)
    string = re.compile(rb"\(((?:\\.|[^\\()])*)\)", re.DOTALL)
    pages = (each for each in map(zlib.decompress, stream.findall(content)) if b"\nBT\n" in each)
    written = b"".join(text for page in pages for text in string.findall(page))
    metadata = b" ".join(string.findall(stream.sub(b"", content)))
    return re.sub(rb"\\(.)", rb"\1", written + metadata).replace(b"\0", b"").decode("latin-1")
