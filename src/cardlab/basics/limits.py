"""The largest inputs that cardlab takes."""

GAMES = 10**15
SEED = 2**64 - 1
SHUFFLES = 100_000
SHUFFLE_STEPS = 64
CARDS = 416
RANKS = 60
PLAYERS = 6
JOKERS = 8
MOVES = 64
TURNS = 10**7
WORKERS = 1024
RUNS = 1000
VALUES, VALUES_IN_ALL = 10**6, 5 * 10**6  # That one measure takes, and all of them together.
GROUPS = 1000  # The values of the measure for --by.
TEXT_BYTES = 10**6
SAVED_BYTES = 256 * 10**6
