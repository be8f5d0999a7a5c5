"""How many lanes to work on at once: enough to keep the processor busy, and few enough to stay
in its registers. No result depends on it."""

from cardlab.kernels.lanes import Kind
from cardlab.kernels.machine import processor
from cardlab.rules.dealing import LANES

WIDE = "+avx512f" in processor().features

WIDTH = 32 if WIDE else 8
WORDS = Kind(WIDTH, 64)
HALVES = Kind(2 * WIDTH, 32)
SHORTS, BYTES = Kind(LANES, 16), Kind(LANES, 8)
