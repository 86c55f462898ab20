"""How the backups stand, switching to increments, the test restore, and the key for the safe."""

from collections.abc import Callable
from functools import partial

from pos.api.admin.backups import CheckBackupKey, ProveBackups, ReadBackupStatus, SetBackupKey
from pos.api.staff import ChangeSettings
from pos.errors import BadInput, ErrorCode
from pos.i18n import sentences, tr
from pos.records.office.backups import BackupKey, BackupStatus
from pos.records.people import paper_code_hash
from pos.settings.definitions import INCREMENTAL
from pos.ui.runtime.station import Station
from pos.ui.widgets.form_prompt import form_prompt
from pos.ui.widgets.parts import CENTER, Button, column, field, frame, label
from pos.ui.widgets.prompt import ClosingButton, Prompt, menu_prompt


def ask_about_backups(station: Station) -> None:
    station.do(ReadBackupStatus(), partial(_offer, station))


def _offer(station: Station, status: BackupStatus) -> None:
    def choice(words: str, ask: Callable[[Station], object], keys: str) -> Button:
        return ClosingButton(words, partial(ask, station), keys)

    if not status.incremental:
        buttons = [choice(tr("Switch to incremental backups"), _ask_to_switch, "F5")]
    else:
        buttons = [
            choice(tr("Run a test restore"), _prove, "F6"),
            choice(tr("Replace the backup key") if status.encrypted else tr("Encrypt the backups"), _show_key, "F7"),
        ]
    if status.encrypted:
        buttons += [
            choice(tr("Check the key from the safe"), _ask_to_check, "F8"),
            choice(tr("Stop encrypting"), _ask_to_stop, "F9"),
        ]
    lines = label("\n".join(status.lines(station.state.settings)), "caution" if status.trouble else "", wrap=True)
    station.ask(menu_prompt(tr("Backups"), lines, frame(column(*buttons))))


def _ask_to_switch(station: Station) -> None:
    def switch() -> None:
        station.do(
            ChangeSettings({"backup_method": INCREMENTAL}), lambda _: station.say(tr("Backups are incremental."))
        )

    words = tr(
        "Each backup will hold only what is new, and needs the rest of its folder. Whatever copies your backups "
        "off-site must then copy the whole backup folder, with the folders inside it."
    )
    station.ask(Prompt(tr("Switch to incremental backups"), words, tr("Switch"), switch))


def _prove(station: Station) -> None:
    def proved(status: BackupStatus) -> None:
        station.say(status.trouble or tr("The test restore passed."), "bad" if status.trouble else "good")
        station.tell_backup_trouble(status.trouble)

    station.say(tr("Running a test restore. Selling continues."), "wait")
    station.read(ProveBackups(), proved)


def _show_key(station: Station) -> None:
    """It is in force only once it has been typed back, which shows that the paper is right."""
    made = BackupKey(station.state.settings, station.now())
    words = tr("Print it or write it down, for the safe. No later backup can be restored without it.")
    code = frame(column(label(made.code, "title", align=CENTER), margin=14), "well")
    printing = [] if station.state.devices.on_screen() else [Button(tr("Print"), partial(station.print, made), "F5")]
    onward = ClosingButton(tr("I have it on paper"), partial(_ask_again, station, made), "F11", "main")
    station.ask(Prompt(tr("Backup key"), words, "", lambda: None, code, *printing, onward))


def _ask_again(station: Station, made: BackupKey) -> None:
    typed = field(tr("Backup key"), "·····-·····-·····-·····")

    def confirm() -> None:
        if paper_code_hash(typed.text()) != paper_code_hash(made.code):
            raise BadInput(ErrorCode.BAD_PASSWORD, tr("That is not the new key. Type it again, or cancel."))
        done = sentences(tr("Later backups are encrypted with the new key."), tr("Earlier backups stay as they are."))
        station.do(SetBackupKey(made.code), lambda _: station.say(done))

    words = tr("Type the key from your paper. Nothing changes until it is right.")
    station.ask(form_prompt(tr("Backup key"), words, tr("Encrypt the backups"), confirm, [[typed]]))


def _ask_to_check(station: Station) -> None:
    typed = field(tr("Backup key"), "·····-·····-·····-·····")

    def confirm() -> None:
        station.do(CheckBackupKey(typed.text()), lambda _: station.say(tr("That is the backup key.")))

    station.ask(form_prompt(tr("Check the key from the safe"), "", tr("Check the key"), confirm, [[typed]]))


def _ask_to_stop(station: Station) -> None:
    def stop() -> None:
        done = tr("Later backups are not encrypted. Keep the key for the earlier ones.")
        station.do(SetBackupKey(""), lambda _: station.say(done))

    words = tr("Anyone who has a later backup can read it.")
    station.ask(Prompt(tr("Stop encrypting"), words, tr("Stop encrypting"), stop, look="grave"))
