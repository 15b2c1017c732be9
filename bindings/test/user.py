"""Prints the highlight captures of a file, with the installed Python package."""

import sys
from pathlib import Path

import tree_sitter_mlir

from tree_sitter import Language, Parser, Query, QueryCursor

language = Language(tree_sitter_mlir.language())
root = Parser(language).parse(Path(sys.argv[1]).read_bytes()).root_node
assert not root.has_error
for source in tree_sitter_mlir.INJECTIONS_QUERY, tree_sitter_mlir.LOCALS_QUERY, tree_sitter_mlir.TAGS_QUERY:
    assert Query(language, source).pattern_count
for name, nodes in QueryCursor(Query(language, tree_sitter_mlir.HIGHLIGHTS_QUERY)).captures(root).items():
    for node in nodes:
        print(name, (node.text or b"").decode())
