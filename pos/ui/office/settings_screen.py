"""The house's settings."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QGridLayout

from pos.api.admin.logo import ChangeLogo
from pos.api.staff import ChangeSettings
from pos.i18n import tr, translatable
from pos.records.people import MANAGE
from pos.settings.definitions import ACCOUNTING_SETTINGS, SETTINGS, STRICT_CONTROLS, TICKET_TEXTS
from pos.settings.house import Settings
from pos.ui.office.email_buttons import add_email_buttons
from pos.ui.office.settings_form import SettingsForm
from pos.ui.office.settings_ticket import TicketDesign
from pos.ui.runtime.station import Station
from pos.ui.screen import Screen
from pos.ui.widgets.keypads import TouchKeyboard
from pos.ui.widgets.parts import STRETCH, Button, column, frame, label, row, scrolling, toggle
from pos.ui.widgets.zone_field import offer_zones


class SettingsScreen(Screen):
    title, keys, permission = translatable("Settings"), "Alt+S", MANAGE
    hint = translatable(
        "Amounts are in dollars. A change never alters a ticket already sold, or a game already closed."
    )

    saved = Signal()

    def __init__(self, station: Station) -> None:
        super().__init__(station)
        apart = (*TICKET_TEXTS, *ACCOUNTING_SETTINGS)
        self.form = SettingsForm(setting for setting in SETTINGS.values() if setting not in apart)
        self._accounts = scrolling(frame(column(*self.form.add_panels(ACCOUNTING_SETTINGS))))
        self._accounts.hide()
        self.ticket = TicketDesign(station, self.form)
        self.ticket.hide()
        offer_zones(self.form.field("timezone"))
        add_email_buttons(station, self.form)
        sections = QGridLayout()
        sections.setContentsMargins(0, 0, 0, 0)
        for place, panel in enumerate(self.form.panels):
            sections.addWidget(panel, *divmod(place, 2))
            sections.setColumnStretch(place % 2, 1)
        keyboard, self._sections = TouchKeyboard(), scrolling(frame(sections))
        self._ticket_switch = toggle(tr("Ticket design"), lambda: self._leave(self._accounts_switch), "F5")
        self._accounts_switch = toggle(tr("Accounting"), lambda: self._leave(self._ticket_switch), "F9")
        top = row(
            label(tr("Settings"), "title"),
            STRETCH,
            self._ticket_switch,
            self._accounts_switch,
            keyboard.switch,
            Button(tr("Save the settings"), self._save, "F12", "main"),
        )
        offer = tr("This house uses standard controls, which only log a risky act. Strict ones also stop it.")
        use_strict = Button(tr("Use strict controls"), self._use_strict, "F6", "answer")
        self._offer = frame(row((label(offer, wrap=True), 1), use_strict, margin=8), "well")
        self.setLayout(column(top, self._offer, (self._sections, 1), (self.ticket, 1), (self._accounts, 1), keyboard))

    def enter(self) -> None:
        self.form.load(self.station.state.settings.values)
        self._ticket_switch.setChecked(False)
        self._accounts_switch.setChecked(False)
        self.ticket.load()
        self._turn_page()

    def take_focus(self) -> None:
        first = ACCOUNTING_SETTINGS[0].key if self._accounts_switch.isChecked() else "casino"
        self.form.field(TICKET_TEXTS[0].key if self._ticket_switch.isChecked() else first).setFocus()

    def show_setting(self, key: str) -> None:
        """One of the first page's fields."""
        entry = self.form.field(key)
        entry.setFocus()
        QTimer.singleShot(0, entry, partial(self._sections.ensureWidgetVisible, entry))  # once it is laid out

    def _leave(self, other_page: Button) -> None:
        other_page.setChecked(False)
        self._turn_page()

    def _turn_page(self) -> None:
        self._sections.setHidden(self._ticket_switch.isChecked() or self._accounts_switch.isChecked())
        self._accounts.setVisible(self._accounts_switch.isChecked())
        self.ticket.setVisible(self._ticket_switch.isChecked())
        self._offer.setHidden(self._sections.isHidden() or self.station.state.settings.strict)
        self.take_focus()

    def _use_strict(self) -> None:
        self.station.do(ChangeSettings({**self.form.edited(), "controls": STRICT_CONTROLS}), self._saved)

    def _save(self) -> None:
        if self.ticket.logo_edited:
            logo = self.ticket.logo
            self.station.do(ChangeLogo(logo), lambda _: self._logo_saved(logo))
        elif edited := self.form.edited():
            self.station.do(ChangeSettings(edited), self._saved)
        else:
            self.station.say(tr("Nothing has been changed."), "wait")

    def _logo_saved(self, logo: bytes) -> None:
        self.ticket.logo_saved(logo)
        self.station.say(
            tr("Saved. Tickets now print with this logo.") if logo else tr("Saved. Tickets now print with no logo.")
        )
        if self.form.edited():
            self._save()

    def _saved(self, settings: Settings) -> None:
        self.form.load(settings.values)
        self._turn_page()
        self.station.say(tr("Saved. Version {version} of the settings is in force.", version=settings.version))
        self.saved.emit()
