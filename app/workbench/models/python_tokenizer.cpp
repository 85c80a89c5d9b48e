#include "app/workbench/models/python_tokenizer.h"

#include <nlohmann/json.hpp>

#include "compiler_core/base/json_file.h"
#include "compiler_core/base/text.h"

namespace lowerdeck {
namespace {

class PythonTokenizer final : public Tokenizer {
public:
    PythonTokenizer(Command command, std::shared_ptr<const void> keepAlive)
        : command_(std::move(command)), keepAlive_(std::move(keepAlive)) {}

    [[nodiscard]] Result<std::vector<Tokens>> encode(const std::vector<std::string>& texts,
                                                     std::int64_t longest) const override {
        return ask<Tokens>({{"encode", texts}, {"longest", longest}});
    }
    [[nodiscard]] Result<std::vector<std::string>> decode(
        const std::vector<Tokens>& texts) const override {
        return ask<std::string>({{"decode", texts}});
    }
    [[nodiscard]] Result<std::vector<std::vector<std::string>>> words(
        const std::vector<std::string>& texts) const override {
        return ask<std::vector<std::string>>({{"words", texts}});
    }

private:
    template <typename Item>
    [[nodiscard]] Result<std::vector<Item>> ask(const Json& request) const {
        Command command = command_;
        command.input = Bytes::own(request.dump());
        const Finished finished = LD_TRY(runCommand(command));
        try {
            return Json::parse(finished.output).get<std::vector<Item>>();
        } catch (const Json::exception&) {
            return fail("the tokenizer failed: {}", split(trimmed(finished.errors), '\n').back());
        }
    }

    Command command_;
    std::shared_ptr<const void> keepAlive_;
};

}  // namespace

std::shared_ptr<const Tokenizer> pythonTokenizer(Command command,
                                                 std::shared_ptr<const void> keepAlive) {
    return std::make_shared<PythonTokenizer>(std::move(command), std::move(keepAlive));
}

}  // namespace lowerdeck
