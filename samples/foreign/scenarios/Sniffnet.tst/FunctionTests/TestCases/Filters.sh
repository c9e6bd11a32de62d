# On the start page, a packet filter is typed, so that only one connection is read.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
SetOdtParam Verify=capture
set -e
. "$ADL_ODT_IN/prelude.sh"
run_sniffnet
