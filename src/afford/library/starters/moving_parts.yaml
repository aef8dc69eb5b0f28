# What `afford new kind --from` takes a model's node for, by the words in its name.
swings: [door, gate, shutter, flap]
lifts: [lid, hatch]
slides: [drawer]
