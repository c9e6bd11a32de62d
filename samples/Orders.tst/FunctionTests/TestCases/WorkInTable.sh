# Among 100,000 orders: cells are edited in place, a column is resized, and rows are sorted and copied.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
SetOdtParam Verify=capture
export DACAPO_SECRET_PASSWORD=juniper-quartz-4471
archive=100000
. "$ADL_ODT_IN/run_orders.sh"
run_orders
