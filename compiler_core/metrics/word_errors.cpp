#include "compiler_core/metrics/word_errors.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace lowerdeck {
namespace {

std::size_t editsBetween(const Words& text, const Words& reference) {
    std::vector<std::size_t> edits(reference.size() + 1);
    std::iota(edits.begin(), edits.end(), 0);
    for (const std::string& word : text) {
        std::size_t diagonal = edits[0]++;
        for (std::size_t i = 1; i < edits.size(); ++i) {
            const std::size_t replaced = diagonal + (word == reference[i - 1] ? 0 : 1);
            diagonal =
                std::exchange(edits[i], std::min({replaced, edits[i] + 1, edits[i - 1] + 1}));
        }
    }
    return edits.back();
}

}  // namespace

std::vector<float> wordErrorsOf(std::span<const Words> texts, std::span<const Words> references) {
    std::size_t words = 0;
    for (const Words& reference : references) words += reference.size();
    const float ofError = 100 * static_cast<float>(texts.size()) /
                          static_cast<float>(std::max<std::size_t>(words, 1));
    std::vector<float> errors(texts.size());
    for (std::size_t i = 0; i < texts.size(); ++i)
        errors[i] = ofError * static_cast<float>(editsBetween(texts[i], references[i]));
    return errors;
}

}  // namespace lowerdeck
