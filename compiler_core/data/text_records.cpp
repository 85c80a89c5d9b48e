#include <numeric>

#include "compiler_core/base/text.h"
#include "compiler_core/data/records.h"

namespace lowerdeck {
namespace {

Tensor rowOf(Tokens tokens) {
    const Shape shape{1, std::ssize(tokens)};
    return Tensor::of(shape, std::move(tokens));
}

/// The texts one after another, cut into windows of the example's length.
Result<Records> windowsOf(const std::vector<std::string>& texts, const DataRequest& request) {
    Tokens all;
    for (const Tokens& tokens : LD_TRY(request.hints.text.value().tokenizer->encode(texts, 0)))
        appendRange(all, tokens);
    const std::int64_t wanted = request.inputs.front().shape.back();
    const std::int64_t needed = request.hints.bounds.empty() ? wanted : 2;
    if (std::ssize(all) < needed)
        return fail("it holds {} tokens, and a sample needs {}", all.size(), needed);
    const std::int64_t length = std::min(wanted, std::ssize(all));
    Records records{.count = all.size() / length, .facts = {.continuesText = true}};
    for (std::size_t i = 0; i < records.count; ++i)
        records.names.push_back(fmt::format("tokens {} to {}", i * length, (i + 1) * length - 1));
    records.read = [all = std::move(all), length](std::size_t index) -> Result<Record> {
        const auto first = all.begin() + static_cast<std::int64_t>(index) * length;
        const Tensor tokens = rowOf({first, first + length});
        return Record{.values = {tokens, positionsUpTo(length)}, .target = tokens};
    };
    return records;
}

/// A sample for each line that is not blank.
Result<Records> linesOf(const std::vector<std::string>& texts, std::span<const std::string> files,
                        const DataRequest& request) {
    const TextModel& model = request.hints.text.value();
    Records records;
    std::vector<std::string> lines;
    for (std::size_t file = 0; file < files.size(); ++file) {
        std::size_t number = 0;
        for (const std::string_view line : split(texts[file], '\n')) {
            ++number;
            if (trimmed(line).empty()) continue;
            lines.emplace_back(trimmed(line));
            records.names.push_back(fmt::format("{}:{}", files[file], number));
        }
    }
    const bool pads = !request.hints.keepsSizes;
    const std::int64_t longest =
        (pads ? request.inputs.front().shape : request.hints.bounds.front().greatest).back();
    records.count = lines.size();
    records.read = [all = LD_TRY(model.tokenizer->encode(lines, longest)),
                    length = pads ? longest : 0,
                    padding = model.padding](std::size_t index) -> Result<Record> {
        Tokens tokens = all[index];
        Tokens mask(tokens.size(), 1);
        if (length > 0) {
            tokens.resize(length, padding);
            mask.resize(length);
        }
        return Record{.values = {rowOf(tokens), rowOf(mask)}};
    };
    return records;
}

}  // namespace

Tensor positionsUpTo(std::int64_t length) {
    Tokens positions(length);
    std::iota(positions.begin(), positions.end(), 0);
    return Tensor::of({length}, std::move(positions));
}

bool takesText(const DataRequest& request) {
    return request.hints.text && request.hints.text->kind != TextModel::Kind::Speech;
}

Result<Records> openText(const DataRequest& request, const Path& folder,
                         std::span<const std::string> files) {
    std::vector<std::string> texts;
    for (const std::string& file : files) texts.push_back(LD_TRY(readTextFile(folder / file)));
    Records records = LD_TRY(request.hints.text.value().kind == TextModel::Kind::Language
                                 ? windowsOf(texts, request)
                                 : linesOf(texts, files, request));
    // Texts are often whole books, and more of one would only take longer.
    constexpr std::size_t enoughToCalibrate = 128;
    if (request.hints.calibrates && !request.source.limit && records.count > enoughToCalibrate)
        records.keep(chooseRecords(records, enoughToCalibrate, request));
    return records;
}

}  // namespace lowerdeck
