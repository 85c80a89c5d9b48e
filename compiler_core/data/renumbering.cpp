#include "compiler_core/data/labels.h"
#include "compiler_core/data/words.h"

namespace lowerdeck {
namespace {

/// Of a first output that is a row of scores for each row of the batch.
std::optional<std::int64_t> classCountOf(const DataRequest& request) {
    const std::vector<TensorSpec>& outputs = request.hints.outputs;
    if (outputs.empty() || !isFloating(outputs[0].dtype)) return {};
    Shape shape = outputs[0].shape;
    if (shape.size() > 1) shape.erase(shape.begin());
    std::erase(shape, 1);
    return shape.size() == 1 ? std::optional(shape[0]) : std::nullopt;
}

}  // namespace

Result<std::int64_t> Renumbering::of(std::int64_t label) const {
    constexpr std::int64_t far = std::int64_t{1} << 40;  // keeps the subtraction from overflowing
    if (label < -far || label > far) return label;
    const std::int64_t index = label - firstLabel;
    if (map.empty()) return index;
    if (index >= 0 && index < std::ssize(map)) return map[index];
    return fail("its label is {}, and --label-map has only {} classes", label, map.size());
}

Result<Tensor> Renumbering::of(const Tensor& labels) const {
    std::vector<std::int64_t> classes;
    for (const std::int64_t label : labels.elements<std::int64_t>())
        classes.push_back(LD_TRY(of(label)));
    return Tensor::of(labels.shape(), std::move(classes));
}

void settleClasses(Records& records, const DataRequest& request) {
    const DataSource& source = request.source;
    const std::optional<std::int64_t> classes = classCountOf(request);
    std::vector<std::string>& names = records.classNames;
    if (!classes || names.empty()) return;
    const std::int64_t count = std::ssize(names);
    const bool isRenumbered = source.firstLabel || !source.labelMap.empty();
    if (isRenumbered && (records.facts.numberedByAlphabet || count != *classes)) {
        const Renumbering renumbering{source.firstLabel.value_or(0), source.labelMap};
        std::vector<std::string> moved(*classes);
        for (std::int64_t label = 0; label < count; ++label) {
            const Result<std::int64_t> place = renumbering.of(label);
            if (place && *place >= 0 && *place < *classes) moved[*place] = names[label];
        }
        names = std::move(moved);
    } else if (count != *classes && records.facts.numberedByAlphabet) {
        records.facts.doubt = fail(
            "it has {} classes, {}, and the model has {}, so the alphabet cannot number them; list "
            "all the model's classes in --classes FILE, or give the numbers of these with "
            "--label-map",
            count, quotedList(names), *classes);
    } else if (count != *classes && !source.classes.empty()) {
        Error doubt =
            fail("'{}' lists {} classes, and the model has {}", source.classes, count, *classes);
        records.facts.doubt = std::move(doubt).because(
            count > *classes ? note("if the model lacks those before '{}', give --first-label {}",
                                    names[count - *classes], count - *classes)
                             : note("give --first-label 0 if the list starts with the model's "
                                    "first class, or {} if it ends with its last",
                                    count - *classes));
    }
}

}  // namespace lowerdeck
