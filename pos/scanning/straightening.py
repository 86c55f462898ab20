"""Finding a blank in a picture by its corner markers, and laying it flat."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from pos.games import GAMES
from pos.games.blank import MARKER_BITS, BlankLayout, layout_of
from pos.games.rules import Rules
from pos.i18n import tr
from pos.scanning.picture import unreadable

Picture = NDArray[Any]  # gray, unless it is said to be in color

DOTS, BORDER = 5, 5  # a flat blank's pixels to a millimetre, and the millimetres kept around it
_LONGEST_SIDE = 1400
_SMALLEST_MARKER = 20  # pixels
_MOST_MISFIT = 3  # millimetres; a fold gives less, and corners of two different blanks far more


def straighten(picture: Picture) -> tuple[Rules, Picture]:
    """A color picture stays in color."""
    gray = in_gray(picture)
    found: dict[int, list[Picture]] = {}
    for attempt, scale in _attempts(gray):
        if len(seen := _markers(attempt, scale)) > len(found):
            found, source = seen, picture
        if len(found) >= 4:
            break
    if not found:  # some webcams mirror what they see
        source = np.ascontiguousarray(picture[:, ::-1])
        found = _markers(*next(_attempts(in_gray(source))))
    rules, corners = _one_blank(found)
    layout = layout_of(rules)
    side = float(np.median(np.linalg.norm(corners[::4] - corners[1::4], axis=1)))
    if side < _SMALLEST_MARKER:
        raise unreadable(tr("The blank is too small in the picture. Hold it closer."))
    flattening, _ = cv2.findHomography(corners, printed := _printed_corners(layout))
    if (
        flattening is None
        or np.abs(cv2.perspectiveTransform(corners[None], flattening) - printed).max() > _MOST_MISFIT * DOTS
    ):
        raise unreadable(tr("The corners do not make one flat blank. Show one blank, and smooth it out."))
    if (shrink := layout.markers[0][0].width * DOTS / side) < 0.7:  # or thin strokes would fall between samples
        source = cv2.resize(source, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        flattening, _ = cv2.findHomography((corners + 0.5) * shrink - 0.5, printed)
    return rules, cv2.warpPerspective(source, flattening, flat_size(layout), borderMode=cv2.BORDER_REPLICATE)


def in_gray(picture: Picture) -> Picture:
    return cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY) if picture.ndim == 3 else picture


def flat_size(layout: BlankLayout) -> tuple[int, int]:
    return round((layout.width + 2 * BORDER) * DOTS), round((layout.height + 2 * BORDER) * DOTS)


def flat_point(x: float, y: float) -> tuple[float, float]:
    return (x + BORDER) * DOTS - 0.5, (y + BORDER) * DOTS - 0.5


def _attempts(picture: Picture) -> Iterator[tuple[Picture, float]]:
    """The quickest first. The others are for a blank that is small, blurred, noisy or under a hard shadow."""
    scale = min(_LONGEST_SIDE / max(picture.shape), 1)
    small = (
        cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        if min(picture.shape) * scale >= 1
        else picture
    )
    yield small, scale
    smooth = cv2.GaussianBlur(small, (0, 0), 1)
    paper = cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, np.ones((61, 61), np.uint8))
    yield cv2.divide(smooth, paper, scale=255), scale
    yield cv2.addWeighted(smooth, 2.5, cv2.GaussianBlur(smooth, (0, 0), 3), -1.5, 0), scale
    if scale < 1 and min(picture.shape) * scale >= 1:
        larger = min(2 * scale, 1)
        yield cv2.resize(picture, None, fx=larger, fy=larger, interpolation=cv2.INTER_AREA), larger


def _markers(picture: Picture, scale: float) -> dict[int, list[Picture]]:
    outlines, numbers, _ = _detector().detectMarkers(picture)
    found: dict[int, list[Picture]] = {}
    sides = [np.linalg.norm(outline[0] - np.roll(outline[0], 1, 0), axis=1).min() for outline in outlines]
    for outline, side, number in zip(outlines, sides, [] if numbers is None else np.ravel(numbers), strict=True):
        if side > max(sides) / 5:  # a sliver of grain can look like one
            found.setdefault(int(number), []).append((outline.reshape(4, 2) + 0.5) / scale - 0.5)
    return found


def _one_blank(found: dict[int, list[Picture]]) -> tuple[Rules, Picture]:
    if not found:
        raise unreadable(tr("There is no blank in the picture. Show its whole face, in good light."))
    if len({number // 4 for number in found}) > 1 or any(outlines[1:] for outlines in found.values()):
        raise unreadable(tr("There is more than one blank in the picture. Show one at a time."))
    if len(found) < 4:
        raise unreadable(tr("The blank is cut off, or a corner is covered. All four corner squares must show."))
    corners = np.concatenate([found[number][0] for number in sorted(found)]).astype(np.float32)
    return list(GAMES.values())[min(found) // 4], corners


def _printed_corners(layout: BlankLayout) -> Picture:
    boxes = (box for box, _ in layout.markers)
    corners = [
        flat_point(x + w * dx, y + h * dy) for x, y, w, h in boxes for dx, dy in ((0, 0), (1, 0), (1, 1), (0, 1))
    ]
    return np.array(corners, np.float32)


@cache
def _detector() -> cv2.aruco.ArucoDetector:
    markers = (~np.array(bits) for rules in GAMES.values() for _, bits in layout_of(rules).markers)
    codes = np.concatenate([cv2.aruco.Dictionary.getByteListFromBits(white.astype(np.uint8)) for white in markers])
    options = cv2.aruco.DetectorParameters()
    options.adaptiveThreshWinSizeMin, options.adaptiveThreshWinSizeMax, options.adaptiveThreshWinSizeStep = 15, 45, 30
    options.minMarkerPerimeterRate, options.errorCorrectionRate = 0.04, 1
    options.perspectiveRemovePixelPerCell, options.perspectiveRemoveIgnoredMarginPerCell = 8, 0.25
    options.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    return cv2.aruco.ArucoDetector(cv2.aruco.Dictionary(codes, MARKER_BITS, 2), options)
