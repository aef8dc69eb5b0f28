afford: 1
kind: locked_door
is: [door, lockable]
about: A door with a lock of its own.

physical:
  parts:
    leaf: {color: "#5f8f86"}
    lower_panel: {color: "#527d75"}
    upper_panel: {color: "#527d75"}
    escutcheon: {parent: leaf, box: [0.07, 0.11, 0.056], position: [$width / 2 - 0.08, 0.85, 0], color: "#e6c873"}
    keyhole: {parent: escutcheon, box: [0.016, 0.05, 0.06], position: [0, 0.03, 0], color: "#30343a"}
  looks:
    barred: {when: (locked ?self), parts: {escutcheon: {color: "#d8452e"}}}

access:
  keyhole: {part: keyhole}
