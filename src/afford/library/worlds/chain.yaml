afford: 1
world: chain
about: Nobody is here. A ball rolls on to a plate, and one thing leads to another.

items:
  workshop: {kind: room, parameters: {size: [8.5, 4.4], floor_color: "#c9b08a", wall_color: "#f3e3c8"}}
  yard: {kind: room, position: [2.25, 0, 3.7], parameters: {size: [4, 3], floor_color: "#b7c0b4", wall_color: "#dfe7dc"}}
  gate: {kind: gate, between: [yard, workshop], position: [2.8, 0, 2.2], parameters: {width: 1.2, height: 1.8, gap: 0.76}}

  ramp: {kind: ramp, position: [-2, 0, -0.1], turn: 90, parameters: {length: 4, height: 0.4}}
  ball: {kind: ball, on: ramp, parameters: {radius: 0.14}}
  plate:
    kind: pressure_plate
    position: [0.75, 0, -0.1]
    parameters: {width: 1.3, depth: 0.9, color: "#3f7cac"}
    controls: [gate, conveyor, lamp, fan]
  stop: {kind: crate, position: [1.66, 0, -0.1], parameters: {size: 0.5, mass: 60}}

  conveyor: {kind: conveyor, position: [2.8, 0, 0.9], parameters: {length: 5, height: 0.7, speed: 0.7}}
  parcel: {kind: parcel, on: conveyor}
  bin:
    kind: bin
    position: [2.8, 0, 3.78]
    parameters: {width: 1, height: 0.35, color: "#c8553d"}
    controls: [bell]
    triggers:
      delivered: {when: (in parcel ?self), call: activate, along: controller_link}
  bell: {kind: bell, position: [1, 0, 3.3], turn: 20}

  lamp: {kind: lamp, position: [-3.7, 0, -1.7], parameters: {height: 1.5}}
  bench: {kind: table, position: [-2.2, 0, -1.75], parameters: {width: 1.8}}
  fan: {kind: fan, on: bench, position: [0.5, 0, 0], parameters: {size: 1.4}}
  spare_parcel: {kind: parcel, on: bench, position: [-0.4, 0, 0], turn: 20, parameters: {ribbon: "#3f7cac"}}
  window: {kind: window, position: [-2.2, 0, -2.15]}
  rack: {kind: rack, position: [0, 0, -1.95]}
  clock: {kind: clock, position: [1.5, 0, -2.15]}
  spare_crate: {kind: crate, position: [1.4, 0, -1.7], turn: 12}
  plant: {kind: plant, position: [0.75, 0, 4.7]}

goal: (and (pressed plate) (not (closed gate)) (at parcel yard) (in parcel bin))
