"""What the page can ask for. Each file has one function, which yields the `replies`."""
