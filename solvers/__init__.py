"""Solvers behind one small interface, and enumeration, counting, optimisation and proofs. No puzzles here."""
