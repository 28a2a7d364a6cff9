"""The members' collections of miniatures."""
