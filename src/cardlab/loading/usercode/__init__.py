"""A user's Python code: importing it, seeing what it reads, and knowing it again."""
