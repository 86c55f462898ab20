"""A question asked over the screen. It lives inside the window, so scans and PRACTICE carry on."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QWidget

from pos.errors import Refusal
from pos.i18n import tr, trc
from pos.ui.widgets.keypads import Keypad
from pos.ui.widgets.notice import Notice
from pos.ui.widgets.parts import RIGHT, STRETCH, Button, Placed, column, field, frame, label, row, scrolling


class Prompt(QFrame):
    """If `confirm` raises a refusal, the prompt shows it and stays open. `no` is Cancel unless it is given.

    Yes is F11 and never Enter or F12, so neither a scan nor a doubled key press can answer. With `whole` it fills the
    window.
    """

    closed = Signal()

    def __init__(
        self,
        title: str,
        words: str,
        yes: str,
        confirm: Callable[[], object],
        *body: Placed,
        look: str = "main",
        no: str = "",
        beside: QWidget | None = None,
        whole: bool = False,
    ) -> None:
        super().__init__()
        self._confirm = confirm
        self.notice = Notice()
        self.setProperty("look", "backdrop")
        explanation = [label(words, wrap=True)] if words else []
        agreeing = [(Button(yes, self.accept, "F11", look), 3)] if yes else []
        buttons = row((Button(no or tr("Cancel"), self.closed.emit, "Esc", "answer"), 2), *agreeing)
        box = frame(
            column(
                row((label(title, "title", wrap=True), 1), *([beside] if beside else [])),
                *explanation,
                *body,
                self.notice,
                buttons,
                gap=12,
                margin=20,
            ),
            "panel" if whole else "prompt",
        )
        for entry in box.findChildren(QLineEdit):
            entry.textEdited.connect(lambda _: self.notice.say(""))  # a refusal goes once it is being fixed
        if whole:
            self.setLayout(column(box, margin=8))
            return
        # It scrolls if the touch keyboard leaves it too little room.
        self.setLayout(column(scrolling(frame(column(STRETCH, row(STRETCH, box, STRETCH), STRETCH)))))

    def take_focus(self) -> None:
        (self.findChild(QLineEdit) or self).setFocus()

    def accept(self) -> None:
        try:
            self._confirm()
        except Refusal as refusal:
            self.notice.say(refusal.message)
        else:
            self.closed.emit()


class ClosingButton(Button):
    """For inside a prompt. It closes the prompt, then runs `action`."""

    def __init__(self, text: str, action: Callable[[], object], keys: str = "", look: str = "answer") -> None:
        super().__init__(text, partial(self._close_prompt_then, action), keys, look)

    def _close_prompt_then(self, action: Callable[[], object]) -> None:
        around = self.parentWidget()
        while around and not isinstance(around, Prompt):
            around = around.parentWidget()
        assert isinstance(around, Prompt)
        around.closed.emit()
        action()


def menu_prompt(title: str, *body: Placed) -> Prompt:
    """Something to read, or buttons to choose from, with nothing to confirm."""
    return Prompt(title, "", "", lambda: None, *body, no=trc("dialog", "Close"))


def number_prompt(
    title: str,
    use: Callable[[str], object],
    presets: Mapping[str, str],
    *,
    keypad: bool = True,
    above: Placed = None,
    warning: Callable[[str], str] | None = None,
) -> Prompt:
    """Ask for a number that moves no money, so Enter or one touch of a preset answers.

    `warning` says what is wrong with the text so far, as it is typed.
    """
    entry = field(title, look="amount")
    entry.setAlignment(RIGHT)
    choices = QWidget()
    grid = QGridLayout(choices)
    grid.setContentsMargins(0, 0, 0, 0)
    body = filter(None, (above, entry, choices, Keypad(entry) if keypad else None))
    prompt = Prompt(title, "", tr("OK"), lambda: use(entry.text()), *body)
    if warning:
        entry.textEdited.connect(lambda text: prompt.notice.say(warning(text)))

    def choose(value: str) -> None:
        entry.setText(value)
        prompt.accept()

    for place, (words, value) in enumerate(presets.items()):
        grid.addWidget(Button(words, partial(choose, value), look="wager"), *divmod(place, 5))
    choices.setHidden(not presets)
    entry.returnPressed.connect(prompt.accept)
    return prompt
