from collections.abc import Iterator
from os import PathLike
from typing import Any, Literal, final

from numpy.typing import DTypeLike, NDArray

__all__ = [
    "EXTENSIONS",
    "Block",
    "Constant",
    "Diff",
    "Document",
    "Finding",
    "Message",
    "Operation",
    "Pass",
    "Place",
    "Region",
    "Type",
    "Value",
    "__version__",
    "captures",
    "diff",
    "load",
    "main",
    "parse",
    "passes",
]

__version__: str
EXTENSIONS: list[str]

def main(words: list[str], own_path: str | None) -> int: ...
def captures(text: bytes) -> list[tuple[int, int, str]]: ...
def parse(text: str | bytes, *, name: str = "<text>") -> Document:
    """Parses MLIR in any dialect. Text with errors gives a document too: see `Document.findings`."""

def load(path: str | PathLike[str]) -> Document:
    """As `parse`, for a file."""

def diff(
    before: Document | str | bytes, after: Document | str | bytes, *, locations: bool = False, context: int = 3
) -> Diff:
    """Compares two texts as IR: the names of values, blocks and aliases, layout and comments do not count."""

def passes(path: str | PathLike[str], *, locations: bool = False) -> Iterator[Pass]:
    """The dumps of a pass log, in order. The log is read as they are asked for. A damaged dump gives a warning."""
@final
class Place:
    """Where something is written. Lines and columns count from 1."""

    @property
    def file(self) -> str: ...
    @property
    def line(self) -> int: ...
    @property
    def column(self) -> int: ...

@final
class Document:
    """Parsed MLIR. `str()` gives its text."""

    @property
    def operations(self) -> list[Operation]:
        """The operations at the top level."""

    def walk(self, name: str | None = None) -> Iterator[Operation]:
        """Every operation, each before those in its regions. `name` picks some as written: `return`, `arith.*`."""

    def constants(self) -> list[Constant]:
        """Every dense, sparse and resource constant, and every dense array."""

    def findings(self, *, filecheck: bool = False) -> list[Finding]:
        """What `mlir-syntax check` reports, with `--filecheck` if that is asked for."""

@final
class Finding:
    """A fault in a document."""

    @property
    def place(self) -> Place: ...
    @property
    def rule(self) -> str: ...
    @property
    def severity(self) -> Literal["error", "warning"]: ...
    @property
    def message(self) -> str: ...

@final
class Operation:
    """An operation, in generic or custom form. `str()` gives its text."""

    @property
    def name(self) -> str:
        """As written, without quotes: `arith.addi`, or `return` where the prefix is left out."""

    @property
    def operands(self) -> list[Value]:
        """The values that it uses, outside its regions."""

    @property
    def results(self) -> list[Value]:
        """The values that it defines. `%pair:2` is two."""

    @property
    def arguments(self) -> list[Value]:
        """The arguments that a custom form declares for its regions, as `func.func` and `scf.for` do."""

    @property
    def attributes(self) -> dict[str, Any]:
        """Its properties and attributes by name.

        Each is a bool, int, float, str, list, dict or `Constant`. A key without a value gives True. Any other
        attribute, such as a symbol, an affine map or a dialect's own, gives its text. Aliases are followed.
        """

    @property
    def literals(self) -> list[Any]:
        """The attributes that a custom form gives no name, such as the 1 of `arith.constant 1 : i32`."""

    @property
    def keywords(self) -> list[str]:
        """The bare words of a custom form, such as `slt` in `arith.cmpi slt, %a, %b`."""

    @property
    def symbol(self) -> str | None:
        """The name of the symbol that it defines, without `@`."""

    @property
    def regions(self) -> list[Region]: ...
    @property
    def parent(self) -> Operation | None:
        """The operation whose region holds it."""

    @property
    def place(self) -> Place:
        """Where its name is written."""

    def walk(self, name: str | None = None) -> Iterator[Operation]:
        """This operation and those within it, or those of one name among them."""

@final
class Region:
    """A list of blocks in braces."""

    @property
    def blocks(self) -> list[Block]: ...
    @property
    def operations(self) -> list[Operation]:
        """The operations of all its blocks, without those nested in them."""

@final
class Block:
    """A list of operations, with a label unless it is the first of its region."""

    @property
    def label(self) -> str | None:
        """Its name, without `^`."""

    @property
    def arguments(self) -> list[Value]:
        """The arguments in its label. For those in a custom header see `Operation.arguments`."""

    @property
    def operations(self) -> list[Operation]: ...

@final
class Value:
    """A result or an argument. Every use of it gives an equal object."""

    @property
    def name(self) -> str:
        """As `%x`, or `%pair#1`."""

    @property
    def type(self) -> Type | None:
        """None where the text leaves it open."""

    @property
    def definition(self) -> Operation | None:
        """The operation that it is a result of. For an argument, the one whose region has it. None if undefined."""

    @property
    def is_argument(self) -> bool: ...
    @property
    def uses(self) -> list[Operation]:
        """The operation of each use, in order. One that uses it twice is there twice."""

    @property
    def place(self) -> Place:
        """Where it is defined."""

@final
class Type:
    """The type of a value. `str()` gives it as it is written, and it equals that string."""

    @property
    def shape(self) -> tuple[int | None, ...] | None:
        """The sizes of a tensor, a memref or a vector, with None for each that is not fixed."""

    @property
    def element_type(self) -> str | None:
        """The type of the elements of a tensor, a memref, a vector or a complex number."""

    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Constant:
    """A dense, sparse or resource constant, or a dense array. `numpy.asarray` takes it."""

    @property
    def name(self) -> str | None:
        """From `Document.constants`: the global, alias or resource that it is the value of."""

    @property
    def place(self) -> Place: ...
    def numpy(self) -> NDArray[Any]:
        """Decodes it, or raises `Error`.

        bf16 and the narrow floats have the dtypes of `ml_dtypes`. An integer of an odd width has the next wider
        dtype, and f80 and f128 are rounded to float64. A splat gives a read-only view of its one element.
        """

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]: ...

@final
class Diff:
    """How two texts differ. It is false if they are the same IR, and `str()` gives it as a unified diff."""

    @property
    def removed(self) -> list[tuple[int, str]]:
        """The number and the text of each line that only the first has."""

    @property
    def added(self) -> list[tuple[int, str]]:
        """The number and the text of each line that only the second has."""

    def __bool__(self) -> bool: ...

@final
class Message:
    """What the compiler said during a pass. `str()` gives it as it was printed."""

    @property
    def severity(self) -> str: ...
    @property
    def location(self) -> str | None: ...
    @property
    def text(self) -> str: ...

@final
class Pass:
    """One dump of a pass log: a row of `mlir-syntax passes`."""

    @property
    def index(self) -> int:
        """The number of the dump, from 1."""

    @property
    def name(self) -> str:
        """The pass's argument, as `cse`, or else the name of its class."""

    @property
    def when(self) -> str:
        """Whether the dump was printed `before` or `after` the pass."""

    @property
    def symbol(self) -> str | None:
        """The name of the function or module that it ran on."""

    @property
    def changed(self) -> bool | None:
        """None where the log does not tell."""

    @property
    def failed(self) -> bool: ...
    @property
    def messages(self) -> list[Message]: ...
    @property
    def place(self) -> Place:
        """Where the dump starts."""

    def document(self) -> Document:
        """Parses the dump."""

    def diff(self, *, context: int = 3) -> Diff:
        """What the pass did. It raises `Error` where `changed` is None."""
