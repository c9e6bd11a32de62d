# A PIN locks the list. A disabled button does nothing, a wrong PIN does not unlock, and a short one does not lock.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
SetOdtParam Verify=capture
export DACAPO_SECRET_PIN=maple-7315
chores
