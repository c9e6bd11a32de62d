# Two chores are added, one with a slip that is corrected. An empty title and a double are refused.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
SetOdtParam Verify=capture
chores &&
  grep -q "Water the ferns" "$ADL_ODT_TMP/home/.local/share/chores/chores.json"
