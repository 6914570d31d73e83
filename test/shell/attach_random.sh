#!/bin/bash
# Random writes and DDL on each kind of attached table.  WETE_SECONDS makes it run that long.
. test/tap.bash
trap - EXIT
createdb attach_random
PGDATABASE=attach_random exec scripts/python test/shell/requirements.txt test/shell/attach_random.py
