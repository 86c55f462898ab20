"""The entry point. With no arguments it opens the window without loading the commands' parser."""

import contextlib
import gc
import sys
from typing import NoReturn


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        # A name that the terminal cannot show must not fail a command that has committed.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    gc.set_threshold(50_000)  # loading makes many objects and no garbage
    if not sys.argv[1:]:
        from pos.cli.place import Place
        from pos.refusals import Refusal

        with contextlib.suppress(Refusal):  # the parser tries again, and says what is wrong
            Place(as_json=False).open_window()
            sys.exit(0)
    from pos.cli.main import run

    sys.exit(run(sys.argv[1:]))
