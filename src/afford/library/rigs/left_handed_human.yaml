afford: 1
rig: left_handed_human
is: human
leads: left
