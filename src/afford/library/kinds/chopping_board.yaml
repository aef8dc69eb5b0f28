afford: 1
kind: chopping_board
is: [surface]
about: A sandwich is made from the bread, cheese and tomato that lie on it.

physical:
  parts:
    slab: {box: [0.5, 0.025, 0.34], color: "#d9b382"}
    stripe: {box: [0.502, 0.026, 0.04], position: [0, 0, 0.11], color: "#b9855a", solid: false}
    handle: {box: [0.1, 0.025, 0.06], position: [0.3, 0, 0], color: "#d9b382"}
  points:
    top: {part: slab, position: [0, 0.026, 0]}

semantic:
  words: [chopping board, board]

access:
  slab:
    functions:
      make_sandwich:
        about: Make a sandwich of what lies on it.
        args: {bread: bread_slice, cheese: cheese, tomato: tomato}
        requires: (and (on ?bread ?self) (on ?cheese ?self) (on ?tomato ?self))
        effect: |
          (and (consume ?bread) (consume ?cheese) (consume ?tomato)
               (create (?meal - sandwich) (on ?meal ?self)))
        steps:
          - touch: slab
          - wait: 3
