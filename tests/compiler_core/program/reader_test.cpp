#include <gmock/gmock.h>

#include "compiler_core/base/files.h"
#include "compiler_core/inspect/presentation.h"
#include "compiler_core/targets/families.h"
#include "compiler_core/targets/targets.h"
#include "tests/support/paths.h"
#include "tests/support/results.h"

// The fixtures come from ExecuTorch's own compiler: see tests/fixtures/make_programs.py.

namespace lowerdeck::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

Bytes fixture(const std::string& name) {
    return must(readFile(sourceDir() / "tests/fixtures" / name));
}

Bytes edited(const Bytes& file, std::string_view from, std::string_view to) {
    std::string text(file.text());
    return Bytes::own(text.replace(text.find(from), from.size(), to));
}

std::size_t bytesOf(const ProgramContents& program, std::string_view part) {
    return std::ranges::find(program.parts, part, &FilePart::name)->bytes;
}

std::size_t accounted(const ProgramContents& program) {
    std::size_t total = 0;
    for (const FilePart& part : program.parts) total += part.bytes;
    return total;
}

bool isOrdered(const Plan& plan) {
    for (ValueId id = 0; id < plan.graph.size(); ++id) {
        for (const ValueId input : plan.graph[id].inputs) {
            if (input >= id) return false;
        }
    }
    return plan.placements.size() == plan.graph.size();
}

TEST(ProgramReader, ReadsMethodsAndConstants) {
    const ProgramContents program = must(readProgram(fixture("two_methods.pte")));
    const auto returned = [&](std::string_view name, std::size_t index) {
        const StoredMethod& method = *must(program.method(name));
        return toString(method[method.outputs.at(index)]);
    };
    EXPECT_EQ(returned("forward", 0), "float32[1,2]");
    EXPECT_EQ(returned("times", 1), "3");
    EXPECT_EQ(returned("title", 0), "\"two methods\"");
    EXPECT_EQ(returned("mean", 1), "0.25");
    EXPECT_EQ(errorOf(program.method("predict")),
              "the program has no method 'predict'; it has forward, times");
}

TEST(ProgramReader, TellsWhatEachInstructionReadsAndWrites) {
    const ProgramContents program = must(readProgram(fixture("two_methods.pte")));
    const StoredMethod& method = *must(program.method("forward"));
    const StoredInstruction& delegate = method.instructions.at(0);
    const StoredInstruction& topk = method.instructions.at(1);
    EXPECT_EQ(delegate.arguments, method.inputs);
    EXPECT_EQ(topk.name, "aten::topk.values");
    ASSERT_EQ(topk.arguments.size(), 5);
    EXPECT_THAT(delegate.results, ElementsAre(topk.arguments[0]));
    EXPECT_EQ(toString(method[topk.results.at(1)]), "int64[1,2]");
    EXPECT_THAT(method.instructions,
                Contains(testing::Field(&StoredInstruction::kind, StoredInstruction::Kind::Jump)));
}

TEST(ProgramReader, LooksInsideXnnpack) {
    const ProgramContents program = must(readProgram(fixture("two_methods.pte")));
    const Plan plan = presentMethod(*must(program.method("forward")));
    ASSERT_TRUE(isOrdered(plan));
    const ValueId id = plan.partitions.at(0).nodes.at(0);
    const Node& linear = plan.graph[id];
    EXPECT_EQ(linear.origins.at(0)->target, "xnnpack::FullyConnected");
    EXPECT_EQ(plan.placements[id].backend->name(), "xnnpack");
    EXPECT_EQ(linear.inputs.at(0), plan.graph.inputs.at(0));
    EXPECT_EQ(*plan.graph.constant(linear.inputs.at(1)),
              Tensor::of<float>({4, 4}, {0, 0, 0, 2, 0, 0, 2, 0, 0, 2, 0, 0, 2, 0, 0, 0}));
}

TEST(ProgramReader, FindsTheScalesOfIntegerInputsAndOutputs) {
    const ProgramContents program = must(readProgram(fixture("integer_io.pte")));
    const StoredMethod& method = *must(program.method("forward"));
    const TensorType input = typeOf(method[method.inputs.at(0)]);
    EXPECT_EQ(input.dtype, DType::Int8);
    EXPECT_NEAR(input.quantization.value().scale(), 2.0 / 255, 1e-4);
    EXPECT_NEAR(typeOf(method[method.outputs.at(0)]).quantization.value().scale(), 4.0 / 255, 1e-4);
}

TEST(ProgramReader, ShowsAnUnknownDelegateAsABox) {
    const ProgramContents program =
        must(readProgram(edited(fixture("integer_io.pte"), "XnnpackBackend", "SomeNpuBackend")));
    const Plan plan = presentMethod(*must(program.method("forward")));
    const Partition& box = plan.partitions.at(0);
    EXPECT_EQ(box.backend->title(), "SomeNpuBackend");
    EXPECT_EQ(box.inputs, plan.graph.inputs);
    EXPECT_EQ(box.nodes, plan.graph.outputs);
}

TEST(ProgramReader, OpensAProgramWhoseDelegateItCannotRead) {
    const ProgramContents program =
        must(readProgram(edited(fixture("integer_io.pte"), "XN01", "XN99")));
    EXPECT_EQ(program.warnings.at(0).message(),
              "cannot look inside delegate 0 of 'forward': its format is not XN01");
}

TEST(ProgramReader, AccountsForEveryByte) {
    const Bytes file = fixture("two_methods.pte");
    const ProgramContents program = must(readProgram(file));
    EXPECT_EQ(accounted(program), file.size());
    EXPECT_EQ(bytesOf(program, "header"), 40);
    EXPECT_EQ(bytesOf(program, "delegate_weights"), 16 * sizeof(float));
    EXPECT_EQ(bytesOf(program, "unused"), 0);

    const ProgramContents longer =
        must(readProgram(Bytes::join(std::vector{file, Bytes::zeros(9)})));
    EXPECT_EQ(bytesOf(longer, "padding"), bytesOf(program, "padding") + 9);
}

TEST(ProgramReader, NamesWhatIsWrongWithAFile) {
    const Bytes file = fixture("integer_io.pte");
    EXPECT_EQ(errorOf(readProgram(Bytes::zeros(100))), "it is not an ExecuTorch program");
    EXPECT_THAT(errorOf(readProgram(edited(file, "ET12", "ET13"))),
                HasSubstr("ET13, and only ET12"));
    EXPECT_THAT(errorOf(readProgram(file.slice(0, file.size() - 1))), HasSubstr("cut short"));
    for (std::size_t size = 0; size < file.size(); ++size) {
        EXPECT_FALSE(readProgram(file.slice(0, size))) << size;
    }
}

TEST(ProgramReader, RefusesOrStaysConsistentWhicheverByteIsDamaged) {
    for (const std::string name : {"two_methods.pte", "integer_io.pte"}) {
        const Bytes file = fixture(name);
        for (std::size_t i = 0; i < 2 * file.size(); ++i) {
            std::string text(file.text());
            text[i / 2] = static_cast<char>(i % 2 == 0 ? ~text[i / 2] : 0);
            const Result<ProgramContents> program = readProgram(Bytes::own(text));
            if (!program) continue;
            ASSERT_EQ(accounted(*program), file.size()) << name << i;
            for (const StoredMethod& method : program->methods) {
                ASSERT_TRUE(isOrdered(presentMethod(method))) << name << i;
            }
        }
    }
}

}  // namespace
}  // namespace lowerdeck::test
