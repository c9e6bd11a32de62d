#!/bin/sh
# Stands in for adb, powershell, winapp, taskkill, ditto and xcrun, by the name that it is called by.
# What is on the "device" is in the folder `state`. The application is `own_loop`.
#
# FAIL_AT=N fails the Nth call as that tool would, and HANG_AT=N never ends it.
tool=${0##*/}
started_in=$PWD
cd "$HOME" || exit
echo "$tool $* ${DACAPO_FILE-}" >>calls
number=$(wc -l <calls)
if [ "$number" = "${HANG_AT-}" ]; then touch hanging && exec sleep 600; fi
if [ "$number" = "${FAIL_AT-}" ]; then
  case "$tool $*" in
    adb*install*) echo 'Failure [INSTALL_FAILED_INSUFFICIENT_STORAGE]' && exit 0 ;;
    adb*'am start'*) printf 'Error type 3\nError: Activity class does not exist.\n' && exit 0 ;;
    adb*'pm list'*) echo 'package:org.dacapo.sample.other' && exit 0 ;;
    adb*) echo 'error: device offline' >&2 ;;
    powershell*) echo 'Deployment failed with HRESULT: 0x80073CF9, Install failed.' >&2 ;;
    ditto*) mkdir -p "$2" && echo 'ditto: No space left on device' >&2 ;;
    *) echo 'An error was encountered processing the command' >&2 ;;
  esac
  exit 1
fi

start() { DEVICE_RUNNERS_AUTORUN=1 DEVICE_RUNNERS_HOST_NAMES=127.0.0.1 DEVICE_RUNNERS_PORT=$1 own_loop Sound >/dev/null 2>&1 & }
port_in() { echo "$*" | sed 's/.*--device-runners-port \([0-9]*\).*/\1/'; }

case "$tool $*" in
  'adb devices') printf "List of devices attached\n${DEVICES-emulator-5554\tdevice\n}\n" ;;
  adb*'logcat -d') echo "I/App: signed in with ${DACAPO_SECRET_KEY-}" ;;
  adb*install*) printf 'Performing Streamed Install\r\nSuccess\r\n' ;;
  adb*'pm list'*) printf 'package:org.dacapo.sample.other\r\npackage:org.dacapo.sample\r\n' ;;
  adb*'reverse --no-rebind tcp:16384'*) echo "${6#tcp:}" >state/tunnel ;;
  adb*'reverse --remove tcp:16384') rm state/tunnel ;;
  adb*'am start'*)
    # As on a device, a shell reads the words.
    shift 3 && sh -c "printf '%s\n' $*" | tail -n 1 >component
    touch state/running && start "$(cat state/tunnel)" ;;
  adb*force-stop* | xcrun*' terminate '*) rm -f state/running ;;
  powershell*Remove-AppxPackage) rm -f "state/$DACAPO_NAME" ;;
  powershell*Test-Path*) if [ -e "state/$DACAPO_THUMBPRINT" ]; then echo True; else echo False; fi ;;
  powershell*Import-Certificate*) touch "state/$(cat thumbprint)" ;;
  powershell*Remove-Item) rm -f "state/$DACAPO_THUMBPRINT" ;;
  powershell*Add-AppxPackage*)
    case $DACAPO_FILE in
      *Old*) echo 'Deployment failed with HRESULT: 0x80073D06' >&2 && exit 1 ;;
      *Dependencies*) ;;
      *) touch state/Dacapo.Sample ;;
    esac ;;
  powershell*Start-Process*) [ "$DACAPO_ID" = Tests ] && start "$(port_in "$DACAPO_ARGUMENTS")" ;;
  'winapp run'*) touch state/registered && start "$(port_in "$@")" && echo '{"ProcessId": 4242}' ;;
  'winapp unregister'*) [ "$started_in" = "${3%/*}" ] && rm -f state/registered ;;
  taskkill*) echo 'ERROR: The process "4242" not found.' >&2 && exit 128 ;;
  ditto*) mkdir -p "${2%/*}" && cp -R "$1" "$2" ;;
  'xcrun simctl list'*) echo '{"devices": {
    "com.apple.CoreSimulator.SimRuntime.watchOS-11-0": [{"udid": "W", "name": "Watch", "state": "Booted"}],
    "com.apple.CoreSimulator.SimRuntime.iOS-18-0": [
      {"udid": "A", "name": "iPad", "state": "Shutdown"}, {"udid": "B", "name": "iPhone", "state": "Booted"}]}}' ;;
  'xcrun simctl launch --terminate-running-process B org.dacapo.sample')
    touch state/running && start "$SIMCTL_CHILD_DEVICE_RUNNERS_PORT" ;;
esac
