"""The users' files that cardlab has run, by the private package that each was given."""

from typing import TYPE_CHECKING

from cardlab.basics.authors import package_of

if TYPE_CHECKING:
    from cardlab.loading.usercode.importing import UserProgram

PROGRAMS: "dict[str, UserProgram]" = {}


def program_of(thing: object) -> "UserProgram | None":
    """The program in which a class or a function was defined, if cardlab loaded it."""
    return program_named(str(getattr(thing, "__module__", "")))


def program_named(module: str) -> "UserProgram | None":
    return PROGRAMS.get(package_of(module))
