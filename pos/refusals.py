"""The three ways a request can fail. Each has a stable code and a message that says what to do."""


class Refusal(Exception):
    """A rule of the house forbids it. Nothing was changed."""

    exit_code = 1

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message


class BadInput(Refusal):
    """What was typed cannot be understood or is out of range."""

    exit_code = 2


class Fault(Refusal):
    """The database or the disk failed."""

    exit_code = 3


def quoted(text: str) -> str:
    """Someone's input, made short and harmless enough to repeat in a message."""
    shown = "".join(letter if letter.isprintable() else "?" for letter in text[:24])
    return f"“{shown}{'…' if len(text) > 24 else ''}”"
