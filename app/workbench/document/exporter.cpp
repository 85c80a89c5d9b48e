#include "app/workbench/document/exporter.h"

#include "compiler_core/base/file_system.h"
#include "compiler_core/recipe/recipe_json.h"

namespace lowerdeck {
namespace {

Path resolvedName(const Path& file) {
    std::error_code ignored;
    return std::filesystem::weakly_canonical(file, ignored);
}

}  // namespace

Exporter::Exporter(const Document& document, JobRegistry& jobs) : document_(document) {
    jobs.add(job_, JobKind::Export);
}

void Exporter::start(const Destination& destination, Work work) {
    const auto guarded = [project = document_.project(), file = document_.file(), destination,
                          work = std::move(work)](const Progress& progress) -> Result<void> {
        LD_TRY(checkDestination(project, file, destination));
        return work(progress);
    };
    job_.start(tr("exporting"), guarded,
               std::bind_front(&Exporter::finish, this, destination.path));
}

void Exporter::finish(const Path& path, const Result<void>& written) {
    Q_EMIT written ? exported(QString::fromStdString(path))
                   : failed(fail("the export failed").because(written.error()));
}

void Exporter::writeNow(const Destination& destination, const Writer& write) {
    const Result<void> allowed =
        checkDestination(document_.project(), document_.file(), destination);
    finish(destination.path, allowed ? write(destination.path) : allowed);
}

void Exporter::writeInBackground(const Destination& destination, const Writer& write) {
    start(destination, [write, path = destination.path](const Progress&) { return write(path); });
}

void Exporter::writeBuild(const Destination& destination, BackgroundBuild::Vendor vendor,
                          const BuildWriter& write) {
    if (!canExportBuild()) return;
    if (const BuildPtr settled = document_.stages().settled()) {
        writeNow(destination, [&](const Path& path) { return write(*settled, path); });
        return;
    }
    start(destination,
          [source = document_.stages().source(vendor), write,
           path = destination.path](const Progress& progress) -> Result<void> {
              const BuildPtr build = LD_TRY(source(progress));
              return write(*build, path);
          });
}

Result<Recipe> Exporter::readRecipe(const Path& file) {
    recipeTexts_[resolvedName(file)] = LD_TRY(readFile(file)).text();
    return loadRecipe(file);
}

SaveStatus Exporter::writeRecipe(const Path& file, OnConflict onConflict) {
    const Result<Descriptor> lock = lockForUpdate(file);
    const auto known = recipeTexts_.find(resolvedName(file));
    if (onConflict == OnConflict::Stop && known != recipeTexts_.end()) {
        const Result<Bytes> now = readFile(file);
        if (now && now->text() != known->second) return SaveStatus::Conflict;
    }
    writeNow({file, FileContent::Recipe}, [&](const Path& path) -> Result<void> {
        if (!lock) return lock.error();
        const BuildPtr& build = document_.build();
        const bool isCurrent = build && build->requested == document_.recipe();
        LD_TRY(saveRecipe(isCurrent ? recipeToSave(*build) : document_.recipe(), path));
        recipeTexts_[resolvedName(path)] = LD_TRY(readFile(path)).text();
        return {};
    });
    return SaveStatus::Saved;
}

}  // namespace lowerdeck
