"""The colors that reports and leaflets share."""

from reportlab.lib.colors import HexColor

INK, GRAY = HexColor("#16202b"), HexColor("#566270")
RULE, TINT = HexColor("#c5ccd4"), HexColor("#eef1f5")
