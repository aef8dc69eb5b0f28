afford: 1
kind: locked_cupboard
is: [cupboard, lockable]
about: A cupboard with a lock of its own.

parameters: {color: "#a8624a"}

physical:
  parts:
    escutcheon: {parent: leaf, box: [0.06, 0.09, 0.012], position: [$width / 2 - 0.08, $height * 0.5 - 0.13, 0.014], color: "#e6c873"}
    keyhole: {parent: escutcheon, box: [0.014, 0.04, 0.016], position: [0, 0.025, 0], color: "#30343a"}
  looks:
    barred: {when: (locked ?self), parts: {escutcheon: {color: "#d8452e"}}}

access:
  keyhole: {part: keyhole}
