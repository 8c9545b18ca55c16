"""Puzzle to Model, a file a puzzle; and constraint to clauses, in `amo`, `cardinality` and `pb`."""
