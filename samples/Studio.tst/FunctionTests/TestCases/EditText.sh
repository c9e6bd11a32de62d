# A slip in the text keeps the dialog open, and the corrected text is saved.
SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
. "$ADL_ODT_IN/run_studio.sh"
run_studio
