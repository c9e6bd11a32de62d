# A test that would never end is stopped, and is no pass.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
. "$ADL_ODT_IN/run_studio.sh"
prepare() { echo 'sleep 600' >"$home/TestCases/Waits.sh"; }
run_studio
