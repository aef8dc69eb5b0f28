afford: 1
kind: room
is: [place]
about: Four walls and a floor.

parameters:
  size: [5, 4]              # width along x and depth along z
  height: 2.5
  floor_color: "#d3ab7a"
  wall_color: "#efe6d8"

physical:
  parts:
    floor: {box: ["$size[0]", 0.1, "$size[1]"], position: [0, -0.1, 0], color: $floor_color}
    back: {box: ["$size[0]", $height, 0.05], position: [0, 0, "0.025 - $size[1] / 2"], color: $wall_color}
    front: {box: ["$size[0]", $height, 0.05], position: [0, 0, "$size[1] / 2 - 0.025"], color: $wall_color}
    left: {box: [0.05, $height, "$size[1]"], position: ["0.025 - $size[0] / 2", 0, 0], color: $wall_color}
    right: {box: [0.05, $height, "$size[1]"], position: ["$size[0] / 2 - 0.025", 0, 0], color: $wall_color}

semantic:
  words: [room]
