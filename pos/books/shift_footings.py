"""The audit's findings for a shift whose figures do not foot."""

from collections.abc import Iterable, Iterator

from pos.i18n import tr
from pos.money import dollars

Footing = tuple[str, int, int]  # what it is, as worked out, and as kept


def shift_differences(shift_id: int, footings: Iterable[Footing]) -> Iterator[str]:
    for what, worked, kept in footings:
        if worked != kept:
            yield tr(
                "shift {shift}: its {figure} foots to {worked}, not {kept}",
                shift=shift_id,
                figure=what,
                worked=dollars(worked),
                kept=dollars(kept),
            )
