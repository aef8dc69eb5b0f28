# What `afford new kind --from` takes a model's node for, by the words in its name. The first fits.
stays: [frame, jamb, sill, hinge, hinges, mat, wall]
goes_along: [handle, knob, pull]
swings: [door, gate, shutter, flap]
lifts: [lid, hatch]
slides: [drawer]
