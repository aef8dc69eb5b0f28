"""Writes what a mind could plan with as a PDDL domain and problem, for other planners."""
