# The server really was restarted: updates stop, a save fails, and the session has ended. After a new
# sign-in the edit is still there. The errors are marked `keep`, since a live run has no restart.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
SetOdtParam Verify=capture
export DACAPO_SECRET_PASSWORD=juniper-quartz-4471
. "$ADL_ODT_IN/run_orders.sh"
run_orders
