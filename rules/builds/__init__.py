"""What a design is built of, and the Battle Value and cost that follow from it."""
