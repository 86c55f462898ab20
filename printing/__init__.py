"""Documents, their ESC/POS and PDF renderers, and printers. Knows no game and no SQL."""
