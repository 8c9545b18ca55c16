"""Experiments that compare encodings and solvers, their results, and reports on them."""
