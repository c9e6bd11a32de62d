# A build that fails runs no test, and its output is shown.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
. "$ADL_ODT_IN/run_studio.sh"
prepare() { echo 'build = "echo no compiler; exit 3"' >>"$demo/mkodt.toml"; }
run_studio
