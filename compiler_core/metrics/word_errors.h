#pragma once

#include <span>
#include <string>
#include <vector>

namespace lowerdeck {

using Words = std::vector<std::string>;

/// For each text, its wrong, missing and extra words in percent of the references' mean length.
/// So their mean is the word error rate of all.
std::vector<float> wordErrorsOf(std::span<const Words> texts, std::span<const Words> references);

}  // namespace lowerdeck
