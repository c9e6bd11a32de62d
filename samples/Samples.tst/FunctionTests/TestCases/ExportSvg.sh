SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
sketcher
cmp "$ADL_ODT_OUT/first.svg" "$ADL_ODT_REF/bracket.svg" &&
  cmp "$ADL_ODT_OUT/second.svg" "$ADL_ODT_REF/bracket.svg"
