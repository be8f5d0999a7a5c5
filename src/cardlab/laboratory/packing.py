"""The lab as one HTML file: its own page, cardlab's source, Pyodide and the editor."""

import gzip
import json
from base64 import b64encode
from html import escape
from pathlib import Path
from string import Template

from cardlab.basics.version import PACKAGE, VERSION
from cardlab.chance.shuffles import METHODS
from cardlab.laboratory.sheets import Data
from cardlab.laboratory.third_party import Files, licences

_PAGE = Path(__file__).parent / "page"
_STYLES = ("page.css", "results.css", "editor.css")


def lab_page(shelf: Data, files: Files) -> str:
    scripts = {
        f"lab/{path.name}": _address(path.read_bytes()) for path in sorted(_PAGE.glob("*.js"))
    }
    editor = [
        data for name, data in files.items() if name.startswith("ace") and name.endswith(".js")
    ]
    held = {
        name.partition("/")[2]: data for name, data in files.items() if name.startswith("pyodide/")
    }
    held |= {"editor.js": b";\n".join(editor), "cardlab.json": json.dumps(_source()).encode()}
    return Template(_text(_PAGE / "page.html")).substitute(
        style="".join(_text(_PAGE / name) for name in _STYLES),
        methods="".join(f"<option>{name}</option>" for name in METHODS),
        version=VERSION,
        licences="".join(
            f"<h3>{escape(what)}</h3><pre>{escape(text)}</pre>"
            for what, text in licences(files).items()
        ),
        shelf=json.dumps(shelf).replace("<", "\\u003c"),  # So that no text can close the element.
        scripts=json.dumps({"imports": scripts}),
        held="\n".join(
            f'<script type="application/gzip" id="{name}">{_packed(data)}</script>'
            for name, data in held.items()
        ),
    )


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _address(script: bytes) -> str:
    return f"data:text/javascript;base64,{b64encode(script).decode()}"


def _packed(data: bytes) -> str:
    return b64encode(gzip.compress(data, 6, mtime=0)).decode()


def _source() -> dict[str, str]:
    paths = [*PACKAGE.rglob("*.py"), *(PACKAGE / "views" / "replay_page").iterdir()]
    return {path.relative_to(PACKAGE.parent).as_posix(): _text(path) for path in sorted(paths)}
