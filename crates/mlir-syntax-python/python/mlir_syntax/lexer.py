"""The Pygments lexer `mlir`, which runs the same highlighter as the editors do."""

from collections.abc import Iterator
from functools import cache

from pygments.lexer import Lexer
from pygments.token import Comment, Keyword, Name, Number, Operator, Punctuation, String, Text, _TokenType

from mlir_syntax import _native

# The tokens are chosen so that the usual styles tell them apart. A capture `a.b` that is not here counts as `a`.
_TOKENS = {
    "attribute": Name.Attribute,
    "comment": Comment.Single,
    "comment.documentation": Comment.Preproc,
    "constant": Keyword.Constant,
    "function": Name.Function,
    "function.builtin": Keyword,
    "keyword": Keyword.Pseudo,
    "number": Number,
    "operator": Operator,
    "property": Name.Attribute,
    "punctuation": Punctuation,
    "string": String,
    "string.escape": String.Escape,
    "string.regexp": String.Regex,
    "tag": Name.Label,
    "type": Keyword.Type,
    "variable": Name.Variable,
}

# In UTF-8, these bytes start no character.
_LATER_BYTES = bytes(range(0x80, 0xC0))


@cache
def _token(capture: str) -> _TokenType:
    return _TOKENS.get(capture) or (_token(capture.rpartition(".")[0]) if capture else Text)


class MlirLexer(Lexer):
    """MLIR in any dialect: modules, lit tests, pass logs, and fragments that leave parts out with `...`."""

    name = "MLIR"
    aliases = ["mlir"]
    filenames = [f"*.{extension}" for extension in _native.EXTENSIONS]
    mimetypes = ["text/x-mlir"]

    def __init__(self, **options: object) -> None:
        # By default Pygments drops the blank lines around a text.
        super().__init__(**{"stripnl": False, **options})

    def get_tokens_unprocessed(self, text: str) -> Iterator[tuple[int, _TokenType, str]]:
        data = text.encode(errors="replace")
        index = done = 0
        for start, end, capture in [*_native.captures(data), (len(data), len(data), "")]:
            for token, part in (Text, data[done:start]), (_token(capture), data[start:end]):
                if length := len(part.translate(None, _LATER_BYTES)):
                    yield index, token, text[index : index + length]
                    index += length
            done = end
