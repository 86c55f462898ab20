"""The line under the screens. It shows whatever the station says, and tells of outages and printer trouble."""

from functools import partial

from pos.api.staff import ListPrintedNames
from pos.errors import Failure
from pos.i18n import sentences, tr
from pos.papers.font_check import font_warning
from pos.papers.pending_prints import Printable
from pos.papers.print_service import Printed
from pos.records.print_jobs import Slip
from pos.records.taxes.tax import threshold_warning
from pos.ui.counter.order_panel import OrderPanel
from pos.ui.runtime.station import Station
from pos.ui.widgets.notice import Notice


class NoticeBar(Notice):
    def __init__(self, station: Station, order: OrderPanel) -> None:
        super().__init__(keeps_its_place=True)
        self._station, self._order = station, order
        self._outage_shown: Failure | None = None
        station.said.connect(self.say)
        station.refused.connect(self._show_failure)
        station.poller.troubled.connect(self._tell_of_outage)
        station.printed.connect(self._tell_of_print_trouble)

    def check_setup(self) -> None:
        """Warn a manager of names that no font can print, or of a tax threshold that is out of date.

        Every station runs this, to load its fonts before a sale.
        """
        station = self._station

        def tell(warning: str) -> None:
            warning = warning or threshold_warning(station.state.settings, station.now())
            if warning and station.state.person.manages_house:
                self.say(warning, "bad")

        station.read(ListPrintedNames(), lambda names: station.in_background(partial(font_warning, names), tell))

    def _show_failure(self, failure: Failure) -> None:
        self.refuse(failure)
        # Only the outage itself gives way to "back". A command's own fault may say that nothing was recorded.
        if failure is self._station.poller.outage:
            self._outage_shown = failure

    def _tell_of_outage(self) -> None:
        if self._order.recording:
            words = tr("Checking whether that was recorded. Do not take or pay any cash until the answer shows here.")
            self.say(words, "wait")
        elif outage := self._station.poller.outage:
            if not self.tells_of_money:  # what to collect or hand over stays in sight
                self._station.refuse(outage)
        elif self._outage_shown and self.failure is self._outage_shown:
            self.say(tr("The database is back. You can continue."), "wait")

    def _tell_of_print_trouble(self, printable: Printable, outcome: Printed) -> None:
        if outcome.trouble:
            recorded = isinstance(printable, Slip)
            cash = self.text if recorded and self.tells_of_money else ""  # what to collect or hand over stays in sight
            self.say(sentences(cash, outcome.trouble, tr("See Reprint (Alt+U).") if recorded else ""), "bad")
