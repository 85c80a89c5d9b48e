#include "app/workbench/experiments/journal.h"

#include <nlohmann/json.hpp>

#include "compiler_core/base/json_file.h"
#include "compiler_core/base/places.h"
#include "compiler_core/metrics/run_result_json.h"

namespace lowerdeck {
namespace {

constexpr std::string_view format = "lowerdeck-search-result";
constexpr int version = 1;

}  // namespace

Result<Journal> Journal::open(Hash subject, bool resume) {
    Journal journal(LD_TRY(cacheFolder()) / "searches" / fmt::format("{:016x}", subject));
    if (!resume) journal.discard();
    return journal;
}

Path Journal::fileOf(Hash key) const {
    return folder_ / fmt::format("{:016x}.json", key);
}

std::optional<RunResult> Journal::recall(Hash key) {
    if (const auto found = results_.find(key); found != results_.end()) return found->second;
    const Result<Json> file = readJsonFile(fileOf(key));
    if (!file || !requireFormat(*file, format, version)) return {};
    const Json* stored = memberOf(*file, "result");
    if (stored == nullptr) return {};
    Result<RunResult> result = runResultFromJson(*stored);
    if (!result) return {};
    ++recalled_;
    return results_[key] = *std::move(result);
}

Result<void> Journal::record(Hash key, const RunResult& result) {
    results_[key] = result;
    std::error_code error;
    std::filesystem::create_directories(folder_, error);
    if (error) return fail("cannot create the folder '{}': {}", folder_, error.message());
    const Json file{{"format", format}, {"version", version}, {"result", toJson(result)}};
    return writeFileAtomically(fileOf(key), std::vector{Bytes::own(jsonText(file))},
                               Durability::Cached);
}

void Journal::discard() const {
    std::error_code gone;
    std::filesystem::remove_all(folder_, gone);
}

}  // namespace lowerdeck
