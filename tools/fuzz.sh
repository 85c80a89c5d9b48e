# shellcheck shell=bash
# Sourced by ./run.

fuzzed_parsers=(pt2 tflite onnx pte etdump data boxes sound recipe project board console protocol packed)

# FOLDER SECONDS PARSER: the corpus grows from run to run. A finding is left in FOLDER/findings.
fuzz_one() {
  local folder=$1 seconds=$2 parser=$3 status=0
  mkdir -p "$folder/corpus/$parser" "$folder/findings"
  PARSER=$parser PROTOCOL_SEED=$folder/seeds/protocol/session OMP_NUM_THREADS=1 \
    UBSAN_OPTIONS=abort_on_error=1:print_stacktrace=1 \
    ASAN_OPTIONS=detect_leaks=0:allocator_may_return_null=1 setarch -R "$folder/../bin/fuzz" \
    "$folder/corpus/$parser" "$folder/seeds/$parser" -max_total_time="$seconds" -timeout=10 \
    -rss_limit_mb=6000 -malloc_limit_mb=2200 -artifact_prefix="$folder/findings/$parser-" \
    >"$folder/$parser.log" 2>&1 || status=$?
  printf '%-9s %s\n' "$parser" "$(grep -E '^Done|SUMMARY|runtime error' "$folder/$parser.log" | head -n 1)"
  return "$status"
}

# FOLDER SECONDS [PARSER...]: one a core.
fuzz_parsers() {
  local folder=$1 seconds=$2
  shift 2
  if (($# == 0)); then set -- "${fuzzed_parsers[@]}"; fi
  export -f fuzz_one
  printf '%s\n' "$@" | xargs -P "$(nproc)" -n 1 bash -c 'fuzz_one "$@"' fuzz "$folder" "$seconds"
}
