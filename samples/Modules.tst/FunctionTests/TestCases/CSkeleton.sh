SetOdtParam Replay_Windows_NT=NO
tux --header >tux.h &&
  cc -shared -fPIC -Wall -Wextra -Werror -I. "$WSROOT/tux-skeleton/skeleton.c" -o libskeleton.so &&
  tux -d skeleton -c "$0"
