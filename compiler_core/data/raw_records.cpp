#include <algorithm>

#include "compiler_core/base/formats/byte_source.h"
#include "compiler_core/data/data_files.h"
#include "compiler_core/data/records.h"
#include "compiler_core/data/table.h"
#include "compiler_core/data/words.h"

namespace lowerdeck {
namespace {

/// The files of one sample, in the order of the inputs.
using FileGroup = std::vector<Path>;

std::vector<TensorType> storedTypes(const DataRequest& request) {
    std::vector<TensorType> types;
    for (const TensorSpec& input : request.inputs) {
        TensorType type = request.hints.storage.size() == request.inputs.size()
                              ? request.hints.storage[types.size()]
                              : TensorType{input.dtype, input.shape};
        if (type.rank() == 4 && request.source.layout != DataLayout::Auto) {
            const bool last = request.source.layout == DataLayout::Nhwc;
            type.order = last ? DimOrder::ChannelsLast : DimOrder::Contiguous;
        }
        types.push_back(std::move(type));
    }
    return types;
}

/// A file holds the whole input, or one row of its batch.
Result<Tensor> readRaw(const Path& file, const TensorType& type, const std::string& input) {
    const ByteSourcePtr source = LD_TRY(FileSource::open(file));
    TensorType part = type;
    if (source->size() != type.byteSize() && type.rank() > 1) part.shape.front() = 1;
    if (source->size() != part.byteSize()) {
        return fail("it has {} bytes, but input '{}' takes {}: {} {}", source->size(), input,
                    type.byteSize(), type.dtype, type.physicalShape());
    }
    return fromStorage(LD_TRY(source->read(0, source->size())), part);
}

Records rawRecords(const DataRequest& request, std::vector<std::string> names,
                   std::vector<FileGroup> groups) {
    Records records;
    records.count = groups.size();
    records.names = std::move(names);
    records.kind = RecordKind::Inputs;
    records.read = [groups = std::move(groups), types = storedTypes(request),
                    inputs = std::vector(request.inputs.begin(), request.inputs.end())](
                       std::size_t index) -> Result<Record> {
        Record record;
        for (std::size_t i = 0; i < types.size(); ++i) {
            const Path& file = groups[index][i];
            const Result<Tensor> values = readRaw(file, types[i], inputs[i].name);
            if (!values && types.size() == 1) return values.error();
            if (!values) return fail("'{}'", file.filename()).because(values.error());
            record.values.push_back(*values);
        }
        return record;
    };
    return records;
}

/// Whether the files are like 0007/00.bin and 0007/01.bin. Numbered class folders differ in that
/// their files are more, or otherwise named.
bool inSampleFolders(std::span<const std::string> files, std::size_t inputs) {
    return std::ranges::all_of(files, [&](const Path& file) {
        const std::optional<std::int64_t> input = wholeNumber(file.stem().native());
        return wholeNumber(file.parent_path().native()) && input &&
               static_cast<std::size_t>(*input) < inputs;
    });
}

/// With several inputs, the files of a sample share a folder or all but the end of their names.
std::string sampleOf(const Path& file, std::size_t inputs, bool sampleFolders) {
    const std::string stem = file.stem();
    const std::size_t underscore = stem.rfind('_');
    if (sampleFolders) return file.parent_path();
    if (inputs == 1) return file;
    if (underscore == std::string::npos || !wholeNumber(stem.substr(underscore + 1))) {
        return file.has_parent_path() ? file.parent_path() : file;
    }
    return file.parent_path() / stem.substr(0, underscore);
}

/// A list written for a device names the files by where they will be there.
Path locate(const Path& listed, const Path& folder) {
    for (const Path& candidate : {folder / listed, listed, folder / listed.filename()}) {
        if (pathExists(candidate)) return candidate;
    }
    return {};
}

Result<FileGroup> listedFiles(const TableRow& row, const DataRequest& request, const Path& folder) {
    if (row.cells.size() != request.inputs.size()) {
        return fail("line {} names {} files, but the model has {} inputs", row.line,
                    row.cells.size(), request.inputs.size());
    }
    FileGroup group(row.cells.size());
    for (std::size_t i = 0; i < group.size(); ++i) {
        std::string_view entry = row[i];
        std::size_t slot = i;
        if (const std::size_t sign = entry.find(":="); sign != std::string_view::npos) {
            const auto named =
                std::ranges::find(request.inputs, entry.substr(0, sign), &TensorSpec::name);
            if (named != request.inputs.end()) slot = named - request.inputs.begin();
            entry.remove_prefix(sign + 2);
        }
        if (!group[slot].empty()) {
            return fail("line {} names input '{}' twice", row.line, request.inputs[slot].name);
        }
        group[slot] = locate(entry, folder);
        if (group[slot].empty()) {
            return fail("line {} names '{}', which does not exist", row.line, entry);
        }
    }
    return group;
}

}  // namespace

Result<Records> openRawFiles(const DataRequest& request, const Path& folder,
                             std::span<const std::string> files) {
    const std::size_t inputs = request.inputs.size();
    const bool sampleFolders = inSampleFolders(files, inputs);
    std::vector<std::string> names;
    std::vector<FileGroup> groups;
    for (const std::string& file : files) {
        std::string sample = sampleOf(file, inputs, sampleFolders);
        if (names.empty() || names.back() != sample) {
            names.push_back(std::move(sample));
            groups.emplace_back();
        }
        groups.back().push_back(folder / file);
    }
    for (std::size_t i = 0; i < groups.size(); ++i) {
        if (groups[i].size() == inputs) continue;
        return fail(
            "the model has {} inputs, but sample '{}' has files for {}; give each sample a "
            "folder with 00.bin, 01.bin, ...",
            inputs, names[i], groups[i].size());
    }
    return rawRecords(request, std::move(names), std::move(groups));
}

std::vector<Path> filesInInputList(const Path& list) {
    std::vector<Path> files;
    const Result<std::string> text = readTextFile(list);
    if (!text) return files;
    for (const TableRow& row : parseTable(*text, ' ')) {
        for (const std::string& cell : row.cells) {
            const std::size_t sign = cell.find(":=");
            const Path file = locate(sign == std::string::npos ? cell : cell.substr(sign + 2),
                                     list.parent_path());
            if (!file.empty()) files.push_back(file);
        }
    }
    return files;
}

Result<Records> openInputList(const DataRequest& request, const Path& list) {
    std::vector<std::string> names;
    std::vector<FileGroup> groups;
    for (const TableRow& row : parseTable(LD_TRY(readTextFile(list)), ' ')) {
        // These lines name the outputs to keep.
        if (row[0].starts_with('#') || row[0].starts_with('%')) continue;
        groups.push_back(LD_TRY(listedFiles(row, request, list.parent_path())));
        names.push_back(groups.back().front().filename());
    }
    return rawRecords(request, std::move(names), std::move(groups));
}

}  // namespace lowerdeck
