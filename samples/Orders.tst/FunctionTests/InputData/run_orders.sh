# What the scripts of this framework share.

# A scenario that is not about the table has a short archive, and so replays at once.
export ORDERS_ARCHIVE="${archive:-3}"

# Runs the application. Only a capture or `mkodt --live` needs the server, which gets the arguments.
run_orders() {
  if [ -z "${CATRECORDCAPTURE-}${DACAPO_LIVE-}" ]; then
    orders
    return
  fi
  # The server takes any free port, and prints its address once it listens.
  mkfifo "$ADL_ODT_TMP/address"
  # Its orders are due around a fixed day, so that a live run finds those of the capture.
  ORDERS_PASSWORD=$DACAPO_SECRET_PASSWORD \
    orders-server --today 2027-01-01 "$@" >"$ADL_ODT_TMP/address" &
  server=$!
  read -r address <"$ADL_ODT_TMP/address" || return
  ORDERS_SERVER=$address orders
  code=$?
  kill "$server"
  wait "$server" 2>/dev/null
  return "$code"
}
