#include "compiler_core/import/pt2/graph_reader.h"

#include "compiler_core/base/text.h"
#include "compiler_core/import/pt2/dynamic_shapes.h"

namespace lowerdeck::importing {
namespace {

/// A serialized union is an object with one member.
std::pair<std::string, const Json*> alternativeOf(const Json& object) {
    if (!object.is_object() || object.size() != 1) throw Refused(fail("an argument is malformed"));
    return {object.begin().key(), &object.begin().value()};
}

double realOf(const Json& number) {
    return number.is_string() ? std::stod(number.get<std::string>())
                              : number.get<double>();  // "-Infinity"
}

/// "aten.add.Tensor" as the dispatcher names it.
std::string dispatcherName(std::string_view target) {
    const std::vector<std::string_view> parts = split(target, '.');
    if (parts.size() != 3) throw Refused(fail("the operator {} is unknown", target));
    return parts[2] == "default" ? fmt::format("{}::{}", parts[0], parts[1])
                                 : fmt::format("{}::{}.{}", parts[0], parts[1], parts[2]);
}

template <typename Item>
std::vector<Item> listOf(const std::vector<Argument>& items) {
    return transformed<Item>(items, [](const Argument& item) { return std::get<Item>(item); });
}

/// Python accepts an int for a float, one int for a list, and an empty list for any list.
Argument coerced(Argument argument, const Parameter& parameter) {
    const std::string_view type = parameter.type;
    if (const auto* whole = std::get_if<std::int64_t>(&argument)) {
        if (type.starts_with("int[]"))
            return Shape(std::max<std::size_t>(parameter.repeat, 1), *whole);
        if (type.starts_with("float")) return static_cast<double>(*whole);
        if (type.starts_with("bool")) return *whole != 0;
    } else if (const auto* list = std::get_if<Shape>(&argument)) {
        if (type.starts_with("float[]")) return std::vector<double>(list->begin(), list->end());
        if (type.starts_with("Tensor") && list->empty()) return Operands{};
    } else if (const auto* tensors = std::get_if<Operands>(&argument)) {
        if (type == "Tensor?[]") return OptionalOperands(tensors->begin(), tensors->end());
    }
    return argument;
}

void requireIntegersWithinLimits(const Argument& argument, const Parameter& parameter) {
    // A slice writes "to the end" as the largest integer.
    if (!parameter.type.starts_with("int") || parameter.name == "start" ||
        parameter.name == "end" || parameter.name == "step") {
        return;
    }
    const auto require = [&](std::int64_t value) {
        if (value >= -limits::extent && value <= limits::extent) return;
        throw Refused(fail("the argument '{}' is {}, and the limit is {}", parameter.name, value,
                           limits::extent));
    };
    if (const auto* whole = std::get_if<std::int64_t>(&argument)) require(*whole);
    if (const auto* list = std::get_if<Shape>(&argument)) std::ranges::for_each(*list, require);
}

/// Checks of shapes and metadata, and notes for profilers: nothing that a program does.
bool isBookkeeping(const Origin& origin) {
    return origin.kind.starts_with("_assert_") || origin.kind.starts_with("sym_constrain_range") ||
           origin.target.starts_with("profiler.");
}

}  // namespace

Argument GraphReader::decodeItem(const Json& item) const {
    const std::string* name = nullptr;
    if (item.contains("name")) name = &item["name"].get_ref<const std::string&>();
    if (item.contains("as_name")) name = &item["as_name"].get_ref<const std::string&>();
    if (name == nullptr) return decode(item);
    const auto found = values_.find(*name);
    if (found == values_.end()) throw Refused(fail("it reads '{}', which nothing defines", *name));
    return found->second;
}

Argument GraphReader::decode(const Json& argument) const {
    const auto [kind, content] = alternativeOf(argument);
    if (kind == "as_none" || kind == "as_device") return None{};
    if (kind == "as_int") return content->get<std::int64_t>();
    if (kind == "as_float") return realOf(*content);
    if (kind == "as_bool") return content->get<bool>();
    if (kind == "as_string") return content->get<std::string>();
    if (kind == "as_ints") return content->get<Shape>();
    if (kind == "as_bools") return content->get<std::vector<bool>>();
    if (kind == "as_scalar_type") return exportedDType(*content);
    if (kind == "as_layout") return std::int64_t{0};  // strided, the only one that export takes
    if (kind == "as_memory_format") {
        constexpr std::array<std::int64_t, 5> inLibTorch{0, 0, 2, 3, 1};
        return inLibTorch.at(content->get<std::size_t>());
    }
    if (kind == "as_complex")
        return shared_->complex.number(realOf(content->at("real")), realOf(content->at("imag")));
    if (kind == "as_floats") return transformed<double>(*content, realOf);
    if (kind == "as_tensor" || kind == "as_optional_tensor" || kind == "as_sym_int" ||
        kind == "as_sym_float" || kind == "as_sym_bool") {
        return decodeItem(*content);
    }
    if (kind != "as_tensors" && kind != "as_optional_tensors" && kind != "as_sym_ints" &&
        kind != "as_sym_floats") {
        throw Refused(fail("it has an argument of the kind '{}', which is not supported", kind));
    }
    std::vector<Argument> items;
    for (const Json& item : *content) items.push_back(decodeItem(item));
    if (kind == "as_tensors") return listOf<Operand>(items);
    if (kind == "as_sym_ints") return listOf<std::int64_t>(items);
    if (kind == "as_sym_floats") return listOf<double>(items);
    OptionalOperands operands;
    for (const Argument& item : items) {
        const auto* operand = std::get_if<Operand>(&item);
        operands.push_back(operand != nullptr ? std::optional(*operand) : std::nullopt);
    }
    return operands;
}

AtenCall GraphReader::decodeCall(const Json& node, const Schema& schema) const {
    std::vector<std::optional<Argument>> given(schema.parameters.size());
    for (const Json& input : node.at("inputs")) {
        const auto& name = input.at("name").get_ref<const std::string&>();
        const std::optional<std::size_t> index = schema.indexOf(name);
        if (!index)
            throw Refused(fail("{} has no argument '{}' in this LibTorch", schema.op, name));
        given[*index] = decode(input.at("arg"));
    }
    AtenCall call{schema.op, {}, {}};
    for (std::size_t i = 0; i < given.size(); ++i) {
        const Parameter& parameter = schema.parameters[i];
        const std::optional<Argument>& argument = given[i] ? given[i] : parameter.fallback;
        if (!argument) throw Refused(fail("the argument '{}' is missing", parameter.name));
        requireIntegersWithinLimits(*argument, parameter);
        if (const auto* name = std::get_if<std::string>(&*argument);
            name != nullptr && parameter.type.starts_with("Tensor"))
            throw Refused(
                fail("'{}' is a pickled tensor subclass, which only Python can load", *name));
        call.arguments.push_back(coerced(*argument, parameter));
    }
    return call;
}

void GraphReader::checkAgainstFile(const std::string& name, Operand variable) {
    const Json& metas = graph_.at("tensor_values");
    const auto meta = metas.find(name);
    // Export knows no size for what a mask selects, even where the mask is constant.
    const auto unknown = [](const Json& size) {
        return size.contains("as_expr") && size["as_expr"].at("hint").is_null();
    };
    if (meta == metas.end() || shared_->complex.isComplex(variable) ||
        std::ranges::any_of(meta->at("sizes"), unknown) ||
        std::ranges::any_of(meta->at("strides"), unknown))
        return;
    const Value value = variables_.read(variable);
    const TensorType recorded{exportedDType(meta->at("dtype")), exampleValues(meta->at("sizes"))};
    const TensorType ours{builder_.dtype(value), builder_.shape(value)};
    // Such as batch norm's unused statistics.
    const bool placeholder = checkedByteSize(recorded.dtype, recorded.shape) == 0;
    if (!placeholder &&
        (ours.dtype != recorded.dtype || (checkShapes_ && ours.shape != recorded.shape))) {
        throw Refused(
            fail("the file records its result as {}, but it comes out as {}", recorded, ours));
    }
    variables_.orderLike(variable, exampleValues(meta->at("strides")));
}

void GraphReader::bind(const Json& name, const Argument& value) {
    const Json& content = name.contains("name") ? name : *alternativeOf(name).second;
    if (content.contains("as_name")) values_[content["as_name"]] = value;
    if (!content.contains("name")) return;
    values_[content["name"]] = value;
    if (const auto* variable = std::get_if<Operand>(&value))
        checkAgainstFile(content["name"], *variable);
}

void GraphReader::bindComplex(const Json& name, Value pairs) {
    bind(name, shared_->complex.fromPairs(pairs));
}

void GraphReader::bindSubclass(const std::string& name,
                               const std::map<std::string, Tensor>& inner) {
    values_[name] = name;
    for (const auto& [attribute, content] : inner)
        shared_->subclasses[name][attribute] = variables_.declare(builder_.stored(content));
}

OriginPtr GraphReader::originFor(const Json& node) {
    OriginPtr& known = shared_->origins[&node];
    if (known) return known;
    Origin origin = originOf(node);
    origin.name.insert(0, prefix_);
    if (!group_.empty()) {
        // A body is a module of its own, within the one that calls it.
        std::string_view own = origin.module;
        if (own == caller_ || own.starts_with(caller_ + '.')) own.remove_prefix(caller_.size());
        if (own.starts_with('.')) own.remove_prefix(1);
        if (own.empty()) origin.moduleClass.clear();
        origin.module = own.empty() ? group_ : fmt::format("{}.{}", group_, own);
    }
    return known = std::make_shared<const Origin>(std::move(origin));
}

void GraphReader::enter(const OriginPtr& origin) {
    if (shared_->listed.insert(origin.get()).second) origins_.push_back(origin);
    builder_.setOrigin(origin);
}

std::vector<Argument> GraphReader::runNode(const Json& node, const OriginPtr& origin) {
    if (origin->target.starts_with("higher_order.")) return runControlFlow(node, origin);
    if (origin->kind == "access_subclass_inner_tensor") {
        const auto text = [&](std::size_t index) {
            return std::get<std::string>(decode(node.at("inputs").at(index).at("arg")));
        };
        const std::map<std::string, Operand>& inner = shared_->subclasses.at(text(0));
        if (!inner.contains(text(1)))
            throw Refused(
                fail("'{}' is a pickled tensor subclass, which only Python can load", text(0)));
        return {inner.at(text(1))};
    }
    if (isBookkeeping(*origin) && origin->kind != "_assert_scalar") return {};
    if (!node.at("target").get_ref<const std::string&>().starts_with("torch.ops.") ||
        origin->kind.starts_with("sym_") || isBookkeeping(*origin)) {
        std::vector<Argument> arguments;
        for (const Json& input : node.at("inputs")) arguments.push_back(decode(input.at("arg")));
        if (origin->kind == "_assert_scalar") {
            if (arguments.at(0) != Argument{false}) return {};
            throw Refused(fail("these input shapes break its condition: {}",
                               std::get<std::string>(arguments.at(1))));
        }
        const auto* tensor = std::get_if<Operand>(&arguments.at(0));
        if (tensor == nullptr) return {evaluateOnSizes(origin->target, arguments)};
        const Shape shape = builder_.shape(variables_.read(*tensor));
        if (origin->kind == "sym_numel") return {elementCount(shape)};
        if (origin->kind != "sym_size")
            throw Refused(fail("the operator {} is not supported", origin->target));
        return {
            shape.at(normalizedDim(std::get<std::int64_t>(arguments.at(1)), std::ssize(shape)))};
    }
    enter(origin);
    const Operands results = runOperator(node, *origin);
    return {results.begin(), results.end()};
}

Operands GraphReader::runOperator(const Json& node, const Origin& origin) {
    if (origin.target == "torchvision.nms.default") {
        static const Schema schema{
            "torchvision::nms",
            {{"dets", "Tensor"}, {"scores", "Tensor"}, {"iou_threshold", "float"}}};
        const std::vector<Argument> given = decodeCall(node, schema).arguments;
        return {shared_->suppression.keep(std::get<Operand>(given[0]), std::get<Operand>(given[1]),
                                          std::get<double>(given[2]))};
    }
    const auto asksForComplex = [](const Json& input) {
        return input.at("arg").value("as_scalar_type", 0) == exportedComplex64;
    };
    if ((origin.kind == "to" || origin.kind == "_to_copy") &&
        std::ranges::any_of(node.at("inputs"), asksForComplex))
        return {
            shared_->complex.promoted(std::get<Operand>(decode(node["inputs"].at(0).at("arg"))))};
    const AtenCall call = decodeCall(node, schemaOf(dispatcherName(origin.target)));
    std::optional<Operands> results = shared_->complex.run(call);
    if (!results) results = shared_->suppression.run(call);
    return results ? *results : variables_.run(call);
}

std::vector<Argument> GraphReader::run() {
    for (const Json& node : graph_.at("nodes")) {
        const OriginPtr origin = originFor(node);
        const auto refusal = [&](Error cause) {
            return Refused(fail("{}", *origin).at(origin->name).because(std::move(cause)));
        };
        try {
            const std::vector<Argument> results = runNode(node, origin);
            std::size_t next = 0;
            for (const Json& output : node.at("outputs")) {
                const Json single = Json::array({output});
                for (const Json& name :
                     output.contains("as_tensors") ? output["as_tensors"] : single) {
                    if (next < results.size()) bind(name, results[next++]);
                }
            }
        } catch (const Refused& refused) {
            if (!refused.error.origin.empty()) throw;
            throw refusal(refused.error);
        } catch (const std::bad_alloc&) {
            throw refusal(fail("it needs more memory than there is"));
        } catch (const std::exception& exception) {
            throw refusal(fail("its arguments are malformed ({})", exception.what()));
        }
    }
    return transformed<Argument>(graph_.at("outputs"), [&](const Json& output) {
        Argument result = decode(output);
        if (const auto* tensor = std::get_if<Operand>(&result);
            tensor != nullptr && depth_ == 0 && shared_->complex.isComplex(*tensor))
            throw Refused(
                fail("the model returns complex numbers; return torch.view_as_real of them"));
        return result;
    });
}

}  // namespace lowerdeck::importing
