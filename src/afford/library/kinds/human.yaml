afford: 1
kind: human
is: [humanoid]
class: human
about: A person, who can carry two things.

# Of several colours, each human takes one by its name.
parameters:
  color: "#3f7cac #d8452e #2a9d8f #e9b44c #8a5fbf #e8705a #5d9a55 #f3ede2"
  trousers: "#39414f #4a5d7e #5b4a3c #2f3338 #7d7461"
  skin: "#e8b48e #f3cdb0 #c68a5e #9a6540 #6e462c"
  hair: "#4a3228 #1f1b1a #8a5a2b #c9a15a #77706b"

physical:
  rig: human
  parts:
    hips: {position: [0, 0.95, 0]}
    spine: {parent: hips, position: [0, 0.11, 0]}
    chest: {parent: spine, position: [0, 0.18, 0]}
    neck: {parent: chest, position: [0, 0.23, -0.01]}
    head: {parent: neck, position: [0, 0.08, 0.01]}
    left_eye: {parent: head, position: [0.032, 0.092, 0.069]}
    left_upper_arm: {parent: chest, position: [0.18, 0.175, -0.005]}
    left_forearm: {parent: left_upper_arm, position: [0.03, -0.285, -0.015]}
    left_hand: {parent: left_forearm, position: [0.012, -0.255, 0.02]}
    left_thumb: {parent: left_hand, position: [-0.01, -0.025, 0.026]}
    left_thumb_tip: {parent: left_thumb, position: [-0.009, -0.038, 0.026]}
    left_index: {parent: left_hand, position: [0.002, -0.09, 0.028]}
    left_index_tip: {parent: left_index, position: [0, -0.04, 0.002]}
    left_fingers: {parent: left_hand, position: [0.002, -0.09, -0.01]}
    left_fingertips: {parent: left_fingers, position: [0, -0.04, 0]}
    left_thigh: {parent: hips, position: [0.088, -0.03, 0]}
    left_shin: {parent: left_thigh, position: [0.004, -0.42, 0.008]}
    left_foot: {parent: left_shin, position: [0.002, -0.42, -0.018]}
    right_eye: {parent: head, position: [-0.032, 0.092, 0.069]}
    right_upper_arm: {parent: chest, position: [-0.18, 0.175, -0.005]}
    right_forearm: {parent: right_upper_arm, position: [-0.03, -0.285, -0.015]}
    right_hand: {parent: right_forearm, position: [-0.012, -0.255, 0.02]}
    right_thumb: {parent: right_hand, position: [0.01, -0.025, 0.026]}
    right_thumb_tip: {parent: right_thumb, position: [0.009, -0.038, 0.026]}
    right_index: {parent: right_hand, position: [-0.002, -0.09, 0.028]}
    right_index_tip: {parent: right_index, position: [0, -0.04, 0.002]}
    right_fingers: {parent: right_hand, position: [-0.002, -0.09, -0.01]}
    right_fingertips: {parent: right_fingers, position: [0, -0.04, 0]}
    right_thigh: {parent: hips, position: [-0.088, -0.03, 0]}
    right_shin: {parent: right_thigh, position: [-0.004, -0.42, 0.008]}
    right_foot: {parent: right_shin, position: [-0.002, -0.42, -0.018]}

    left_white: {parent: left_eye, sphere: 0.0165, position: [0, -0.0165, 0], color: "#faf7f2"}
    right_white: {parent: right_eye, sphere: 0.0165, position: [0, -0.0165, 0], color: "#faf7f2"}
    left_pupil: {parent: left_eye, sphere: 0.0085, position: [0, -0.0085, 0.0105], color: "#2b2622"}
    right_pupil: {parent: right_eye, sphere: 0.0085, position: [0, -0.0085, 0.0105], color: "#2b2622"}

    # A ring is x, y, z, its radii across and deep, and the bones that it moves with.
    skin:
      color: $skin
      tubes:
        neck: [[0, 1.44, -0.012, 0.055, 0.052, chest], [0, 1.5, -0.008, 0.046, 0.046, neck], [0, 1.57, 0, 0.048, 0.05, head]]
        head:
          - [0, 1.555, 0.028, 0.044, 0.05, head]
          - [0, 1.585, 0.014, 0.068, 0.078, head]
          - [0, 1.64, 0.002, 0.08, 0.088, head]
          - [0, 1.68, 0, 0.075, 0.085, head]
          - [0, 1.71, 0, 0.03, 0.05, head]
        nose: [[0, 1.642, 0.083, 0.007, 0.007, head], [0, 1.611, 0.097, 0.013, 0.012, head]]
        left_ear: [[0.079, 1.64, -0.004, 0.008, 0.015, head], [0.077, 1.614, 0, 0.006, 0.01, head]]
        left_arm:
          - [0.196, 1.28, -0.012, 0.04, 0.044, left_upper_arm]
          - [0.206, 1.18, -0.018, 0.036, 0.039, left_upper_arm]
          - [0.21, 1.13, -0.02, 0.035, 0.037, left_upper_arm, left_forearm]
          - [0.213, 1.07, -0.015, 0.036, 0.039, left_forearm]
          - [0.22, 0.92, -0.003, 0.022, 0.027, left_forearm]
          - [0.222, 0.875, 0, 0.019, 0.026, left_forearm, left_hand]
          - [0.223, 0.84, 0, 0.018, 0.038, left_hand]
          - [0.224, 0.79, 0, 0.014, 0.04, left_hand]
        left_thumb:
          - [0.216, 0.855, 0.02, 0.014, 0.014, left_hand, left_thumb]
          - [0.203, 0.812, 0.052, 0.011, 0.011, left_thumb, left_thumb_tip]
          - [0.199, 0.782, 0.06, 0.009, 0.009, left_thumb_tip]
        left_index:
          - [0.224, 0.79, 0.029, 0.011, 0.0105, left_hand, left_index]
          - [0.224, 0.745, 0.029, 0.01, 0.0098, left_index, left_index_tip]
          - [0.224, 0.705, 0.029, 0.0085, 0.0085, left_index_tip]
        left_middle:
          - [0.224, 0.79, 0.0095, 0.011, 0.0105, left_hand, left_fingers]
          - [0.224, 0.745, 0.0095, 0.01, 0.0098, left_fingers, left_fingertips]
          - [0.224, 0.7, 0.0095, 0.0085, 0.0085, left_fingertips]
        left_ring:
          - [0.224, 0.79, -0.01, 0.011, 0.0105, left_hand, left_fingers]
          - [0.224, 0.745, -0.01, 0.01, 0.0098, left_fingers, left_fingertips]
          - [0.224, 0.705, -0.01, 0.0085, 0.0085, left_fingertips]
        left_little:
          - [0.224, 0.79, -0.029, 0.011, 0.0105, left_hand, left_fingers]
          - [0.224, 0.745, -0.029, 0.01, 0.0098, left_fingers, left_fingertips]
          - [0.224, 0.72, -0.029, 0.0085, 0.0085, left_fingertips]
    shirt:
      color: $color
      tubes:
        trunk:
          - [0, 1, 0, 0.158, 0.108, hips]
          - [0, 1.09, 0.002, 0.146, 0.102, spine]
          - [0, 1.2, 0.004, 0.152, 0.108, spine, chest]
          - [0, 1.32, 0.004, 0.166, 0.114, chest]
          - [0, 1.41, -0.006, 0.18, 0.092, chest]
          - [0, 1.452, -0.012, 0.135, 0.068, chest]
          - [0, 1.478, -0.012, 0.056, 0.03, chest]
        left_sleeve:
          - [0.166, 1.392, -0.005, 0.054, 0.06, left_upper_arm]
          - [0.187, 1.335, -0.008, 0.05, 0.055, left_upper_arm]
          - [0.199, 1.255, -0.013, 0.046, 0.05, left_upper_arm]
    trousers:
      color: $trousers
      tubes:
        seat: [[0, 1, 0, 0.148, 0.1, hips], [0, 0.93, -0.012, 0.162, 0.096, hips]]
        left_leg:
          - [0.082, 0.92, 0, 0.083, 0.092, left_thigh, hips]
          - [0.088, 0.82, 0.003, 0.082, 0.09, left_thigh]
          - [0.091, 0.58, 0.007, 0.06, 0.065, left_thigh]
          - [0.092, 0.5, 0.008, 0.056, 0.061, left_thigh, left_shin]
          - [0.093, 0.41, 0.002, 0.055, 0.06, left_shin]
          - [0.094, 0.11, -0.01, 0.042, 0.046, left_shin]
    shoes:
      color: "#f3ede2"
      tubes:
        left_shoe:
          - [0.094, 0.047, -0.045, 0.04, 0.047, left_foot]
          - [0.094, 0.047, 0.02, 0.044, 0.047, left_foot]
          - [0.094, 0.032, 0.09, 0.047, 0.032, left_foot]
          - [0.094, 0.025, 0.135, 0.036, 0.024, left_foot]
    hair:
      color: $hair
      tubes:
        crown:
          - [0, 1.615, -0.04, 0.068, 0.056, head]
          - [0, 1.665, -0.022, 0.086, 0.08, head]
          - [0, 1.694, 0, 0.086, 0.098, head]
          - [0, 1.716, -0.002, 0.079, 0.091, head]
          - [0, 1.738, -0.002, 0.06, 0.072, head]
          - [0, 1.752, -0.002, 0.006, 0.03, head]
        left_brow: [[0.018, 1.667, 0.085, 0.0035, 0.004, head], [0.05, 1.667, 0.071, 0.003, 0.004, head]]
    lips:
      color: "#a5564c"
      tubes:
        left_half: [[0, 1.581, 0.091, 0.0035, 0.004, head], [0.02, 1.584, 0.087, 0.002, 0.003, head]]

semantic:
  words: [person]
