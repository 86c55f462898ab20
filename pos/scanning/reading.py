"""What a picture of a blank says. This much loads without the `camera` extra."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import TYPE_CHECKING

from pos.errors import BadInput, ErrorCode, Fault
from pos.games.blank import layout_of, wager_stamp
from pos.games.rules import Cell, Rules
from pos.i18n import tr
from pos.scanning.picture import is_black_and_white, unreadable

if TYPE_CHECKING:
    from PIL.Image import Image

    from pos.scanning.straightening import Picture

_KEPT_SCALE, _KEPT_QUALITY = 0.8, 40


@dataclass(frozen=True)
class Reading:
    """Cells are in the card's order, and a doubtful one is not among the marked."""

    rules: Rules
    marked: tuple[Cell, ...]
    doubtful: tuple[Cell, ...]
    wager_boxes: tuple[bool | None, ...]  # None where it is doubtful
    stamp: tuple[bool, ...]
    picture: bytes = field(compare=False, repr=False)  # straightened, as a small JPEG

    def wager(self, wagers_cents: Sequence[int]) -> tuple[int | None, str]:
        """The one amount that is marked, if any is, or else why the writer must choose."""
        boxes = self.wager_boxes[: len(wagers_cents)]
        if self.stamp != wager_stamp(wagers_cents):
            return None, tr("This blank's wagers may not be today's.")
        if None in boxes or boxes.count(True) > 1:
            return None, tr("The wager is not clear.")
        return (wagers_cents[boxes.index(True)] if True in boxes else None), ""


def written(rules: Rules, cells: Sequence[Cell]) -> str:
    try:
        return rules.write_marks(rules.read_marks(" ".join(cells)))
    except BadInput:  # too many for a ticket, which the writer is told at the sale
        return " ".join(cells)


def require_camera_extra() -> None:
    if not (find_spec("cv2") and find_spec("numpy")):
        raise Fault(
            ErrorCode.NOT_INSTALLED,
            tr("Reading pictures needs the `camera` extra. In the checkout, run: pip install '.[camera]'"),
        )


def read_blank(picture: "Image") -> Reading:
    require_camera_extra()
    import numpy as np

    from pos.scanning.marks import has_lost_its_grays, has_pale_mark, judge
    from pos.scanning.patches import darkness, pale_ink, patches, stamp_in
    from pos.scanning.straightening import in_gray, straighten

    rules, flat = straighten(np.asarray(picture))
    gray = in_gray(flat)
    dark, cells = darkness(rules, gray), layout_of(rules).cells
    seen = patches(rules, dark, pale_ink(rules, flat))
    boxes, pale = seen[:, :2], seen[:, 2]
    if is_black_and_white(picture) or has_lost_its_grays(boxes[: len(cells)]):
        raise unreadable(
            tr(
                "The picture is black and white, or has too much contrast, so light marks may be missing. Set the "
                "scanner to color photo, and scan the player's own blank, not a copy or a fax."
            )
        )
    marked, doubtful = judge(boxes)
    in_pale_ink = ~marked & has_pale_mark(boxes, pale)
    doubtful |= in_pale_ink
    return Reading(
        rules,
        tuple(cell for cell, yes in zip(cells, marked, strict=False) if yes),
        tuple(cell for cell, yes in zip(cells, doubtful, strict=False) if yes),
        tuple(None if unsure else bool(yes) for yes, unsure in zip(marked, doubtful, strict=True))[len(cells) :],
        stamp_in(rules, dark),
        _small_jpeg(flat if in_pale_ink.any() else gray),  # in color only when gray could hide a mark
    )


def _small_jpeg(flat: "Picture") -> bytes:
    """Only brightened: evening out its light could hide what a dispute is about."""
    import cv2
    import numpy as np

    blue_first = flat[..., ::-1] if flat.ndim == 3 else flat
    small = cv2.resize(blue_first, None, fx=_KEPT_SCALE, fy=_KEPT_SCALE, interpolation=cv2.INTER_AREA)
    bright = cv2.convertScaleAbs(small, alpha=250 / max(float(np.percentile(small, 97)), 1))
    _, jpeg = cv2.imencode(".jpg", bright, (cv2.IMWRITE_JPEG_QUALITY, _KEPT_QUALITY, cv2.IMWRITE_JPEG_OPTIMIZE, 1))
    return jpeg.tobytes()
