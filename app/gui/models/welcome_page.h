#pragma once

#include <QWidget>

class QVBoxLayout;

namespace lowerdeck::gui {

class FileCommands;

/// What a tab shows until something is open in it.
class WelcomePage : public QWidget {
    Q_OBJECT

public:
    explicit WelcomePage(FileCommands& files);

protected:
    void showEvent(QShowEvent* event) override;

private:
    FileCommands& files_;
    QVBoxLayout* column_;
    QWidget* recent_ = nullptr;
};

}  // namespace lowerdeck::gui
