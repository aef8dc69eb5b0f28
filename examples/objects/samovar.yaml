afford: 1
kind: samovar
about: Heats water, and pours tea into a cup that is held under its tap.

physical:
  parts:
    urn: {lathe: [[0, 0], [0.1, 0], [0.05, 0.08], [0.16, 0.25], [0.1, 0.42], [0, 0.45]], color: "#c9973f"}
    tap: {parent: urn, box: [0.03, 0.04, 0.08], position: [0, 0.14, 0.14]}

semantic:
  values: {servings: 4}

access:
  front:
    part: tap
    functions:
      heat:
        requires: (not (hot ?self))
        effect: (hot ?self)
        steps: [{touch: urn}, {wait: 6}]
      pour:
        args: {cup: cup}
        requires: (and (hot ?self) (holding ?agent ?cup) (empty ?cup) (> (servings ?self) 0))
        effect: (and (filled ?cup tea) (not (empty ?cup)) (decrease (servings ?self) 1))
        steps: [{touch: tap}, {wait: 2}]
