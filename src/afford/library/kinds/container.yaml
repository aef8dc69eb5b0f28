afford: 1
kind: container
about: Things can be put in it. While it is closed they cannot be seen or reached.
