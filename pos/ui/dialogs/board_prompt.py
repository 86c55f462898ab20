"""Starting the keno board from the window."""

from functools import partial

from pos.api.station import ChangeDevices
from pos.i18n import tr, translatable
from pos.ui.runtime.station import Station
from pos.ui.widgets.parts import label, row, toggle
from pos.ui.widgets.prompt import ClosingButton, Prompt

_SERVING = (
    ("off", translatable("Off"), "F6"),
    ("local", translatable("This computer"), "F7"),
    ("network", translatable("The network"), "F8"),
)


class BoardPrompt(Prompt):
    def __init__(self, station: Station) -> None:
        self._station, self._news = station, label("", "strong", wrap=True)
        self._buttons = {
            to: toggle(tr(words), partial(self._serve, to), keys, "answer") for to, words, keys in _SERVING
        }
        super().__init__(
            tr("Keno board"),
            "",
            "",
            lambda: None,
            ClosingButton(tr("Show it full screen here"), station.background.show_board_here, "F5"),
            label(tr("Press any key to return. To use another monitor, go to the Devices screen."), "small", wrap=True),
            label(tr("Show the board on TVs and phones (managers only):"), "muted"),
            row(*self._buttons.values()),
            self._news,
            no=tr("Close"),
        )
        station.background.changed.connect(self._refresh)
        station.changed.connect(self._refresh)
        self._refresh()

    def _serve(self, to: str) -> None:
        if to == self._station.state.devices.values["board.serve"]:
            self._station.background.serve()  # its port may have been busy
        else:
            self._station.do(ChangeDevices({"board.serve": to}), lambda _: None)
        self._refresh()

    def _refresh(self) -> None:
        state = self._station.state
        self._news.setText("\n".join(self._station.background.news) or tr("The board is off for TVs and phones."))
        for to, button in self._buttons.items():
            button.setChecked(to == state.devices.values["board.serve"])
            button.setEnabled(state.person.manages_house)
