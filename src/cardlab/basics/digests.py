"""Digests. hashlib loads OpenSSL, so a command that needs none of them does not import it."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any


@cache
def _hashlib() -> Any:
    return import_module("hashlib")


def digest(data: bytes | bytearray) -> str:
    return str(_hashlib().sha256(data).hexdigest())


def text_digest(text: str) -> str:
    return digest(text.encode(errors="backslashreplace"))


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return str(_hashlib().file_digest(file, "sha256").hexdigest())


def quick_digest(data: bytes) -> bytes:
    return bytes(_hashlib().blake2b(data).digest())
