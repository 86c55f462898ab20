"""The bundled fonts, so that paper and screens look the same on every computer."""

from pathlib import Path

FOLDER = Path(__file__).parent / "fonts"

SANS = FOLDER / "DejaVuSans.ttf"
SANS_BOLD = FOLDER / "DejaVuSans-Bold.ttf"
MONO = FOLDER / "DejaVuSansMono.ttf"
MONO_BOLD = FOLDER / "DejaVuSansMono-Bold.ttf"
