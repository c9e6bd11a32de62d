# A row that is scrolled away gets another title, room and length. A second edit is cancelled.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
SetOdtParam Verify=capture
chores
