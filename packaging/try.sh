#!/usr/bin/env bash
# What a new user does first, with the programs in $1/bin. check.sh runs it in a clean root.
set -euo pipefail

bin=$1/bin
sample=$(dirname -- "$(readlink -f -- "$bin/lowerdeck")")/../share/lowerdeck/sample
int8=(--quantize int8 --calibration "$sample/calibration.npz")
cd "$(mktemp -d)"

"$bin/lowerdeck" --screenshot "$HOME/window.png"
test -s "$HOME/window.png"
"$bin/lowerdeck-cli" compile "$sample/fashion.pt2" "${int8[@]}" -o fashion.pte
"$bin/lowerdeck-cli" run fashion.pte --data "$sample/test.npz" --no-profile
"$bin/lowerdeck-cli" report "$sample/fashion.pt2" "${int8[@]}" --data "$sample/test.npz" -o report.html
grep -q 'measured' report.html
grep -q '<svg' report.html
"$bin/lowerdeck" --language de --screenshot german.png
"$bin/lowerdeck-cli" compile example:softmax -o softmax.pte
tools=(vela litert)
targets=(ethos-u55-128 imxrt700)
# Qualcomm's own libraries need glibc 2.34.
if printf 'glibc 2.34\n%s\n' "$(getconf GNU_LIBC_VERSION)" | sort --check=quiet --version-sort; then
  tools+=(qnn)
  targets+=(sm8650)
fi
"$bin/lowerdeck-cli" install "${tools[@]}" --accept-licence
for target in "${targets[@]}"; do
  "$bin/lowerdeck-cli" evaluate "$sample/fashion.pt2" "${int8[@]}" --target "$target" \
    --data "$sample/test.npz" --limit 8 --no-profile
done
