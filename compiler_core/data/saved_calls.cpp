#include "compiler_core/data/saved_calls.h"

#include <algorithm>

#include "compiler_core/base/formats/torch_file.h"

namespace lowerdeck {
namespace {

using Kind = Pickled::Kind;

bool isTensor(const Pickled* value) {
    return value->kind == Kind::Call && value->text.starts_with("torch._utils._rebuild");
}

/// An image processor's dict has other tensors beside the model's input.
const Pickled* pixelsIn(const Pickled& value) {
    for (std::size_t i = 0; value.kind == Kind::Dictionary && i + 1 < value.items.size(); i += 2) {
        if (value[i].text == "pixel_values") return value.items[i + 1];
    }
    return nullptr;
}

/// Flattened as export flattens arguments. Lists may form cycles, so the search is bounded.
std::vector<const Pickled*> tensorsIn(const Pickled& root) {
    constexpr std::size_t maxValues = 100'000;
    std::vector<const Pickled*> tensors;
    std::vector<const Pickled*> waiting{pixelsIn(root) != nullptr ? pixelsIn(root) : &root};
    for (std::size_t seen = 0; !waiting.empty() && seen < maxValues;) {
        const Pickled* value = waiting.back();
        waiting.pop_back();
        if (isTensor(value)) {
            tensors.push_back(value);
        } else {
            waiting.insert(waiting.end(), value->items.rbegin(), value->items.rend());
            seen += value->items.size();
        }
    }
    return tensors;
}

Result<Record> recordOf(TorchFile file, std::size_t inputs) {
    const std::vector<const Pickled*> tensors = tensorsIn(file.root());
    if (tensors.size() != inputs) {
        return fail("it holds {} tensors, but the model takes {}", tensors.size(), inputs);
    }
    Record record;
    for (const Pickled* tensor : tensors) record.values.push_back(LD_TRY(file.tensor(*tensor)));
    return record;
}

}  // namespace

Result<Records> openExampleInputs(const DataRequest& request) {
    const ZipArchive archive = LD_TRY(ZipArchive::open(request.source.location));
    for (const std::string& name : archive.names()) {
        if (name.find("data/sample_inputs/") == std::string::npos) continue;
        const Bytes saved = LD_TRY(archive.read(name));
        if (saved.empty()) break;
        Record record =
            LD_TRY(recordOf(LD_TRY(TorchFile::fromBytes(saved)), request.inputs.size()));
        return Records{.kind = RecordKind::Inputs,
                       .count = 1,
                       .read = [record = std::move(record)](std::size_t) { return record; }};
    }
    return fail("it stores no example inputs");
}

bool isSavedCall(const Pickled& root, std::size_t inputs) {
    return pixelsIn(root) != nullptr || isTensor(&root) ||
           (inputs > 1 && root.kind == Kind::Sequence && root.items.size() == inputs &&
            std::ranges::all_of(root.items, isTensor));
}

Records openSavedCalls(const DataRequest& request, const Path& folder,
                       std::vector<std::string> files) {
    Records records{.count = files.size(), .names = files};
    records.read = [folder, files = std::move(files),
                    inputs = request.inputs.size()](std::size_t index) -> Result<Record> {
        return recordOf(LD_TRY(TorchFile::open(folder / files[index])), inputs);
    };
    return records;
}

}  // namespace lowerdeck
