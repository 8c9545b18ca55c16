"""Models, formulas and their files. Nothing here knows a puzzle."""

from .constraints import AtMostOne, Cardinality, Clause, Constraint, ExactlyOne, Sum
from .formula import Formula
from .model import Chosen, Model, Requirement, Role

__all__ = [
    "AtMostOne",
    "Cardinality",
    "Chosen",
    "Clause",
    "Constraint",
    "ExactlyOne",
    "Formula",
    "Model",
    "Requirement",
    "Role",
    "Sum",
]
