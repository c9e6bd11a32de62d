SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
probe
