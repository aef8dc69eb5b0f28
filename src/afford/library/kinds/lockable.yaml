afford: 1
kind: lockable
about: Starts locked, and is locked and unlocked with a key that fits it.

semantic:
  facts:
    - (locked ?self)

access:
  keyhole:
    functions:
      unlock:
        about: Unlock it with a key that you hold.
        args: {key: key}
        requires: (and (holding ?agent ?key) (fits ?key ?self) (locked ?self))
        effect: (not (locked ?self))
        steps:
          - touch: ?self
          - wait: 0.7
      lock:
        about: Lock it with a key that you hold. It must be closed.
        args: {key: key}
        requires: (and (holding ?agent ?key) (fits ?key ?self) (not (locked ?self)) (closed ?self))
        effect: (locked ?self)
        steps:
          - touch: ?self
          - wait: 0.7
