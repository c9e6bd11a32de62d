# A client's cases are ticked, given a seed and parameters, and run.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
. "$ADL_ODT_IN/run_studio.sh"
run_studio_with_client -d tux_skeleton -x10,11
