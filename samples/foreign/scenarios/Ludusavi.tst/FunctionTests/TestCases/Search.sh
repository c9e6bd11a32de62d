# The previewed games are filtered by their name and by their state.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
SetOdtParam Verify=capture
set -e
. "$ADL_ODT_IN/prelude.sh"
run_ludusavi
