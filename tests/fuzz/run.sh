#!/usr/bin/env bash
# Usage: tests/fuzz/run.sh SECONDS [TARGET...]
# Builds the fuzzers in build-fuzz/ and runs each for that long. Corpora, logs and findings stay in
# build-fuzz/runs/TARGET/. With 0 seconds it only configures the build.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
seconds=${1:?how many seconds for each target?}
targets=("${@:2}")
((${#targets[@]})) || mapfile -t targets < <(basename -s .c tests/fuzz/*.c)

cmake -S . -B build-fuzz --log-level=WARNING -DCMAKE_C_COMPILER=clang \
    -DLEITAI_FUZZ=ON -DLEITAI_SANITIZE=ON -DLEITAI_TESTS=ON \
    -DCMAKE_C_FLAGS_RELEASE="-O1 -gline-tables-only -fsanitize=fuzzer-no-link"
((seconds)) || exit 0
cmake --build build-fuzz --parallel "$(nproc)" --target "${targets[@]/#/fuzz_}"

fuzz() {
    local run=$PWD/build-fuzz/runs/$1
    mkdir -p "$run/corpus"
    if LEITAI_FUZZ_RUN=$run "build-fuzz/tests/fuzz/fuzz_$1" "$run/corpus" -max_total_time="$2" \
        -dict="$PWD/tests/fuzz/words.dict" -max_len=16384 -timeout=30 -artifact_prefix="$run/" \
        -close_fd_mask=3 -print_final_stats=1 >"$run/log" 2>&1; then
        echo "$1: $(awk '/number_of_executed_units/ {print $2}' "$run/log") inputs, no finding"
    else
        tail -n 60 "$run/log"
        return 1
    fi
}
export -f fuzz
printf '%s\n' "${targets[@]}" | xargs -P "$(nproc)" -I {} bash -c "fuzz {} $seconds"
