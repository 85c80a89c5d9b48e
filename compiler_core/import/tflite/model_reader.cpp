#include "compiler_core/import/tflite/model_reader.h"

#include "compiler_core/base/text.h"
#include "compiler_core/import/tflite/operator.h"

namespace lowerdeck::importing::lite {
namespace {

const Rule* ruleFor(Code code, const std::string& custom) {
    static const Rule mediaPipe{{}, Order::Image, transposedWithBias};
    static const std::vector<Rule> rules = [] {
        std::vector<Rule> all = layerRules();
        appendRange(all, arithmeticRules());
        appendRange(all, movementRules());
        return all;
    }();
    if (code == Code::CUSTOM && custom == "Convolution2DTransposeBias") return &mediaPipe;
    const auto found =
        std::ranges::find_if(rules, [&](const Rule& rule) { return isAmong(code, rule.codes); });
    return found == rules.end() ? nullptr : &*found;
}

/// The converter names a tensor after all that it fused: "net/relu/Relu;net/conv/BiasAdd".
Origin originOf(const std::string& result, const std::string& kind) {
    const std::string name = result.substr(0, result.find(';'));
    std::string module = name.substr(0, contains(name, "/") ? name.rfind('/') : 0);
    std::ranges::replace(module, '/', '.');
    return {name, lowered(kind), kind, module};
}

class SubgraphReader {
public:
    SubgraphReader(const Bytes& file, const tflite::Model& model)
        : model_(model),
          subgraph_(entryOf(model.subgraphs(), 0)),
          tensors_(graph_, file, model, subgraph_) {}

    Model run(const std::map<std::string, Shape>& requested) && {
        isResized_ = !requested.empty();
        addInputs(requested);
        if (subgraph_.operators() != nullptr) {
            for (const tflite::Operator* op : *subgraph_.operators()) addOperator(*op);
        }
        if (model_.subgraphs()->size() > 1)
            writer_.note(note("it has {} subgraphs, and the first is the model",
                              model_.subgraphs()->size()));
        return std::move(writer_).finish(transformed<Value>(
            numbersOf(subgraph_.outputs()), [&](std::int64_t index) { return output(index); }));
    }

private:
    /// Other integers than int8 are plain ones to the program, which converts them itself.
    void addInputs(const std::map<std::string, Shape>& requested) {
        const Shape indices = numbersOf(subgraph_.inputs());
        const auto declared = transformed<DeclaredInput>(indices, [&](std::int64_t index) {
            DeclaredInput input{tensors_.name(index), numbersOf(tensors_[index].shape())};
            const Shape signature = numbersOf(tensors_[index].shape_signature());
            for (std::size_t dim = 0; dim < std::min(signature.size(), input.shape.size()); ++dim) {
                if (signature[dim] < 0) input.symbols[dim] = dim == 0 ? "batch" : "";
            }
            return input;
        });
        const std::vector<Shape> shapes = writer_.pin(declared, requested);
        for (std::size_t i = 0; i < indices.size(); ++i) {
            const DType stored = tensors_.storedType(indices[i]);
            const std::optional<Grid> grid = tensors_.grid(indices[i]);
            const bool isInt8 = grid && stored == DType::Int8;
            Value value =
                writer_.addInput(declared[i].name, isInt8 ? DType::Float32 : stored, shapes[i]);
            if (grid || stored != tensors_.declaredType(indices[i]).dtype) {
                writer_.begin({declared[i].name, "dequantize", "DEQUANTIZE"});
                if (grid && !isInt8)
                    value = stored == DType::UInt8 ? fromBytes(graph_, value, *grid)
                                                   : fromIntegers(graph_, value, *grid);
                value = rounded(graph_.cast(value, DType::Float32), indices[i], isInt8);
            }
            tensors_.set(indices[i], {value});
        }
    }

    Value rounded(Value value, std::int64_t index, bool atBoundary) {
        const std::optional<Grid> grid = tensors_.grid(index);
        if (!grid || graph_.isConstant(value)) return value;
        FakeQuantize rounding = roundingTo(tensors_.storedType(index), *grid);
        rounding.atBoundary = atBoundary;
        return graph_.add(rounding, {value});
    }

    Value output(std::int64_t index) {
        const Value value = tensors_.get(index, false);
        const DType stored = tensors_.storedType(index);
        const std::optional<Grid> grid = tensors_.grid(index);
        if (grid && stored == DType::Int8 && !graph_.isConstant(value)) return value;
        if (grid && stored == DType::UInt8) return toBytes(graph_, value, *grid);
        return grid ? toIntegers(graph_, value, stored, *grid) : graph_.cast(value, stored);
    }

    [[nodiscard]] bool worksOnImages(const Rule& rule, const Shape& inputs) const {
        if (rule.order != Order::Either) return rule.order == Order::Image;
        bool any = false;
        for (const std::int64_t index : inputs) {
            if (index < 0) continue;
            if (numbersOf(tensors_[index].shape()).size() > 4) return false;
            any |= tensors_.computed(index).value_or(Held()).channelsFirst;
        }
        return any;
    }

    [[nodiscard]] bool isScaled(std::int64_t index) const {
        const std::optional<Grid> grid = tensors_.grid(index);
        return grid && (grid->scales != std::vector{1.0} || grid->zeroPoints != Shape{0});
    }

    void settle(Value& value, std::int64_t index, bool channelsFirst) {
        const TensorType declared = tensors_.declaredType(index);
        if (!isFloating(declared.dtype)) value = graph_.cast(value, declared.dtype);
        const TensorType ours{graph_.dtype(value), channelsFirst
                                                       ? permute(graph_.shape(value), {0, 2, 3, 1})
                                                       : graph_.shape(value)};
        // A converter that does not know a shape leaves it empty, or writes 1 for a size.
        const bool isKnown = !isResized_ && !declared.shape.empty() &&
                             !isAmong(-1L, numbersOf(tensors_[index].shape_signature()));
        if (ours.dtype != declared.dtype || (isKnown && ours.shape != declared.shape))
            throw Refused(
                fail("the file records its result as {}, but it comes out as {}", declared, ours));
        value = rounded(value, index,
                        tensors_.storedType(index) == DType::Int8 &&
                            isAmong(index, numbersOf(subgraph_.outputs())));
    }

    void addOperator(const tflite::Operator& stored) {
        const tflite::OperatorCode& entry = entryOf(model_.codes(), stored.code_index());
        const Code code = std::max(entry.code(), static_cast<Code>(entry.short_code()));
        const std::string custom = flatbuffers::GetString(entry.custom_code());
        std::string kind = code == Code::CUSTOM ? custom : tflite::EnumNameCode(code);
        if (kind.empty()) kind = fmt::format("BUILTIN_{}", static_cast<int>(code));
        const Shape inputs = numbersOf(stored.inputs());
        const Shape outputs = numbersOf(stored.outputs());
        if (outputs.empty()) throw unsupported("the operator " + kind);

        Values read;
        for (const std::int64_t index : inputs) {
            if (const std::optional<Held> held = tensors_.computed(index))
                read.push_back(held->value);
        }
        // Half-precision and sparse weights have an operator each, which is no node of the model.
        if (read.empty() && isAmong(code, {Code::DEQUANTIZE, Code::DENSIFY})) {
            tensors_.set(outputs[0], {tensors_.get(inputs.at(0), false)});
            return;
        }
        writer_.begin(originOf(tensors_.name(outputs[0]), kind));
        if (custom == "ethos-u" || custom == "NeutronGraph")
            throw Refused(
                fail("a vendor's compiler has been over it; open the .tflite that went in"));
        const Rule* rule = ruleFor(code, custom);
        if (rule == nullptr) writer_.refuseOperator();
        bool channelsFirst = false;
        const auto apply = [&] {
            // It reads the stored integers, and not what they stand for.
            if (code == Code::CAST && (isScaled(inputs.at(0)) || isScaled(outputs[0])))
                throw unsupported("a cast of a quantized tensor");
            Operator op(graph_, tensors_, stored, code);
            op.channelsFirst = worksOnImages(*rule, inputs);
            Values results = rule->apply(op, graph_).values;
            for (std::size_t i = 0; i < outputs.size(); ++i)
                settle(results.at(i), outputs[i], op.channelsFirst);
            channelsFirst = op.channelsFirst;
            return results;
        };
        const auto declared = transformed<std::optional<TensorType>>(
            outputs, [&](std::int64_t index) -> std::optional<TensorType> {
                try {
                    return tensors_.declaredType(index);
                } catch (const Refused&) {
                    return {};  // the rule will say why
                }
            });
        const Values results = writer_.attempt(apply, read, declared);
        for (std::size_t i = 0; i < outputs.size(); ++i)
            tensors_.set(outputs[i], {results.at(i), channelsFirst});
    }

    const tflite::Model& model_;
    const tflite::Subgraph& subgraph_;
    ModelWriter writer_;
    GraphBuilder& graph_ = writer_.graph();
    Tensors tensors_;
    bool isResized_ = false;
};

}  // namespace

Model readModel(const Path& path, const std::map<std::string, Shape>& shapes) {
    const Bytes file = aligned(orRefuse(readFile(path)), sizeof(std::int64_t));
    const auto* start = reinterpret_cast<const std::uint8_t*>(file.data());
    flatbuffers::Verifier verifier(
        start, std::min<std::size_t>(file.size(), FLATBUFFERS_MAX_BUFFER_SIZE - 1));
    if (!tflite::VerifyModelBuffer(verifier))
        throw Refused(fail("the file is truncated or damaged"));
    return SubgraphReader(file, *tflite::GetModel(start)).run(shapes);
}

}  // namespace lowerdeck::importing::lite
