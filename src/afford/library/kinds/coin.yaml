afford: 1
kind: coin
is: [portable]
about: Pays for one thing.

physical:
  mass: 0.01
  parts:
    disc: {cylinder: {radius: 0.025, height: 0.005}, color: "#d9ae45"}
    stamp: {cylinder: {radius: 0.018, height: 0.001}, position: [0, 0.005, 0], color: "#f2d479", solid: false}

semantic:
  words: [coin]
