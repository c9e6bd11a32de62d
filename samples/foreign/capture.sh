#!/usr/bin/env bash
# Captures scenarios anew from scripted input. Usage: capture.sh NAME...
# It needs xdotool, and mkodt and the programs on the PATH. The display needs a window manager, and
# 2,000 pixels across, so that the capture bar covers nothing.
set -euo pipefail
workspace=$(dirname "$0")/scenarios

click() {
  xdotool mousemove --window "$window" "$1" "$2" sleep 0.1 click 1 sleep "${3-0.7}"
}

wheel() {
  xdotool mousemove --window "$window" "$1" "$2" sleep 0.1 click --repeat "$3" 5 sleep 0.7
}

write() {
  xdotool type --delay 80 "$1"
  sleep 0.7
}

press() {
  xdotool key "$1" sleep 0.7
}

close() {
  press alt+F4
}

# Ludusavi

preview() {
  sleep 1
  click 312 69 1.5
}

Backup() {
  preview
  click 34 250 # leave a game out
  click 400 210 # show a game's files
  click 104 290 # leave a file out
  click 466 69 # back up
  click 439 530 1.5
  close
}

Restore() {
  sleep 1
  click 454 24
  click 232 69 1.5 # preview
  click 300 210 # show a game's files
  click 387 69 # restore
  click 439 530 1.5
  close
}

CustomGames() {
  sleep 1
  click 620 24
  click 312 69 # add
  click 450 170
  write "Kite Valley"
  click 235 241 # add a path
  click 500 241
  write Games/kites
  press ctrl+z
  click 964 119 # delete the other
  close
}

Options() {
  sleep 1
  click 758 24
  click 130 118 # theme
  click 130 180
  click 34 275 # no screenshots
  click 125 511 # one more full backup
  click 130 551 # format
  click 130 520
  wheel 900 400 20
  click 60 496 # add a root
  close
}

Search() {
  preview
  click 34 250 # leave a game out
  click 744 69 # filter
  write boat
  click 964 212 # clear
  click 502 259 # only those that are left out
  click 565 259
  click 565 290
  close
}

Modal() {
  preview
  click 466 69 # back up
  click 584 530 # cancel
  click 860 210 # a game's menu
  click 860 245 1.5 # preview it
  close
}

# sniffnet

await_welcome() {
  sleep 2.6
}

read_packets() {
  click 900 415 3
}

quit_analysis() {
  close
  click 594 376
}

Filters() {
  await_welcome
  click 680 190 0.3
  click 900 232 0.2
  write udp
  read_packets
  click 510 86
  quit_analysis
}

Overview() {
  await_welcome
  read_packets
  click 170 86
  click 310 212 # packets
  click 751 427 # sort the hosts
  click 1147 427 # and the services
  click 34 513 # star a host
  click 34 427 # only those with a star
  click 265 173 # bits
  quit_analysis
}

Inspect() {
  await_welcome
  read_packets
  click 510 86
  click 1000 228 # sort
  click 240 288 # a connection
  press Escape
  click 915 228 # service
  write ss
  click 182 143 # only favourites
  quit_analysis
}

Notifications() {
  await_welcome
  read_packets
  click 1105 371 # clear
  click 594 376
  click 1140 35 # settings
  click 550 429 # bytes
  click 420 470 # threshold
  write 25
  wheel 800 440 10
  click 400 350 # favourites
  click 948 153 # close
  quit_analysis
}

Appearance() {
  await_welcome
  read_packets
  click 1140 35 # settings
  click 647 190 # style
  click 712 276 # a gradient
  click 780 413 # Dracula by day
  click 882 190 # general
  click 325 308 # language
  click 325 400
  click 60 400 # beside the dialog
  press ctrl+q
  press Return
}

for scenario in "$@"; do
  mkodt -d "$workspace" -s "$scenario" -C &
  window=$(timeout 60 xdotool search --sync --onlyvisible --name '^(Ludusavi|Sniffnet)')
  "$scenario"
  wait $!
done
