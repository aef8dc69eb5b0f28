afford: 1
rig: human
about: For the library's human. Its clips, limits and boxes are the usual ones.

bones:
  hips: hips
  spine: [spine, chest]
  head: [neck, head]
  eyes: [left_eye, right_eye]
  left_leg: [left_thigh, left_shin, left_foot]
  right_leg: [right_thigh, right_shin, right_foot]

chains:
  right:
    bones: [right_upper_arm, right_forearm, right_hand]
    thumb: [right_thumb, right_thumb_tip]
    index: [right_index, right_index_tip]
    fingers: [right_fingers, right_fingertips]
  left:
    bones: [left_upper_arm, left_forearm, left_hand]
    thumb: [left_thumb, left_thumb_tip]
    index: [left_index, left_index_tip]
    fingers: [left_fingers, left_fingertips]
