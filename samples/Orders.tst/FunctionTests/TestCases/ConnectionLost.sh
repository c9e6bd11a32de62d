# The answer to a reload was edited into an error, and marked `keep`. A retry then works.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
SetOdtParam Verify=capture
export DACAPO_SECRET_PASSWORD=juniper-quartz-4471
. "$ADL_ODT_IN/run_orders.sh"
run_orders
