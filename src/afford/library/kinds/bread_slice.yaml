afford: 1
kind: bread_slice
is: [food]
about: A slice of bread. Cooked, it is toast.

physical:
  mass: 0.04
  parts:
    crust:
      extrusion:
        outline: &outline [[-0.047, 0.055], [0.047, 0.055], [0.047, -0.015], [0.056, -0.03], [0.04, -0.05], [0, -0.056], [-0.04, -0.05], [-0.056, -0.03], [-0.047, -0.015]]
        height: 0.014
      color: "#b9783a"
    crumb: {parent: crust, extrusion: {outline: *outline, height: 0.015}, position: [0, 0.0002, 0], scale: [0.86, 1, 0.86], color: "#f5e6c4", solid: false}
  looks:
    toasted: {when: (cooked ?self), parts: {crust: {color: "#7d4a22"}, crumb: {color: "#d99a4a"}}}
    upright:
      when: (exists (?toaster - toaster) (in ?self ?toaster))
      parts: {crust: {position: [0, 0.055, -0.007], rotation: [90, 0, 0]}}

semantic:
  words: [slice of bread, toast]
