#!/bin/sh
# Runs `redraft` with the container's arguments. With none, it serves what the variables name, or
# else what `make run` serves.
if [ $# -gt 0 ]; then
    exec redraft "$@"
elif [ -n "$REDRAFT_MODEL$REDRAFT_PAIR$REDRAFT_CONFIG" ]; then
    exec redraft serve
else
    exec redraft demo --source "${REDRAFT_SOURCE:-en}"
fi
