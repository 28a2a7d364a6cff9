"""Unit designs and the random assignment tables drawn from them."""
