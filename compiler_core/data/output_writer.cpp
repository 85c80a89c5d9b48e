#include "compiler_core/data/output_writer.h"

#include <algorithm>
#include <array>

#include "compiler_core/base/formats/zip_writer.h"
#include "compiler_core/base/staged_folder.h"
#include "compiler_core/data/npy.h"

namespace lowerdeck {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 3> formatNames{"npz", "raw-files", "raw-folders"};

Result<void> requireMatch(std::span<const Tensor> outputs, std::span<const TensorType> types,
                          bool sizesDiffer = false) {
    if (outputs.size() != types.size()) {
        return fail("there are {} outputs to save, but the program has {}", outputs.size(),
                    types.size());
    }
    for (std::size_t i = 0; i < types.size(); ++i) {
        if (sizesDiffer || outputs[i].shape() == types[i].shape) continue;
        return fail("output {} has shape {}, but the program declares {}", i, outputs[i].shape(),
                    types[i].shape);
    }
    return {};
}

/// A zip holds its members one after the other, so each array first grows in a scratch file.
class NpzWriter final : public OutputWriter {
public:
    NpzWriter(AtomicFile file, std::span<const TensorType> types)
        : file_(std::move(file)), types_(types.begin(), types.end()) {}

    Result<void> start() {
        while (arrays_.size() < types_.size()) arrays_.push_back(LD_TRY(FileSource::scratch()));
        return writeHeaders();
    }

    Result<void> append(std::span<const Tensor> outputs) override {
        LD_TRY(requireMatch(outputs, types_));
        for (std::size_t i = 0; i < arrays_.size(); ++i) {
            LD_TRY(arrays_[i]->append(outputs[i].cast(savedType(i)).bytes().span()));
        }
        ++samples_;
        return {};
    }

    Result<void> finish() override {
        LD_TRY(writeHeaders());
        std::vector<ZipMember> members;
        members.reserve(arrays_.size());
        for (const auto& array : arrays_) {
            members.push_back({fmt::format("out{}.npy", members.size()), array});
        }
        LD_TRY(writeZip(file_, members));
        return file_.commit();
    }

private:
    [[nodiscard]] DType savedType(std::size_t output) const {
        const DType dtype = types_[output].logicalDType();
        return dtype == DType::BFloat16 ? DType::Float32 : dtype;
    }

    Result<void> writeHeaders() {
        for (std::size_t i = 0; i < arrays_.size(); ++i) {
            const std::string header = npyHeader(savedType(i), samples_, types_[i].shape);
            LD_TRY(arrays_[i]->writeAt(0, std::as_bytes(std::span(header))));
        }
        return {};
    }

    AtomicFile file_;
    std::vector<TensorType> types_;
    std::vector<std::shared_ptr<FileSource>> arrays_;
    std::size_t samples_ = 0;
};

/// Marks a folder as ours to replace: raw inputs have the same names as raw results.
constexpr std::string_view resultsMarker = ".lowerdeck-results";

Result<void> requireReplaceable(const Path& folder) {
    std::error_code error;
    if (!fs::exists(folder, error)) return {};
    if (!fs::is_directory(folder, error)) return fail("'{}' is a file, not a folder", folder);
    const bool marked = fs::exists(folder / resultsMarker, error);
    for (fs::recursive_directory_iterator entry(folder, error), end; entry != end && !error;
         entry.increment(error)) {
        const Path& path = entry->path();
        const bool numbered =
            path.stem().native().find_first_not_of("0123456789_") == std::string::npos &&
            (path.extension() == ".bin" || entry->is_directory(error));
        if (marked && (numbered || path.filename() == resultsMarker)) continue;
        return fail("cannot write results to '{}': it holds '{}'; choose a new folder", folder,
                    path.lexically_relative(folder));
    }
    if (error) return fail("cannot read '{}': {}", folder, error.message());
    return {};
}

class RawWriter final : public OutputWriter {
public:
    RawWriter(Path destination, StagedFolder staged, std::span<const TensorType> types,
              OutputFormat format, bool sizesDiffer)
        : destination_(std::move(destination)),
          staged_(std::move(staged)),
          types_(types.begin(), types.end()),
          format_(format),
          sizesDiffer_(sizesDiffer) {}

    Result<void> append(std::span<const Tensor> outputs) override {
        LD_TRY(requireMatch(outputs, types_, sizesDiffer_));
        const std::string sample = fmt::format("{:04}", samples_++);
        for (std::size_t i = 0; i < types_.size(); ++i) {
            types_[i].shape = outputs[i].shape();
            const Bytes bytes = toStorage(outputs[i], types_[i]);
            LD_TRY(staged_.write(fileName(sample, i), {&bytes, 1}, Durability::Cached));
        }
        return {};
    }

    Result<void> finish() override {
        LD_TRY(staged_.write(resultsMarker, "format 1\n"));
        LD_TRY(requireReplaceable(destination_));
        return staged_.commit();
    }

private:
    [[nodiscard]] std::string fileName(const std::string& sample, std::size_t output) const {
        if (format_ == OutputFormat::RawFolders) return fmt::format("{}/{:04}.bin", sample, output);
        return types_.size() == 1 ? sample + ".bin" : fmt::format("{}_{:02}.bin", sample, output);
    }

    Path destination_;
    StagedFolder staged_;
    std::vector<TensorType> types_;
    OutputFormat format_;
    bool sizesDiffer_;
    std::size_t samples_ = 0;
};

}  // namespace

std::string_view toString(OutputFormat format) {
    return formatNames.at(static_cast<std::size_t>(format));
}

Result<std::unique_ptr<OutputWriter>> createOutputWriter(const Path& destination,
                                                         std::span<const TensorType> outputs,
                                                         OutputFormat format, bool sizesDiffer) {
    if (format == OutputFormat::Npz) {
        if (sizesDiffer)
            return wrongCall(
                "outputs of different sizes do not make one array; save them with --output-format "
                "raw-files");
        AtomicFile file = LD_TRY(AtomicFile::create(destination));
        auto writer = std::make_unique<NpzWriter>(std::move(file), outputs);
        LD_TRY(writer->start());
        return writer;
    }
    LD_TRY(requireReplaceable(destination));
    StagedFolder staged = LD_TRY(StagedFolder::create(destination, StagedFolder::Mode::Replace));
    return std::make_unique<RawWriter>(destination, std::move(staged), outputs, format,
                                       sizesDiffer);
}

}  // namespace lowerdeck
