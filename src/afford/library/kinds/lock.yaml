afford: 1
kind: lock
is: [lockable]
about: Keeps whatever it controls locked, until a key that fits it is turned. Stand it against a wall.

parameters: {height: 1.0}

physical:
  solid: false
  parts:
    case: {box: [0.13, 0.2, 0.05], position: [0, $height, 0.025], color: "#56606b"}
    barrel: {parent: case, cylinder: {radius: 0.04, height: 0.012}, position: [0, 0.07, 0.025], rotation: [90, 0, 0], color: "#e6c873"}
    slot: {parent: case, box: [0.01, 0.044, 0.004], position: [0, 0.048, 0.038], color: "#30343a"}
    signal: {parent: case, box: [0.08, 0.03, 0.008], position: [0, 0.145, 0.026], color: "#5cf28a"}
  looks:
    barred: {when: (locked ?self), parts: {signal: {color: "#d8452e"}}}

semantic:
  words: [lock]

access:
  keyhole:
    functions:
      lock:
        about: Lock it with a key that you hold. What it controls must be closed.
        requires: |
          (and (holding ?agent ?key) (fits ?key ?self) (not (locked ?self))
               (forall (?thing) (imply (controller_link ?self ?thing) (closed ?thing))))

triggers:
  bolt:
    when: (and (controller_link ?self ?thing) (locked ?self))
    effect: (locked ?thing)
  release:
    about: A thing with several locks needs them all unlocked.
    when: |
      (and (controller_link ?self ?thing)
           (not (exists (?any - lock) (and (controller_link ?any ?thing) (locked ?any)))))
    effect: (not (locked ?thing))
