#pragma once

#include <QStatusBar>
#include <QTimer>

class QLabel;
class QProgressBar;

namespace lowerdeck {
class Document;
}  // namespace lowerdeck

namespace lowerdeck::gui {

/// The build in one line; and, while work takes long enough to notice, its progress and Cancel.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusBar(Document& document);

    void setSummary(const QString& words, const QString& tip);

private:
    void showActivity();

    Document& document_;
    QLabel* summary_;
    QWidget* activity_;
    QLabel* step_;
    QProgressBar* progress_;
    QTimer patience_;
};

}  // namespace lowerdeck::gui
