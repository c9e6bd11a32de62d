# The theme and some options are changed, and a root is added.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
SetOdtParam Verify=capture
set -e
. "$ADL_ODT_IN/prelude.sh"
run_ludusavi
grep -q "theme: dark" "$home/.config/ludusavi/config.yaml"
