"""Items, calls, perception and the tick."""
