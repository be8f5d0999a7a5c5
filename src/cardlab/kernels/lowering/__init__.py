"""From a kernel to LLVM's text. Only this folder imports Numba, and only a compile imports it."""
