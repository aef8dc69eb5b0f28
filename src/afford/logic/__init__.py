"""Formulas and PDDL: reading, printing and rewriting."""
