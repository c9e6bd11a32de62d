# The wizard refuses an empty form, goes back over each page, and drops a file.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
. "$ADL_ODT_IN/run_studio.sh"
run_studio
