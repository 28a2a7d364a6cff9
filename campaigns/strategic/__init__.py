"""The two-player mini campaign, with its secret orders."""
