#pragma once

#include <QLockFile>
#include <QTimer>

#include "app/workbench/document/document.h"

namespace lowerdeck {

/// Keeps a copy of a document's unsaved work in a folder of its own, which it locks. Destroying it
/// removes the folder, so one that is found unlocked is what a crash left.
class Recovery : public QObject {
    Q_OBJECT

public:
    struct Orphan {
        Path folder;
        Project project;
        Path file;  // where the project was last saved, if it was
    };

    /// Those that can be read; the others are left alone.
    static std::vector<Orphan> orphans();
    static void discard(const Orphan& orphan);

    /// Takes over an orphan's folder, or else makes one when it is first needed. An orphan's copy
    /// stays until it has been opened.
    explicit Recovery(Document& document, Path orphanFolder = {});
    ~Recovery() override;

private:
    Result<void> lock();
    Result<void> write();

    Document& document_;
    Path folder_;
    std::shared_ptr<const Project> copiedBase_;
    bool awaitsOpening_ = false;
    bool warned_ = false;
    std::optional<QLockFile> lock_;
    QTimer debounce_;
};

}  // namespace lowerdeck
