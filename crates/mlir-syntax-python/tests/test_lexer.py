import random
import subprocess
import sys

import pytest
from pygments.lexers import get_lexer_by_name, get_lexer_for_filename
from pygments.token import Error, Keyword, Name, String

LEXER = get_lexer_by_name("mlir")


def tokens(text):
    return {value: token for token, value in LEXER.get_tokens(text)}


def test_it_is_found_by_a_file_name():
    assert get_lexer_for_filename("kernel.ttgir").name == "MLIR"


def test_tokens_follow_the_tree():
    found = tokens('acme.kernel @f(%a: f32) {\n  acme.say "é😀", %a {depth = 1}\n}')
    assert [found[text] for text in ("acme.say", "@f", "%a", "f32", '"é😀"', "depth")] == [
        Keyword,
        Name.Function,
        Name.Variable,
        Keyword.Type,
        String,
        Name.Attribute,
    ]


@pytest.mark.parametrize(
    "fragment",
    [
        "%0 = ... : f32\nacme.next",
        "%0 = ...\nacme.next %0 : f32",
        "acme.for ... {\n  ...\n  acme.next ... : f32\n}",
        "...\nacme.next(%a, ...) : (f32, ...) -> tensor<...>\n...",
        '%0 = "acme.one"(...) {...} : (...) -> f32\nacme.next',
    ],
)
def test_fragments_are_coloured(fragment):
    found = tokens(fragment)
    assert (found["acme.next"], found["f32"]) == (Keyword, Keyword.Type)


def test_any_text_comes_back_whole():
    parts = [
        "%a",
        " = ",
        "x.y",
        "...",
        '"',
        "\\",
        "é",
        "😀",
        "\ud800",
        "\0",
        "\n",
        "\r\n",
        "{",
        "}",
        "<",
        ">",
        "[[",
        "{{",
    ]
    parts += ["// CHECK: ", "// -----\n", "// -----// IR Dump After A (a) //----- //\n", "\ufeff", "dense<", "4x"]
    generator = random.Random(1)
    for _ in range(300):
        text = "".join(generator.choices(parts, k=20))
        found = list(LEXER.get_tokens_unprocessed(text))
        assert "".join(value for _, _, value in found) == text
        assert all(token is not Error and text.startswith(value, index) for index, token, value in found)


def test_sphinx_needs_no_set_up(tmp_path):
    (tmp_path / "conf.py").write_text("")
    (tmp_path / "index.rst").write_text("Title\n=====\n\n.. code-block:: mlir\n\n   %0 = acme.add ... : i32\n")
    subprocess.run([sys.executable, "-m", "sphinx", "-q", "-W", tmp_path, tmp_path / "html"], check=True)
    page = (tmp_path / "html/index.html").read_text()
    assert '<span class="k">acme.add</span>' in page and '<span class="kt">i32</span>' in page
