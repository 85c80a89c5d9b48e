#include "app/workbench/document/recovery.h"

#include <QUuid>

#include "compiler_core/base/file_system.h"
#include "compiler_core/base/places.h"

namespace lowerdeck {
namespace {

namespace fs = std::filesystem;

constexpr const char* copyName = "unsaved.lowerdeck";
constexpr const char* baseName = "saved.lowerdeck";  // for merging, when the copy is saved
constexpr const char* originName = "saved-as.txt";

Result<Path> recoveryFolder() {
    return LD_TRY(configFolder()) / "recovery";
}

/// A lock lapses when its process has gone, and never by age.
bool tryLock(std::optional<QLockFile>& lock, const Path& folder) {
    lock.emplace(QString::fromStdString(folder / "lock"));
    lock->setStaleLockTime(0);
    return lock->tryLock();
}

}  // namespace

std::vector<Recovery::Orphan> Recovery::orphans() {
    std::vector<Orphan> found;
    const Result<Path> root = recoveryFolder();
    if (!root) return found;
    for (const Path& folder : folderEntries(*root)) {
        std::optional<QLockFile> lock;
        if (!tryLock(lock, folder)) continue;
        if (Result<Project> project = loadProject(folder / copyName)) {
            const Result<Bytes> file = readFile(folder / originName);
            found.push_back({folder, *std::move(project), file ? file->text() : ""});
        } else if (!pathExists(folder / copyName)) {
            lock.reset();
            discard({folder});
        }
    }
    return found;
}

void Recovery::discard(const Orphan& orphan) {
    std::error_code ignored;
    // Another window may have taken it over since it was offered.
    if (std::optional<QLockFile> lock; !tryLock(lock, orphan.folder)) return;
    fs::remove_all(orphan.folder, ignored);
}

Recovery::Recovery(Document& document, Path orphanFolder) : document_(document) {
    awaitsOpening_ = !orphanFolder.empty() && tryLock(lock_, orphanFolder);
    if (awaitsOpening_) folder_ = std::move(orphanFolder);
    debounce_.setSingleShot(true);
    debounce_.setInterval(500);
    connect(&debounce_, &QTimer::timeout, this, [this] {
        const Result<void> written = write();
        if (!written && !std::exchange(warned_, true))
            Q_EMIT document_.failed(
                fail("unsaved work is not safe from a crash").because(written.error()));
    });
    connect(&document, &Document::opened, this, [this] {
        if (!std::exchange(awaitsOpening_, false)) return;
        const Result<Project> orphan = loadProject(folder_ / copyName);
        if (orphan && orphan->model == document_.project().model &&
            orphan->recipe == document_.recipe() && orphan->runs == document_.project().runs) {
            const Result<Project> base = loadProject(folder_ / baseName);
            document_.markRecovered(base ? std::make_shared<const Project>(*base) : nullptr);
        } else {  // something else was opened here, and the copy waits for another time
            lock_.reset();
            folder_.clear();
        }
    });
    for (const auto signal :
         {&Document::opened, &Document::settingsChanged, &Document::modifiedChanged}) {
        connect(&document, signal, this, [this] {
            if (!debounce_.isActive()) debounce_.start();
        });
    }
}

Recovery::~Recovery() {
    lock_.reset();
    if (!folder_.empty() && !awaitsOpening_) discard({folder_});
}

Result<void> Recovery::lock() {
    if (!folder_.empty()) return {};
    folder_ = LD_TRY(recoveryFolder()) / QUuid::createUuid().toString(QUuid::Id128).toStdString();
    LD_TRY(createFolders(folder_));
    tryLock(lock_, folder_);
    return {};
}

Result<void> Recovery::write() {
    std::error_code ignored;
    if (!document_.modified()) {
        if (!folder_.empty() && !awaitsOpening_) fs::remove(folder_ / copyName, ignored);
        return {};
    }
    LD_TRY(lock());
    const Path file = document_.file().empty() ? Path() : fs::absolute(document_.file(), ignored);
    LD_TRY(writeFileAtomically(folder_ / originName, file.native()));
    if (const auto& base = document_.base(); base != copiedBase_) {
        fs::remove(folder_ / baseName, ignored);
        if (base) LD_TRY(saveProject(*base, folder_ / baseName));
        copiedBase_ = base;
    }
    return saveProject(document_.project(), folder_ / copyName);
}

}  // namespace lowerdeck
