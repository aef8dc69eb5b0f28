afford: 1
kind: pan
is: [portable, container]
about: Food in it cooks while it stands on a stove that is on.

physical:
  mass: 0.9
  parts:
    bottom: {cylinder: {radius: 0.115, height: 0.01}, color: "#3a3f46"}
    wall: {lathe: [[0.108, 0.002], [0.116, 0.002], [0.14, 0.05], [0.132, 0.05], [0.108, 0.002]], color: "#56606b", solid: false}
    handle: {box: [0.15, 0.018, 0.03], position: [0.205, 0.036, 0], rotation: [0, 0, 8], color: "#b9855a", solid: false}
  points:
    inside: {part: bottom, position: [0, 0.01, 0]}
    grip: {part: handle, position: [0, 0.01, 0], role: hand}

semantic:
  words: [pan, frying pan]
