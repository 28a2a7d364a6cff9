"""Play without record sheets, and the crippling rules for play with them."""
