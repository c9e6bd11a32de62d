# A repair is found and applied.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
. "$ADL_ODT_IN/run_studio.sh"
run_studio
