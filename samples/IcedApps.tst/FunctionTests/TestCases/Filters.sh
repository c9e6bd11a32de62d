# Chores are checked off and reopened, under each filter. Then the window is resized.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
SetOdtParam Verify=capture
chores
