#!/bin/bash
# The CUDA sources, run on the host under an emulation and AddressSanitizer.
. test/tap.bash

make -s -j"$(nproc)" -C gpu emulation >&2 || exit 1

for program in check failures; do
	prove -v --exec '' "build/unit/gpu/test/$program" :: build/emulation/wete_cuda.so &>"$scratch/$program" &
done
wait
matches "$(<"$scratch/check")" "Result: PASS" "the kernels match the CPU's"
matches "$(<"$scratch/failures")" "Result: PASS" "every failure is reported, and frees the device"
