SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
sketcher
cmp "$ADL_ODT_OUT/plate.json" "$ADL_ODT_REF/plate.json"
