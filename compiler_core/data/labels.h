#pragma once

#include <span>
#include <string>

#include "compiler_core/data/records.h"

namespace lowerdeck {

/// Labels record i with the class that `texts[i]` stands for: its line in the classes file, or its
/// value if all are numbers, or the model's class of that name, or else its place in the alphabet
/// among the texts and `otherClasses`.
Result<void> labelByName(Records& records, std::span<const std::string> texts,
                         const DataRequest& request,
                         std::span<const std::string> otherClasses = {});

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
