# After the bus stop in the paper on smart objects for attentive agents.
afford: 1
kind: stop_board
about: A bus stop's board, with a poster on its front and a timetable on its back.

physical:
  parts:
    left_post: {box: &post [0.07, 2, 0.07], position: [0.5, 0, 0], color: "#56606b"}
    right_post: {box: *post, position: [-0.5, 0, 0], color: "#56606b"}
    board: {box: [0.93, 1.3, 0.06], position: [0, 0.6, 0], color: "#2f5d8a"}
    roof: {box: [1.2, 0.05, 0.3], position: [0, 2, 0], color: "#30343a"}
    roundel: {cylinder: {radius: 0.19, height: 0.04}, position: [0, 2.25, -0.02], rotation: [90, 0, 0], color: "#d8452e"}
    bar: {box: [0.44, 0.09, 0.05], position: [0, 2.205, 0], color: "#faf5ea"}
    poster: {box: [0.75, 1.05, 0.012], position: [0, 0.72, 0.035], color: "#e9b44c"}
    sun: {parent: poster, cylinder: {radius: 0.18, height: 0.006}, position: [0.1, 0.72, 0.005], rotation: [90, 0, 0], color: "#e8705a", solid: false}
    sea: {parent: poster, box: [0.75, 0.35, 0.016], color: "#2a9d8f", solid: false}
    sheet: {box: [0.46, 0.62, 0.012], position: [0, 1.15, -0.035], turn: 180, color: "#faf5ea"}
    heading: {parent: sheet, box: [0.4, 0.07, 0.004], position: [0, 0.51, 0.008], color: "#d8452e", solid: false}
    row_1: {parent: sheet, box: &row [0.36, 0.022, 0.004], position: [0, 0.06, 0.008], color: "#56606b", solid: false}
    row_2: {parent: sheet, box: *row, position: [0, 0.12, 0.008], color: "#56606b", solid: false}
    row_3: {parent: sheet, box: *row, position: [0, 0.18, 0.008], color: "#56606b", solid: false}
    row_4: {parent: sheet, box: *row, position: [0, 0.24, 0.008], color: "#56606b", solid: false}
    row_5: {parent: sheet, box: *row, position: [0, 0.3, 0.008], color: "#56606b", solid: false}
    row_6: {parent: sheet, box: *row, position: [0, 0.36, 0.008], color: "#56606b", solid: false}
    row_7: {parent: sheet, box: *row, position: [0, 0.42, 0.008], color: "#56606b", solid: false}
  attention:
    emblem: {part: bar, salience: 0.7, tag: SIGN BUS}
  faces:
    advert: {part: poster, sides: z, salience: 0.9, tag: POSTER}
    timetable: {part: sheet, sides: -z, tag: SIGN TIMETABLE, tells: next_bus}

semantic:
  words: [bus stop, stop]
  values: {next_bus: "10:42"}

access:
  board:
    reach: 2
    functions:
      look_up_times:
        about: Find the timetable, and read when the next bus comes.
        effect: (has_read_times ?agent ?self)
        steps:
          - search: SIGN TIMETABLE
