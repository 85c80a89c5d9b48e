#include "compiler_core/targets/families.h"

#include "compiler_core/backends/cortex_m/backend.h"
#include "compiler_core/backends/ethos_u/backend.h"
#include "compiler_core/backends/neutron/backend.h"
#include "compiler_core/backends/qnn/backend.h"
#include "compiler_core/backends/xnnpack/backend.h"

namespace lowerdeck {
namespace {

template <typename Item>
const Item* findIn(std::vector<Item> Family::*list, std::string_view id) {
    for (const Family& family : families()) {
        for (const Item& item : family.*list) {
            if (item.id == id) return &item;
        }
    }
    return nullptr;
}

}  // namespace

std::span<const Family> families() {
    static const std::vector table{xnnpack::family(), ethos_u::family(), neutron::family(),
                                   qnn::family(), cortex_m::family()};
    return table;
}

const PayloadReader* findPayloadReader(std::string_view id) {
    return findIn(&Family::readers, id);
}

const SourceReader* findSourceReader(std::string_view extension) {
    return findIn(&Family::sources, extension);
}

const Simulator* findSimulator(std::string_view id) {
    return findIn(&Family::simulators, id);
}

const Simulator* findKernelSimulator(std::string_view kernel) {
    return findSimulator(kernel.substr(0, kernel.find("::")));
}

Result<void> requireKernels(const StoredMethod& method, std::string_view version) {
    for (const Family& family : families()) {
        if (family.requireKernels != nullptr) LD_TRY(family.requireKernels(method, version));
    }
    return {};
}

DeviceNeeds deviceNeeds(const StoredDelegate& delegate) {
    for (const Family& family : families()) {
        if (family.deviceNeeds == nullptr) continue;
        if (auto needs = family.deviceNeeds(delegate)) return *std::move(needs);
    }
    return {};
}

Result<ProgramContents> readProgram(const Bytes& file) {
    std::vector<PayloadReader> readers;
    for (const Family& family : families()) appendRange(readers, family.readers);
    return readProgram(file, readers);
}

Result<TraceSummary> summarize(const std::vector<TraceBlock>& blocks) {
    std::vector<StepConverter> converters;
    for (const Family& family : families()) {
        if (family.trace) converters.push_back(family.trace->convertSteps);
    }
    return summarize(blocks, converters);
}

}  // namespace lowerdeck
