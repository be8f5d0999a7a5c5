"""Keys as text: in rules files, and after --set."""

import re
from contextlib import suppress
from typing import Any

from cardlab.basics.errors import InputError, quote
from cardlab.basics.numbers import read_number

_MOST_DOTS = 100
# Strings and comments come first, so that a slip is found only outside them.
_SLIPS = r"""(?isx)
    (?P<kept> "{3} (?:\\.?|[^\\])*? (?:"{3,5}|\Z) | '{3} .*? (?:'{3,5}|\Z)
            | " (?:\\.|[^"\\\n])* "? | ' [^'\n]* '? | \# [^\n]* )
    | \b (?P<truth> true|false ) \b
    | \xa0
"""


def read_toml(text: str) -> dict[str, Any]:
    import tomllib

    for number, line in enumerate(text.split("\n"), start=1):
        # tomllib takes quadratic time and memory over a key with very many dots.
        if line.count(".") > _MOST_DOTS and not line.lstrip().startswith("#"):
            raise InputError(f"line {number} has over {_MOST_DOTS} dots. Shorten it.")
    try:
        with suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(text)
        return tomllib.loads(_repaired(text))
    except RecursionError:
        raise InputError("its brackets are nested too deeply. Take some out.") from None
    except ValueError as error:
        lines = text.rstrip().count("\n") + 1
        cause = str(error)[-200:].replace("at end of document", f"at the end, line {lines}")
        raise InputError(
            f'broken TOML: {cause}. Lines read key = value, with text in "straight quotes".'
        ) from None


def _repaired(text: str) -> str:
    """Forgive True and FALSE, and the no-break spaces of text copied from a web page."""
    return re.sub(_SLIPS, lambda slip: slip["kept"] or (slip["truth"] or " ").lower(), text)


def write_value(value: Any) -> str:
    """Plain data as one line of TOML."""
    if isinstance(value, dict):
        pairs = (f"{_write_name(name)} = {write_value(part)}" for name, part in value.items())
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(write_value, value)) + "]"
    import json

    return "".join(map(_visible, json.dumps(value, ensure_ascii=False)))


def _write_name(name: object) -> str:
    return str(name) if re.fullmatch(r"[A-Za-z0-9_-]+", str(name)) else write_value(str(name))


def _visible(letter: str) -> str:
    """JSON leaves in DEL, which TOML forbids, and much that no terminal would show."""
    if letter.isprintable():
        return letter
    return f"\\u{ord(letter):04x}" if letter <= "\uffff" else f"\\U{ord(letter):08x}"


def write_setting(name: str, value: Any) -> str:
    """The KEY=VALUE that `read_setting` reads back."""
    bare = isinstance(value, str) and value.isprintable() and read_value(value) == value != ""
    return f"{name}={value if bare else write_value(value)}"


def single_quoted(setting: str) -> str:
    """KEY=VALUE with 'single' quotes in place of "double" ones, if that means the same."""
    name, equals, text = setting.partition("=")
    changed = text.replace('"', "'")
    return name + equals + changed if read_value(changed) == read_value(text) else setting


def split_setting(setting: str, example: str) -> tuple[str, str]:
    name, equals, text = setting.partition("=")
    if not (name.strip() and equals and text.strip()):
        raise InputError(f"{quote(setting)} is not KEY=VALUE. Write it like {example}.")
    return name.strip(), text.strip()


def read_setting(setting: str) -> tuple[str, Any]:
    name, text = split_setting(setting, "ranks=10")
    return name, read_value(text)


def read_value(text: str) -> Any:
    """A value typed on the command line: a count, TOML, a list such as A,7,8, or bare text."""
    text = text.strip()
    number = read_number(text)
    if number is not None and abs(number) < 10**300:
        return int(number) if number.denominator == 1 and "." not in text else float(number)
    with suppress(InputError):
        if "\n" not in text:
            return read_toml(f"value = {text}")["value"]
    if text.startswith('"'):
        import json

        with suppress(ValueError):  # Text with very many dots, or with bytes that are not Unicode.
            return json.loads(text)
    if "," in text or text.startswith("["):
        items = text.removeprefix("[").removesuffix("]").split(",")
        if not any(set(item) & set("[]{}") for item in items):
            return [read_value(item) for item in items]
    return text
