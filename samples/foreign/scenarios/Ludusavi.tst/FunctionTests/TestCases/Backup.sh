# The games are previewed, one is left out, and the others are backed up.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
SetOdtParam Verify=capture
set -e
. "$ADL_ODT_IN/prelude.sh"
run_ludusavi
test -f "$home/ludusavi-backup/Amber Orchard/mapping.yaml"
test ! -e "$home/ludusavi-backup/Moth Lantern"
