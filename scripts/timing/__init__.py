"""Each module times one feature alone, for the figures on its page of the manual."""
