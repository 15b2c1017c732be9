"""The command, the stubs, and what importing the module leaves alone."""

import doctest
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from mlir_syntax import _native

COMMAND = Path(sys.executable).with_name("mlir-syntax")
WAYS = [[COMMAND], [sys.executable, "-m", "mlir_syntax"]]


def run(*words, **options):
    return subprocess.run(words, capture_output=True, text=True, **options)


def test_the_command_has_the_statuses_of_the_binary():
    assert [run(COMMAND, "check", "-", input=text).returncode for text in ("x.a", "x.a %b")] == [0, 1]
    misuse = run(COMMAND, "check", "--nonsense")
    assert misuse.returncode == 2 and "Usage: mlir-syntax check" in misuse.stderr


@pytest.mark.parametrize("way", WAYS)
def test_setup_registers_the_installed_command(way, tmp_path):
    ran = run(*way, "setup", "helix", env={**os.environ, "XDG_CONFIG_HOME": str(tmp_path), "CFLAGS": "-O0"})
    assert f'command = "{COMMAND}"' in (tmp_path / "helix/languages.toml").read_text(), ran


def test_the_server_answers_and_ctrl_c_ends_it():
    request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"capabilities": {}}})
    with subprocess.Popen(
        [COMMAND, "lsp"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as server:
        server.stdin.write(f"Content-Length: {len(request)}\r\n\r\n{request}".encode())
        server.stdin.flush()
        length = int(server.stdout.readline().split()[1])
        server.stdout.readline()
        assert json.loads(server.stdout.read(length))["result"]["capabilities"]["hoverProvider"]
        server.send_signal(signal.SIGINT)
        assert server.wait(60) == -signal.SIGINT


@pytest.mark.skipif(sys.platform != "linux", reason="it asks Linux which signals are caught")
def test_using_the_library_sets_no_signal_handler():
    script = """
def handlers():
    return [line for line in open("/proc/self/status") if line.startswith(("SigCgt", "SigIgn"))]
import threading
threading.Thread().start()  # The C library takes a signal for itself with the first thread.
before = handlers()
import mlir_syntax
mlir_syntax.parse("x.a %b").findings()
assert handlers() == before
"""
    assert run(sys.executable, "-c", script).returncode == 0


@pytest.mark.skipif(sys.platform != "linux", reason="it reads an ELF file")
def test_its_tree_sitter_is_its_own():
    """With no symbol of tree-sitter or of malloc exported or imported, no other copy can be touched."""
    symbols = [line.split()[-2:] for line in run("nm", "-D", _native.__file__).stdout.splitlines()]
    assert ["T", "PyInit__native"] in symbols
    assert not [name for kind, name in symbols if name.startswith(("ts_", "mi_")) or (kind == "T" and "alloc" in name)]


def test_the_stubs_match_the_module(tmp_path):
    ran = run(sys.executable, "-m", "mypy.stubtest", "mlir_syntax._native", cwd=tmp_path)
    assert ran.returncode == 0, ran.stdout


def test_the_manual_runs_as_written(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[3])
    failed, attempted = doctest.testfile("docs/python.md", module_relative=False)
    assert attempted and not failed
