"""The `mlir-syntax` command."""

import os
import signal
import sys

from mlir_syntax import _native


def main() -> None:
    # Python's own handler would let Ctrl-C wait until the command is done.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.main(sys.argv, _script()))


def _script() -> str | None:
    """The installed command, which `setup` tells editors to start."""
    if __name__ != "__main__":
        return os.path.abspath(sys.argv[0])
    from importlib.metadata import files

    scripts = (file for file in files("mlir-syntax") or [] if file.stem == "mlir-syntax")
    return next((os.path.abspath(str(script.locate())) for script in scripts), None)


if __name__ == "__main__":
    main()
