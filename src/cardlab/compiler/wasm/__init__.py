"""The back end for WebAssembly, which is the machine code of a browser."""
