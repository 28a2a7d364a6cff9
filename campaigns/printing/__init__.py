"""Pages for the printer, and spreadsheets."""
