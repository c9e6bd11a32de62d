SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
gallery
