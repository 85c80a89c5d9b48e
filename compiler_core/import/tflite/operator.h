#pragma once

#include "compiler_core/import/exchange/model_writer.h"
#include "compiler_core/import/exchange/shapes.h"
#include "compiler_core/import/tflite/tensors.h"

namespace lowerdeck::importing::lite {

using tflite::Code;

/// One operator of the file, as a rule sees it.
class Operator {
public:
    Operator(GraphBuilder& graph, Tensors& tensors, const tflite::Operator& stored, Code code)
        : stored(stored),
          code(code),
          graph_(graph),
          tensors_(tensors),
          inputs_(numbersOf(stored.inputs())),
          outputs_(numbersOf(stored.outputs())) {}

    [[nodiscard]] bool has(std::size_t input) const {
        return input < inputs_.size() && inputs_[input] >= 0;
    }
    [[nodiscard]] std::size_t inputCount() const { return inputs_.size(); }
    [[nodiscard]] std::int64_t outputCount() const { return std::ssize(outputs_); }
    [[nodiscard]] TensorType declaredResult() const {
        return tensors_.declaredType(outputs_.at(0));
    }

    /// In the order that the rule works in.
    Value input(std::size_t index = 0) { return tensors_.get(inputs_.at(index), channelsFirst); }
    Value asStored(std::size_t index) { return tensors_.get(inputs_.at(index), false); }
    std::optional<Value> optional(std::size_t index) {
        return has(index) ? std::optional(asStored(index)) : std::nullopt;
    }
    Shape integers(std::size_t index) { return constantIntegers(graph_, asStored(index)); }

    /// A dimension of the file's, as one of `input`.
    [[nodiscard]] std::int64_t axis(std::int64_t dim, Value of) const {
        dim = normalizedDim(dim, graph_.rank(of));
        return channelsFirst ? Shape{0, 2, 3, 1}.at(dim) : dim;
    }
    /// For a result that is no image.
    Value inFileOrder(Value value) {
        return std::exchange(channelsFirst, false) ? toChannelsLast(graph_, value) : value;
    }

    /// Where a file leaves options out, LiteRT has zeros.
    template <typename Options>
    static const Options& optionsOr(const Options* given) {
        alignas(8) static constexpr std::array<std::uint8_t, 8> empty{
            4, 0, 4, 0, 4, 0, 0, 0};  // a vtable, and its table
        return given != nullptr ? *given : *reinterpret_cast<const Options*>(&empty[4]);
    }

    const tflite::Operator& stored;
    const Code code;
    bool channelsFirst = false;  // of the inputs, and of the results

private:
    GraphBuilder& graph_;
    Tensors& tensors_;
    Shape inputs_;
    Shape outputs_;
};

enum class Order : std::uint8_t { File, Image, Either };

struct Rule {
    std::vector<Code> codes;
    Order order;
    std::function<Imported(Operator&, GraphBuilder&)> apply;
};

std::vector<Rule> layerRules();
std::vector<Rule> arithmeticRules();
std::vector<Rule> movementRules();

/// MediaPipe's Convolution2DTransposeBias.
Imported transposedWithBias(Operator& op, GraphBuilder& graph);
Value activated(GraphBuilder& graph, Value value, tflite::Activation activation);

}  // namespace lowerdeck::importing::lite
