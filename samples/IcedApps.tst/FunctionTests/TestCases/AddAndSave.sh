# Two chores are added, one with a slip that is corrected. An empty title and a double are refused.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
SetOdtParam Verify=capture
data=.local/share
[ "$ADL_ODT_SLASH" = / ] || data=AppData/Roaming
chores &&
  grep -q "Water the ferns" "$ADL_ODT_TMP/home/$data/chores/chores.json"
