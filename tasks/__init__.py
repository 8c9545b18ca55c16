"""The kinds of puzzle, and what users ask for: solve, count, encode, decode, check, explain, hint, generate."""
