"""Forces and battles, from and to MegaMek and spreadsheets."""
