#!/bin/bash
# The CUDA sources, run on the host under an emulation and AddressSanitizer.
. test/tap.bash

make -s -j"$(nproc)" -C gpu emulation >&2 || exit 1

for program in check failures training; do
	prove -v --exec '' "build/unit/gpu/test/$program" :: build/emulation/wete_cuda.so &>"$scratch/$program" &
done
wait
matches "$(<"$scratch/check")" "Result: PASS" "the kernels match the CPU's"
matches "$(<"$scratch/failures")" "Result: PASS" "every failure is reported, and frees the device"
matches "$(<"$scratch/training")" "Result: PASS" "a whole training matches the CPU's"

# These headers hide the real ones, as on a host that has only a compiler.
mkdir "$scratch/unicode"
for header in cblas.h libstemmer.h xxhash.h zlib.h unicode/{ustring,utf8}.h; do
	echo '#error not installed' >"$scratch/$header"
done
CPATH=$scratch make -s -j"$(nproc)" -f gpu/bare.mk BUILD=build/bare-test OPTIMISE=-O0 >&2
is $? 0 "the check and the benchmark build without the core's libraries"
matches "$(build/bare-test/plain/stages no-library tiny)" "could not be loaded.*cpu +2( +[0-9.]+){7}$" \
	"with no card, the benchmark says why and times the CPU"
