"""Building with Construction Points: plan the units freely, roll each one's design once, and have a GM accept them."""
