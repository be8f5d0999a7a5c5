"""Kernels written by hand for a few hot cases. Each must play the readable game's very games."""
