afford: 1
kind: hinged
is: [closable]
about: Swings open on its part `hinge`, by hand, by a push or by a message.

parameters: {swing: 95, swing_seconds: 0.7}

physical:
  parts:
    hinge: {joint: {hinge: y, limits: [-180, 180]}}
  motions:
    swing: {while: (not (closed ?self)), seconds: $swing_seconds, joints: {hinge: $swing}, pushes: false}

access:
  leaf:
    functions:
      push:
        about: Give it a push, which opens it unless it is locked.
        requires: (closed ?self)
        steps:
          - push: 0.1

triggers:
  pushed: {push: "?self", call: activate}
