import doctest
import gc
import gzip
import sys
import threading

import ml_dtypes
import mlir_syntax
import numpy as np
import pytest
from mlir_syntax import Error, parse

MODULE = """\
!matrix = tensor<2x?xf32>
#order = [1, 0]
acme.kernel @scale(%input: !matrix) attributes {fast, note = "é", map = affine_map<(i) -> (i)>} {
  %two = acme.constant 2.5 : f32
  %pair:2 = "acme.split"(%input, %two) <{order = #order, sizes = {a = 1 : i8}}> : (!matrix, f32) -> (i1, i64)
  acme.branch eager ^next(%pair#1, %pair#1 : i64, i64)
^next(%a: i64, %b: i64):
  acme.done %a, %missing
}
"""


def test_the_example_in_the_docstring():
    assert doctest.testmod(mlir_syntax) == (0, 4)


@pytest.mark.parametrize("text", [MODULE, MODULE.encode(), "\ufeff" + MODULE.replace("\n", "\r\n").rstrip()])
def test_operations(text):
    document = parse(text, name="a.mlir")
    kernel, two, split, branch, _ = document.walk()
    assert document.operations == [kernel] and kernel.parent is None and split.parent == kernel
    assert (split.name, str(split.place), kernel.symbol) == ("acme.split", "a.mlir:5:13", "scale")
    assert kernel.attributes == {"fast": True, "note": "é", "map": "affine_map<(i) -> (i)>"}
    assert split.attributes == {"order": [1, 0], "sizes": {"a": 1}}
    assert (two.literals, branch.keywords, str(two)) == ([2.5], ["eager"], "%two = acme.constant 2.5 : f32")
    entry, following = kernel.regions[0].blocks
    assert (entry.operations, following.label) == ([two, split, branch], "next")
    assert list(kernel.walk("acme.branch")) == [branch] and branch not in parse(text).walk()


def test_values():
    kernel, two, split, branch, done = parse(MODULE).walk()
    first, second = split.results
    assert (second.name, first.type, second.type, second.definition) == ("%pair#1", "i1", "i64", split)
    assert (first.uses, second.uses, set(branch.operands)) == ([], [branch, branch], {second})
    argument, constant = split.operands
    assert kernel.arguments == [argument] and argument.is_argument and argument.definition == kernel
    assert (str(argument.type), argument.type.shape, argument.type.element_type) == ("!matrix", (2, None), "f32")
    assert constant.definition == two and constant.type in {"f32"} and constant.type != "f64"
    assert done.operands[1].definition is None and done.operands[1].type is None


def test_findings():
    [finding] = parse(MODULE).findings()
    assert (finding.rule, str(finding)) == ("undefined", "<text>:8:17: error: `%missing` is not defined")
    test = parse("// RUN: opt %s | FileCheck %s\n// CHECK: a\n// CHECK-NEXT a.b\na.b\n")
    assert test.findings() == [] and [(it.severity, it.place.line) for it in test.findings(filecheck=True)] == [
        ("warning", 3)
    ]
    assert parse("// expected-error @+1 {{no}}\na.b %x\n").findings() == []


@pytest.mark.parametrize(
    ("constant", "dtype", "values"),
    [
        ("dense<[[1.5], [-2.0]]> : tensor<2x1xf32>", np.float32, [[1.5], [-2.0]]),
        ('dense<"0xC03F00C0"> : tensor<2xbf16>', ml_dtypes.bfloat16, [1.5, -2.0]),
        ("dense<[448.0, -0.5]> : tensor<2xf8E4M3FN>", ml_dtypes.float8_e4m3fn, [448.0, -0.5]),
        ("dense<[6.0, -0.5]> : tensor<2xf4E2M1FN>", ml_dtypes.float4_e2m1fn, [6.0, -0.5]),
        ("dense<[7.5, -1.0]> : tensor<2xf6E2M3FN>", ml_dtypes.float6_e2m3fn, [7.5, -1.0]),
        ("dense<[0.25, 8.0]> : tensor<2xf8E8M0FNU>", ml_dtypes.float8_e8m0fnu, [0.25, 8.0]),
        ("dense<[1.5, 2.0]> : tensor<2xtf32>", np.float32, [1.5, 2.0]),
        ("dense<[true, false, true]> : tensor<3xi1>", np.bool_, [True, False, True]),
        ('dense<"0x05"> : tensor<3xi1>', np.bool_, [True, False, True]),
        ("dense<[-8, 7]> : tensor<2xi4>", np.int8, [-8, 7]),
        ("dense<[255, 1]> : tensor<2xui8>", np.uint8, [255, 1]),
        ("dense<[-3, 70000]> : tensor<2xi24>", np.int32, [-3, 70000]),
        (f"dense<[{2**200}]> : tensor<1xi256>", object, [2**200]),
        ("dense<[(1.0, -2.0)]> : tensor<1xcomplex<f32>>", np.complex64, [1 - 2j]),
        ("dense<[(1, 2)]> : tensor<1xcomplex<i8>>", np.complex128, [1 + 2j]),
        ('dense<["a", "b"]> : tensor<2x!x.string>', object, ["a", "b"]),
        ("dense<7> : tensor<index>", np.int64, 7),
        ("dense<7> : tensor<2xi16>", np.int16, [7, 7]),
        ("dense<> : tensor<0xf16>", np.float16, []),
        ("sparse<[[1]], [5]> : tensor<3xi32>", np.int32, [0, 5, 0]),
        ("array<i64: 1, 2>", np.int64, [1, 2]),
    ],
)
def test_constants(constant, dtype, values):
    array = np.asarray(next(parse(f"x.a {{data = {constant}}}").walk()).attributes["data"])
    assert array.dtype == dtype and array.tolist() == values


def test_named_constants_and_resources():
    text = """x.global @w : tensor<2xi8> = dense_resource<blob>
    {-# dialect_resources: {builtin: {blob: "0x0100000003FF"}} #-}"""
    [constant] = parse(text).constants()
    assert (constant.name, constant.numpy().tolist()) == ("w", [3, -1])


def test_a_short_text_cannot_ask_for_all_memory():
    splat, sparse = parse(
        "x.a dense<2> : tensor<999999x999999xi8>, sparse<[[0]], [1]> : tensor<999999999999xi8>"
    ).constants()
    assert splat.numpy()[999998, 5] == 2
    with pytest.raises(Error, match="1:42: 999999999999 elements"):
        sparse.numpy()
    with pytest.raises(Error, match="results are too many"):
        _ = next(parse("%x:999999999 = x.a").walk()).results
    with pytest.raises(Error, match="nested"):
        _ = next(parse("x.a {a = " + "[" * 5000 + "]" * 5000 + "}").walk()).attributes


def test_errors_name_the_place(tmp_path):
    (path := tmp_path / "a.mlir").write_text("\nx.a dense<[1, 300]> : tensor<2xi8>")
    with pytest.raises(Error, match="a.mlir:2:15: `300` is out of range") as raised:
        mlir_syntax.load(path).constants()[0].numpy()
    assert (raised.value.file, raised.value.line, raised.value.column) == (str(path), 2, 15)
    with pytest.raises(FileNotFoundError, match="absent.mlir"):
        mlir_syntax.load(tmp_path / "absent.mlir")
    path.write_bytes(b"ML\xefR\x0d")
    with pytest.raises(Error, match="a.mlir: .*bytecode"):
        mlir_syntax.load(path)


def test_objects_keep_their_document_alive():
    value = list(parse(MODULE).walk())[2].operands[0]
    constant = parse("x.a dense<3> : tensor<i8>").constants()[0]
    gc.collect()
    parse("y.b " * 1000)
    assert (value.definition.symbol, value.type.shape, constant.numpy()) == ("scale", (2, None), 3)


def test_other_threads_run_during_a_parse():
    """With no switch by time, this thread gets its turn early only if the parse gives up the lock."""
    text, done = "x.a 1\n" * 50_000, []
    worker = threading.Thread(target=lambda: done.append(parse(text)))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        worker.start()
        ran_meanwhile = not done
    finally:
        sys.setswitchinterval(interval)
    worker.join()
    assert ran_meanwhile and len(done[0].operations) == 50_000


def test_diff():
    before = "%0 = x.one\n%1 = x.neg %0\n"
    assert not mlir_syntax.diff(parse(before), "%a = x.one // Renamed.\n%b = x.neg %a")
    diff = mlir_syntax.diff(before, "%a = x.one\n%b = x.abs %a")
    assert (diff.removed, diff.added) == ([(2, "%1 = x.neg %0")], [(2, "%b = x.abs %a")])
    assert diff and "\n+%b = x.abs %a\n" in str(diff)
    assert mlir_syntax.diff('x.a loc("a")', 'x.a loc("b")', locations=True)


LOG = """\
// -----// IR Dump After A (a) //----- //
func.func @f() {
  x.one
}

// -----// IR Dump After B (b) //----- //
func.func @f() {
  x.one
}

in.mlir:2:3: error: cannot lower
// -----// IR Dump After C Failed (c) //----- //
func.func @f() {
  x.two
}
"""


def test_passes(tmp_path):
    (path := tmp_path / "a.log.gz").write_bytes(gzip.compress(LOG.encode()))
    found = list(mlir_syntax.passes(path))
    assert [(it.name, it.changed, it.failed) for it in found] == [
        ("a", None, False),
        ("b", False, False),
        ("c", True, True),
    ]
    last = found[-1]
    assert (last.index, last.symbol, last.place.line, last.when) == (3, "f", 12, "after")
    assert [(it.severity, it.text) for it in last.messages] == [("error", "cannot lower")]
    assert last.diff().added == [(14, "  x.two")]
    assert [(it.name, it.place.line) for it in last.document().walk()] == [("func.func", 13), ("x.two", 14)]


def test_an_unknown_effect_is_no_empty_diff(tmp_path):
    (path := tmp_path / "a.log").write_text(LOG.removesuffix("\n").rstrip().removesuffix("}"))
    with pytest.warns(UserWarning, match=r"a.log:\d+:1: this dump is cut off"):
        *_, last = mlir_syntax.passes(path)
    with pytest.raises(Error, match="both sides"):
        last.diff()


def test_a_walk_takes_the_start_of_a_name():
    assert [it.name for it in parse("a.one\nab.two\na.three").walk("a.*")] == ["a.one", "a.three"]


def test_notebooks_show_colours_and_cut_long_text():
    document = parse('x.a "</pre><script>"\n' * 1000 + "x.last")
    html = document._repr_html_()
    assert '<span class="function-builtin">x.a</span>' in html and "801 more lines" in html
    assert "<script" not in html and "x.last" not in html and "body" not in html
    [weights] = parse('x.w dense<"0x' + "00" * 100_000 + '"> : tensor<100000xi8>').walk()
    assert len(weights._repr_html_()) < 10_000 and ">i8</span>" in weights._repr_html_()
    assert '<ins>+<span class="function-builtin">x.b</span>' in mlir_syntax.diff("x.a", "x.b")._repr_html_()
