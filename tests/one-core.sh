#!/bin/sh
# Runs a command on the one core that it is on. On an x86 host, qemu 7 lets an ARM load-acquire pass
# an earlier store-release, which no ARM processor does, and which breaks sequential consistency.
exec taskset --cpu-list "$(cut -d ' ' -f 39 /proc/$$/stat)" "$@"
