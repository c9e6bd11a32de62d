# What the scripts share.

run_sniffnet() {
  cp "$ADL_ODT_IN/traffic.pcap" .
  # It shows the time of a packet in the local zone.
  TZ=UTC unshare --map-current-user --net sniffnet
}
