"""Record sheets on the phone. `rules.sheets` has their rules."""
