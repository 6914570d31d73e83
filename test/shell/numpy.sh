#!/bin/bash
# A NumPy under PL/Python that shares OpenBLAS with wete keeps its threads.
. test/tap.bash

createdb numpy
export PGDATABASE=numpy
if (($(nproc) < 2)) || [[ -n $(sql -c 'CREATE EXTENSION plpython3u' -c "DO 'import numpy' LANGUAGE plpython3u") ]]; then
	trap 'echo "1..0 # SKIP needs two cores, PL/Python and NumPy"' EXIT
	exit
fi

# The threads that OpenBLAS would use, and those that a large product leaves running.
sql <<'END'
CREATE FUNCTION multiply() RETURNS text LANGUAGE plpython3u AS $$
import ctypes, os, numpy
square = numpy.ones((600, 600))
assert (square @ square == 600).all()
paths = {line.split()[-1] for line in open("/proc/self/maps") if "/libopenblas" in line}
counts = [ctypes.CDLL(path).openblas_get_num_threads() for path in paths]
return f"{counts} {len(os.listdir('/proc/self/task'))}"
$$;
END
multiply='SELECT multiply()'
train='SELECT digest(wete_train(body, 20)) FROM planted(20, 1000, 30)'
alone=$(sql -c "$multiply")
model=$(sql -c "$train")

matches "$alone" '^\[([2-9]|[0-9]{2,})\] ([2-9]|[0-9]{2,})$' "NumPy has threads by itself"
is "$(sql -c "$train" -c "$multiply" -c "$train")" "$model"$'\n'"$alone"$'\n'"$model" \
	"and as many when wete loads first, whose model is the same before and after"
is "$(sql -c "$multiply" -c "$train" -c "$multiply")" "$alone"$'\n'"$model"$'\n'"$alone" "and when NumPy loads first"
