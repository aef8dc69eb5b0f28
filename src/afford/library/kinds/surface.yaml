afford: 1
kind: surface
about: Things can be put on it.
