"""wasmtime stands in for a browser, so that WebAssembly is tested without one."""

from array import array
from contextlib import contextmanager
from functools import cache, lru_cache
from unittest import mock

import wasmtime

from cardlab.basics import webassembly
from cardlab.cards.card import codes_of
from cardlab.compiler.library.layout import PLAY_KEY
from cardlab.compiler.settings import as_words
from cardlab.compiler.study import study
from cardlab.compiler.wasm.linking import dealer_for, link


@cache
def _engine():
    config = wasmtime.Config()
    config.parallel_compilation = False
    return wasmtime.Engine(config)


@lru_cache(8)
def _compiled(code):
    return wasmtime.Module(_engine(), code)


class Instance:
    def __init__(self, code):
        self._store = wasmtime.Store(_engine())
        self._exports = wasmtime.Instance(self._store, _compiled(code), []).exports(self._store)

    def call(self, name):
        return self._exports[name](self._store)

    def read(self, start, size):
        return bytes(self._exports["memory"].read(self._store, start, start + size))

    def write(self, start, data):
        if data:
            self._exports["memory"].write(self._store, data, start)


class OneGame:
    """A game's own function, which is given each deck."""

    def __init__(self, setup, size):
        program, self._cells = study(setup).program, len(setup.game.measures) + 3
        settings = as_words(setup.game, program.settings)
        code, self._areas, _ = link(setup, program, settings, dealer_for((), False), 0)
        self._instance = Instance(code)
        self._instance.write(self._areas["given"], array("Q", setup.given(size, ())).tobytes())
        self._instance.write(self._areas["settings"], array("q", settings).tobytes())

    def play(self, deck, key):
        self._instance.write(self._areas["deck"], codes_of(deck))
        self._instance.write(self._areas["given"] + 8 * PLAY_KEY, key.to_bytes(8, "little"))
        return self._instance.call("game")

    def row(self):
        return array("q", self._instance.read(self._areas["result"], 8 * self._cells)).tolist()

    def gathered(self, size):
        return self._instance.read(self._areas["gathered"], size)


@contextmanager
def as_in_a_browser():
    with mock.patch.multiple(webassembly, IS_OFFERED=True, Instance=Instance):
        yield
