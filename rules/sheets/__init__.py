"""A record sheet: what is printed on it, what is marked on it, and the rules that lead from one mark to the next."""
