#pragma once

#include <QDateTime>
#include <QFileSystemWatcher>
#include <QTimer>

namespace lowerdeck {

/// Tells when a file has been written again, in place or by a rename, and has then lain still.
class FileWatch : public QObject {
    Q_OBJECT

public:
    FileWatch();

    /// An empty path watches nothing.
    void watch(const QString& path);

Q_SIGNALS:
    void changed();

private:
    using Stamp = std::pair<QDateTime, qint64>;

    [[nodiscard]] Stamp stamp() const;
    void look();

    QString path_;
    Stamp reported_;
    Stamp seen_;
    QFileSystemWatcher watcher_;
    QTimer quiet_;
};

}  // namespace lowerdeck
