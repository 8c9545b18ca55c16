"""`plain_cnf.py rectangles FILE`: a variable a candidate, pairwise at-most-one, and no clause twice."""

from itertools import combinations

import judge

clauses = [tuple(index + 1 for index in candidates) for candidates in judge.rectangle_cover(judge.text())[1]]
clauses += [(-a, -b) for clause in clauses for a, b in combinations(clause, 2)]
print("".join(" ".join(map(str, (*clause, 0))) + "\n" for clause in dict.fromkeys(clauses)), end="")
