"""An interpreter, with budgets, for the subset of Python that objects' scripts are written in."""
