"""A GM corrects a confirmed report in place: both reports are played out on copies, and the difference is kept."""
