# A custom game is added and filled in, and another is deleted.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
SetOdtParam Verify=capture
set -e
. "$ADL_ODT_IN/prelude.sh"
run_ludusavi
grep -q "Kite Valley" "$home/.config/ludusavi/config.yaml"
