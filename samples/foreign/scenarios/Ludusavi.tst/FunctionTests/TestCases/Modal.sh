# A backup is called off in its dialog, and one game is previewed from its menu.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
SetOdtParam Verify=capture
set -e
. "$ADL_ODT_IN/prelude.sh"
run_ludusavi
test ! -e "$home/ludusavi-backup"
