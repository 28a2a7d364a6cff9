"""Strategic turns, as a state machine: `moves` take a `Game` to the next choice, and `flow` plays on from it."""
