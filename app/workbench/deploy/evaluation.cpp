#include "app/workbench/deploy/evaluation.h"

#include "compiler_core/builder/build_checks.h"

namespace lowerdeck {
namespace {

Result<TensorType> exchangedType(const StoredValue& value, std::string_view side,
                                 std::size_t index) {
    if (value.tensor && value.tensor->oddity) {
        return fail("{} {} of the program is {}, which Lowerdeck cannot convert", side, index,
                    *value.tensor->oddity);
    }
    return typeOf(value);
}

std::vector<TensorSpec> specsOf(const std::vector<TensorType>& inputs, const Build* build) {
    if (build != nullptr) return inputSpecs(build->model->graph);
    std::vector<TensorSpec> specs;
    specs.reserve(inputs.size());
    for (const TensorType& type : inputs) {
        specs.push_back(specOf(fmt::format("input{}", specs.size()), type));
    }
    return specs;
}

DataHints hintsFor(const Signature& signature, const Build* build) {
    DataHints hints =
        build != nullptr ? withModel(build->resolved->hints, *build->model) : DataHints();
    hints.keepsSizes = signature.dynamic && !signature.hasState;
    hints.storage = signature.inputs;
    hints.outputs = specsOf(signature.outputs, nullptr);
    hints.hasState = signature.hasState;
    return hints;
}

bool varies(std::span<const Size> sizes) {
    return std::ranges::any_of(sizes,
                               [](const Size& size) { return size.kind != Size::Kind::Number; });
}

DataSource sourceFor(const Build* build, const DeployOptions& options) {
    const DataSource source =
        options.data.value_or(DataSource{.location = std::string(randomLocation), .limit = 1});
    return build != nullptr && build->resolved ? located(source, *build->resolved) : source;
}

}  // namespace

Result<Signature> signatureOf(const StoredMethod& method) {
    Signature signature;
    for (const Operand input : method.inputs) {
        const StoredValue& value = method[input];
        if (!value.tensor) continue;  // it keeps the value that the program stores
        const std::size_t index = signature.inputs.size();
        signature.inputs.push_back(LD_TRY(exchangedType(value, "input", index)));
        if (value.tensor->dynamic) {
            signature.warnings.push_back(
                warning("input{} is dynamic, and runs at its largest shape, {}", index,
                        value.tensor->type.shape));
        }
    }
    for (const Operand output : method.outputs) {
        signature.outputs.push_back(
            LD_TRY(exchangedType(method[output], "output", signature.outputs.size())));
    }
    return signature;
}

Signature signatureOf(const Graph& graph) {
    Signature signature{.hasState = !graph.updates.empty()};
    for (const ValueId input : graph.inputs) signature.inputs.push_back(graph[input].type);
    for (const ValueId output : graph.outputs) signature.outputs.push_back(graph[output].type);
    return signature;
}

std::vector<Tensor> fromStorage(const std::vector<Bytes>& stored,
                                const std::vector<TensorType>& types) {
    std::vector<Tensor> values;
    values.reserve(types.size());
    for (const TensorType& type : types) {
        const Bytes bytes = stored.at(values.size()).slice(0, type.byteSize());
        values.push_back(fromStorage(aligned(bytes, sizeOf(type.dtype)), type));
    }
    return values;
}

Error noTraceFrom(const std::string& simulator) {
    return wrongCall(
        "there is no trace to save: this runs in {}, whose times say nothing of the target",
        simulator);
}

Result<Evaluation> Evaluation::prepare(Signature signature, const Build* build,
                                       const DeployOptions& options) {
    const DataHints hints = options.samples ? DataHints() : hintsFor(signature, build);
    const DataSource source = sourceFor(build, options);
    Evaluation evaluation;
    evaluation.inputs_ = std::move(signature.inputs);
    evaluation.outputs_ = std::move(signature.outputs);
    evaluation.warnings_ = std::move(signature.warnings);
    evaluation.observer_ = options.observer;
    evaluation.keepsPartialScores_ =
        options.keepsPartialScores && options.data && !signature.hasState;
    const std::vector<TensorSpec> specs = specsOf(evaluation.inputs_, build);
    evaluation.data_ = options.samples;
    if (!options.samples) evaluation.data_ = LD_TRY(openDataSet(source, specs, hints));
    evaluation.dynamic_ = signature.dynamic;
    ScoringOptions scoring = options.scoring;
    const DataFacts facts = evaluation.data_->facts();
    if (facts.sizesDiffer) evaluation.outputSizes_ = LD_TRY(signature.dynamic->outputSizes());
    const std::vector<std::vector<Size>>& sizes = evaluation.outputSizes_;
    const bool outputsVary = std::ranges::any_of(sizes, varies);
    // The other tasks need rows of one size.
    if (outputsVary && !facts.continuesText && !sizes.front().empty() &&
        varies(std::span(sizes.front()).subspan(1)))
        scoring.task = TaskChoice::Other;
    if (options.data) {
        evaluation.location_ = options.data->location;
        if (const auto leak =
                build != nullptr ? checkTestData(*build, *options.data) : std::nullopt)
            evaluation.warnings_.push_back(*leak);
        const Scoring::Setting setting{scoring,
                                       evaluation.location_,
                                       specs,
                                       evaluation.outputs_,
                                       build != nullptr ? build->model.get() : nullptr,
                                       options.samples ? std::nullopt : std::optional(source),
                                       hints};
        evaluation.scoring_.emplace(LD_TRY(Scoring::prepare(setting, *evaluation.data_)));
    }
    if (options.saveOutputs) {
        evaluation.writer_ = LD_TRY(createOutputWriter(*options.saveOutputs, evaluation.outputs_,
                                                       options.outputFormat, outputsVary));
    }
    return evaluation;
}

Result<JobReport> Evaluation::run(Device& device, Job job, const Progress& progress) {
    std::vector<std::size_t> starts{0};
    if (job.facts.hasState) appendRange(starts, data_->facts().clipStarts);
    sortUnique(starts);
    const Job whole = job;
    std::size_t programBytes = 0;
    std::size_t dataBytes = 0;
    for (std::size_t clip = 0;; ++clip) {
        const bool isLast = clip + 1 == starts.size();
        const std::size_t first = starts[clip];
        job.sampleCount = (isLast ? data_->size() : starts[clip + 1]) - first;
        job.timedRuns = isLast ? whole.timedRuns : 0;
        job.tracedRuns = isLast ? whole.tracedRuns : 0;
        job.inputsOf = [&](std::size_t index) { return inputsOf(first + index); };
        if (dynamic_) job.shapesOf = [&](std::size_t index) { return shapes_.at(first + index); };
        job.takeOutputs = [&](std::size_t index, const std::vector<Bytes>& outputs) {
            return takeOutputs(first + index, outputs);
        };
        if (!isLast) LD_TRY(progress.report("Running the samples", clip, starts.size()));
        Result<JobReport> outcome = device.run(job, isLast ? progress : Progress{progress.stop});
        wasCutShort_ =
            !outcome && progress.stop.stop_requested() && keepsPartialScores_ && answered_ > 0;
        if (wasCutShort_) return JobReport();
        JobReport report = LD_TRY(std::move(outcome));
        programBytes = report.programBytesSent += programBytes;
        dataBytes = report.dataBytesSent += dataBytes;
        if (isLast) return report;
    }
}

Result<std::vector<Bytes>> Evaluation::inputsOf(std::size_t index) {
    CheckedSample sample(LD_TRY(data_->read(index)));
    std::vector<Bytes> stored;
    stored.reserve(inputs_.size());
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
        TensorType type = inputs_[i];
        if (dynamic_) type.shape = sample.inputs[i].shape();
        stored.push_back(toStorage(sample.inputs[i], type));
    }
    if (dynamic_) shapes_[index] = transformed<Shape>(sample.inputs, &Tensor::shape);
    if (!observer_ && !(scoring_ && scoring_->needsInputs())) sample.inputs.clear();
    pending_.insert_or_assign(index, std::move(sample));
    return stored;
}

Result<void> Evaluation::takeOutputs(std::size_t index, const std::vector<Bytes>& stored) {
    const auto sample = pending_.extract(index);
    if (!sample || stored.size() != outputs_.size()) {
        return fail("the device's answer for sample {} does not fit the program", index);
    }
    for (std::size_t i = 0; i < outputSizes_.size(); ++i) {
        const InputShapes inputs = dynamic_->completed(shapes_.at(index));
        outputs_[i].shape = transformed<std::int64_t>(
            outputSizes_[i], [&](const Size& size) { return size.at(inputs); });
    }
    for (std::size_t i = 0; i < stored.size(); ++i) {
        const TensorType& type = outputs_[i];
        if (type.byteSize() > 0 && stored[i].size() != type.byteSize()) {
            return fail("output {} has {} bytes for sample {}, but its type {} needs {}", i,
                        stored[i].size(), index, type, type.byteSize());
        }
    }
    const std::vector<Tensor> outputs = fromStorage(stored, outputs_);
    if (scoring_)
        LD_TRY_IN(fail("cannot score '{}'", location_), scoring_->add(sample.mapped(), outputs));
    if (observer_) LD_TRY(observer_(sample.mapped().inputs, outputs));
    ++answered_;
    return writer_ ? writer_->append(outputs) : Result<void>();
}

Result<void> Evaluation::finish(RunResult& result, const Progress& progress) {
    if (wasCutShort_) {
        result.warnings.push_back(
            warning("it was cancelled, so only the first {} of {} samples are scored", answered_,
                    data_->size()));
    } else if (answered_ != data_->size()) {
        return fail("the device answered {} of {} samples", answered_, data_->size());
    }
    result.resizedInputs = dynamic_ != nullptr;
    if (writer_) LD_TRY(writer_->finish());
    if (!location_.empty()) appendRange(result.warnings, data_->warnings());
    appendRange(result.warnings, warnings_);
    return scoring_ ? scoring_->finish(result, wasCutShort_ ? Progress() : progress)
                    : Result<void>();
}

}  // namespace lowerdeck
