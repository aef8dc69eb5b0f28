afford: 1
kind: juice
about: A glassful of orange juice. It is made by pouring, and gone once it is drunk.

physical:
  solid: false
  parts:
    liquid: {lathe: [[0, 0], [0.0322, 0], [0.0394, 0.093], [0, 0.093]], color: "#f7a531", solid: false}

semantic:
  words: [juice, drink]
