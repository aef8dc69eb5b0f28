afford: 1
kind: kerb
about: A pavement and a road, which those who wait look up now and then.

physical:
  solid: false
  parts:
    road: {box: [11, 0.01, 2.6], position: [0, 0, 1.4], color: "#5b6068"}
    pavement: {box: [11, 0.004, 4.6], position: [0, 0, -2.4], color: "#c9c5bb"}
    stone: {box: [11, 0.05, 0.2], color: "#d8d4cb"}
    line: {box: [11, 0.012, 0.08], position: [0, 0, 0.4], color: "#e9b44c"}
  attention:
    bend: {position: [-5, 0.8, 1.4], salience: 0.6, monitor: true}

semantic:
  words: [kerb, curb, road]
