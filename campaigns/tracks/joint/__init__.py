"""Several forces on one track."""
