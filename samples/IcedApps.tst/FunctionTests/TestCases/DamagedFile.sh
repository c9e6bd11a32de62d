# The scenario's own home folder has a damaged file, which the status line tells of.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
SetOdtParam Verify=capture
chores
