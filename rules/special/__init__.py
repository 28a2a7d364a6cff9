"""The special case rules of a track, and the strikes that a contract's clauses buy."""
