#include "compiler_core/data/data_set.h"

#include <algorithm>

#include "compiler_core/data/fit.h"
#include "compiler_core/data/labels.h"
#include "compiler_core/ir/dynamic_shapes.h"
#include "compiler_core/ir/graph.h"
#include "compiler_core/ir/model.h"

namespace lowerdeck {
namespace {

Error inDataSet(const std::string& location) {
    return fail("data set '{}'", location);
}

class FittedDataSet final : public DataSet {
public:
    FittedDataSet(std::string location, Records records)
        : location_(std::move(location)), records_(std::move(records)) {}

    Result<void> fitTo(const DataRequest& request) {
        if (records_.count == 0) return fail("it holds no samples");
        const Record first = LD_TRY_IN(inRecord(0), records_.read(0));
        LD_TRY(fitInputs(first, request));
        if (first.label) LD_TRY(fitLabels(*first.label));
        records_.facts.hasTargets |= first.target && !records_.facts.continuesText;
        LD_TRY(selectSamples(request));
        if (label_ && label_->holdsClasses()) {
            settleClasses(records_, request);
            renumbering_ = {request.source.firstLabel.value_or(0), request.source.labelMap};
        }
        return {};
    }

    [[nodiscard]] std::size_t size() const override { return size_; }
    [[nodiscard]] bool labelled() const override { return label_.has_value(); }
    [[nodiscard]] std::vector<Message> warnings() const override { return records_.warnings; }
    [[nodiscard]] std::vector<std::string> classNames() const override {
        return records_.classNames;
    }
    [[nodiscard]] DataFacts facts() const override { return records_.facts; }
    [[nodiscard]] bool followsStorage() const override {
        return records_.kind == RecordKind::Inputs;
    }
    [[nodiscard]] std::vector<std::string> unreadFiles() const override {
        std::vector<std::string> names;
        if (records_.countFrames) return names;
        for (std::size_t record = 1; record < records_.names.size(); ++record) {
            const bool isRead = chosen_.empty() ? record < size_ * batch_
                                                : std::ranges::binary_search(chosen_, record);
            if (!isRead) names.push_back(records_.names[record]);
        }
        return names;
    }

    Result<Sample> read(std::size_t index) override {
        return LD_TRY_IN(inDataSet(location_), assemble(index));
    }

private:
    void warn(Message warning) { records_.warnings.push_back(std::move(warning)); }

    /// Pixels that would saturate an int8 input go to its 256 levels, which is what a model that
    /// was trained on 0 to 1 or -1 to 1 takes.
    void spreadOverInt8(Preprocessing& steps, const TensorSpec& input, const Tensor& pixels) {
        if (!input.int8Steps || steps.scale || !steps.mean.empty() || !steps.std.empty() ||
            pixels.size() == 0)
            return;
        const auto [step, zero] = *input.int8Steps;
        const double low = static_cast<double>(step) * (INT8_MIN - zero);
        const double high = static_cast<double>(step) * (INT8_MAX - zero);
        const Tensor values = pixels.cast(DType::Float32);
        const double brightest = records_.kind == RecordKind::Images
                                     ? UINT8_MAX
                                     : std::ranges::max(values.elements<float>());
        if (brightest <= 4 * high + 1) return;
        steps.scale = step;
        steps.mean = {-low};
        warn(
            warning("pixels were scaled to the range of input '{}', {} to {}; give --scale, --mean "
                    "and --std if the model was trained on others",
                    input.name, static_cast<float>(low), static_cast<float>(high)));
    }

    Result<void> fitInputs(const Record& first, const DataRequest& request) {
        bool normalized = false;
        for (const TensorSpec& input : request.inputs) {
            const Tensor& stored = first.values[inputs_.size()];
            const DataLayout layout =
                records_.kind == RecordKind::Arrays ? request.source.layout : DataLayout::Nchw;
            InputFit fit = LD_TRY(records_.facts.sizesDiffer
                                      ? InputFit::find(stored.shape(),
                                                       {input.name, input.dtype, stored.shape()},
                                                       DataLayout::Nchw)
                                      : InputFit::find(stored.shape(), input, layout));
            const bool pixels = isFloating(input.dtype) && (stored.dtype() == DType::UInt8 ||
                                                            records_.kind == RecordKind::Images);
            Preprocessing steps =
                pixels ? pixelPreprocessing(request) : request.source.preprocessing;
            if (pixels) spreadOverInt8(steps, input, stored);
            normalized |= LD_TRY(fit.normalizeWith(steps));
            if (inputs_.empty() && records_.kind != RecordKind::Images &&
                records_.kind != RecordKind::Audio)
                records_.facts.preprocessing = steps;
            if (fit.layoutWarning()) warn(*fit.layoutWarning());
            if (!inputs_.empty() && fit.recordsPerSample() != batch_) {
                return fail("a call takes {} of its samples for input '{}', but {} for '{}'",
                            batch_, request.inputs.front().name, fit.recordsPerSample(),
                            input.name);
            }
            batch_ = fit.recordsPerSample();
            inputs_.push_back(std::move(fit));
        }
        if (normalized || inputs_.empty()) return {};
        const TensorSpec& input = request.inputs.front();
        return fail(
            "scale, mean and std need a float input, and one value or one for each of its "
            "channels, but '{}' is {} {}",
            input.name, input.dtype, input.shape);
    }

    /// A regression's first target may be a whole number by chance.
    Result<void> fitLabels(const Tensor& first) {
        constexpr std::size_t looked = 16;
        LD_TRY_IN(inRecord(0), requireFiniteLabel(first));
        const std::int64_t rows = inputs_.empty() ? 1 : inputs_[0].rowsPerRecord();
        label_ = LabelFit::find(first, rows);
        std::size_t fractional = 0;
        for (std::size_t i = 1;
             label_ && isFloating(first.dtype()) && i < std::min(looked, records_.count); ++i) {
            const Result<Record> record = records_.read(i);
            if (record && record->label && !LabelFit::find(*record->label, rows)) ++fractional;
        }
        if (fractional > 1 || records_.facts.hasTargets) label_.reset();
        labelsAreTargets_ = records_.facts.hasTargets = !label_;
        return {};
    }

    Result<void> selectSamples(const DataRequest& request) {
        const DataSource& source = request.source;
        size_ = records_.count / batch_;
        if (size_ == 0) {
            return fail("it holds {} samples, fewer than the model's batch of {}", records_.count,
                        batch_);
        }
        if (source.limit && std::cmp_less(*source.limit, size_) && !records_.countFrames) {
            size_ = *source.limit;
            chosen_ = chooseRecords(records_, size_ * batch_, request);
        } else if (records_.count % batch_ != 0) {
            warn(warning("the last {} of {} samples do not fill a batch of {}, and were left out",
                         records_.count % batch_, records_.count, batch_));
        }
        return {};
    }

    [[nodiscard]] const std::string& fileOf(std::size_t record) const {
        const std::vector<std::size_t>& starts = records_.facts.clipStarts;
        if (starts.empty()) return records_.names[record];
        return records_.names[std::ranges::upper_bound(starts, record) - starts.begin() - 1];
    }

    [[nodiscard]] std::string nameOf(std::size_t record) const {
        return records_.names.empty() ? fmt::format("sample {}", record) : fileOf(record);
    }

    [[nodiscard]] Error inRecord(std::size_t record) const {
        if (records_.names.empty()) return fail("sample {}", record);
        return fail("'{}'", fileOf(record));
    }

    Result<Record> readConverted(std::size_t index) {
        Record record = LD_TRY(records_.read(index));
        for (std::size_t i = 0; i < inputs_.size(); ++i) {
            if (records_.facts.sizesDiffer) inputs_[i].resize(record.values[i].shape());
            record.values[i] = LD_TRY(inputs_[i].convert(record.values[i]));
        }
        if (record.target && records_.kind == RecordKind::Images)
            record.target = inputs_[0].normalizedAlike(*record.target);
        if ((label_ || labelsAreTargets_) && !record.label)
            return fail("it has no label, though the first sample has");
        if (record.label) LD_TRY(requireFiniteLabel(*record.label));
        if (label_) record.label = LD_TRY(label_->convert(*record.label));
        if (renumbering_) record.label = LD_TRY(renumbering_->of(*record.label));
        if (labelsAreTargets_) record.target = record.label;
        return record;
    }

    Result<Sample> assemble(std::size_t index) {
        if (index >= size_)
            return fail("it has {} samples, so there is no sample {}", size_, index);
        Sample sample;
        std::vector<std::vector<Bytes>> parts(inputs_.size());
        std::vector<Bytes> labels;
        Shape labelShape;
        std::vector<float> targets;
        for (std::size_t position = index * batch_; position < (index + 1) * batch_; ++position) {
            const std::size_t number = chosen_.empty() ? position : chosen_[position];
            if (sample.name.empty()) sample.name = nameOf(number);
            const Record record = LD_TRY_IN(inRecord(number), readConverted(number));
            for (std::size_t i = 0; i < parts.size(); ++i) {
                parts[i].push_back(record.values[i].bytes());
            }
            if (label_) {
                labels.push_back(record.label->bytes());
                labelShape = record.label->shape();
            }
            if (record.target) {
                const Tensor values = record.target->cast(DType::Float32);
                appendRange(targets, values.elements<float>());
            }
            if (record.scene) sample.scenes.push_back(*record.scene);
            if (!sample.sound) sample.sound = record.sound;
            sample.frame = record.frame;
        }
        for (std::size_t i = 0; i < parts.size(); ++i) {
            sample.inputs.push_back(inputs_[i].assemble(parts[i]));
        }
        if (label_) {
            labelShape.front() *= std::ssize(labels);
            sample.label = Tensor(DType::Int64, labelShape, Bytes::join(labels));
        }
        if (const Shape flat{std::ssize(targets)}; !targets.empty())
            sample.target = Tensor::of(flat, std::move(targets));
        return sample;
    }

    std::string location_;
    Records records_;
    std::vector<InputFit> inputs_;
    std::optional<LabelFit> label_;
    std::optional<Renumbering> renumbering_;
    bool labelsAreTargets_ = false;
    std::size_t batch_ = 1;  // records a sample
    std::size_t size_ = 0;
    std::vector<std::size_t> chosen_;
};

}  // namespace

DataHints withGraph(DataHints hints, const Graph& graph) {
    hints.outputs =
        transformed<TensorSpec>(graph.logicalTypes(graph.outputs), [](const TensorType& type) {
            return TensorSpec{{}, type.dtype, type.shape};
        });
    hints.hasState = !graph.updates.empty();
    return hints;
}

DataHints withModel(DataHints hints, const Model& model) {
    hints.bounds.clear();
    for (std::size_t i = 0; model.dynamic && i < model.graph.inputs.size(); ++i)
        hints.bounds.push_back(
            {model.dynamic->least[i], model.dynamic->probes[DynamicShapes::greatest][i]});
    return withGraph(std::move(hints), model.graph);
}

std::optional<Detector> likelyDetector(const Graph& graph) {
    return likelyDetector(inputSpecs(graph), withGraph({}, graph).outputs);
}

Result<std::unique_ptr<DataSet>> openDataSet(const DataSource& source,
                                             std::span<const TensorSpec> inputs,
                                             const DataHints& hints) {
    if (source.limit && *source.limit < 1)
        return wrongCall("the limit must be at least 1 sample, not {}", *source.limit);
    if (source.location != randomLocation && !isDirectory(source.location))
        LD_TRY(requireReadableFile(source.location));
    const DataRequest request{source, inputs, hints};
    Records records = LD_TRY_IN(inDataSet(source.location), openRecords(request));
    if (records.countFrames)
        LD_TRY_IN(inDataSet(source.location), splitIntoFrames(records, request));
    admitOtherSizes(records, request);
    auto dataSet = std::make_unique<FittedDataSet>(source.location, std::move(records));
    LD_TRY_IN(inDataSet(source.location), dataSet->fitTo(request));
    return dataSet;
}

}  // namespace lowerdeck
