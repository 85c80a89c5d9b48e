#include "tests/fuzz/parsers.h"

#include <runner/protocol_generated.h>

#include <nlohmann/json.hpp>

#include "app/workbench/document/project/project.h"
#include "compiler_core/base/formats/zip_writer.h"
#include "compiler_core/base/json_file.h"
#include "compiler_core/base/text.h"
#include "compiler_core/boards/board.h"
#include "compiler_core/data/data_set.h"
#include "compiler_core/import/import.h"
#include "compiler_core/inspect/presentation.h"
#include "compiler_core/inspect/profile.h"
#include "compiler_core/metrics/pairing.h"
#include "compiler_core/pipeline/compile.h"
#include "compiler_core/recipe/recipe_json.h"
#include "compiler_core/targets/families.h"
#include "device_connectors/resident/runner_session.h"
#include "device_connectors/runner/framing.h"
#include "device_connectors/runner/palette.h"
#include "device_connectors/transport/transport.h"

namespace lowerdeck::test {
namespace {

Result<Path> saved(const Bytes& input, const Path& file) {
    LD_TRY(writeFileAtomically(file, std::span(&input, 1), Durability::Cached));
    return file;
}

/// The input describes the archive, so that a change reaches past the checksums: by member, its
/// JSON, its text, or its number of bytes.
Result<void> readModel(const Bytes& input, const Path& folder) {
    const Json description = LD_TRY(parseJson(input.text()));
    std::vector<ZipMember> members;
    for (const auto& member : description.items()) {
        const Json& value = member.value();
        std::string content = value.is_string() ? value.get<std::string>() : jsonText(value);
        if (value.is_number_unsigned()) content.assign(value.get<std::size_t>() % 65536, '?');
        members.push_back({"m/" + member.key(), memorySource(Bytes::own(std::move(content)))});
    }
    AtomicFile file = LD_TRY(AtomicFile::create(folder / "model.pt2"));
    LD_TRY(writeZip(file, members));
    LD_TRY(file.commit(Durability::Cached));
    const Model model = LD_TRY(importModel(folder / "model.pt2"));
    LD_TRY(link(LD_TRY(compile(model, {}, {}))));
    return {};
}

Result<void> readExchanged(const Bytes& input, const Path& file) {
    const Model model = LD_TRY(importModel(LD_TRY(saved(input, file))));
    LD_TRY(link(LD_TRY(compile(model, {}, {}))));
    return {};
}

Result<void> readTflite(const Bytes& input, const Path& folder) {
    return readExchanged(input, folder / "model.tflite");
}

Result<void> readOnnx(const Bytes& input, const Path& folder) {
    return readExchanged(input, folder / "model.onnx");
}

Result<void> readFinishedProgram(const Bytes& input, const Path& /*folder*/) {
    for (const StoredMethod& method : LD_TRY(readProgram(input)).methods) presentMethod(method);
    return {};
}

Result<void> readEtdump(const Bytes& input, const Path& /*folder*/) {
    profileOf(LD_TRY(summarize(LD_TRY(readTrace(input)))));
    return {};
}

/// The first line is the file's name. Labels and lists refer to two raw files.
Result<void> readData(const Bytes& input, const Path& folder) {
    static constexpr std::array<std::string_view, 15> names{
        "a.npy",  "a.npz", "a.pt",  "a.pkl", "a.xz",  "a.png",      "a.bmp",     "a.tif",
        "a.webp", "a.jpg", "a.bin", "a.txt", "a.pt2", "labels.csv", "labels.npy"};
    const std::string_view name = input.text().substr(0, input.text().find('\n'));
    if (std::ranges::count(names, name) == 0 || name.size() == input.size()) return fail("no name");
    const Path file =
        LD_TRY(saved(input.slice(name.size() + 1, input.size() - name.size() - 1), folder / name));
    const std::vector<TensorSpec> inputs{{"x", DType::Float32, {1, 3, 4, 4}}};
    DataSource source{.location = file};
    std::error_code there;
    std::filesystem::create_directory(folder / "raw", there);
    for (const char* raw : {"raw/0.bin", "raw/1.bin"})
        LD_TRY(saved(Bytes::zeros(192), folder / raw));
    if (name.starts_with("labels")) source = {.location = folder / "raw", .labels = file};
    const auto data = LD_TRY(openDataSet(source, inputs));
    for (std::size_t index = 0; index < std::min<std::size_t>(data->size(), 3); ++index)
        LD_TRY(data->read(index));
    return {};
}

/// As samples, as features, and frame by frame.
Result<void> readSound(const Bytes& input, const Path& folder) {
    const DataSource source{LD_TRY(saved(input, folder / "a.wav"))};
    for (const Shape& shape : {Shape{1, 64}, Shape{1, 49, 10}}) {
        const std::vector<TensorSpec> inputs{{"x", DType::Float32, shape}};
        LD_TRY(LD_TRY(openDataSet(source, inputs, {.hasState = shape.size() == 2}))->read(0));
    }
    return {};
}

/// The first line is the file's name. The annotations are of images/0.bmp.
Result<void> readBoxes(const Bytes& input, const Path& folder) {
    const std::string_view name = input.text().substr(0, input.text().find('\n'));
    if (!isAmong<std::string_view>(name,
                                   {"a.json", "a.yaml", "labels/0.txt", "Annotations/0.xml"}) ||
        name.size() == input.size())
        return fail("no name");
    std::filesystem::remove_all(folder / "set");
    for (const char* part : {"images", "labels", "Annotations"})
        std::filesystem::create_directories(folder / "set" / part);
    const std::string onePixel = fromBase64("Qk0eAAAAAAAAABoAAAAMAAAAAQABAAEAGAAAAP8A").value();
    LD_TRY(saved(Bytes::own(onePixel), folder / "set/images/0.bmp"));
    if (name == "a.yaml")
        LD_TRY(saved(Bytes::own(std::string("0 .5 .5 1 1")), folder / "set/labels/0.txt"));
    const Path file = LD_TRY(
        saved(input.slice(name.size() + 1, input.size() - name.size() - 1), folder / "set" / name));
    const std::vector<TensorSpec> inputs{{"x", DType::Float32, {1, 3, 4, 4}}};
    const auto data = LD_TRY(openDataSet({name.starts_with('a') ? file : folder / "set"}, inputs,
                                         {.outputs = {{"y", DType::Float32, {1, 6, 21}}}}));
    LD_TRY(data->read(0));
    return data->facts().hasBoxes ? Result<void>() : fail("no boxes");
}

/// What it reads, it must write so that it reads the same.
Result<void> readRecipe(const Bytes& input, const Path& folder) {
    const Json once =
        toJson(LD_TRY(recipeFromJson(LD_TRY(parseJson(input.text())), folder)), folder);
    if (const Result<Recipe> again = recipeFromJson(once, folder); !again)
        throw std::logic_error(again.error().message());
    return {};
}

Result<void> readProject(const Bytes& input, const Path& folder) {
    const Project project = LD_TRY(loadProject(LD_TRY(saved(input, folder / "a.lowerdeck"))));
    for (const RunRecord& run : project.runs) {
        if (run.result.accuracy) LD_TRY(pairWithFloat(*run.result.accuracy));
    }
    return {};
}

Result<void> readBoard(const Bytes& input, const Path& folder) {
    const Board board = LD_TRY(loadBoard(LD_TRY(saved(input, folder / "board.json")).native()));
    parseConsole("PTE @ 0x10\nOutput[0][1]: (float) 2.5\nInference runtime: 7 CPU cycles total\n",
                 board.console);
    return {};
}

Result<void> readConsole(const Bytes& input, const Path& /*folder*/) {
    static const std::vector<Board> boards = listBoards().boards;
    for (const Board& board : boards) parseConsole(input.text(), board.console);
    return {};
}

Result<void> readReplies(const Bytes& input, const Path& folder) {
    constexpr std::chrono::seconds timeout{5};
    const auto transport = localTransport();
    const Path file = LD_TRY(saved(input, folder / "replies"));
    RunnerSession session(LD_TRY(transport->start({"cat", {file}})), *transport);
    LD_TRY(session.handshake("", timeout, {}));
    LD_TRY(session.read("", {}, timeout, {}));
    LD_TRY(session.run({.program = {Bytes::zeros(8)}, .sampleCount = 1, .timeout = timeout}, {}));
    return {};
}

/// Two bytes give the sample's size. What unpacks must also come back whole from packing.
Result<void> readPackedSample(const Bytes& input, const Path& /*folder*/) {
    if (input.size() < 2) return fail("no size");
    const std::span<const std::byte> bytes(input.data(), input.size());
    const std::size_t size =
        std::to_integer<std::size_t>(bytes[0]) << 8 | std::to_integer<std::size_t>(bytes[1]);
    const auto sample = palette::unpack(bytes.subspan(2), size);
    if (!sample) return fail("not a packed sample");
    const auto packed = palette::pack(*sample);
    if (packed && palette::unpack(*packed, size) != sample) std::abort();
    return {};
}

}  // namespace

std::span<const Parser> parsers() {
    static constexpr std::array all{
        Parser{"pt2", true, readModel},         Parser{"pte", false, readFinishedProgram},
        Parser{"etdump", false, readEtdump},    Parser{"data", false, readData},
        Parser{"recipe", true, readRecipe},     Parser{"project", true, readProject},
        Parser{"board", true, readBoard},       Parser{"console", false, readConsole},
        Parser{"protocol", false, readReplies}, Parser{"packed", false, readPackedSample},
        Parser{"sound", false, readSound},      Parser{"boxes", false, readBoxes},
        Parser{"tflite", false, readTflite},    Parser{"onnx", false, readOnnx}};
    return all;
}

Bytes soundReplies() {
    using namespace protocol;
    std::vector<Bytes> pieces;
    flatbuffers::FlatBufferBuilder builder;
    const auto reply = [&]<typename Table>(flatbuffers::Offset<Table> body, std::size_t following) {
        builder.Finish(CreateReply(builder, ReplyBodyTraits<Table>::enum_value, body.Union()));
        const FrameHeader header{.messageSize = builder.GetSize()};
        pieces.push_back(Bytes::copyOf(std::as_bytes(std::span(&header, 1))));
        pieces.push_back(Bytes::own(builder.Release()));
        pieces.push_back(Bytes::zeros(following));
    };
    std::vector names{builder.CreateString("XnnpackBackend")};
    const std::vector kept{Blob(1, 8, 8, Delivery::MIN)};
    reply(CreateHelloDirect(builder, version, "1.6.0", "A53", 4, &names, &names, &kept, 1 << 20),
          0);
    names = {builder.CreateString("/proc/cpuinfo")};
    reply(CreateFilesDirect(builder, &names, &names), 0);
    reply(CreateLoaded(builder, 2), 0);
    const std::vector<std::uint64_t> sizes{4, 8};
    reply(CreateOutputsDirect(builder, &sizes), 12);
    reply(CreateBusy(builder, 3), 0);
    const std::vector<std::int64_t> times{1000, 2000};
    reply(CreateMeasuredDirect(builder, 5, 1, &times, 16), 16);
    return Bytes::join(pieces);
}

}  // namespace lowerdeck::test
