afford: 1
rig: kaykit
about: For the KayKit Adventurers by Kay Lousberg, such as Rogue.glb.

bones:
  hips: hips
  spine: [spine, chest]
  head: head
  left_leg: [upperleg.l, lowerleg.l, foot.l]
  right_leg: [upperleg.r, lowerleg.r, foot.r]

# Its head is so large that it would nod into tables.
gaze: {head: [65, 20], spine: [35, 5]}

clips: {idle: Idle, walk: Walking_A, sit: Sit_Chair_Idle}

chains:
  right: {bones: [upperarm.r, lowerarm.r, hand.r]}
  left: {bones: [upperarm.l, lowerarm.l, hand.l]}
