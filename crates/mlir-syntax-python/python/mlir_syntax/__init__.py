"""MLIR in any dialect, without LLVM.

>>> import mlir_syntax
>>> document = mlir_syntax.parse("%w = acme.weights {data = dense<[1.5, -2.0]> : tensor<2xf32>}")
>>> [operation] = document.walk()
>>> operation.attributes["data"].numpy().tolist()
[1.5, -2.0]
"""

from mlir_syntax._native import (
    Block,
    Constant,
    Diff,
    Document,
    Finding,
    Message,
    Operation,
    Pass,
    Place,
    Region,
    Type,
    Value,
    diff,
    load,
    parse,
    passes,
)
from mlir_syntax._native import __version__ as __version__

__all__ = [
    "Block",
    "Constant",
    "Diff",
    "Document",
    "Error",
    "Finding",
    "Message",
    "Operation",
    "Pass",
    "Place",
    "Region",
    "Type",
    "Value",
    "diff",
    "load",
    "parse",
    "passes",
]


class Error(ValueError):
    """A file that is no MLIR text, or a part of one that gives no value. The message starts with the place."""

    def __init__(self, message: str, file: str = "", line: int | None = None, column: int | None = None) -> None:
        super().__init__(message)
        self.file = file
        self.line = line
        self.column = column
