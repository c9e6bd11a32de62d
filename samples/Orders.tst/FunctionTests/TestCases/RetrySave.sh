# The server is busy at the first try, and takes the order at the second.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
SetOdtParam Verify=capture
export DACAPO_SECRET_PASSWORD=juniper-quartz-4471
. "$ADL_ODT_IN/run_orders.sh"
run_orders --busy-once
