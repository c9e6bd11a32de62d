# A new order gets an id, and a due date that may not lie in the past.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
SetOdtParam Verify=capture
export DACAPO_SECRET_PASSWORD=juniper-quartz-4471
. "$ADL_ODT_IN/run_orders.sh"
run_orders
