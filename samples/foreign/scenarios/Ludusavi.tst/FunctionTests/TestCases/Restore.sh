# Two backups are previewed and restored, one of them over a newer file.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
SetOdtParam Verify=capture
set -e
. "$ADL_ODT_IN/prelude.sh"
seed_backup "Moth Lantern" Games/lantern/slot1.sav "level 2"
seed_backup "Tin Harbour" Games/harbour/port.sav "5 cranes"
run_ludusavi
grep -q "level 2" "$home/Games/lantern/slot1.sav"
grep -q "5 cranes" "$home/Games/harbour/port.sav"
