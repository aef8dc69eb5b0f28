afford: 1
world: house_rules
about: Ada must warm the study. One socket serves both heaters, and the other is in use.

concepts:
  appliance: {features: [electric], words: [appliance], values: {watts: 500}}
  heater: {is_a: [appliance], words: [radiator], values: {watts: 2000}}

kinds:
  heater:
    physical:
      parts:
        case: {box: [0.5, 0.55, 0.16], color: "#e8e2d6"}
        grille: {box: [0.4, 0.35, 0.18], position: [0, 0.1, 0], color: "#59524b"}
      looks:
        glowing: {when: (powered ?self), parts: {grille: {color: "#ff7a3d"}}}
    access:
      cord:
        functions:
          plug_in: {requires: (not (plugged_in ?self)), effect: (plugged_in ?self)}
          unplug: {requires: (plugged_in ?self), effect: (not (plugged_in ?self))}
          switch_on: {effect: (powered ?self)}

laws:
  no_power:
    about: What is unplugged is off.
    when: (and (powered ?it) (not (plugged_in ?it)))
    effect: (not (powered ?it))
  warmth:
    about: A strong heater warms its room.
    when: (and (powered ?it) (> (watts ?it) 1000) (at ?it ?room))
    effect: (warm ?room)
  one_socket:
    about: Only one electric thing can be plugged in.
    never: (and (plugged_in ?a) (plugged_in ?b) (has_feature ?a electric) (not (= ?a ?b)))

items:
  study: {kind: room}
  small: {kind: heater, position: [-1.5, 0, -1.5], values: {watts: 400}, facts: [(plugged_in ?self), (powered ?self)]}
  large: {kind: heater, position: [1.5, 0, -1.5]}
  ada: {kind: human, position: [0, 0, 1], turn: 180, mind: planner, goal: (warm study)}
