afford: 1
rig: quaternius
about: For the mannequin in Quaternius's Universal Animation Library.

bones:
  hips: DEF-hips
  spine: [DEF-spine.001, DEF-spine.002, DEF-spine.003]
  head: [DEF-neck, DEF-head]
  left_leg: [DEF-thigh.L, DEF-shin.L, DEF-foot.L]
  right_leg: [DEF-thigh.R, DEF-shin.R, DEF-foot.R]

clips: {idle: Idle_Loop, walk: Walk_Loop, sit: Sitting_Idle_Loop, talk: Idle_Talking_Loop}

chains:
  right:
    bones: [DEF-upper_arm.R, DEF-forearm.R, DEF-hand.R]
    thumb: [DEF-thumb.01.R, DEF-thumb.02.R, DEF-thumb.03.R]
    index: [DEF-f_index.01.R, DEF-f_index.02.R, DEF-f_index.03.R]
    fingers: [DEF-f_middle.01.R, DEF-f_middle.02.R, DEF-f_middle.03.R,
              DEF-f_ring.01.R, DEF-f_ring.02.R, DEF-f_ring.03.R,
              DEF-f_pinky.01.R, DEF-f_pinky.02.R, DEF-f_pinky.03.R]
  left:
    bones: [DEF-upper_arm.L, DEF-forearm.L, DEF-hand.L]
    thumb: [DEF-thumb.01.L, DEF-thumb.02.L, DEF-thumb.03.L]
    index: [DEF-f_index.01.L, DEF-f_index.02.L, DEF-f_index.03.L]
    fingers: [DEF-f_middle.01.L, DEF-f_middle.02.L, DEF-f_middle.03.L,
              DEF-f_ring.01.L, DEF-f_ring.02.L, DEF-f_ring.03.L,
              DEF-f_pinky.01.L, DEF-f_pinky.02.L, DEF-f_pinky.03.L]
