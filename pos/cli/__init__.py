"""The `moko` command. Qt, Rich, escpos and reportlab are imported only when needed."""
