// libFuzzer's entry points. $PARSER names the parser.

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <random>

#include "compiler_core/base/json_file.h"
#include "compiler_core/base/scratch_folder.h"
#include "tests/fuzz/parsers.h"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer's names
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace {

using namespace lowerdeck;

const test::Parser& chosen() {
    const char* name = std::getenv("PARSER");
    for (const test::Parser& parser : test::parsers()) {
        if (name != nullptr && parser.name == name) return parser;
    }
    throw std::runtime_error("PARSER names no parser");
}

void collect(Json& json, std::vector<Json*>& values) {
    values.push_back(&json);
    if (!json.is_structured()) return;
    for (Json& child : json) collect(child, values);
}

/// Changed bytes seldom leave JSON valid, so most changes are to one of its values.
void mutate(Json& document, std::mt19937& random) {
    static const Json odd = Json::parse(
        R"([0, 1, -1, 2, 3, -2, 7, 255, 65536, 2147483647, -2147483648, 4294967296, 9223372036854775807,
            -9223372036854775808, 0.5, 1e300, -1e-300, "", "x", "..", null, true, false, [], {}, [0]])");
    std::vector<Json*> values;
    collect(document, values);
    const auto pick = [&](bool (Json::*fits)() const) -> Json& {
        Json* value = nullptr;
        for (int tries = 0; tries < 20 && (value == nullptr || !(value->*fits)()); ++tries)
            value = values[random() % values.size()];
        return *value;
    };
    switch (random() % 6) {
        case 0: pick(&Json::is_primitive) = odd[random() % odd.size()]; break;
        case 1: pick(&Json::is_string) = Json(pick(&Json::is_string)); break;
        case 2: pick(&Json::is_structured) = Json(pick(&Json::is_structured)); break;
        case 3:
            if (Json& list = pick(&Json::is_array); list.is_array() && !list.empty()) {
                const std::size_t index = random() % list.size();
                random() % 2 == 0 ? list.erase(index) : list.push_back(Json(list[index]));
            }
            break;
        default: pick(&Json::is_number) = odd[random() % 14];
    }
}

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
    const char* seed = std::getenv("PROTOCOL_SEED");
    if (seed != nullptr) *writeFileAtomically(seed, test::soundReplies().text());
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
    std::mt19937 random(seed);
    if (chosen().takesJson && random() % 8 != 0) {
        if (Result<Json> json = parseJson({reinterpret_cast<const char*>(data), size})) {
            mutate(*json, random);
            if (const std::string text = jsonText(*json); text.size() <= most)
                return std::ranges::copy(text, data).out - data;
        }
    }
    return LLVMFuzzerMutate(data, size, most);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const ScratchFolder folder = *ScratchFolder::create();
    const Bytes input = Bytes::copyOf(std::as_bytes(std::span(data, size)));
    static_cast<void>(chosen().read(input, folder.path()));
    return 0;
}
// NOLINTEND(readability-identifier-naming)
