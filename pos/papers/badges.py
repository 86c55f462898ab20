"""A staff badge or a player's card. Its code is only in the barcodes, so that nobody can copy it by eye."""

from pathlib import Path

from pos.i18n import reading_as, tr
from pos.papers.language import in_house_language, paper_reader
from pos.papers.letterhead import headed, practice_stamp
from pos.papers.saving import save_file
from pos.records.badges import IssuedBadge
from printing.document import Barcode, Document, Pair, Qr, Rule, Text

# In millimeters. The sheet is letter paper less its margins, so it prints at its true size.
_SHEET, _WALLET, _QR_SIDE = (201.9, 265.4), (85.6, 54.0), 28.0


@in_house_language
def badge_paper(badge: IssuedBadge) -> Document:
    title, advice = _wording(badge)
    body: Document = (
        Rule(),
        Text(badge.name, centered=True, bold=True, large=True),
        Rule(),
        Qr(badge.code),
        Barcode(badge.code),
        Pair(tr("Issued"), badge.settings.when(badge.at)),
        *(Text(line, centered=True) for line in advice),
    )
    return headed(badge.settings, title, body)


def save_wallet_pdf(badge: IssuedBadge, path: Path) -> Path:
    """The size of a bank card, to cut out of a letter page."""
    from printing.pdfs.form import Form, Shape, Wording, render_form
    from printing.symbols import DOTS_A_MODULE, qr_rows

    settings, wide = badge.settings, _WALLET[0] - 8
    with reading_as(paper_reader(settings)):
        title, advice = _wording(badge)
        stamp = practice_stamp(settings)
    parts: list[Shape | Wording] = [
        Shape((0, 0, *_WALLET), 0.4, 0.2),
        Wording((4, 3, wide, 7), settings.casino, 5, centered=False),
        Wording((4, 15, 44, 5), title, 3.4, bold=False, centered=False),
        Wording((4, 21, 44, 8), badge.name, 6, centered=False),
        Wording((4, 31, 44, 5), stamp, 3.4, centered=False),
        *(
            Wording((4, 44 + 3.5 * n, wide, 3.5), line, 2.6, bold=False, centered=False)
            for n, line in enumerate(advice)
        ),
    ]
    rows = qr_rows(badge.code)
    side = _QR_SIDE / rows.height
    parts += [
        Shape((53 + across * side, 12.5 + down * side, side, side))
        for down in range(rows.height)
        for across in range(rows.height)
        if not rows.getpixel((across * DOTS_A_MODULE, down))
    ]
    return save_file(render_form(Form(title, *_SHEET, tuple(parts)), "letter", 1), path, "pdf", private=True)


def _wording(badge: IssuedBadge) -> tuple[str, tuple[str, str]]:
    if badge.for_player:
        return tr("PLAYER'S CARD"), (tr("Guard this card like cash."), tr("If it is lost, tell the keno counter."))
    return tr("STAFF BADGE"), (tr("Scan it, then enter your PIN."), tr("If it is lost, tell a manager."))
