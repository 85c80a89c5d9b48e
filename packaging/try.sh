#!/usr/bin/env bash
# What a new user does first, with the programs in $1/bin. check.sh runs it in a clean root.
set -euo pipefail

bin=$1/bin
sample=$(dirname -- "$(readlink -f -- "$bin/lowerdeck")")/../share/lowerdeck/sample
int8=(--quantize int8 --calibration "$sample/calibration.npz")
cd "$(mktemp -d)"

"$bin/lowerdeck" --screenshot window.png
test -s window.png
"$bin/lowerdeck-cli" compile "$sample/fashion.pt2" "${int8[@]}" -o fashion.pte
"$bin/lowerdeck-cli" run fashion.pte --data "$sample/test.npz" --no-profile
"$bin/lowerdeck-cli" report "$sample/fashion.pt2" "${int8[@]}" --data "$sample/test.npz" -o report.html
grep -q 'measured' report.html
"$bin/lowerdeck" --language de --screenshot german.png
"$bin/lowerdeck-cli" compile example:softmax -o softmax.pte
"$bin/lowerdeck-cli" install vela litert qnn --accept-licence
for target in ethos-u55-128 imxrt700 sm8650; do
  "$bin/lowerdeck-cli" evaluate "$sample/fashion.pt2" "${int8[@]}" --target "$target" \
    --data "$sample/test.npz" --limit 8 --no-profile
done
echo "All works from $1"
