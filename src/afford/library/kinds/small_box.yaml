# After the small box of the paper on action semantics in smart objects: the box, not the agent,
# says how it is transported.
afford: 1
kind: small_box
about: A crate that one person can carry from a room to the next.

physical:
  parts:
    crate: {box: [0.6, 0.5, 0.5], color: "#c89b62"}
    lower_band: {box: [0.62, 0.06, 0.52], position: [0, 0.04, 0], color: "#8a6a4a"}
    upper_band: {box: [0.62, 0.06, 0.52], position: [0, 0.4, 0], color: "#8a6a4a"}
  points:
    left_hand: {position: [-0.33, 0.35, 0], role: hand, shape: open}
    right_hand: {position: [0.33, 0.35, 0], role: hand, shape: open}
    front: {position: [0, 0, 0.65], role: approach}
    back: {position: [0, 0, -0.65], role: approach}

semantic:
  words: [box, crate]

access:
  sides:
    functions:
      transport:
        about: Carry it into the next room.
        operator: |
          (:action transport
            :parameters (?who ?what ?from ?to)
            :precondition (and (agent ?who) (object ?what) (not (heavy ?what))
                               (at ?who ?from) (at ?what ?from)
                               (place ?to) (connected ?from ?to))
            :effect (and (not (at ?who ?from)) (at ?who ?to)
                         (not (at ?what ?from)) (at ?what ?to)))
        also_requires: (= ?what ?self)
        steps:
          - grasp: ?self
