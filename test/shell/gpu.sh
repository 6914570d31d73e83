#!/bin/bash
# The CUDA back end through SQL: with the real library, with none, with one of
# another version, and with the emulation under AddressSanitizer.
. test/tap.bash

pg_config=${PG_CONFIG:-pg_config}
reason="SELECT coalesce(reason, 'usable') FROM wete_devices() WHERE device = 'cuda'"
train="SELECT wete_info(wete_train(body, 3, '{\"steps\": 8, \"batch\": 8}')) ->> 'device' FROM notes"

if [[ -f build/cuda/wete_cuda.so ]]; then
	matches "$(sql -c "$reason")" '^(usable|No NVIDIA driver|The NVIDIA driver finds no GPU|The call cudaGetDeviceCount)' \
		"the real library loads, and looks for a card"
elif make -s -f gpu/library.mk toolkit &>/dev/null; then
	is missing built "the toolkit works, so the library must build"
else
	echo "ok $((++count)) # skip no usable CUDA toolkit"
fi
is "$(ldd wete.so | grep -ciE 'libcu(da|blas)')" 0 "the extension does not link CUDA"

# A second server, over a copy of the private installation, whose library can
# be changed at will.
make -s -j"$(nproc)" -C gpu emulation >&2 || exit 1
cp -a "$WETE_CLUSTER/install" "$scratch/install"
bin=$scratch/install$("$pg_config" --bindir)
library=$scratch/install$("$pg_config" --pkglibdir)/wete_cuda.so
data=$WETE_CLUSTER/emulated
log=$scratch/server.log
read -ra as_server <<<"$WETE_AS_SERVER"

"${as_server[@]}" "$bin/initdb" -D "$data" -U postgres --auth=trust --encoding=UTF8 --no-locale --no-sync >/dev/null

# Left alone, the sanitizer starts inside the first malloc(), under a lock of
# the locale code that it then spoils.  A library that starts first prevents
# that.  The C++ library must be there by then, to be intercepted.
"${CC:-cc}" -shared -fPIC -fsanitize=address -Wl,-z,initfirst -x c -o "$scratch/first.so" - <<<'int first;'
"${as_server[@]}" env ASAN_OPTIONS=detect_leaks=0 \
	LD_PRELOAD="$("${CXX:-g++}" -print-file-name=libasan.so) libstdc++.so.6 $scratch/first.so" \
	"$bin/pg_ctl" start -s -w -D "$data" -l "$log" \
	-o "-k $scratch -c listen_addresses= -c fsync=off" || exit 1
export PGHOST=$scratch PGDATABASE=postgres
sql -f test/fixtures.sql >&2

rm -f "$library"
matches "$(sql -c "$reason")" "could not be loaded.*wete_cuda.so" "no library: wete_devices() says so"
is "$(sql -c "SET wete.gpu_above_work = 0" -c "$train")" cpu "no library: auto takes the CPU in silence"
matches "$(sql -c "SET wete.device = cuda" -c "$train")" "ERROR.*could not be loaded" "no library: cuda fails"

"${CC:-cc}" -shared -fPIC -x c -o "$library" - <<<'const unsigned wete_cuda_functions[2] = {0, 0};'
matches "$(sql -c "SET wete.gpu_above_work = 0" -c "$train")" "NOTICE.*another version.*cpu$" \
	"a library of another version is refused"

install -m 755 build/emulation/wete_cuda.so "$library"
knobs="
	CREATE FUNCTION knob(cstring, int) RETURNS int AS 'wete_cuda', 'emulation_sql_set' LANGUAGE C STRICT;
	CREATE FUNCTION objects() RETURNS int AS 'wete_cuda', 'emulation_sql_objects' LANGUAGE C;"
sql -c "$knobs" >&2
held="SELECT 'holds ' || objects()"

# unusable KNOB VALUE SQLSTATE CAUSE NOTICES, each in a new connection.
unusable() {
	local turn="DO 'BEGIN PERFORM knob(''$1'', $2); END'" auto=cpu
	((!$5)) || auto="NOTICE: .*$4.*cpu"
	matches "$(sql -c "$turn" -c "SET wete.gpu_above_work = 0" -c "$train" -c "$held")" \
		"^$auto.holds 0$" "$1: auto takes the CPU"
	matches "$(sql -v VERBOSITY=verbose -c "$turn" -c "SET wete.device = cuda" -c "$train" -c "$held")" \
		"^ERROR: +$3.*DETAIL: .*$4.*HINT: .*holds 0$" "$1: cuda names the cause"
}
unusable no_driver 1 55000 "No NVIDIA driver" 0
unusable no_card 1 55000 "finds no GPU" 0
unusable old_driver 1 55000 "driver is too old" 1
unusable old_card 1 55000 "compute capability 7.0" 1
unusable wrong 1 55000 "other results on the GPU" 1
unusable launch 3 55000 "(launch refused|execution failed)" 1
unusable taken 900 53200 "needs about [0-9]+ MB of GPU memory" 1
unusable allocation 1 53200 "cudaMalloc failed" 1

matches "$(pg_prove gpu/test/emulated.sql 2>&1)" "Result: PASS" "gpu/test/emulated.sql"

endless="SELECT wete_train(body, 3, '{\"steps\": 100000000, \"batch\": 8, \"word_vectors\": \"random\"}') FROM notes"
afterwards="RESET statement_timeout; $held; $train;"
matches "$(sql <<<"SET wete.device = cuda; $reason; SET statement_timeout = '1s'; $endless; $afterwards")" \
	"statement timeout.holds 0.cuda$" "statement_timeout frees the device, which trains again"

PGAPPNAME=victim sql <<<"SET wete.device = cuda; $endless; $afterwards" >"$scratch/cancel" &
victim="FROM pg_stat_activity WHERE application_name = 'victim'"
await "SELECT pg_read_file('/proc/' || pid || '/maps') LIKE '%wete_cuda%' $victim"
sql -c "SELECT pg_sleep(0.5), pg_cancel_backend(pid) $victim" >/dev/null
wait
matches "$(<"$scratch/cancel")" "user request.holds 0.cuda$" "so does pg_cancel_backend"

"${as_server[@]}" "$bin/pg_ctl" stop -s -D "$data"
is "$(grep -cE 'terminated by signal|Sanitizer|misuse of CUDA' "$log")" 0 "no backend crashed"
