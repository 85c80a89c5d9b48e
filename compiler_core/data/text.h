#pragma once

#include <memory>
#include <string>
#include <vector>

#include "compiler_core/base/result.h"

namespace lowerdeck {

using Tokens = std::vector<std::int64_t>;

/// Each call may start a process, so it takes all texts at once.
class Tokenizer {
public:
    virtual ~Tokenizer() = default;

    /// Each text is cut off at `longest` tokens, unless that is 0.
    [[nodiscard]] virtual Result<std::vector<Tokens>> encode(const std::vector<std::string>& texts,
                                                             std::int64_t longest) const = 0;
    [[nodiscard]] virtual Result<std::vector<std::string>> decode(
        const std::vector<Tokens>& texts) const = 0;
    /// Without case and punctuation.
    [[nodiscard]] virtual Result<std::vector<std::vector<std::string>>> words(
        const std::vector<std::string>& texts) const = 0;
};

/// How a model reads or writes text.
struct TextModel {
    enum class Kind : std::uint8_t { Encoder, Language, Speech };
    /// In a prompt, where the model chooses the token.
    static constexpr std::int64_t anyToken = -1;

    Kind kind = Kind::Encoder;
    Tokens prompt;
    Tokens ends;
    std::int64_t padding = 0;
    std::shared_ptr<const Tokenizer> tokenizer;
};

}  // namespace lowerdeck
