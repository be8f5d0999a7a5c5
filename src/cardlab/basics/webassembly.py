"""Running WebAssembly from Python in a browser. Pyodide reaches the browser as the module `js`."""

import sys
from functools import lru_cache
from importlib import import_module
from typing import Any

IS_OFFERED = sys.platform == "emscripten"


class Instance:
    """A module with a memory of its own."""

    def __init__(self, code: bytes) -> None:
        js = import_module("js")
        self._exports = js.WebAssembly.Instance.new(_compiled(code)).exports
        self._memory = js.Uint8Array.new(self._exports.memory.buffer)

    def call(self, name: str) -> int:
        return int(getattr(self._exports, name)())

    def read(self, start: int, size: int) -> bytes:
        return bytes(self._memory.subarray(start, start + size).to_bytes())

    def write(self, start: int, data: bytes) -> None:
        self._memory.subarray(start, start + len(data)).assign(data)


@lru_cache(8)
def _compiled(code: bytes) -> Any:
    """A browser optimises a module as it runs, so a later run gains by having the same one."""
    js = import_module("js")
    (buffer := js.Uint8Array.new(len(code))).assign(code)
    return js.WebAssembly.Module.new(buffer)
