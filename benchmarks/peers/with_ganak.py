"""`with_ganak.py FORMULA`: Ganak's model count of a DIMACS file with no header."""

import sys

import pyganak

counter = pyganak.Counter()
with open(sys.argv[1]) as formula:
    counter.add_clauses([list(map(int, line.split()))[:-1] for line in formula])
print(counter.count())
