afford: 1
kind: bottle
is: [portable]
about: Holds a few glassfuls of juice.

parameters: {servings: 4}

physical:
  mass: 1
  parts:
    flask: {lathe: [[0, 0], [0.045, 0], [0.045, 0.16], [0.018, 0.22], [0.018, 0.26], [0, 0.26]], color: "#f7a531"}
    label: {cylinder: {radius: 0.046, height: 0.07}, position: [0, 0.05, 0], color: "#faf5ea", solid: false}
    cap: {cylinder: {radius: 0.021, height: 0.022}, position: [0, 0.25, 0], color: "#5d9a55", solid: false}
  looks:
    drained: {when: (< (servings ?self) 1), parts: {flask: {color: "#d9edf2"}}}

semantic:
  words: [bottle]
  values: {servings: $servings}

access:
  neck:
    functions:
      pour:
        about: Pour a glass of juice.
        args: {glass: glass}
        requires: (and (holding ?agent ?self) (empty ?glass) (>= (servings ?self) 1))
        effect: |
          (and (decrease (servings ?self) 1) (not (empty ?glass)) (filled ?glass juice)
               (create (?juice - juice) (in ?juice ?glass)))
        steps:
          - touch: ?glass
          - clip: pour
