afford: 1
kind: plant
about: A plant in a pot.

parameters: {size: 1, color: "#5d9a55", pot: "#cf7b52"}

physical:
  scale: $size
  parts:
    pot: {lathe: [[0, 0], [0.13, 0], [0.18, 0.3], [0.2, 0.3], [0.2, 0.35], [0.16, 0.35], [0.16, 0.31], [0, 0.31]], color: $pot}
    soil: {cylinder: {radius: 0.16, height: 0.01}, position: [0, 0.31, 0], color: "#4a3528"}
    leaf_1: {lathe: &leaf [[0, 0], [0.035, 0.15], [0.085, 0.5], [0, 0.9]], position: &root [0, 0.3, 0], scale: [1, 1.05, 0.35], color: $color}
    leaf_2: {lathe: *leaf, position: *root, rotation: [20, 10, 0], scale: [1, 0.85, 0.3], color: $color}
    leaf_3: {lathe: *leaf, position: *root, rotation: [18, 130, 0], scale: [1, 0.9, 0.3], color: $color}
    leaf_4: {lathe: *leaf, position: *root, rotation: [20, 250, 0], scale: [1, 0.8, 0.3], color: $color}
    leaf_5: {lathe: *leaf, position: *root, rotation: [34, 70, 0], scale: [1, 0.6, 0.3], color: "#7fb65f"}
    leaf_6: {lathe: *leaf, position: *root, rotation: [34, 190, 0], scale: [1, 0.6, 0.3], color: "#7fb65f"}
    leaf_7: {lathe: *leaf, position: *root, rotation: [34, 310, 0], scale: [1, 0.6, 0.3], color: "#7fb65f"}

semantic:
  words: [plant]
