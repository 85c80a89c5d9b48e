#include "compiler_core/backends/api/family.h"

#include "compiler_core/backends/cpu/cpu_backend.h"
#include "compiler_core/backends/ethos_u/family.h"
#include "compiler_core/backends/neutron/family.h"
#include "compiler_core/backends/qnn/family.h"
#include "compiler_core/backends/xnnpack/payload_reader.h"
#include "compiler_core/backends/xnnpack/xnnpack_backend.h"

namespace lowerdeck {
namespace {

Family processorFamily() {
    return {.targets = {{"xnnpack", "XNNPACK", {&xnnpackBackend(), &cpuBackend()}, "Processors"},
                        {"cpu", "CPU kernels", {&cpuBackend()}, "Processors"}},
            .readers = {{"XnnpackBackend", "xnnpack", xnnpack::readPayload}}};
}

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
    static const std::vector table{processorFamily(), ethos_u::family(), neutron::family(),
                                   qnn::family()};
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

}  // namespace lowerdeck
