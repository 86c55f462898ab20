"""The house's pay tables: choosing, importing and putting them in force, and the players' brochure and blanks."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QSizePolicy

from pos.api.games import SavePayTable, WithdrawPayTable
from pos.errors import BadInput, ErrorCode, Refusal
from pos.games.pay_table import STANDARD
from pos.games.rules import Rules
from pos.i18n import sentences, tr, translatable, trc, trn
from pos.papers.blanks import PER_PAGE, save_blanks
from pos.papers.brochure import save_brochure
from pos.papers.prizes import unsold_bets
from pos.pay_table_files.reader import PayTableFile
from pos.records.games import HousePayTable, losing_spots, read_pay_table_name
from pos.records.people import MANAGE, name_key
from pos.records.rate_terms import NO_TERMS, RateTerms
from pos.ui.dialogs.files import offer_pdf
from pos.ui.office.pay_tables.import_prompt import PayTableImport
from pos.ui.office.pay_tables.pay_table_editor import PayTableEditor
from pos.ui.office.pay_tables.progressive_prompts import show_progressives
from pos.ui.office.pay_tables.rate_terms_prompt import terms_prompt
from pos.ui.office.pay_tables.typed_prizes import Typed, read_typed, typed_form
from pos.ui.office.pay_tables.versions_prompt import show_versions
from pos.ui.runtime.station import Station
from pos.ui.screen import Screen
from pos.ui.widgets.choice import Choice
from pos.ui.widgets.game_tabs import GameTabs
from pos.ui.widgets.keypads import TouchKeyboard
from pos.ui.widgets.parts import Button, ShortLabel, alt_digit, button_grid, captioned, column, field, label, row
from pos.ui.widgets.prompt import ClosingButton, Prompt, menu_prompt
from pos.wording import spans

_MOST_NOTES = 6  # more would push the prompt's buttons off a small screen


class PayTablesScreen(Screen):
    title, keys, permission = translatable("Pay tables"), "Alt+C", MANAGE
    hint = translatable(
        "PgUp and PgDown change the spot count. Press F12 to put changes on sale. Sold tickets keep their prizes."
    )

    def __init__(self, station: Station) -> None:
        super().__init__(station)
        self._games = GameTabs()
        self._name = STANDARD
        self._drafts: dict[tuple[Rules, str], Typed] = {}  # edits that are not in force
        self._notes: dict[tuple[Rules, str], tuple[str, ...]] = {}  # on the file that a draft came from
        self._new_terms: dict[tuple[Rules, str], RateTerms] = {}  # they go into force with their draft
        self._terms_line = ShortLabel("", "small")
        self._typed: Typed = {}
        self.editor = PayTableEditor(self._rules, station.ask)
        self._which = Button("", self._ask_which, "F5", "menu")
        self._which.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._save = Button(tr("Put on sale"), self._ask_to_save, "F12", "main")
        tools = (
            Button(tr("Import"), self._ask_file, "F6"),
            Button(tr("Brochure"), self._save_brochure, "F7"),
            Button(tr("Blanks"), self._ask_blanks, "F8"),
            self._save,
        )
        self.setLayout(column(row(self._games, (self._which, 1), *tools), self._terms_line, (self.editor, 1)))
        self._games.changed.connect(partial(self._open, STANDARD))
        self.editor.edited.connect(self._note_edit)

    def enter(self) -> None:
        self._open(self._name)

    def take_focus(self) -> None:
        self.editor.take_focus()

    def refresh(self) -> None:
        in_force, edited = self._in_force, (self._rules, self._name) in self._drafts
        if in_force is None:
            words = tr("{pay_table}, new", pay_table=self._name)
        elif edited:
            words = tr("{pay_table}, edited", pay_table=self._name)
        else:
            words = tr("{pay_table}, version {version}", pay_table=self._name, version=in_force.version)
        self._which.retitle(f"{words} ▾")
        self._save.setEnabled(edited)
        self._terms_line.setText(self._terms.words(self._rules))
        self._terms_line.setVisible(self._terms != NO_TERMS)

    @property
    def _rules(self) -> Rules:
        return self._games.rules

    @property
    def _pay_tables(self) -> tuple[HousePayTable, ...]:
        return self.station.state.games[self._rules.key].pay_tables

    @property
    def _in_force(self) -> HousePayTable | None:
        return next((each for each in self._pay_tables if each.name == self._name), None)

    @property
    def _terms(self) -> RateTerms:
        return self._new_terms.get((self._rules, self._name), self._in_force.terms if self._in_force else NO_TERMS)

    def _ask_terms(self) -> None:
        def use(terms: RateTerms) -> None:
            self._new_terms[self._rules, self._name] = terms
            self._note_edit()
            self.station.say(tr("The terms are not in force yet. Press F12 to put them on sale."), "wait")

        self.station.ask(terms_prompt(self._rules, self._name, self._terms, use))

    def _open(self, name: str, typed: Typed | None = None) -> None:
        self._name = name
        if typed is not None:
            self._drafts[self._rules, name] = typed
        if (self._rules, name) in self._drafts:
            self._typed = self._drafts[self._rules, name]
        else:
            in_force = self._in_force or self._pay_tables[0]
            self._name, self._typed = in_force.name, typed_form(in_force.pay_table)
        self.editor.load(self._rules, self._typed)
        self.refresh()

    def _note_edit(self) -> None:
        self._drafts[self._rules, self._name] = self._typed
        self.refresh()

    def _drop_draft(self) -> None:
        self._drafts.pop((self._rules, self._name), None)
        self._notes.pop((self._rules, self._name), None)
        self._new_terms.pop((self._rules, self._name), None)
        self._open(self._name)

    def _ask_which(self) -> None:
        unsaved = (name for rules, name in self._drafts if rules is self._rules)
        names = dict.fromkeys([*(each.name for each in self._pay_tables), *unsaved])
        choices = [ClosingButton(name, partial(self._open, name), alt_digit(n)) for n, name in enumerate(names, 1)]
        actions = [ClosingButton(tr("New special rate"), self._ask_name, "F5")]
        if (self._rules, self._name) in self._drafts:
            actions.append(ClosingButton(tr("Undo my edits"), self._drop_draft, "F6"))
        if self._in_force and self._name != STANDARD:
            actions.append(ClosingButton(tr("Stop selling"), self._ask_to_withdraw, "F7"))
        if self._name != STANDARD:
            actions.append(ClosingButton(tr("Least wager and hours"), self._ask_terms, "F8"))
        versions = partial(show_versions, self.station, self._rules, self.height() * 3 // 5)
        actions.append(ClosingButton(tr("Old versions"), versions, "F9"))
        progressives = partial(show_progressives, self.station, self._rules, self._in_force)
        actions.append(ClosingButton(tr("Progressives"), progressives, "F10"))
        this = label(tr("From {pay_table}", pay_table=self._name), "small")
        title = tr("{game} pay tables", game=self._rules.title)
        self.station.ask(menu_prompt(title, button_grid(choices, 3), this, button_grid(actions, 3)))

    def _ask_name(self) -> None:
        entry, keyboard = field(tr("Name"), tr("It prints on the ticket")), TouchKeyboard()

        def start() -> None:
            name = read_pay_table_name(entry.text())
            if any(name_key(each.name) == name_key(name) for each in self._pay_tables):
                raise BadInput(ErrorCode.BAD_CHART, tr("There is a pay table called {name} already.", name=name))
            self._notes[self._rules, name] = self._notes.get((self._rules, self._name), ())
            self._open(name, dict(self._typed))

        words = tr("It starts as a copy of {name}. Empty a spot count's prizes to leave it out.", name=self._name)
        prompt = Prompt(
            tr("New special rate"), words, tr("Create rate"), start, captioned(entry), keyboard.switch, keyboard
        )
        entry.returnPressed.connect(prompt.accept)
        self.station.ask(prompt)

    def _ask_file(self) -> None:
        rules, name = self._rules, self._name

        def loaded(source: str, found: PayTableFile) -> None:
            self._drafts[rules, name], self._notes[rules, name] = typed_form(found.pay_table), found.notes
            self._open(self._name)
            words = tr("{file} is loaded as {pay_table}, not yet in force.", file=source, pay_table=name)
            self.station.say(sentences(words, tr("Check its returns, then F12.")), "wait")

        PayTableImport(self.station, rules, loaded).start(self.height() * 3 // 5)

    def _ask_to_save(self) -> None:
        rules, name, before = self._rules, self._name, self._in_force
        try:
            pay_table = read_typed(self._typed)
        except Refusal as refusal:
            self.station.refuse(refusal)
            return

        def saved(now: HousePayTable) -> None:
            self._drafts.pop((rules, name), None)
            self._notes.pop((rules, name), None)
            self._new_terms.pop((rules, name), None)
            self._open(self._name)
            self.station.say(
                tr(
                    "{game}'s {pay_table} pay table is in force, as version {version}. Print a new brochure.",
                    game=rules.title,
                    pay_table=now.name,
                    version=now.version,
                )
            )

        losing = losing_spots(rules, pay_table)
        words = [tr("Tickets sold from now on are graded on it."), self._terms.words(rules)]
        if dropped := set(before.pay_table.spot_counts if before else ()) - set(pay_table.spot_counts):
            words.append(
                tr("Tickets of {counts} spots will no longer be sold on it.", counts=spans(dropped))
                if rules.balls_are_cells
                else tr("Tickets of {counts} corners will no longer be sold on it.", counts=spans(dropped))
            )
        words.append(unsold_bets(self.station.state.settings, rules, pay_table))
        warning = (
            [label(tr("It returns {returns}, so the house would not win there.", returns=losing), "wrong", wrap=True)]
            if losing
            else []
        )
        notes = self._notes.get((rules, name), ())
        shown = [label(tr("Note: {note}", note=note), "strong", wrap=True) for note in notes[:_MOST_NOTES]]
        if more := notes[_MOST_NOTES:]:
            shown.append(
                label(
                    trn(
                        "And {count} more, which the import showed.",
                        "And {count} more, which the import showed.",
                        len(more),
                    ),
                    wrap=True,
                )
            )
        request = SavePayTable(rules, name, pay_table, confirmed=bool(losing), terms=self._new_terms.get((rules, name)))
        go_on = partial(self.station.do, request, saved)
        yes, look = (tr("Sell it at a loss"), "grave") if losing else (tr("Put on sale"), "main")
        self.station.ask(
            Prompt(
                tr("Put {name} in force?", name=name),
                sentences(*words),
                yes,
                go_on,
                *warning,
                *shown,
                look=look,
                no=tr("Back"),
            )
        )

    def _ask_to_withdraw(self) -> None:
        def withdrawn(gone: HousePayTable) -> None:
            self._drop_draft()
            self.station.say(tr("{name} is no longer sold.", name=gone.name))

        go_on = partial(self.station.do, WithdrawPayTable(self._rules, self._name), withdrawn)
        self.station.ask(
            Prompt(
                tr("Withdraw {pay_table}?", pay_table=self._name),
                tr("Tickets already sold keep it."),
                tr("Stop selling"),
                go_on,
                look="grave",
            )
        )

    def _save_brochure(self) -> None:
        rules, state = self._rules, self.station.state
        path = self.station.home / "reports" / f"{rules.key}-brochure-journal-{state.entry}.pdf"
        self._save_pdf(partial(save_brochure, state.settings, self._pay_tables, rules, state.today, path))

    def _save_pdf(self, save: Callable[[], Path]) -> None:
        self.station.in_background(save, partial(offer_pdf, self.station))

    def _ask_blanks(self) -> None:
        rules, settings = self._rules, self.station.state.settings
        paper = Choice(tr("Paper"), {"letter": trc("paper size", "Letter"), "a4": "A4"})
        count = Choice(tr("Blanks to a page"), {per_page: str(per_page) for per_page in PER_PAGE})

        def save() -> None:
            path = self.station.home / "reports" / f"{rules.key}-blanks-{paper.value}-{count.value}.pdf"
            self._save_pdf(partial(save_blanks, settings, rules, path, paper.value, count.value))

        words = tr("They carry the casino's name and today's wagers. Print them in black on white.")
        self.station.ask(
            Prompt(
                tr("{game} blanks", game=rules.title),
                words,
                tr("Save the PDF"),
                save,
                captioned(paper),
                captioned(count),
            )
        )
