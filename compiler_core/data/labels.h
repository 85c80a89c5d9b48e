#pragma once

#include <span>
#include <string>

#include "compiler_core/data/records.h"

namespace lowerdeck {

/// Labels record i with the class that `texts[i]` stands for: its line in the classes file, or its
/// value if all are numbers, or the model's class of that name, or else its place in the alphabet
/// among the texts and `otherClasses`.
Result<void> labelByName(Records& records, std::span<const std::string> texts,
                         const DataRequest& request, std::span<const std::string> otherClasses = {},
                         std::span<const std::size_t> lines = {});

/// The model's class for each of the names, by the classes file or the model's own names. It is
/// -1 for one that is not among those.
Result<std::vector<std::int64_t>> classesNamed(std::span<const std::string> names,
                                               const DataRequest& request);

/// From labels to the model's classes.
struct Renumbering {
    std::int64_t firstLabel = 0;
    std::vector<std::int64_t> map;

    [[nodiscard]] Result<std::int64_t> of(std::int64_t label) const;
    [[nodiscard]] Result<Tensor> of(const Tensor& labels) const;
};

/// Puts the class names into the model's order, and doubts labels whose classes are not as many as
/// a classifier's.
void settleClasses(Records& records, const DataRequest& request);

/// Labels files by their top folders, if they lie in any.
Result<void> labelByFolder(Records& records, std::span<const std::string> subfolders,
                           const DataRequest& request);

/// From a .npy or a list with a label for each record, or from a table of file names and labels.
/// Files that the table leaves out are dropped, with a warning.
Result<void> labelFromFile(Records& records, const Path& file, const DataRequest& request);

/// Whether the file is a table that names any of the records.
bool namesRecords(const Path& file, const Records& records);

/// The lines of the source's classes file, or else the model's class names.
Result<std::vector<std::string>> knownClassNames(const DataRequest& request);

}  // namespace lowerdeck
