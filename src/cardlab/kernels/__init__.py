"""All that is written for Numba: lanes, deals, shuffles and tuned games."""
