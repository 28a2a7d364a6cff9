"""A battle as it is played at the table."""
