#include "tests/app/sample.h"

#include <cstdlib>
#include <cstring>

#include "compiler_core/backends/api/toolbox.h"
#include "compiler_core/base/formats/zip.h"
#include "compiler_core/data/npy.h"
#include "tests/support/results.h"

namespace lowerdeck::test {

std::string sampleFile(const std::string& name) {
    return sourceDir() / "resources/sample" / name;
}

std::string fixtureFile(const std::string& name) {
    return sourceDir() / "tests/fixtures" / name;
}

void writeNpy(const Path& path, const Tensor& array) {
    const Shape& shape = array.shape();
    const std::string header = npyHeader(array.dtype(), shape[0], {shape.begin() + 1, shape.end()});
    must(writeFileAtomically(path, std::vector{Bytes::own(header), array.bytes()}));
}

std::vector<float> readFloats(const Path& archive, const std::string& array) {
    const Bytes file = must(must(ZipArchive::open(archive)).read(array + ".npy"));
    const std::size_t start = file.text().find('\n', file.text().find('}')) + 1;
    std::vector<float> values((file.size() - start) / sizeof(float));
    std::memcpy(values.data(), file.data() + start, values.size() * sizeof(float));
    return values;
}

bool hasTool(const std::string& name) {
    return std::getenv("CI") != nullptr || static_cast<bool>(must(findToolbox()).find(name, name));
}

}  // namespace lowerdeck::test
