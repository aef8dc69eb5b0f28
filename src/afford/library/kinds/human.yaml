afford: 1
kind: human
about: A person, who can carry two things.

parameters: {color: "#3f7cac", skin: "#e8b48e", hair: "#4a3228"}

body:
  speed: 1.4
  radius: 0.25
  sensors: {range: 10, field_of_view: 180, hearing: 8}

physical:
  parts:
    left_leg: {capsule: &leg {radius: 0.08, height: 0.88}, position: [0.09, 0, 0], color: "#39414f"}
    right_leg: {capsule: *leg, position: [-0.09, 0, 0], color: "#39414f"}
    torso: {capsule: {radius: 0.17, height: 0.68}, position: [0, 0.78, 0], scale: [1.05, 1, 0.7], color: $color}
    left_arm: {capsule: &arm {radius: 0.05, height: 0.6}, position: [0.22, 0.8, 0], color: $color}
    right_arm: {capsule: *arm, position: [-0.22, 0.8, 0], color: $color}
    head: {sphere: 0.12, position: [0, 1.46, 0], color: $skin}
    nose: {parent: head, sphere: 0.025, position: [0, 0.08, 0.115], color: $skin}
    hair: {parent: head, sphere: 0.12, position: [0, 0.045, -0.022], scale: [1.06, 0.86, 1.02], color: $hair}
    left_eye: {parent: head, sphere: 0.014, position: [0.045, 0.125, 0.103], color: "#2b2622"}
    right_eye: {parent: head, sphere: 0.014, position: [-0.045, 0.125, 0.103], color: "#2b2622"}
    left_palm: {parent: left_arm, sphere: 0.05, position: [0, -0.05, 0], color: $skin}
    right_palm: {parent: right_arm, sphere: 0.05, position: [0, -0.05, 0], color: $skin}
    left_shoe: {parent: left_leg, box: &shoe [0.13, 0.08, 0.22], position: [0, 0, 0.03], color: "#f3ede2"}
    right_shoe: {parent: right_leg, box: *shoe, position: [0, 0, 0.03], color: "#f3ede2"}
  looks:
    one_hand_full:
      when: (exists (?thing) (holding ?self ?thing))
      parts: {right_arm: {position: [-0.21, 0.95, 0.26], rotation: [-36, 0, 0], scale: [1, 0.9, 1]}}
    both_hands_full:
      when: (has_full_hands ?self)
      parts: {left_arm: {position: [0.21, 0.95, 0.26], rotation: [-36, 0, 0], scale: [1, 0.9, 1]}}
  points:
    right_hand: {position: [-0.2, 0.95, 0.25], role: hand}
    left_hand: {position: [0.2, 0.95, 0.25], role: hand}

semantic:
  words: [person]
  derived:
    (has_full_hands ?body - human): (exists (?a ?b) (and (holding ?body ?a) (holding ?body ?b) (not (= ?a ?b))))

access:
  motor:
    requires: (= ?self ?agent)
    functions:
      go:
        about: Walk into the next room.
        args: {to: place}
        requires: (exists (?here) (and (at ?agent ?here) (connected ?here ?to)))
        effect: (at ?agent ?to)
      approach:
        about: Walk up to something and face it.
        args: {target: (either object agent)}
        requires: (not (rests_on ?target ?agent))
        steps:
          - walk: ?target
      walk_to:
        about: Walk to a point of the floor.
        args: {x: number, z: number}
        steps:
          - walk: ["?x", "?z"]
      move:
        about: Walk so many metres along the world's x and z. A walker keeps to the floor, whatever y is.
        class: translate
      turn:
        about: Turn on the spot, to the left for a positive angle.
        class: rotate
      wait:
        about: Let time pass.
        args: {seconds: number}
        steps:
          - wait: ?seconds
      say:
        about: Speak to those in earshot.
        args: {text: text}
        steps:
          - say: ?text
