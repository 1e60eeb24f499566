#!/usr/bin/env bash
# shell_loop.sh GENERATOR PROGRAM REFERENCE ROUNDS CASES: works in the current folder.
set -eu
for ((round = 1; round <= $4; round++)); do
    "$1" "$round" "$5" >loop.in
    "$2" <loop.in >loop.got
    "$3" <loop.in >loop.out
    diff loop.got loop.out
done
