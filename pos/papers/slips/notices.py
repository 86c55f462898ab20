"""Printouts that someone takes away: a claim receipt, a game's result, the recovery code and the backup key."""

from pos.i18n import tr, trc
from pos.money import dollars
from pos.papers.language import in_house_language
from pos.papers.letterhead import headed
from pos.papers.tickets.ticket_marks import punched_card
from pos.records.games import PostedResult
from pos.records.office.backups import BackupKey
from pos.records.people import RecoveryCode
from pos.records.receipts import Hold
from printing.document import Banner, Document, Element, Pair, Rule, Signature, Text


@in_house_language
def claim_receipt(hold: Hold) -> Document:
    body: list[Element] = [
        Rule(),
        Pair(trc("slip", "Claimed"), hold.settings.exactly_when(hold.at)),
        Pair(tr("Held by"), hold.by),
        Rule(),
    ]
    for verdict in hold.verdicts:
        body += [
            Pair(tr("Ticket {number}", number=verdict.ticket.number), dollars(verdict.win_cents), bold=True),
            Text(verdict.ticket.game_name),
        ]
    words = tr("This win awaits approval. It is held, and does not expire. Keep your ticket: only it can be paid.")
    return headed(hold.settings, tr("CLAIM RECEIPT"), (*body, Rule(), Text(words), Signature(trc("slip", "House"))))


@in_house_language
def result_slip(posted: PostedResult) -> Document:
    result, rules = posted.result, posted.result.rules
    body: list[Element] = [
        Rule(),
        Pair(rules.title.upper(), tr("GAME {number}", number=result.number), bold=True, large=True),
        Pair(
            trc("slip", "Corrected") if result.revision > 1 else trc("slip", "Ended"),
            posted.settings.exactly_when(result.drawn_at),
        ),
        Rule(),
    ]
    if result.cancelled:
        body.append(Text(tr("This game was canceled."), centered=True, bold=True))
    else:
        called = " ".join(result.balls) if result.balls[1:] else rules.announce(result.balls[0])
        body += [
            punched_card(rules.card, frozenset(rules.lit_cells(result.balls))),
            Rule(),
            Text(called, centered=True),
        ]
    return headed(posted.settings, tr("RESULT"), (*body, Banner(tr("NOT A TICKET"))))


@in_house_language
def recovery_slip(made: RecoveryCode) -> Document:
    words = tr("It sets any manager's password, once. Keep it in the safe, and destroy any earlier code.")
    return _code_slip(made, tr("RECOVERY CODE"), words)


@in_house_language
def backup_key_slip(made: BackupKey) -> Document:
    words = tr("No later backup can be restored without it. Keep it in the safe, with every earlier key.")
    return _code_slip(made, tr("BACKUP KEY"), words)


def _code_slip(made: RecoveryCode | BackupKey, title: str, words: str) -> Document:
    body = (
        Rule(),
        Text(made.code, centered=True, bold=True),
        Rule(),
        Text(words),
        Pair(trc("slip", "Made"), made.settings.exactly_when(made.at)),
    )
    return headed(made.settings, title, body)
