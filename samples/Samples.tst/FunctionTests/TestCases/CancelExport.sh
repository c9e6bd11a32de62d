SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
sketcher
test -f "$ADL_ODT_OUT/done.svg" && test ! -e "$ADL_ODT_OUT/cancelled.svg"
