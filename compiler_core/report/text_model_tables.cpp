#include "compiler_core/report/text_model_tables.h"

#include "compiler_core/base/text.h"

namespace lowerdeck::report {
namespace {

std::string onOneLine(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char letter) { return letter < ' '; }, ' ');
    return std::string(trimmed(text));
}

}  // namespace

Table sizeTable(const RunResult& result) {
    Table table{.columns = {{tr("Input shapes")}, {tr("Median ms")}, {tr("Source")}},
                .sortsByRow = true};
    for (const SizeLatency& size : result.bySize)
        table.add({size.shapes, fixed(size.medianMs, 3),
                   Text(result.latency.value_or(Latency()).provenance)});
    return table;
}

Text ratesText(const RunResult& result) {
    if (!result.generation || !result.latency) return {};
    std::vector<Text> parts;
    if (const Value rate = result.generation->prefillRate)
        parts.push_back(tr("prefill %1 tokens/s", fixed(rate, 1)));
    if (const Value rate = result.generation->decodeRate)
        parts.push_back(tr("decode %1 tokens/s", fixed(rate, 1)));
    if (!parts.empty()) parts.emplace_back(result.latency->provenance);
    return dotted(std::move(parts));
}

Table generatedTable(const RunResult& result) {
    Table table{
        .columns = {{tr("Input")}, {tr("By")}, {tr("Text")}}, .wideColumn = 2, .sortsByRow = true};
    if (!result.generation) return table;
    for (const GeneratedText& each : result.generation->texts) {
        const bool isSame = each.text == each.floatText;
        table.add({onOneLine(each.prompt), isSame ? tr("run and float") : tr("run"),
                   Text(onOneLine(each.text)).tipped(each.text)});
        if (!isSame)
            table.add({{}, tr("float"), Text(onOneLine(each.floatText)).tipped(each.floatText)});
    }
    return table;
}

}  // namespace lowerdeck::report
