"""The names of the compiler's own operations. primitives.py writes the code of each."""

from typing import Any


class Primitive:
    """It has a meaning only in compiled code."""


def _new(count: int) -> Any:
    return [Primitive() for _ in range(count)]


# Rings. Only `push` and `push_front` check anything. `push` may be told whether to keep its item.
size, item, put, push, push_front, drop, drop_front = _new(7)
new_tuple, can_copy_quickly, copy_quickly, stamp, check_unchanged = _new(5)
holds_cards, eight_cards, may_be_undealt = _new(3)

# Questions that are answered while compiling, and constant dicts.
is_ring, is_made, is_constant, is_generator, has_method, has_one_type, as_constant = _new(7)
look_up, pairs_of, fields_of, make_struct, number_for, by_type, set_attribute = _new(7)
own_method, by_fields, is_look, note_chance, note_print, with_changes, forbid_changes = _new(7)

# To refuse the rules; to give one game to Python, for it to report a mistake or to play past a
# limit; or to leave the game if the run is stopped.
refuse, give_up, leave_to_python, check_stop = _new(4)

# Numbers and cards.
checked, count_ones, scaled, card_of, code_of, draw_order, drawn_card = _new(7)

# Memory that the caller provides.
peek, poke, dealt_cards, leave_card = _new(4)
