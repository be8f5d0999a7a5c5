"""Command lines that are ready to paste."""

import re
import shlex
import sys

from cardlab.loading.description import Description
from cardlab.loading.toml import single_quoted
from cardlab.rules.dealing import Dealing


def command_line(command: str, about: Description, dealing: Dealing, **options: object) -> str:
    """It spells out the rules, so it works even if a rules file has since changed."""
    words = ["cardlab", command, *about.arguments]
    settings = dealing.to_dict()
    if settings["method"] == "riffle":
        settings["method"] = None
    # The seed reads best first, and the game's number last.
    for name, value in ({"seed": None} | settings | options).items():
        if value is not None and value is not False:
            words += [f"--{name.replace('_', '-')}", *([] if value is True else [str(value)])]
    return " ".join(map(_for_windows if sys.platform == "win32" else shlex.quote, words))


def _for_windows(word: str) -> str:
    """One word for PowerShell, and wherever it can be, for the Command Prompt too."""
    if re.fullmatch(r"[\w.:/\\=+-]+", word):
        return word
    word = single_quoted(word)  # The shells do not agree on how to pass a double quote.
    if not re.search(r'["“”„$`]|\\$', word):
        return f'"{word}"'
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"
