#include "compiler_core/data/folder.h"
#include "compiler_core/data/image_loader.h"

namespace lowerdeck {

Result<Records> openImages(const DataRequest& request, const Path& folder,
                           std::vector<std::string> files, const PairedFolders& paired) {
    Records records{.kind = RecordKind::Images, .names = std::move(files)};
    const bool hasMasks = !paired.masks.empty();
    std::vector<Path> partners;
    if (const Path& other = hasMasks ? paired.masks : paired.targets; !other.empty()) {
        const std::vector<std::string> there = LD_TRY(listFolder(other)).files;
        partners = LD_TRY(pairByName(records, other,
                                     hasMasks ? withExtension(there, {".png"}) : imagesAmong(there),
                                     hasMasks));
    }
    const ImageLoader loader =
        LD_TRY(ImageLoader::create(request, folder, records.names, LD_TRY(detectorFor(request))));
    records.count = records.names.size();
    records.facts.preprocessing = loader.steps();
    records.read = [=, images = records.names](std::size_t index) {
        ImageLoader::Companions companions;
        if (!partners.empty()) (hasMasks ? companions.mask : companions.target) = partners[index];
        return loader.load(folder / images[index], companions);
    };
    return records;
}

}  // namespace lowerdeck
