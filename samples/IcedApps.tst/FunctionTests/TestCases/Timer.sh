# The timer's ticks come between the clicks, and stop with it.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
SetOdtParam Verify=capture
chores
