SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
sketcher
