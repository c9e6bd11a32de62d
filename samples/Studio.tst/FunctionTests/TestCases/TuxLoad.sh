# A client with no module loads one, fails to load another, and unloads the first.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
. "$ADL_ODT_IN/run_studio.sh"
run_studio_with_client
