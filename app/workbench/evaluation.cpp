#include "app/workbench/evaluation.h"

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
                fail("input{} is dynamic, and runs at its largest shape, {}", index,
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
    Signature signature;
    for (const ValueId input : graph.inputs) signature.inputs.push_back(graph[input].type);
    for (const ValueId output : graph.outputs) signature.outputs.push_back(graph[output].type);
    return signature;
}

Error noTraceFrom(const std::string& simulator) {
    return fail("there is no trace to save: this runs in {}, whose times say nothing of the target",
                simulator)
        .as(ErrorKind::WrongCall);
}

Result<Evaluation> Evaluation::prepare(Signature signature, const Build* build,
                                       const DeployOptions& options) {
    Evaluation evaluation;
    evaluation.inputs_ = std::move(signature.inputs);
    evaluation.outputs_ = std::move(signature.outputs);
    evaluation.warnings_ = std::move(signature.warnings);
    evaluation.observer_ = options.observer;
    for (const TensorType& type : evaluation.inputs_) {
        evaluation.specs_.push_back(
            {fmt::format("input{}", evaluation.specs_.size()), type.logicalDType(), type.shape});
    }
    if (build != nullptr) evaluation.specs_ = inputSpecs(build->model->graph);
    DataHints hints = build != nullptr ? build->hints : DataHints();
    hints.storage = evaluation.inputs_;
    const DataSource source =
        options.data.value_or(DataSource{.location = std::string(randomLocation), .limit = 1});
    const bool hasArchive = build != nullptr && build->resolved;
    evaluation.data_ = LD_TRY(openDataSet(hasArchive ? located(source, *build->resolved) : source,
                                          evaluation.specs_, hints));
    if (options.data) evaluation.location_ = source.location;
    if (build != nullptr) evaluation.floatGraph_ = &build->model->graph;
    if (options.saveOutputs) {
        evaluation.writer_ = LD_TRY(
            createOutputWriter(*options.saveOutputs, evaluation.outputs_, options.outputFormat));
    }
    return evaluation;
}

void Evaluation::feed(Job& job) {
    job.sampleCount = data_->size();
    job.inputsOf = [this](std::size_t index) { return inputsOf(index); };
    job.takeOutputs = [this](std::size_t index, const std::vector<Bytes>& outputs) {
        return takeOutputs(index, outputs);
    };
}

Result<std::vector<Bytes>> Evaluation::inputsOf(std::size_t index) {
    Sample sample = LD_TRY(data_->read(index));
    if (index == 0 && answered_ == 0 && !location_.empty()) LD_TRY(chooseScoring(sample));
    std::vector<Bytes> stored;
    stored.reserve(inputs_.size());
    for (std::size_t i = 0; i < inputs_.size(); ++i) {
        stored.push_back(toStorage(sample.inputs[i], inputs_[i]));
    }
    if (!reference_ && !observer_) sample.inputs.clear();
    pending_[index] = std::move(sample);
    return stored;
}

Result<void> Evaluation::chooseScoring(const Sample& first) {
    if (first.label && !outputs_.empty()) {
        const TensorSpec output{{}, outputs_[0].logicalDType(), outputs_[0].shape};
        const Result<Task> task = taskOf(output, first.label->shape(), specs_);
        if (task) {
            task_ = *task;
            return {};
        }
        warnings_.push_back(fail("the labels are not used").because(task.error()));
    }
    if (floatGraph_ != nullptr) reference_ = LD_TRY(Interpreter::create(*floatGraph_));
    return {};
}

Result<void> Evaluation::score(const Sample& sample, const std::vector<Tensor>& outputs) {
    if (task_) {
        if (!sample.label) return fail("{} has no label", sample.name);
        return scorer_.addLabelled(*task_, outputs[0], *sample.label);
    }
    if (!reference_) return {};
    const SingleThreaded leavesNoThreadsSpinning;  // the timed runs come next
    return scorer_.addCompared(outputs, LD_TRY(reference_->run(sample.inputs)), specs_);
}

Result<void> Evaluation::takeOutputs(std::size_t index, const std::vector<Bytes>& stored) {
    const auto sample = pending_.extract(index);
    if (!sample || stored.size() != outputs_.size()) {
        return fail("the device's answer for sample {} does not fit the program", index);
    }
    std::vector<Tensor> outputs;
    for (std::size_t i = 0; i < stored.size(); ++i) {
        const TensorType& type = outputs_[i];
        if (type.byteSize() > 0 && stored[i].size() != type.byteSize()) {
            return fail("output {} has {} bytes for sample {}, but its type {} needs {}", i,
                        stored[i].size(), index, type, type.byteSize());
        }
        outputs.push_back(
            fromStorage(aligned(stored[i].slice(0, type.byteSize()), sizeOf(type.dtype)), type));
    }
    if (const Result<void> scored = score(sample.mapped(), outputs); !scored) {
        return fail("cannot score '{}'", location_).because(scored.error());
    }
    if (observer_) LD_TRY(observer_(sample.mapped().inputs, outputs));
    ++answered_;
    return writer_ ? writer_->append(outputs) : Result<void>();
}

Result<void> Evaluation::finish(RunResult& result) {
    if (answered_ != data_->size()) {
        return fail("the device answered {} of {} samples", answered_, data_->size());
    }
    if (writer_) LD_TRY(writer_->finish());
    const auto dataWarnings = location_.empty() ? std::vector<Error>() : data_->warnings();
    for (const std::vector<Error>& warnings : {dataWarnings, warnings_, scorer_.warnings()}) {
        for (const Error& warning : warnings) result.warnings.push_back(warning.message());
    }
    if (location_.empty()) return {};
    result.accuracy = scorer_.accuracy();
    result.accuracy->samples = answered_;
    if (!result.simulator.empty()) result.accuracy->provenance = Provenance::Simulated;
    return {};
}

}  // namespace lowerdeck
