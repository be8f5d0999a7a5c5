"""Getting the page's third-party files. A server on this machine stands in for the registry."""

import http.server
import io
import json
import tarfile
import threading
from pathlib import Path

import pytest
from helpers import ROOT, assert_refused

import cardlab
from cardlab.basics.digests import digest
from cardlab.laboratory import third_party
from cardlab.laboratory.third_party import PACKAGES, Package, third_party_files

TOY = Package("toy", "1.2.3", ("a.js", "deep/b.js"), digest(b"onetwo"))
FILES = {"toy/a.js": b"one", "toy/deep/b.js": b"two"}


def packed(files):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:gz") as archive:
        for name, data in files.items():
            member = tarfile.TarInfo(name.replace("toy/", "package/"))
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return buffer.getvalue()


@pytest.fixture
def registry(monkeypatch):
    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            self.send_response(200 if server.package else 404)
            self.end_headers()
            self.wfile.write(server.package)

        def log_message(self, *said):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.package = [], packed(FILES | {"toy/../other.js": b"more"})
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(third_party, "PACKAGES", (TOY,))
        monkeypatch.setattr("cardlab.basics.cache.downloads", lambda: Path("kept"))
        yield server
        server.shutdown()


def test_a_package_is_downloaded_once_and_again_if_its_copy_is_damaged(registry):
    assert third_party_files(None) == third_party_files(None) == FILES
    assert registry.asked == ["/toy/-/toy-1.2.3.tgz"]
    assert sorted(path.name for path in Path().rglob("*.js")) == ["a.js", "b.js"]
    Path("kept/toy/a.js").write_text("on")
    assert third_party_files(None) == FILES and len(registry.asked) == 2


@pytest.mark.parametrize(
    ("package", "cause"),
    [
        (packed(FILES | {"toy/a.js": b"eno"}), "checksum"),
        (packed(FILES)[:40], "cannot download toy"),
        (b"<p>Please sign in to the school's network.</p>", "cannot download toy"),
        (b"", "404"),
    ],
    ids=["altered", "cut short", "another page", "missing"],
)
def test_a_failed_download_keeps_nothing_and_names_the_command(registry, cli, package, cause):
    registry.package = package
    outcome = cli("lab --html lab.html")
    assert outcome.status and cause in outcome.err and "npm install pyodide@" in outcome.err
    assert list(Path().iterdir()) == []


def test_assets_are_checked_and_nothing_is_downloaded(registry, cli):
    assert_refused(cli("lab --html lab.html --assets modules"), "lacks toy", "npm install")
    for name, data in FILES.items():
        Path("modules", name).parent.mkdir(parents=True, exist_ok=True)
        Path("modules", name).write_bytes(data)
    assert third_party_files(Path("modules")) == FILES
    Path("modules/toy/a.js").write_text("newer")
    assert_refused(cli("lab --html lab.html --assets modules"), "a different toy", "1.2.3")
    assert registry.asked == []


def test_a_bad_game_or_place_is_refused_before_any_download(registry):
    Path("mine.py").write_text("def mine(table):\n    return True\n")
    for game, html in [
        ("solitare", "lab.html"),
        ("clock", "no/lab.html"),
        ("mine.py:mine", "mine.py"),
    ]:
        with pytest.raises(cardlab.InputError):
            cardlab.lab(game, html=html)
    assert registry.asked == [] and "return True" in Path("mine.py").read_text()


def test_package_json_has_the_same_versions():
    listed = json.loads((ROOT / "package.json").read_text())["dependencies"]
    assert listed == {package.name: package.version for package in PACKAGES}
