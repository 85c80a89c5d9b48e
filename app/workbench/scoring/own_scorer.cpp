#include "app/workbench/scoring/own_scorer.h"

#include <algorithm>

#include "compiler_core/base/places.h"
#include "compiler_core/base/text.h"
#include "compiler_core/data/npy.h"
#include "compiler_core/metrics/own_figures.h"

namespace lowerdeck {
namespace {

namespace fs = std::filesystem;

Result<Path> programOf(const std::string& name, const Path& workingFolder) {
    std::error_code unknown;
    const Path near = fs::absolute(workingFolder / name, unknown);
    const bool isPath = name.find('/') != std::string::npos;
    if (const auto found = findProgram(isPath ? near.string() : name)) return *found;
    if (isPath) {
        LD_TRY(requireReadableFile(near));
        return fail("'{}' is not executable; put its interpreter before it", name);
    }
    if (!fs::exists(near, unknown)) return fail("'{}' is not on the PATH", name);
    return fail("'{}' is not on the PATH; write './{}', or put its interpreter before it", name,
                name);
}

Result<NamedFigures> figuresFrom(const Command& command, const Progress& progress) {
    const Finished finished = LD_TRY(runCommand(command, progress.stop));
    if (finished.exitCode == 0) return parseFigures(finished.output);
    const std::string_view errors = trimmed(finished.errors);
    if (errors.empty()) return fail("it exited with status {}", finished.exitCode);
    return fail("it exited with status {}: {}", finished.exitCode, split(errors, '\n').back());
}

}  // namespace

Result<Command> scorerCommand(const ScoringOptions& options) {
    const std::vector<std::string> words = LD_TRY(commandWords(options.scorer));
    if (!options.scorerFolder.empty() && !isDirectory(options.scorerFolder))
        return fail("there is no folder '{}' to run it in", options.scorerFolder);
    std::string program = LD_TRY(programOf(words.front(), options.scorerFolder));
    return Command{.program = std::move(program),
                   .arguments = {words.begin() + 1, words.end()},
                   .workingFolder = options.scorerFolder,
                   .timeout = std::chrono::hours(24)};
}

OwnScorer::OwnScorer(std::string typed, Command command, ScratchFolder folder)
    : typed_(std::move(typed)), command_(std::move(command)), folder_(std::move(folder)) {}

Result<std::unique_ptr<OwnScorer>> OwnScorer::create(const ScoringOptions& options,
                                                     std::span<const TensorType> outputs,
                                                     const std::string& dataLocation) {
    if (options.scorer.empty()) return std::unique_ptr<OwnScorer>();
    Command command =
        LD_TRY_IN(fail("cannot use the scorer '{}'", options.scorer), scorerCommand(options));
    ScratchFolder folder = LD_TRY(ScratchFolder::create());
    command.arguments.push_back(folder.path());
    std::error_code unknown;
    command.environment["LOWERDECK_DATA"] = fs::exists(dataLocation, unknown)
                                                ? fs::absolute(dataLocation, unknown).string()
                                                : dataLocation;
    auto scorer =
        std::make_unique<OwnScorer>(options.scorer, std::move(command), std::move(folder));
    scorer->outputs_ = LD_TRY(createOutputWriter(scorer->folder_.path() / "outputs.npz", outputs));
    return scorer;
}

Result<void> OwnScorer::addLabel(const Tensor& label) {
    std::vector<Bytes> pieces{label.bytes()};
    if (!labels_) {
        labels_.emplace(LD_TRY(AtomicFile::create(folder_.path() / "labels.npy")));
        labelShape_ = label.shape();
        pieces.insert(pieces.begin(), Bytes::own(npyHeader(DType::Int64, 0, labelShape_)));
    }
    return labels_->append(pieces);
}

Result<void> OwnScorer::add(const Sample& sample, std::span<const Tensor> outputs) {
    if (sample.label) LD_TRY(addLabel(*sample.label));
    std::string name = sample.name;
    std::ranges::replace(name, '\n', ' ');
    names_ += name + '\n';
    ++samples_;
    return outputs_->append(outputs);
}

Result<void> OwnScorer::writeFiles() {
    LD_TRY(outputs_->finish());
    LD_TRY(writeFileAtomically(folder_.path() / "names.txt", names_));
    if (!labels_) return {};
    const std::string header = npyHeader(DType::Int64, samples_, labelShape_);
    LD_TRY(labels_->writeAt(0, std::as_bytes(std::span(header))));
    return labels_->commit(Durability::Cached);
}

Result<NamedFigures> OwnScorer::finish(const Progress& progress) {
    LD_TRY(progress.report("Running your scorer"));
    LD_TRY(writeFiles());
    return LD_TRY_IN(fail("the scorer '{}' failed", typed_), figuresFrom(command_, progress));
}

}  // namespace lowerdeck
