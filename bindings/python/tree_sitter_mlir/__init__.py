"""MLIR grammar for tree-sitter, for any dialect."""

from importlib.resources import files
from typing import Final

from ._binding import language


def _query(name: str) -> str:
    return (files(__name__) / "queries" / f"{name}.scm").read_text(encoding="utf-8")


HIGHLIGHTS_QUERY: Final = _query("highlights")
INJECTIONS_QUERY: Final = _query("injections")
LOCALS_QUERY: Final = _query("locals")
TAGS_QUERY: Final = _query("tags")

__all__ = ["HIGHLIGHTS_QUERY", "INJECTIONS_QUERY", "LOCALS_QUERY", "TAGS_QUERY", "language"]
