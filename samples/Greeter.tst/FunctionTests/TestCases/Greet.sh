SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
SetOdtParam Verify=capture
greeter
