# A wrong price is refused, and then the changed order is saved.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
SetOdtParam Verify=capture
export DACAPO_SECRET_PASSWORD=juniper-quartz-4471
. "$ADL_ODT_IN/run_orders.sh"
run_orders
