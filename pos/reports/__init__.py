"""Read-only queries that return frozen records.

A report is a `Sheet` of tables whose columns are typed and whose cells are raw values: cents, counts, ISO dates and
shares. Nothing here formats a cell; the window, the PDF, the CSV and the receipt each do that from the column's type.
Its text is messages, which `editions` words for the reader, for the house's paper, and for CSV and JSON. So join text
with `tr` or `joined`, never with `+` or an f-string.

A new report takes a `ReportKind` with its title, a function that yields its tables (or gives its `Contents`),
and a line in `catalog`. The day's reconciliation (`day` and `day_sheet`), `glance` and `search` are not in the catalog.
`figures`, `outlet_figures` and `unclaimed` hold the sums that several reports share.
"""
