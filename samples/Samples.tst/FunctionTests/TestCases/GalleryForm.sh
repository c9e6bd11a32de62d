SetOdtParam TYPE=RECORD
SetOdtParam Check=effects
export DACAPO_SECRET_PASSWORD="${DACAPO_SECRET_PASSWORD:-a sample}"
gallery
