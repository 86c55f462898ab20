"""Today at a glance."""

from dataclasses import replace

from starlette.responses import Response

from pos.api.admin.books import ReadBooksOverview
from pos.api.admin.office import ReadGlance
from pos.api.admin.reviews import ListOpenExceptions
from pos.i18n import tr
from pos.office.rendering import link, render
from pos.office.tables import sheet_tables
from pos.office.visit import Visit
from pos.records.office.backups import newest_backup_words
from pos.records.office.reviews import open_words


def today(visit: Visit) -> Response:
    return render("today.html", visit, **_values(visit))


def figures(visit: Visit) -> Response:
    """The part of the page that its script keeps up to date."""
    return render("figures.html", visit, **_values(visit))


def _values(visit: Visit) -> dict[str, object]:
    state, now = visit.state, visit.client.now()
    sheet, alarms = visit.client.call(ReadGlance()), [state.clock_warning, state.email_trouble]
    backup = to_review = ""
    if state.restored:
        alarms.append(tr("This house was restored from a backup. It is read-only until a manager resumes it."))
    if state.halted:
        alarms.append(tr("The books failed their check, so nothing is sold or paid. A manager must go to the counter."))
    if visit.whole_house:
        to_review = open_words(len(visit.client.call(ListOpenExceptions())))
        backup = newest_backup_words(visit.client.call(ReadBooksOverview()).newest_backup, state.settings)
        if visit.backups_failing:
            alarms.append(tr("The server's last backup failed. Check the backup folder on the Books screen."))
    return {
        "sheet": sheet,
        "tables": sheet_tables(replace(visit, address=link()), sheet),
        "as_of": tr("As of {time}", time=state.settings.exactly_when(now)),
        "alarms": [each for each in alarms if each],
        "backup": backup,
        "to_review": to_review,
    }
