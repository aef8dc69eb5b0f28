afford: 1
kind: filing_cabinet
is: [container, closable]
about: Keeps things in its top drawer, and files in the other two. So that it cannot tip, one slides out at a time.

parameters: {color: "#7d93a3", front: "#93a8b6"}

physical:
  parts:
    plinth: {box: [0.46, 0.06, 0.56], color: "#56606b"}
    left: {box: &side [0.02, 1.08, 0.56], position: [-0.22, 0.06, 0], color: $color}
    right: {box: *side, position: [0.22, 0.06, 0], color: $color}
    back: {box: [0.42, 1.08, 0.02], position: [0, 0.06, -0.27], color: $color}
    roof: {box: [0.46, 0.03, 0.58], position: [0, 1.14, 0.01], color: $color}
    top: {box: &tray [0.39, 0.16, 0.52], position: [0, 0.79, 0.01], color: "#56606b", joint: &runner {slider: z, limits: [0, 0.4]}}
    top_front: {parent: top, box: &front [0.41, 0.34, 0.02], position: &ahead [0, 0, 0.27], color: $front}
    top_pull: {parent: top_front, box: &pull [0.16, 0.025, 0.03], position: &low [0, 0.14, 0.02], color: "#30343a"}
    top_label: {parent: top_front, box: &label [0.1, 0.05, 0.006], position: &high [0, 0.22, 0.01], color: "#faf5ea"}
    middle: {box: *tray, position: [0, 0.43, 0.01], color: "#56606b", joint: *runner}
    middle_front: {parent: middle, box: *front, position: *ahead, color: $front}
    middle_pull: {parent: middle_front, box: *pull, position: *low, color: "#30343a"}
    middle_label: {parent: middle_front, box: *label, position: *high, color: "#faf5ea"}
    middle_files: {parent: middle, box: &files [0.34, 0.12, 0.44], position: [0, 0.16, 0], color: "#e9cf94"}
    bottom: {box: *tray, position: [0, 0.07, 0.01], color: "#56606b", joint: *runner}
    bottom_front: {parent: bottom, box: *front, position: *ahead, color: $front}
    bottom_pull: {parent: bottom_front, box: *pull, position: *low, color: "#30343a"}
    bottom_label: {parent: bottom_front, box: *label, position: *high, color: "#faf5ea"}
    bottom_files: {parent: bottom, box: *files, position: [0, 0.16, 0], color: "#d99a7c"}
  points:
    inside: {part: top, position: [0, 0.16, 0.1]}
    stand: {position: [0, 0, 1.05], role: approach}
  motions:
    top_out: {while: (not (closed ?self)), seconds: 0.5, joints: {top: 0.4}, pushes: false}
    middle_out: {while: (pulled_out ?self middle), seconds: 0.5, joints: {middle: 0.4}, pushes: false}
    bottom_out: {while: (pulled_out ?self bottom), seconds: 0.5, joints: {bottom: 0.4}, pushes: false}
  constraints:
    interlock: {one_at_a_time: [top_out, middle_out, bottom_out]}

semantic:
  words: [filing cabinet]

access:
  handle: {part: top_pull}
  files:
    part: middle_pull
    functions:
      pull_out:
        about: Pull out a drawer of files.
        args: {which: [middle, bottom]}
        requires: (not (pulled_out ?self ?which))
        effect: (pulled_out ?self ?which)
        steps:
          - grasp: middle_pull
      push_in:
        about: Push a drawer of files back in.
        args: {which: [middle, bottom]}
        requires: (pulled_out ?self ?which)
        effect: (not (pulled_out ?self ?which))
        steps:
          - touch: middle_pull
