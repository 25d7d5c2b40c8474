#!/bin/sh
# Runs rayulp and checks the run, as one test that speaks TAP.
#
#   gate.sh [--tap-decides] RAYULP BUDGET DIR [options of rayulp run]
#
# A breach gives status 1, as CTest and a shell need. With --tap-decides it gives "not ok" and status
# 0, for meson, which reads the TAP and takes any other status for an error in the test itself.
set -eu
breach_status=1
if [ "$1" = --tap-decides ]; then
    breach_status=0
    shift
fi
rayulp=$1 budget=$2 dir=$3
shift 3
"$rayulp" run "$@" --out "$dir" --force >&2
status=0
"$rayulp" check "$dir" --against "$budget" --complete --format tap || status=$?
exit $((status == 1 ? breach_status : status))
