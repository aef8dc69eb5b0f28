afford: 1
world: chain
about: Nobody is here. A ball rolls on to a plate, and one thing leads to another.

items:
  workshop: {kind: room, parameters: {size: [7, 5], floor_color: "#c9b08a", wall_color: "#f3e3c8"}}
  yard: {kind: room, position: [5.5, 0, 0], parameters: {size: [4, 5], floor_color: "#b7c0b4", wall_color: "#dfe7dc"}}
  gate: {kind: gate, between: [workshop, yard], position: [3.5, 0, -0.7], parameters: {gap: 0.76}}

  ramp: {kind: ramp, position: [-1.3, 0, 1.1], turn: 90, parameters: {length: 4, height: 0.4}}
  ball: {kind: ball, on: ramp, parameters: {radius: 0.14}}
  plate:
    kind: pressure_plate
    position: [1.5, 0, 1.1]
    parameters: {width: 1.3, depth: 0.9}
    controls: [gate, conveyor, lamp, fan]
  stop: {kind: crate, position: [2.45, 0, 1.1], parameters: {mass: 60}}

  conveyor: {kind: conveyor, position: [2.6, 0, -0.7], turn: 90, parameters: {length: 5, height: 0.7, speed: 0.7}}
  parcel: {kind: parcel, on: conveyor}
  bin:
    kind: bin
    position: [5.45, 0, -0.7]
    parameters: {width: 0.9, height: 0.4, color: "#c8553d"}
    controls: [bell]
    triggers:
      delivered: {when: (in parcel ?self), call: activate, along: controller_link}
  bell: {kind: bell, position: [6.3, 0, -1.9]}

  lamp: {kind: lamp, position: [-3, 0, -2], parameters: {height: 1.5}}
  bench: {kind: table, position: [-1.6, 0, -2.05], parameters: {width: 1.8}}
  fan: {kind: fan, on: bench, position: [0.5, 0, 0], parameters: {size: 1.4}}
  spare_parcel: {kind: parcel, on: bench, position: [-0.4, 0, 0], turn: 20, parameters: {ribbon: "#3f7cac"}}
  window: {kind: window, position: [-1.6, 0, -2.45]}
  rack: {kind: rack, position: [1, 0, -2.25]}
  clock: {kind: clock, position: [2.4, 0, -2.45]}
  plant: {kind: plant, position: [6.9, 0, 1.9], parameters: {size: 1.2}}
  spare_crate: {kind: crate, position: [4.6, 0, -2], turn: 12}

goal: (and (pressed plate) (not (closed gate)) (at parcel yard) (in parcel bin))
