"""The whole site in one file that either database can take back."""
