#include "compiler_core/base/formats/torch_file.h"
#include "compiler_core/data/labels.h"
#include "compiler_core/data/records.h"
#include "compiler_core/data/saved_calls.h"

namespace lowerdeck {
namespace {

using Kind = Pickled::Kind;

/// The inputs of an item and then its label, if it has one. The inputs may be a tuple of their own.
Result<std::vector<const Pickled*>> partsOf(const Pickled& item, std::size_t inputs) {
    std::vector<const Pickled*> parts{&item};
    if (item.kind == Kind::Sequence) parts = item.items;
    const bool nested = item.kind == Kind::Sequence && item[0].kind == Kind::Sequence;
    if (nested) {
        parts = item[0].items;
        parts.insert(parts.end(), item.items.begin() + 1, item.items.end());
    }
    const std::size_t given = nested ? item[0].items.size() : inputs;
    if (given == inputs && (parts.size() == inputs || parts.size() == inputs + 1)) return parts;
    return fail("it has {} values, but the model takes {}, which a label may follow", parts.size(),
                inputs);
}

/// The labels, if they are strings.
std::optional<std::vector<std::string>> labelTexts(const Pickled& list) {
    std::vector<std::string> texts;
    for (const Pickled* item : list.items) {
        if (item->items.size() < 2 || item->items.back()->kind != Kind::Text) return std::nullopt;
        texts.push_back(item->items.back()->text);
    }
    return texts;
}

}  // namespace

Result<Records> openTensorList(const DataRequest& request) {
    const auto file = std::make_shared<TorchFile>(LD_TRY(TorchFile::open(request.source.location)));
    if (isSavedCall(file->root(), request.inputs.size())) {
        const Path path = request.source.location;
        return openSavedCalls(request, path.parent_path(), {path.filename()});
    }
    if (file->root().kind != Kind::Sequence) {
        return fail("it holds {}, not a list of (tensor, label) pairs", describe(file->root()));
    }
    const std::optional<std::vector<std::string>> texts = labelTexts(file->root());
    Records records;
    records.count = file->root().items.size();
    records.read = [file, inputs = request.inputs.size(),
                    numbered = !texts](std::size_t index) -> Result<Record> {
        const std::vector<const Pickled*> parts = LD_TRY(partsOf(file->root()[index], inputs));
        Record record;
        for (std::size_t i = 0; i < inputs; ++i) {
            record.values.push_back(LD_TRY(file->tensor(*parts[i])));
        }
        if (numbered && parts.size() > inputs && parts.back()->kind != Kind::None) {
            record.label = LD_TRY(file->tensor(*parts.back()));
        }
        return record;
    };
    if (texts) LD_TRY(labelByName(records, *texts, request));
    return records;
}

}  // namespace lowerdeck
