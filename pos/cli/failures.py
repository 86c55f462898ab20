"""Every failure becomes a message and an exit code, and never a traceback."""

import json
import logging
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from pos.errors import ErrorCode, Failure, fault_from
from pos.i18n import sentences, tr, translatable
from pos.logs import process_log
from pos.logs.redaction import summarize
from pos.logs.uncaught import reporting_uncaught

_GET_HELP = translatable("Run `moko support support.zip`, and send that file to your support contact.")
_log = logging.getLogger(__name__)


def exit_code_of(work: Callable[[], object], *, as_json: bool) -> int:
    """Do the work, with the log running."""
    with process_log.gathering(), reporting_uncaught(_tell_of_uncaught):
        code = _answer_failure(work, as_json=as_json)
        _log.info("Ended with exit code %d", code)
        return code


@contextmanager
def already_recorded(advice: str) -> Iterator[None]:
    """For what follows a command's commit. The failure alone would suggest running the whole command again."""
    try:
        yield
    except Failure as failure:
        failure.message = sentences(failure.message, advice)
        raise


def _tell_of_uncaught(error: BaseException) -> None:
    words = tr(
        "Part of the program failed ({error}). Check what was recorded before retrying.", error=type(error).__name__
    )
    print(f"moko: {sentences(words, tr(_GET_HELP))}", file=sys.stderr, flush=True)


def _answer_failure(work: Callable[[], object], *, as_json: bool) -> int:
    try:
        return code if isinstance(code := work(), int) else 0
    except Failure as error:
        _log.info("The command did not finish: %s", summarize(error))
        failure = error
    except Exception as error:
        _log.exception("The command failed")
        failure = fault_from(error)
    # A database's URL, given where a file or a name belongs.
    message = re.sub(r"(postgres(?:ql)?:/+[^\s:@/]*):(?!PASSWORD@)\S*@", r"\1@", failure.message)
    if failure.code == ErrorCode.FAULT:
        message = sentences(message, tr(_GET_HELP))
    if as_json:
        print(json.dumps({"error": failure.code, "message": message}), flush=True)
    else:
        print(f"moko: {message}", file=sys.stderr, flush=True)
    return failure.exit_code
