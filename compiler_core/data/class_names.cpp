#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "compiler_core/base/text.h"
#include "compiler_core/data/folder.h"
#include "compiler_core/data/labels.h"
#include "compiler_core/data/words.h"

namespace lowerdeck {
namespace {

using ClassNumbers = std::map<std::string, std::int64_t>;
using Lines = std::map<std::string, std::size_t>;  // where each label is first used

/// Finds a class by its whole name or, failing that, by the first word or phrase of a line such as
/// "n01440764 tench, Tinca tinca". Case does not count, and "_" is a space.
class ClassIndex {
public:
    void add(std::span<const std::string> names) {
        for (std::int64_t i = 0; i < std::ssize(names); ++i) {
            exact_[names[i]].insert(i);
            whole_[key(names[i])].insert(i);
            for (const char* ends : {",", " \t"}) {
                leading_[key(names[i].substr(0, names[i].find_first_of(ends)))].insert(i);
            }
        }
    }

    /// Fails with the first of `names` that is no class, or could be several.
    [[nodiscard]] Result<ClassNumbers> numbers(const std::set<std::string>& names,
                                               const Lines& lines = {}) const {
        ClassNumbers found;
        for (const std::string& name : names) {
            const std::set<std::int64_t>* classes = lookUp(exact_, name);
            if (classes == nullptr) classes = lookUp(whole_, key(name));
            if (classes == nullptr) classes = lookUp(leading_, key(name));
            if (classes == nullptr && lines.contains(name))
                return fail("no class is named '{}', as in line {} of the labels", name,
                            lines.at(name));
            if (classes == nullptr) return fail("no class is named '{}'", name);
            if (classes->size() > 1) return fail("several classes are named '{}'", name);
            found[name] = *classes->begin();
        }
        return found;
    }

private:
    using Table = std::map<std::string, std::set<std::int64_t>>;

    static std::string key(std::string_view name) {
        std::string text = lowered(withPlainBlanks(name));
        std::ranges::replace(text, '_', ' ');
        return text;
    }

    static const std::set<std::int64_t>* lookUp(const Table& table, const std::string& name) {
        const auto found = table.find(name);
        return found == table.end() ? nullptr : &found->second;
    }

    Table exact_;
    Table whole_;
    Table leading_;
};

std::optional<ClassNumbers> asNumbers(const std::set<std::string>& names) {
    ClassNumbers numbers;
    for (const std::string& name : names) {
        const std::optional<std::int64_t> number = wholeNumber(name);
        if (!number) return std::nullopt;
        numbers[name] = *number;
    }
    return numbers;
}

/// As torchvision's ImageFolder numbers its classes.
ClassNumbers alphabetically(const std::set<std::string>& names) {
    ClassNumbers numbers;
    for (const std::string& name : names) numbers.emplace(name, std::ssize(numbers));
    return numbers;
}

Result<ClassNumbers> numberClasses(Records& records, const std::set<std::string>& used,
                                   std::span<const std::string> otherClasses, const Lines& lines,
                                   const DataRequest& request) {
    const std::optional<ClassNumbers> values = asNumbers(used);
    const bool listed = !request.source.classes.empty();
    const std::vector<std::string> known = LD_TRY(knownClassNames(request));
    ClassIndex index;
    index.add(known);
    if (!listed) index.add(request.hints.classIds);
    Result<ClassNumbers> named = index.numbers(used, lines);
    if (named && (listed || !values)) return named;
    if (values) return *values;
    if (listed) return fail("classes file '{}'", request.source.classes).because(named.error());

    std::set<std::string> all = used;
    all.insert(otherClasses.begin(), otherClasses.end());
    records.classNames.assign(all.begin(), all.end());
    records.facts.numberedByAlphabet = true;
    if (!known.empty()) {
        records.warnings.push_back(
            warning("classes are numbered alphabetically, which may not be the model's order")
                .because(named.error()));
    }
    return alphabetically(all);
}

}  // namespace

Result<std::vector<std::string>> knownClassNames(const DataRequest& request) {
    if (request.source.classes.empty()) return request.hints.classNames;
    const std::string text = LD_TRY(readTextFile(request.source.classes));
    std::vector<std::string> names;
    for (const std::string_view line : split(text, '\n')) {
        if (std::string name = withPlainBlanks(line); !name.empty())
            names.push_back(std::move(name));
    }
    return names;
}

Result<std::vector<std::int64_t>> classesNamed(std::span<const std::string> names,
                                               const DataRequest& request) {
    ClassIndex index;
    index.add(LD_TRY(knownClassNames(request)));
    return transformed<std::int64_t>(names, [&](const std::string& name) {
        const Result<ClassNumbers> number = index.numbers({name});
        return number ? number->at(name) : -1;
    });
}

Result<void> labelByName(Records& records, std::span<const std::string> texts,
                         const DataRequest& request, std::span<const std::string> otherClasses,
                         std::span<const std::size_t> lines) {
    Lines firstLines;
    for (std::size_t i = 0; i < lines.size(); ++i) firstLines.emplace(texts[i], lines[i]);
    const ClassNumbers numbers = LD_TRY(
        numberClasses(records, {texts.begin(), texts.end()}, otherClasses, firstLines, request));
    auto classes =
        transformed<std::int64_t>(texts, [&](const std::string& text) { return numbers.at(text); });
    records.label([classes = std::move(classes)](std::size_t index) {
        return Tensor::of<std::int64_t>({}, {classes[index]});
    });
    return {};
}

Result<void> labelByFolder(Records& records, std::span<const std::string> subfolders,
                           const DataRequest& request) {
    std::vector<std::size_t> filed;
    std::vector<std::string> folders;
    for (std::size_t i = 0; i < records.count; ++i) {
        if (topFolderOf(records.names[i]).empty()) continue;
        filed.push_back(i);
        folders.emplace_back(topFolderOf(records.names[i]));
    }
    // A subfolder among many loose files holds thumbnails or the like, not a class.
    const std::set<std::string> used(folders.begin(), folders.end());
    if (2 * filed.size() <= records.count) return {};
    if (used.size() > 1 && std::ranges::all_of(used, isSplitName)) {
        return fail("its subfolders {} are parts of a data set, not classes; name one of them",
                    quotedList(std::vector(used.begin(), used.end())));
    }
    Records labelled = records;
    if (filed.size() < records.count) {
        labelled.warnings.push_back(
            warning("{} of {} files are in no class folder, and were left out",
                    records.count - filed.size(), records.count));
        labelled.keep(std::move(filed));
    }
    LD_TRY(labelByName(labelled, folders, request, subfolders));
    const bool alphabetical = labelled.facts.numberedByAlphabet;
    if (alphabetical && used.size() == 1) return {};  // such as "images"
    if (alphabetical && used.size() < subfolders.size()) {
        labelled.warnings.push_back(
            warning("{} of {} subfolders hold no samples, but count as classes",
                    subfolders.size() - used.size(), subfolders.size()));
    }
    const std::optional<ClassNumbers> values = asNumbers(used);
    if (values && request.source.classes.empty() && *values != alphabetically(used)) {
        labelled.warnings.push_back(warning(
            "the folders' names were taken as class numbers; torchvision's ImageFolder would "
            "number them differently"));
    }
    labelled.groupedByClass = true;
    records = std::move(labelled);
    return {};
}

}  // namespace lowerdeck
