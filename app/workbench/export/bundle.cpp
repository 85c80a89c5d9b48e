#include "app/workbench/export/bundle.h"

#include <bundle/bundled_program_schema_generated.h>

#include "app/workbench/deploy/evaluation.h"

namespace lowerdeck {
namespace {

namespace schema = bundled_program_flatbuffer;
using flatbuffers::FlatBufferBuilder;
using flatbuffers::Offset;

constexpr std::uint32_t schemaVersion = 2;

auto bytesOf(FlatBufferBuilder& fb, const Bytes& bytes, std::size_t alignment) {
    fb.ForceVectorAlignment(bytes.size(), 1, alignment);
    return fb.CreateVector(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
}

auto valuesOf(FlatBufferBuilder& fb, std::span<const Tensor> tensors,
              std::span<const TensorType> types) {
    constexpr std::size_t alignment = 16;
    std::vector<Offset<schema::Value>> values;
    for (std::size_t i = 0; i < tensors.size(); ++i) {
        const TensorType& type = types[i];
        const Shape order = type.dimOrder();
        const auto data = bytesOf(fb, toStorage(tensors[i], type), alignment);
        const auto sizes = fb.CreateVector(std::vector<int>(type.shape.begin(), type.shape.end()));
        const auto dims = fb.CreateVector(std::vector<std::uint8_t>(order.begin(), order.end()));
        const auto tensor = schema::CreateTensor(
            fb, static_cast<executorch_flatbuffer::ScalarType>(type.dtype), sizes, data, dims);
        values.push_back(schema::CreateValue(fb, schema::ValueUnion::Tensor, tensor.Union()));
    }
    return fb.CreateVector(values);
}

}  // namespace

Result<Bytes> bundledProgram(const Build& build, const DataSource& data, const Progress& progress) {
    const Signature signature = signatureOf(build.plan.graph);
    const Bytes program = Bytes::join(LD_TRY(link(build.plan)).pieces);
    FlatBufferBuilder fb;
    std::vector<Offset<schema::BundledMethodTestCase>> cases;
    DeployOptions options{.data = data};
    options.observer = [&](std::span<const Tensor> inputs,
                           std::span<const Tensor> outputs) -> Result<void> {
        constexpr std::size_t maxBytes = 1 << 30;  // a FlatBuffer ends at twice that
        if (fb.GetSize() + program.size() > maxBytes) return fail("the bundle would be too large");
        const auto given = valuesOf(fb, inputs, signature.inputs);
        const auto expected = valuesOf(fb, outputs, signature.outputs);
        cases.push_back(schema::CreateBundledMethodTestCase(fb, given, expected));
        return {};
    };
    LD_TRY(simulateWithLibTorch(build, options, progress));

    constexpr std::size_t programAlignment = 32;
    const auto stored = bytesOf(fb, program, programAlignment);
    const std::vector suites{
        schema::CreateBundledMethodTestSuiteDirect(fb, build.plan.name.c_str(), &cases)};
    schema::FinishBundledProgramBuffer(
        fb, schema::CreateBundledProgram(fb, schemaVersion, fb.CreateVector(suites), stored));
    return Bytes::own(fb.Release());
}

}  // namespace lowerdeck
