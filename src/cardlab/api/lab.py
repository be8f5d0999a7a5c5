"""cardlab.lab"""

from cardlab.basics.files import PathLike, as_path
from cardlab.basics.inputs import remembering_inputs
from cardlab.basics.writing import check_writable, write_file
from cardlab.laboratory.packing import lab_page
from cardlab.laboratory.shelving import shelf_with
from cardlab.laboratory.third_party import third_party_files
from cardlab.loading.finding import GameLike, load
from cardlab.storage.guard import check_replaceable


@remembering_inputs()
def lab(*games: GameLike, html: PathLike, assets: PathLike | None = None) -> None:
    """Write a page that runs cardlab in a browser, with the built-in games and these.

    Its third-party files come from `assets`, a node_modules folder, or else are downloaded once.
    """
    named, path = list(map(load, games)), as_path(html)
    check_replaceable(path)
    check_writable(path)
    files = third_party_files(None if assets is None else as_path(assets))
    page = lab_page(shelf_with(named), files)
    check_replaceable(path)  # Again, since solving a game may have shown what it reads.
    write_file(path, page.encode())
