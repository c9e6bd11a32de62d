# A change that the command has left for review is rejected.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
. "$ADL_ODT_IN/run_studio.sh"
prepare() {
  printf 'SetOdtParam Replay_Unix=NO\n' >"$home/TestCases/Skips.sh"
  DACAPO_EVENTS='' mkodt -d "$demo" -a >/dev/null
}
run_studio
