"""Builds the Python package. Its metadata is in pyproject.toml."""

import sys
from sysconfig import get_config_var

from setuptools import Extension, setup

# A free-threaded Python has no stable ABI.
STABLE_ABI = not get_config_var("Py_GIL_DISABLED")
FLAGS = ["/std:c11", "/utf-8"] if sys.platform == "win32" else ["-std=c11", "-fvisibility=hidden"]

setup(
    ext_modules=[
        Extension(
            name="tree_sitter_mlir._binding",
            sources=["bindings/python/tree_sitter_mlir/binding.c", "src/parser.c", "src/scanner.c"],
            include_dirs=["src"],
            define_macros=[("TREE_SITTER_HIDE_SYMBOLS", None)] + [("Py_LIMITED_API", "0x030A0000")] * STABLE_ABI,
            extra_compile_args=FLAGS,
            py_limited_api=STABLE_ABI,
        )
    ],
    options={"bdist_wheel": {"py_limited_api": "cp310"}} if STABLE_ABI else {},
)
