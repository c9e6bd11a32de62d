# A dialog is dismissed by a click beside it, and by Escape. Then a chore is deleted.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
SetOdtParam Verify=capture
chores
