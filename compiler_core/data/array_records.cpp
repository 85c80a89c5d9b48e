#include <algorithm>

#include "compiler_core/base/text.h"
#include "compiler_core/data/npy.h"
#include "compiler_core/data/records.h"
#include "compiler_core/data/words.h"

namespace lowerdeck {
namespace {

constexpr std::string_view memberSuffix = ".npy";

struct NamedArray {
    std::string name;
    NpyArray array;

    Result<Tensor> row(std::size_t index) {
        return LD_TRY_IN(fail("array '{}'", name), array.row(index));
    }
};

Result<NamedArray> openMember(const ZipArchive& archive, const std::string& name) {
    NpyArray array =
        LD_TRY_IN(fail("array '{}'", name),
                  NpyArray::open(LD_TRY(memberSource(archive, name + std::string(memberSuffix)))));
    return NamedArray{name, std::move(array)};
}

/// The arrays with any of these names, alone or as in "x_test" and "val_labels".
std::vector<std::string> usuallyNamed(std::vector<std::string> arrays,
                                      std::initializer_list<std::string_view> names) {
    std::erase_if(arrays, [&](const std::string& array) {
        const std::string name = lowered(array);
        std::vector<std::string_view> words = split(name, '_');
        std::erase_if(words, isSplitName);
        return !isAmong(name, names) && (words.size() != 1 || !isAmong(words[0], names));
    });
    return arrays;
}

/// The array for each input. All come from one naming scheme, so that none is used twice.
Result<std::vector<std::string>> arraysFor(std::span<const TensorSpec> inputs,
                                           const std::vector<std::string>& present) {
    std::vector<std::string> named;
    std::vector<std::string> numbered;
    for (const TensorSpec& input : inputs) {
        numbered.push_back(fmt::format("x{}", named.size()));
        named.push_back(input.name);
    }
    std::vector<std::vector<std::string>> schemes{named, numbered};
    if (inputs.size() == 1) {
        schemes.insert(schemes.begin(), std::vector<std::string>{"x"});
        // np.savez names them "arr_0" and "arr_1" if it has no keywords.
        const auto usual =
            usuallyNamed(present, {"x", "images", "image", "imgs", "data", "inputs", "input",
                                   "features", "samples", "audio", "pixel_values", "arr_0"});
        if (usual.size() == 1) schemes.push_back(usual);
    }
    const auto has = [&](const std::string& name) { return isAmong(name, present); };
    for (const std::vector<std::string>& scheme : schemes) {
        if (std::ranges::all_of(scheme, has)) return scheme;
    }
    if (inputs.size() == 1) {
        return fail("it has no array 'x' for input '{}'; its arrays are {}", named.front(),
                    quotedList(present));
    }
    return fail("the model's inputs need the arrays {}, or else {}; its arrays are {}",
                quotedList(numbered), quotedList(named), quotedList(present));
}

}  // namespace

Result<Records> openNpz(const DataRequest& request) {
    const ZipArchive archive = LD_TRY(ZipArchive::open(request.source.location));
    std::vector<std::string> present;
    for (const std::string& member : archive.names()) {
        if (!member.ends_with(memberSuffix)) continue;
        present.push_back(member.substr(0, member.size() - memberSuffix.size()));
    }
    std::vector<std::string> names = LD_TRY(arraysFor(request.inputs, present));
    // A model may well have an input named y.
    std::erase_if(present, [&](const std::string& name) { return isAmong(name, names); });
    std::vector<std::string> labels{"y"};
    if (!isAmong("y", present))
        labels =
            usuallyNamed(present, {"y", "labels", "label", "targets", "target", "masks", "arr_1"});
    if (!request.source.labels.empty()) labels.clear();
    if (labels.size() > 1)
        return fail("each of {} could hold the labels; call that one 'y'", quotedList(labels));
    const bool labelled = !labels.empty();
    appendRange(names, labels);

    std::vector<NamedArray> arrays;
    for (const std::string& name : names) {
        arrays.push_back(LD_TRY(openMember(archive, name)));
        if (arrays.back().array.rows() != arrays.front().array.rows()) {
            return fail("array '{}' has {} samples, but '{}' has {}", names.front(),
                        arrays.front().array.rows(), name, arrays.back().array.rows());
        }
    }
    Records records;
    if (!labelled && !present.empty() && request.source.labels.empty() &&
        !request.hints.calibrates) {
        records.warnings.push_back(warning(
            "the arrays {} are not used; labels are called 'y' or 'labels'", quotedList(present)));
    }
    records.count = arrays.empty() ? 0 : arrays.front().array.rows();
    records.read = [arrays, labelled](std::size_t index) mutable -> Result<Record> {
        Record record;
        for (NamedArray& array : arrays) record.values.push_back(LD_TRY(array.row(index)));
        if (labelled) {
            record.label = record.values.back();
            record.values.pop_back();
        }
        return record;
    };
    return records;
}

Result<Records> openNpy(const DataRequest& request) {
    if (request.inputs.size() != 1) {
        return fail("it is one array, but the model has {} inputs; use an .npz with x0, x1, ...",
                    request.inputs.size());
    }
    NpyArray array = LD_TRY(NpyArray::open(LD_TRY(FileSource::open(request.source.location))));
    Records records;
    records.count = array.rows();
    records.read = [array](std::size_t index) mutable -> Result<Record> {
        Tensor values = LD_TRY(array.row(index));
        return Record{.values = {std::move(values)}};
    };
    return records;
}

}  // namespace lowerdeck
