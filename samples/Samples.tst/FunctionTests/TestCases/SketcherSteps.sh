SetOdtParam TYPE=STEPS
sketcher
