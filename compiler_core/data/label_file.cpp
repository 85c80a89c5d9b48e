#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <unordered_map>

#include "compiler_core/base/text.h"
#include "compiler_core/data/labels.h"
#include "compiler_core/data/npy.h"
#include "compiler_core/data/table.h"
#include "compiler_core/data/words.h"

namespace lowerdeck {
namespace {

/// In order of preference, where a table has several.
constexpr std::array labelHeadings{"label",      "labels",   "labelid",  "classid",
                                   "classindex", "classidx", "class",    "target",
                                   "y",          "category", "classname"};

std::ptrdiff_t headingRank(std::string_view cell) {
    std::string heading = lowered(cell);
    std::erase_if(heading, [](char letter) { return letter < 'a' || letter > 'z'; });
    return std::ranges::find(labelHeadings, heading) - labelHeadings.begin();
}

bool isLabelHeading(std::string_view cell) {
    return headingRank(cell) < std::ssize(labelHeadings);
}

/// Finds the record that a cell names: by its path, with or without leading folders and extension.
class NameIndex {
public:
    static constexpr std::size_t ambiguous = -1;

    explicit NameIndex(std::span<const std::string> names) {
        for (std::size_t i = 0; i < names.size(); ++i) {
            exact_.emplace(names[i], i);
            const Path path = lowered(names[i]);
            extensions_.insert(path.extension());
            for (const Path& key :
                 {path, path.filename(), path.parent_path() / path.stem(), path.stem()}) {
                std::size_t& record = loose_.emplace(key, i).first->second;
                if (record != i) record = ambiguous;
            }
        }
    }

    [[nodiscard]] std::optional<std::size_t> find(std::string_view cell) const {
        std::string name(cell);
        std::ranges::replace(name, '\\', '/');
        for (;; name.erase(0, name.find('/') + 1)) {
            if (const auto found = exact_.find(name); found != exact_.end()) return found->second;
            if (const auto found = loose_.find(lowered(name)); found != loose_.end()) {
                return found->second;
            }
            if (name.find('/') == std::string::npos) return std::nullopt;
        }
    }

    [[nodiscard]] bool looksLikeFile(std::string_view cell) const {
        const std::string extension = extensionOf(cell);
        return !extension.empty() && extensions_.contains(extension);
    }

private:
    std::unordered_map<std::string, std::size_t> exact_;
    std::unordered_map<std::string, std::size_t> loose_;
    std::set<std::string> extensions_;
};

struct NamedTable {
    std::vector<TableRow> rows;
    std::size_t nameColumn = 0;
    std::size_t score = 0;  // 0 if no row has a record's name and something else
};

/// For each column, the records that it names.
std::map<std::size_t, std::set<std::size_t>> namedRecords(std::span<const TableRow> rows,
                                                          const NameIndex& index) {
    const auto looksLikeFile = [&](std::string_view cell) { return index.looksLikeFile(cell); };
    std::map<std::size_t, std::set<std::size_t>> named;
    for (const TableRow& row : rows) {
        if (row.cells.size() < 2) continue;
        // Beside a whole file name, "1" is a label and not short for "1.png".
        const bool wholeNames = std::ranges::any_of(row.cells, looksLikeFile);
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            if (wholeNames && !looksLikeFile(row[column])) continue;
            if (const auto record = index.find(row[column])) named[column].insert(*record);
        }
    }
    return named;
}

/// The separator and the column under which the table names the most records.
NamedTable findNames(std::string_view text, const NameIndex& index) {
    NamedTable best;
    for (const char separator : {',', ';', '\t', '|', ' '}) {
        const std::vector<TableRow> rows = parseTable(text, separator);
        for (const auto& [column, records] : namedRecords(rows, index)) {
            const bool headedLabel = isLabelHeading(rows.front()[column]);
            if (records.size() > best.score && !headedLabel) best = {rows, column, records.size()};
        }
    }
    return best;
}

Result<std::size_t> findLabelColumn(std::span<const TableRow> above, std::span<const TableRow> body,
                                    std::size_t nameColumn) {
    std::set<std::size_t> filled;
    for (const TableRow& row : body) {
        for (std::size_t column = 0; column < row.cells.size(); ++column) {
            if (column != nameColumn && !row[column].empty()) filled.insert(column);
        }
    }
    if (filled.size() == 1) return *filled.begin();
    for (auto row = above.rbegin(); row != above.rend() && !filled.empty(); ++row) {
        const std::size_t column = std::ranges::min(
            filled, {}, [&](std::size_t candidate) { return headingRank((*row)[candidate]); });
        if (isLabelHeading((*row)[column])) return column;
    }
    return fail("any of {} columns could hold the labels; head one of them 'label'", filled.size());
}

/// One slip among numbers would turn them all into names, and number those anew.
Result<void> requireOneKind(std::span<const std::string> texts,
                            std::span<const std::size_t> lines) {
    const auto isNumber = [](const std::string& text) { return wholeNumber(text).has_value(); };
    const auto word = std::ranges::find_if_not(texts, isNumber);
    const bool fraction = word != texts.end() &&
                          word->find_first_not_of("0123456789+-.,eE") == std::string::npos &&
                          word->find_first_of(".,") != std::string::npos;
    if (word == texts.end() ||
        (!fraction && 2 * std::ranges::count_if(texts, isNumber) < std::ssize(texts))) {
        return {};
    }
    return fail("line {} has the label '{}', which is not a class number",
                lines[word - texts.begin()], *word);
}

/// Nothing unless the model gives one number a sample, and the texts are numbers with fractions.
std::optional<std::vector<double>> targetsIn(std::span<const std::string> texts,
                                             const DataRequest& request) {
    const std::vector<TensorSpec>& outputs = request.hints.outputs;
    const bool isBatched = !request.inputs.empty() && !request.inputs[0].shape.empty();
    if (outputs.empty() ||
        elementCount(outputs[0].shape) != (isBatched ? request.inputs[0].shape[0] : 1) ||
        std::ranges::all_of(texts,
                            [](const std::string& text) { return wholeNumber(text).has_value(); }))
        return {};
    std::vector<double> targets;
    for (std::string text : texts) {
        std::ranges::replace(text, ',', '.');
        const std::optional<double> number = toNumber<double>(text);
        if (!number || !std::isfinite(*number)) return {};
        targets.push_back(*number);
    }
    return targets;
}

Result<void> labelFromLines(Records& records, std::span<const std::string> texts,
                            std::span<const std::size_t> lines, const DataRequest& request) {
    if (const auto targets = targetsIn(texts, request)) {
        records.facts.hasTargets = true;
        records.label([targets = *targets](std::size_t index) {
            return Tensor::of<double>({}, {targets[index]});
        });
        return {};
    }
    if (request.source.classes.empty()) LD_TRY(requireOneKind(texts, lines));
    LD_TRY(labelByName(records, texts, request, {}, lines));
    // Then one misspelt name is a class of its own, and shifts the numbers of the others.
    if (!records.classNames.empty()) {
        records.warnings.push_back(
            warning("the {} class names {} were numbered alphabetically; a classes file would fix "
                    "their numbers",
                    records.classNames.size(), quotedList(records.classNames)));
    }
    return {};
}

bool isMissingValue(std::string_view cell) {
    constexpr std::array markers{"", "NA", "N/A", "#N/A", "n/a", "NaN", "nan", "NULL", "null", "-"};
    return isAmong(cell, markers);
}

Result<void> labelFromTable(Records& records, const NamedTable& table, const NameIndex& index,
                            const DataRequest& request) {
    const auto start = std::ranges::find_if(table.rows, [&](const TableRow& row) {
        const std::string_view name = row[table.nameColumn];
        return row.cells.size() > 1 && (index.find(name) || index.looksLikeFile(name));
    });
    const std::span above(table.rows.begin(), start);
    const std::span body(start, table.rows.end());
    const std::size_t labelColumn = LD_TRY(findLabelColumn(above, body, table.nameColumn));

    std::map<std::size_t, const TableRow*> rowOf;
    for (const TableRow& row : body) {
        const std::string_view name = row[table.nameColumn];
        const std::optional<std::size_t> record = index.find(name);
        if (!record) {
            const bool repeatedHeading = !above.empty() && row.cells == above.back().cells;
            const bool remark = row[labelColumn].empty() && !index.looksLikeFile(name);
            if (repeatedHeading || remark) continue;
            return fail("line {} names '{}', which is not in the folder", row.line, name);
        }
        if (*record == NameIndex::ambiguous) {
            return fail("line {} names '{}', which could be several files", row.line, name);
        }
        if (isMissingValue(row[labelColumn])) continue;
        const TableRow& first = *rowOf.emplace(*record, &row).first->second;
        if (first[labelColumn] != row[labelColumn]) {
            return fail("lines {} and {} give '{}' different labels", first.line, row.line, name);
        }
    }

    std::vector<std::size_t> kept;
    std::vector<std::string> texts;
    std::vector<std::size_t> lines;
    for (const auto& [record, row] : rowOf) {
        kept.push_back(record);
        texts.emplace_back((*row)[labelColumn]);
        lines.push_back(row->line);
    }
    if (kept.size() < records.count) {
        records.warnings.push_back(warning("{} of {} files have no label, and were left out",
                                           records.count - kept.size(), records.count));
        records.keep(std::move(kept));
    }
    return labelFromLines(records, texts, lines, request);
}

Result<void> labelFromList(Records& records, std::string_view text, const NameIndex& index,
                           const DataRequest& request) {
    std::vector<std::string> texts;
    std::vector<std::size_t> lines;
    for (const TableRow& row : parseTable(text, ',')) {
        if (row.cells.size() > 1 || index.looksLikeFile(row[0]) ||
            row[0].find_first_of(";\t") != std::string_view::npos) {
            if (records.names.empty()) return fail("line {} has more than one label", row.line);
            return fail("no line has a label beside a file's name, such as '{}'",
                        records.names.front());
        }
        if (texts.empty() && isLabelHeading(row[0])) continue;
        texts.emplace_back(row[0]);
        lines.push_back(row.line);
    }
    if (texts.size() != records.count) {
        return fail("it has {} labels for {} samples", texts.size(), records.count);
    }
    return labelFromLines(records, texts, lines, request);
}

Result<void> labelFromArray(Records& records, const Path& file) {
    NpyArray labels = LD_TRY(NpyArray::open(LD_TRY(FileSource::open(file))));
    if (labels.rows() != records.count) {
        return fail("it has {} labels for {} samples", labels.rows(), records.count);
    }
    records.label([labels](std::size_t index) mutable { return labels.row(index); });
    return {};
}

Result<void> labelFromText(Records& records, std::string_view text, const DataRequest& request) {
    const NameIndex index(records.names);
    const NamedTable table = findNames(text, index);
    if (table.score == 0) return labelFromList(records, text, index, request);
    return labelFromTable(records, table, index, request);
}

}  // namespace

Result<void> labelFromFile(Records& records, const Path& file, const DataRequest& request) {
    LD_TRY(requireReadableFile(file));
    LD_TRY_IN(fail("labels file '{}'", file),
              extensionOf(file) == ".npy"
                  ? labelFromArray(records, file)
                  : labelFromText(records, LD_TRY(readTextFile(file)), request));
    return {};
}

bool namesRecords(const Path& file, const Records& records) {
    const Result<std::string> text = readTextFile(file);
    return text && findNames(*text, NameIndex(records.names)).score > 0;
}

}  // namespace lowerdeck
