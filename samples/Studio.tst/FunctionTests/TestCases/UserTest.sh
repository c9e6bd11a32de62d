# The wizard adds a test with a support file, the client runs it, and the wizard removes it.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
. "$ADL_ODT_IN/run_studio.sh"
run_studio_with_client
