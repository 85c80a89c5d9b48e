#include "compiler_core/tune/overlay/tuning_file.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "compiler_core/base/file_system.h"
#include "compiler_core/base/json_file.h"
#include "compiler_core/base/places.h"
#include "compiler_core/recipe/recipe_json.h"

namespace lowerdeck {
namespace {

constexpr std::string_view formatName = "lowerdeck-weights";
constexpr int formatVersion = 1;
constexpr int compressedVersion =
    2;                             // so that a release that would ignore replacements refuses them
constexpr const char* root = "/";  // the file may be copied anywhere, so its paths are absolute

class Writer {
public:
    Bytes write(const Tuning& tuning) && {
        Json json{{"format", formatName},
                  {"version", formatVersion},
                  {"model", tuning.model},
                  {"made_for", toJson(tuning.madeFor, root)},
                  {"added", toJson(Recipe{.rules = tuning.addedRules}, root)}};
        for (const char* list : {"rescalings", "layers"}) json[list] = Json::array();
        for (const auto& [key, factors] : tuning.rescalings) {
            json["rescalings"].push_back(
                {{"key", key}, {"input", put(factors.input)}, {"output", put(factors.output)}});
        }
        for (const auto& [key, layer] : tuning.layers) {
            json["layers"].push_back({{"key", key},
                                      {"bits", layer.bits},
                                      {"levels", put(layer.values)},
                                      {"scales", put(layer.scales)},
                                      {"bias", put(layer.bias)}});
            if (layer.groupSize > 0) json["layers"].back()["group_size"] = layer.groupSize;
        }
        for (const auto& [key, replacement] : tuning.replacements) {
            json["version"] = compressedVersion;
            Json& added =
                json["replacements"].emplace_back(Json{{"key", key},
                                                       {"weights", put(replacement.weights)},
                                                       {"bias", put(replacement.bias)}});
            if (replacement.mixing) added["mixing"] = put(*replacement.mixing);
        }
        if (tuning.training) json["training"] = put(*tuning.training);
        pieces_.insert(pieces_.begin(), Bytes::own(jsonText(json) + '\n'));
        return Bytes::join(pieces_);
    }

private:
    Json put(const Tensor& tensor) {
        pieces_.push_back(tensor.bytes());
        const std::size_t offset = std::exchange(size_, size_ + tensor.bytes().size());
        return {{"type", toString(tensor.dtype())}, {"shape", tensor.shape()}, {"offset", offset}};
    }

    Json put(const std::vector<float>& values) {
        return put(Tensor::of({std::ssize(values)}, values));
    }

    Json put(const TrainingRecord& record) {
        const TrainingSettings& settings = record.settings;
        Json json{{"loss", toString(settings.loss)}, {"steps", settings.steps},
                  {"batch", settings.batch},         {"rate", settings.rate},
                  {"seed", settings.seed},           {"samples", record.samples},
                  {"curve", Json::array()},          {"checkpoint", Json::array()}};
        if (!settings.data.location.empty()) json["data"] = toJson(settings.data, root);
        for (const TrainingPoint& point : record.curve)
            json["curve"].push_back({point.loss, orNull(point.accuracy)});
        for (const auto& [key, state] : record.checkpoint)
            json["checkpoint"].push_back({{"key", key}, {"state", put(state)}});
        return json;
    }

    std::vector<Bytes> pieces_;
    std::size_t size_ = 0;
};

/// Throws what the JSON library does.
class Reader {
public:
    explicit Reader(Bytes tensors) : tensors_(std::move(tensors)) {}

    [[nodiscard]] Result<Tuning> read(const Json& json) const {
        const bool isCompressed = json.value("version", Json()) == compressedVersion;
        LD_TRY(requireFormat(json, formatName, isCompressed ? compressedVersion : formatVersion));
        Tuning tuning{json.at("model").get<Hash>()};
        tuning.madeFor = LD_TRY(recipeFromJson(json.at("made_for"), root));
        tuning.addedRules = LD_TRY(recipeFromJson(json.at("added"), root)).rules;
        for (const Json& item : json.at("rescalings")) {
            Rescaling& factors = tuning.rescalings[item.at("key").get<Hash>()];
            factors.input = LD_TRY(positives(item.at("input")));
            factors.output = LD_TRY(positives(item.at("output")));
        }
        for (const Json& item : json.at("layers"))
            tuning.layers[item.at("key").get<Hash>()] = LD_TRY(layer(item));
        for (const Json& item : json.value("replacements", Json::array())) {
            Replacement& replacement = tuning.replacements[item.at("key").get<Hash>()];
            replacement.weights = LD_TRY(tensor(item.at("weights"), DType::Float32));
            replacement.bias = LD_TRY(tensor(item.at("bias"), DType::Float32));
            if (const Json* mixing = memberOf(item, "mixing"))
                replacement.mixing = LD_TRY(tensor(*mixing, DType::Float32));
        }
        if (const Json* training = memberOf(json, "training"))
            tuning.training = LD_TRY(record(*training));
        return tuning;
    }

private:
    [[nodiscard]] Result<Tensor> tensor(const Json& json, DType dtype) const {
        const auto shape = json.at("shape").get<Shape>();
        const auto offset = json.at("offset").get<std::size_t>();
        const std::optional<std::size_t> size = checkedByteSize(dtype, shape);
        if (json.at("type").get<std::string>() != toString(dtype) || shape.empty() || !size ||
            offset > tensors_.size() || *size > tensors_.size() - offset) {
            return fail("a tensor has the wrong type, or lies outside the file");
        }
        return Tensor(dtype, shape, aligned(tensors_.slice(offset, *size), sizeOf(dtype)));
    }

    [[nodiscard]] Result<std::vector<float>> positives(const Json& json) const {
        const Tensor stored = LD_TRY(tensor(json, DType::Float32));
        const std::span<const float> values = stored.elements<float>();
        const auto valid = [](float value) { return std::isfinite(value) && value > 0; };
        if (!std::ranges::all_of(values, valid)) return fail("a scale is not a positive number");
        return std::vector(values.begin(), values.end());
    }

    [[nodiscard]] Result<TunedLayer> layer(const Json& json) const {
        TunedLayer layer{json.at("bits").get<int>()};
        layer.values = LD_TRY(tensor(json.at("levels"), WeightFormat{layer.bits}.storedType()));
        const std::vector<float> scales = LD_TRY(positives(json.at("scales")));
        layer.scales = Tensor::of({std::ssize(scales)}, scales);
        layer.bias = LD_TRY(tensor(json.at("bias"), DType::Float32));
        layer.groupSize = json.value("group_size", std::int64_t{0});
        const Shape channels{layer.values.shape()[0]};
        const bool fits = layer.groupSize == 0
                              ? layer.scales.shape() == channels
                              : layer.groupSize == schemes::dynamicInt4.groupSize &&
                                    layer.groupSize * scales.size() == layer.values.size();
        if (scales.empty() || !fits || layer.bias.shape() != channels)
            return fail("a layer's scales or bias do not fit its weights");
        return layer;
    }

    [[nodiscard]] Result<TrainingRecord> record(const Json& json) const {
        TrainingRecord record{.samples = json.at("samples").get<Hash>()};
        TrainingSettings& settings = record.settings;
        if (json.at("loss").get<std::string>() == toString(TrainingLoss::Labels))
            settings.loss = TrainingLoss::Labels;
        json.at("steps").get_to(settings.steps);
        json.at("batch").get_to(settings.batch);
        json.at("rate").get_to(settings.rate);
        json.at("seed").get_to(settings.seed);
        if (const Json* data = memberOf(json, "data"))
            settings.data = LD_TRY(dataSourceFromJson(*data, root));
        for (const Json& item : json.at("curve")) {
            TrainingPoint& point = record.curve.emplace_back();
            item.at(0).get_to(point.loss);
            if (!item.at(1).is_null()) point.accuracy = item.at(1).get<double>();
        }
        for (const Json& item : json.at("checkpoint")) {
            record.checkpoint[item.at("key").get<Hash>()] =
                LD_TRY(tensor(item.at("state"), DType::Float32));
        }
        return record;
    }

    Bytes tensors_;
};

Result<Tuning> parse(const Bytes& bytes) try {
    const std::size_t end = bytes.text().find('\n');
    if (end == std::string_view::npos) return fail("it has no header");
    const Reader reader(bytes.slice(end + 1, bytes.size() - end - 1));
    return reader.read(Json::parse(bytes.text().substr(0, end)));
} catch (const Json::exception& exception) {
    return fail("its header is damaged: {}", exception.what());
}

}  // namespace

Result<TunedWeights> saveTuning(const Tuning& tuning, const Path& folder) {
    const Bytes bytes = Writer().write(tuning);
    const Hash hash = hashBytes(bytes.span());
    const Path path = folder / tunedFileName(hash);
    LD_TRY(writeFileAtomically(path, std::span(&bytes, 1)));
    return TunedWeights{hash, path};
}

Result<TunedWeights> cacheTuning(const Tuning& tuning) {
    const Path folder = LD_TRY(cacheFolder()) / "tuned";
    LD_TRY(createFolders(folder));
    return saveTuning(tuning, folder);
}

Result<Tuning> loadTuning(const TunedWeights& weights) {
    const Bytes bytes =
        LD_TRY_IN(fail("the recipe's tuned weights are missing"), readFile(weights.file));
    if (hashBytes(bytes.span()) != weights.hash)
        return fail("'{}' does not hold the tuned weights that the recipe names", weights.file);
    return LD_TRY_IN(fail("cannot read '{}'", weights.file), parse(bytes));
}

}  // namespace lowerdeck
