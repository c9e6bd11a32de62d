# A step is deleted, which mends the test, and is then brought back.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
. "$ADL_ODT_IN/run_studio.sh"
run_studio
