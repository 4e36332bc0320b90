#!/usr/bin/env bash
# fuzz.sh BUILD [SECONDS [TARGET...]]: builds the fuzzer in BUILD/fuzz, and runs each target for that long.
set -euo pipefail

source=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
tree=$1/fuzz
seconds=${2:-60}
targets=("${@:3}")
export MOTEVP_DATA=$1/share/motevp

cmake -S "$source" -B "$tree" -G Ninja --log-level=WARNING -DMOTEVP_TESTS=ON -DCMAKE_BUILD_TYPE=None \
  -DCMAKE_C_COMPILER=clang -DCMAKE_CXX_COMPILER=clang++ \
  -DCMAKE_CXX_FLAGS="-O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all"
cmake --build "$tree" --parallel "${MOTEVP_JOBS:-$(nproc)}" --target fuzzer

fuzzer=$tree/tests/fuzz/fuzzer
((${#targets[@]})) || mapfile -t targets < <("$fuzzer")
status=0
for target in "${targets[@]}"; do
  folder=$tree/runs/$target
  mkdir -p "$folder"
  if (cd "$folder" && MOTEVP_FUZZ=$target "$fuzzer" corpus -max_total_time="$seconds" -timeout=20 -entropic=0 >log 2>&1); then
    echo "$target: $(tail -n 1 "$folder/log")"
  else
    echo "$target: FAILED; the report and the input are in $folder"
    status=1
  fi
done
exit "$status"
