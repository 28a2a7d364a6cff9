"""Record sheets, as they are drawn on a page and on paper."""
