"""From a flat blank to what is judged: a small patch around each box, beside the same patch of an unmarked blank."""

from functools import cache
from typing import cast

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from pos.games.blank import NUMBER_TONE, RULE_TONE, RULE_WIDTH, Box, layout_of
from pos.games.rules import Rules, number_of
from pos.scanning.straightening import BORDER, DOTS, Picture, flat_point, flat_size, in_gray
from printing import typefaces

PATCH = 32  # pixels across two boxes
_MOST_SHIFT = 2.4  # millimetres that a fold may move a cell
_GRAY_NOISE, _COLOR_NOISE = 0.015, 0.06
_EVEN_LIGHT = 3  # levels of gray, out of 255


def darkness(rules: Rules, flat: Picture) -> Picture:
    """0 for bare paper and 1 for black, whatever light and shadow lie across it."""
    cell = next(iter(layout_of(rules).cells.values()))
    reach = np.ones((int(cell.width * DOTS * 0.8) | 1,) * 2, np.uint8)  # at half size, so wider than any blot
    half = cv2.GaussianBlur(cv2.resize(flat, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), (0, 0), 1)
    paper = cv2.resize(cv2.morphologyEx(half, cv2.MORPH_CLOSE, reach), flat.shape[::-1]).astype(np.float32)
    dark = 1 - flat / np.maximum(paper, 1)
    bare = np.percentile(dark[::4, ::4], 35)
    black = np.median([np.percentile(inside(dark, box), 80) for box, _ in layout_of(rules).markers])
    return np.asarray(np.clip((dark - bare) / max(black - bare, 0.1), 0, 1), np.float32)


def pale_ink(rules: Rules, flat: Picture) -> Picture:
    """From 0 to 1, ink too pale to count as dark: any color but the paper's and, in a clean scan, broad light gray."""
    cell = next(iter(layout_of(rules).cells.values()))
    gray = in_gray(flat)
    pale: Picture = np.zeros((1, 1), np.float32)
    broad = cv2.morphologyEx(gray, cv2.MORPH_CLOSE, np.ones((DOTS, DOTS), np.uint8))  # wider than a printed line
    # Only a scanner lights the whole sheet evenly. In a photograph, light gray is as likely to be a shadow.
    if np.ptp(np.percentile(broad[::4, ::4], (25, 95))) <= _EVEN_LIGHT:
        # Blur and JPEG leave a light gray fringe around anything dark.
        fringe = cv2.dilate((_against_paper(gray, cell) < 0.8).astype(np.uint8), np.ones((3, 3), np.uint8))
        pale = (1 - _against_paper(broad, cell) - _GRAY_NOISE) * 15 * (1 - fringe)
    if flat.ndim == 3:
        red, green, blue = cv2.split(_against_paper(flat, cell))
        most, least = cv2.max(cv2.max(red, green), blue), cv2.min(cv2.min(red, green), blue)
        color = most - least - 0.1 * (1 - most)  # a shadow can be tinted too, but it dims every channel
        pale = np.maximum(pale, (color - _COLOR_NOISE) * 8)
    return np.asarray(cv2.resize(np.clip(pale, 0, 0.8), gray.shape[::-1]), np.float32)


def _against_paper(picture: Picture, cell: Box) -> Picture:
    """At half size, each channel as a share of the paper's. A highlighter can fill a block of cells."""
    half = cv2.GaussianBlur(cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), (0, 0), 1)
    reach = np.ones((int(cell.width * DOTS * 2.3) | 1,) * 2, np.uint8)
    paper = cv2.morphologyEx(half, cv2.MORPH_CLOSE, reach)
    return np.asarray(half.astype(np.float32) / np.maximum(paper, 60))


def inside(picture: Picture, box: Box, share: float = 1) -> Picture:
    size = round(box.width * DOTS * share), round(box.height * DOTS * share)
    return cast(Picture, cv2.getRectSubPix(picture, size, flat_point(*box.center)))


def stamp_in(rules: Rules, dark: Picture) -> tuple[bool, ...]:
    """The row is tried a little to each side, and read where its squares are plainest."""

    def read(across: float, down: float) -> Picture:
        squares = (box._replace(x=box.x + across, y=box.y + down) for box in layout_of(rules).stamp)
        return np.array([inside(dark, square, 0.6).mean() - 0.45 for square in squares])

    tries = (read(across, down) for across in (0, -0.6, 0.6, -1.2, 1.2) for down in (0, -0.8, 0.8))
    return tuple(bool(level > 0) for level in max(tries, key=lambda levels: float(np.abs(levels).sum())))


def patches(rules: Rules, dark: Picture, *more: Picture) -> Picture:
    """For each cell and then each wager box: its ink, its print, and the same place in any more pictures."""
    layout, printed = layout_of(rules), _printed(rules)
    shifts = [*_shifts(rules, dark), *[(0, 0)] * len(layout.wagers)]
    return np.array(
        [
            (_patch(dark, box, shift), _patch(printed, box, (0, 0)), *(_patch(each, box, shift) for each in more))
            for box, shift in zip((*layout.cells.values(), *layout.wagers), shifts, strict=True)
        ]
    )


def _patch(picture: Picture, box: Box, shift: tuple[float, float]) -> Picture:
    moved = box._replace(x=box.x + shift[0], y=box.y + shift[1])
    return cv2.resize(inside(picture, moved, 2), (PATCH, PATCH), interpolation=cv2.INTER_AREA)


def _shifts(rules: Rules, dark: Picture) -> list[tuple[float, float]]:
    """Paper is never quite flat, so each cell is found again by the print around it."""
    faint, printed, shifts = np.minimum(dark, 0.25), np.minimum(_printed(rules), 0.25), []  # or crayon would lead
    cells = list(layout_of(rules).cells.values())
    for box in cells:
        around = inside(printed, box, 2)
        size = tuple(side + 2 * round(_MOST_SHIFT * DOTS) for side in around.shape[::-1])
        fits = cv2.matchTemplate(cv2.getRectSubPix(faint, size, flat_point(*box.center)), around, cv2.TM_CCOEFF)
        shifts.append(np.array(cv2.minMaxLoc(fits)[3]) / DOTS - _MOST_SHIFT)
    centers, found = np.array([box.center for box in cells]), np.array(shifts)
    near = (np.abs(centers[:, None] - centers) < 1.6 * cells[0].width).all(axis=2)
    return [tuple(np.median(found[neighbors], axis=0)) for neighbors in near]


@cache
def _printed(rules: Rules) -> Picture:
    layout, fine = layout_of(rules), 4 * DOTS
    sheet = Image.new("L", (flat_size(layout)[0] * 4, flat_size(layout)[1] * 4))
    pen, font = ImageDraw.Draw(sheet), ImageFont.truetype(str(typefaces.SANS_BOLD), layout.number_size * fine)
    for x, y, width, height in (*layout.cells.values(), *layout.wagers):
        edges = (x - RULE_WIDTH / 2, y - RULE_WIDTH / 2, x + width + RULE_WIDTH / 2, y + height + RULE_WIDTH / 2)
        pen.rectangle([(edge + BORDER) * fine for edge in edges], None, int(255 * RULE_TONE), round(RULE_WIDTH * fine))
    for cell, box in layout.cells.items():
        x, y = box.center
        base = ((x + BORDER) * fine, (y + BORDER + layout.number_size * 0.365) * fine)
        pen.text(base, str(number_of(cell)), int(255 * NUMBER_TONE), font, "ms")
    return cv2.GaussianBlur(np.asarray(sheet.reduce(4), np.float32) / 255, (0, 0), 0.8)
