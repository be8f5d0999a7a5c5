"""The rules compiler: from `play` as written to machine code. docs/architecture.md explains it."""
