tux -d tux_skeleton -c "$0"
