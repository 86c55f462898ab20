"""Adding staff, and changing their roles, sign-in, password or badge."""

from functools import partial

from PySide6.QtCore import Signal

from pos.api.admin.outlets import ListOutlets
from pos.api.staff import AddStaff, ChangeStaff, ListStaff
from pos.errors import Refusal
from pos.i18n import tr, translatable
from pos.money import plain_dollars, read_dollars
from pos.records.people import APPROVE, MANAGE, SHORTEST_PASSWORD, Person, Role, typed_twice
from pos.ui.office.badge_buttons import BadgeButtons
from pos.ui.office.outlet_choice import OutletChoice
from pos.ui.runtime.station import Station
from pos.ui.screen import Screen
from pos.ui.widgets.keypads import TouchKeyboard
from pos.ui.widgets.parts import (
    STRETCH,
    Button,
    button_grid,
    captioned,
    column,
    field,
    frame,
    label,
    refill,
    row,
    scrolling,
    toggle,
)


class StaffScreen(Screen):
    title, keys, permission = translatable("Staff"), "Alt+T", MANAGE
    for_outlets = True
    hint = translatable("Writers sell and pay small wins. Cashiers pay any win. Callers draw. Auditors see reports.")

    saved = Signal()

    def __init__(self, station: Station) -> None:
        super().__init__(station)
        self._chosen: Person | None = None
        self._people = column(gap=6)
        self._heading = label("", "title")
        self._name = field(tr("Name"))
        self._password, self._again = field(tr("Password"), secret=True), field(tr("Password again"), secret=True)
        self._roles = {role: toggle(role.word.capitalize(), self._follow_roles) for role in Role}
        self._active = toggle(tr("May sign in"), lambda: None)
        self._ceiling = field(tr("Approves up to"), tr("No ceiling"))
        self._ceiling_box = frame(column(captioned(self._ceiling)))
        self._witnessed = toggle(tr("Supervisor approves"), self._explain_witness)
        self._outlet = OutletChoice(tr("None: the whole house"))
        self._badge = BadgeButtons(station)
        self._save = Button("", self._save_person, "F12", "main")
        keyboard = TouchKeyboard()
        form = column(
            row(self._heading, STRETCH, self._witnessed, keyboard.switch),
            row((captioned(self._name), 2), (self._ceiling_box, 1)),
            row(captioned(self._password), captioned(self._again)),
            label(tr("Roles"), "small"),
            button_grid([*self._roles.values()], 4),
            self._outlet,
            row((self._active, 1), (self._badge, 2)),
            STRETCH,
            self._save,
            margin=14,
        )
        everyone = column(
            Button(tr("Add a person"), partial(self._choose, None), "F5"), scrolling(frame(self._people)), margin=10
        )
        self.setLayout(column((row((frame(everyone, "side"), 1), (scrolling(frame(form, "panel")), 2)), 1), keyboard))

    def enter(self) -> None:
        self._choose(None)
        self.station.do(ListStaff(), self._list)
        state = self.station.state
        if "outlets" in state.in_use and state.person.manages_house:
            self.station.do(ListOutlets(), self._outlet.offer)

    def take_focus(self) -> None:
        (self._password if self._chosen else self._name).setFocus()

    def offer_approver(self) -> None:
        self._roles[Role.APPROVER].setChecked(True)
        self._follow_roles()
        self.station.say(tr("A supervisor works outside keno, and only gives approvals."), "wait")

    def _follow_roles(self) -> None:
        approves = any(self._roles[role].isChecked() for role in (Role.APPROVER, Role.MANAGER))
        self._ceiling_box.setVisible(approves and self.station.state.settings.strict)

    def _explain_witness(self) -> None:
        if self._witnessed.isChecked():
            words = tr("With a supervisor's approval, this person is independent of the manager at once.")
            self.station.say(words, "plain")

    def _list(self, people: list[Person]) -> None:
        self._witnessed.setVisible(sum(person.may(APPROVE) for person in people) > 1)
        buttons = []
        for person in sorted(people, key=lambda person: (not person.active, person.name.casefold())):
            roles = tr("every role") if person.active and len(person.roles) == len(Role) else _standing(person)
            name = f"{person.name} ({person.outlet})" if person.outlet else person.name
            buttons.append(Button(f"{name}\n{roles}", partial(self._choose, person), look="line"))
        refill(self._people, *buttons, STRETCH)

    def _choose(self, person: Person | None) -> None:
        self._chosen = person
        self._heading.setText(tr("Change a person") if person else tr("Add a person"))
        self._save.retitle(tr("Save the changes") if person else tr("Add to the staff"))
        self._name.setText(person.name if person else "")
        self._name.setReadOnly(person is not None)
        self._password.setPlaceholderText(
            tr("Leave empty to keep") if person else tr("{number} characters or more", number=SHORTEST_PASSWORD)
        )
        self._password.clear()
        self._again.clear()
        for role, button in self._roles.items():
            button.setChecked(role in person.roles if person else False)
        self._ceiling.setText(plain_dollars(person.ceiling_cents) if person and person.ceiling_cents else "")
        self._outlet.choose(person.outlet if person else "")
        self._witnessed.setChecked(False)
        self._follow_roles()
        self._badge.follow(person)
        self._active.setVisible(person is not None)
        self._active.setChecked(person.active if person else True)
        self.take_focus()

    def _save_person(self) -> None:
        try:
            password = typed_twice(self._password.text(), self._again.text())
            ceiling = read_dollars(self._ceiling.text().strip() or "0")
        except Refusal as refusal:
            self.station.refuse(refusal)
            return
        name, roles = self._name.text(), tuple(role for role, button in self._roles.items() if button.isChecked())
        witnessed, outlet = self._witnessed.isChecked(), self._outlet.value
        if self._chosen:
            change = ChangeStaff(name, roles, self._active.isChecked(), password or None, ceiling, witnessed, outlet)
            self.station.do(change, self._saved)
        else:
            self.station.do(AddStaff(name, roles, password, ceiling, witnessed, outlet), self._saved)

    def _saved(self, person: Person) -> None:
        self.station.say(tr("Saved {name}: {roles}.", name=person.name, roles=_standing(person)))
        self.saved.emit()
        if self.isVisible():
            self.enter()


def _standing(person: Person) -> str:
    return ", ".join(role.word for role in person.roles) if person.active else tr("deactivated")
