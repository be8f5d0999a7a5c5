"""Python's lists, dicts and functions, and the table, written again in the subset.

This code is compiled into each game, and never run by Python. Its own sums are not checked for
overflow, so it uses `checked` wherever a game's numbers are added up. A game's code
can reach any method of a stand-in, so those that Python lacks have names that no game would use.
"""
