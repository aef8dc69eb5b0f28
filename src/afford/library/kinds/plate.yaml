afford: 1
kind: plate
is: [portable, surface]
about: Food is served on it.

parameters: {color: "#3f7cac"}

physical:
  mass: 0.35
  parts:
    well: {cylinder: {radius: 0.135, height: 0.008}, color: "#faf5ea"}
    rim: {lathe: [[0.128, 0.002], [0.136, 0.002], [0.16, 0.018], [0.156, 0.021], [0.128, 0.009], [0.128, 0.002]], color: $color, solid: false}
  points:
    top: {part: well, position: [-0.055, 0.008, 0]}

semantic:
  words: [plate, dish]
