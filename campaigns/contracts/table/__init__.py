"""A contract in the tracker: its clauses, its turn limit and the units that are on no roster."""
