"""A sheet's plots, for its PDF."""

from collections.abc import Iterator, Sequence
from math import ceil

from reportlab import platypus
from reportlab.lib import colors

from printing.pdfs.fonts import text_width, write_text
from printing.pdfs.palette import GRAY, INK
from printing.sheet import Column, ColumnType, Plot, format_cell

_HEIGHT, _GAP, _SIZE = 128, 24, 7
_GRID_LINE = colors.HexColor("#dde2e8")
_BARS = colors.HexColor("#a9b8c9"), colors.HexColor("#1f4e79")  # light and dark, to differ in a photocopy


def plot_rows(plots: Sequence[Plot], width: float) -> Iterator[platypus.Flowable]:
    """The first has a row to itself, and the others share one."""
    return (_PlotRow(row, width) for row in (plots[:1], plots[1:]) if row)


class _PlotRow(platypus.Flowable):
    def __init__(self, plots: Sequence[Plot], width: float) -> None:
        super().__init__()
        self.plots, self.width, self.height = plots, width, _HEIGHT

    def draw(self) -> None:
        each = (self.width + _GAP) / len(self.plots)
        for place, plot in enumerate(self.plots):
            self._draw_plot(plot, place * each, (place + 1) * each - _GAP)

    def _draw_plot(self, plot: Plot, edge: float, right: float) -> None:
        canvas, levels = self.canv, _levels([cents for _, values in plot.series for cents in values])
        amounts = [f"{'-' if level < 0 else ''}${abs(level) // 100:,}" for level in levels]
        left, bottom, top = edge + max(map(_width, amounts)) + 5, 14, _HEIGHT - 30

        def height(cents: int) -> float:
            return bottom + (top - bottom) * (cents - levels[0]) / (levels[-1] - levels[0])

        self._draw_heading(plot, edge, right)
        canvas.setLineWidth(0.4)
        for level, amount in zip(levels, amounts, strict=True):
            canvas.setStrokeColor(_GRID_LINE if level else GRAY)
            canvas.line(left, height(level), right, height(level))
            self._write(amount, left - 4 - _width(amount), height(level) - 2.5)
        slot = (right - left) / len(plot.labels)
        bar = min(slot * 0.8 / len(plot.series), 28)
        for number, (_, values) in enumerate(plot.series):
            canvas.setFillColor(_BARS[number % len(_BARS)])
            for place, cents in enumerate(values):
                start = left + slot * (place + 0.5) + bar * (number - len(plot.series) / 2)
                canvas.rect(start, height(0), bar, height(cents) - height(0), stroke=0, fill=1)
        column = Column("", plot.label_type)
        labels = [format_cell(column, label) for label in plot.labels]
        # Dates can be skipped, since those between are known. Names are cut short instead.
        step = 1 if plot.label_type == ColumnType.TEXT else ceil((max(map(_width, labels)) + 6) / slot)
        for place in range(0, len(labels), step):
            label = _fitted(labels[place], slot * step - 2)
            self._write(label, left + slot * (place + 0.5) - _width(label) / 2, 4)

    def _draw_heading(self, plot: Plot, left: float, right: float) -> None:
        baseline = _HEIGHT - 20
        self._write(plot.title, left, baseline, 9, bold=True)
        for number, (name, _) in reversed(list(enumerate(plot.series))):
            right -= _width(name)
            self._write(name, right, baseline)
            self.canv.setFillColor(_BARS[number % len(_BARS)])
            self.canv.rect(right - 9, baseline - 0.5, 6, 6, stroke=0, fill=1)
            right -= 18

    def _write(self, text: str, left: float, baseline: float, size: float = _SIZE, *, bold: bool = False) -> None:
        line = self.canv.beginText(left, baseline)
        line.setFillColor(INK if bold else GRAY)
        write_text(line, text, size, bold=bold)
        self.canv.drawText(line)


def _width(text: str) -> float:
    return text_width(text, _SIZE, bold=False)


def _fitted(text: str, room: float) -> str:
    shorter = (text if end == len(text) else text[:end] + "…" for end in range(len(text), 0, -1))
    return next((each for each in shorter if _width(each) <= room), "")


def _levels(cents: Sequence[int]) -> list[int]:
    """Round amounts that take in zero and every value, in a few steps."""
    low, high = min(0, *cents), max(100, *cents)
    steps = (size * 10**power for power in range(2, 20) for size in (1, 2, 5))
    step = next(each for each in steps if high - low <= 5 * each)
    return list(range(low // step * step, high + step, step))
