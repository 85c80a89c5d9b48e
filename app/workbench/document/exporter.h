#pragma once

#include <map>

#include "app/workbench/document/document.h"
#include "app/workbench/document/project/project_guard.h"

namespace lowerdeck {

/// Writes a document's exports, each of which first passes the overwrite guard.
class Exporter : public QObject {
    Q_OBJECT

public:
    using Writer = std::function<Result<void>(const Path& path)>;
    using BuildWriter = std::function<Result<void>(const Build& build, const Path& path)>;

    Exporter(const Document& document, JobRegistry& jobs);

    [[nodiscard]] bool running() const { return job_.running(); }
    [[nodiscard]] bool canExportBuild() const { return document_.isModel() && !running(); }

    void writeNow(const Destination& destination, const Writer& write);
    /// One at a time, so do not call it while one is running.
    void writeInBackground(const Destination& destination, const Writer& write);
    /// Writes the current recipe's build: at once if that is finished, and otherwise when it is.
    void writeBuild(const Destination& destination, BackgroundBuild::Vendor vendor,
                    const BuildWriter& write);

    /// Loads it, and remembers what the file holds.
    Result<Recipe> readRecipe(const Path& file);
    /// It is a conflict if the file has changed since this object last read or wrote it.
    SaveStatus writeRecipe(const Path& file, OnConflict onConflict);

Q_SIGNALS:
    void exported(const QString& path);
    void failed(const lowerdeck::Error& error);

private:
    using Work = std::function<Result<void>(const Progress&)>;

    void start(const Destination& destination, Work work);
    void finish(const Path& path, const Result<void>& written);

    const Document& document_;
    std::map<Path, std::string> recipeTexts_;
    LatestJob job_;
};

}  // namespace lowerdeck
