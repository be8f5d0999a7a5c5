"""Reading users' text files, however they were saved."""

import sys
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE, BOM_UTF32_LE
from pathlib import Path
from typing import BinaryIO

from cardlab.basics import limits
from cardlab.basics.errors import InputError
from cardlab.basics.inputs import remember_input

_EMPTY = (b"", BOM_UTF8, BOM_UTF16_LE, BOM_UTF16_BE, BOM_UTF32_LE, BOM_UTF32_BE)


def read_text(path: Path, most: int = limits.TEXT_BYTES, *, pipes: bool = False) -> str:
    return as_text(read_bytes(path, most, pipes=pipes), path)


def read_bytes(path: Path, most: int, *, pipes: bool = False) -> bytes:
    """Pipes and devices can block for ever, so they are taken only on request."""
    try:
        _check_size(path.stat().st_size, path, most)
        if path.is_dir() or not (pipes or path.is_file()):
            raise InputError(f"{path} is not an ordinary file. Give the path of a text file.")
        with path.open("rb") as file:
            return _read(file, path, most)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}. Check the path.") from None


def read_standard_input(most: int = limits.TEXT_BYTES) -> str:
    if sys.stdin is None:
        raise InputError("there is no standard input to read. Give the cards or a file.")
    return as_text(_read(sys.stdin.buffer, "standard input", most), "standard input")


def _check_size(size: int, name: object, most: int) -> None:
    if size > most:
        raise InputError(f"{name} is over the limit of {most // 10**6} MB. Is it the right file?")


def _read(file: BinaryIO, name: Path | str, most: int) -> bytes:
    data = bytearray()
    while chunk := file.read(1 << 16):
        data += chunk
        _check_size(len(data), name, most)
    remember_input(file, name, data)
    return bytes(data)


def as_text(data: bytes, name: Path | str) -> str:
    import json

    from bs4 import UnicodeDammit

    if data in _EMPTY:  # The library takes an empty text for a failure, and logs a warning.
        return ""
    # As `user_encodings`, these come after a byte order mark. Latin-1 fits any bytes, so the
    # library never goes on to ask chardet or the like, which may or may not be installed.
    found = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "cp1252", "latin-1"])
    text = found.unicode_markup
    if text is None or "\0" in text or found.original_encoding == "latin-1":
        raise InputError(
            f"{name} is not text, or is UTF-16 that is cut short or has no byte order mark. "
            "Save it as UTF-8."
        )
    return text.replace("\r\n", "\n").replace("\r", "\n")
