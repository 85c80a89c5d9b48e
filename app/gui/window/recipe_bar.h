#pragma once

#include <QToolBar>

class QCheckBox;
class QHBoxLayout;
class QPushButton;
class QToolButton;

namespace lowerdeck {
class Document;
class Session;
}  // namespace lowerdeck

namespace lowerdeck::views {
class ChoiceBox;
}  // namespace lowerdeck::views

namespace lowerdeck::gui {

class EditCommands;

/// The toolbar: the settings for the whole model, its data, the device and Deploy.
class RecipeBar : public QToolBar {
    Q_OBJECT

public:
    struct Actions {
        QAction* open;
        QAction* undo;
        QAction* redo;
        QAction* options;
        QAction* deploy;
        QAction* devices;
    };

    RecipeBar(Session& session, EditCommands& commands, const Actions& actions);

private:
    /// Puts the control under a caption.
    template <typename Control>
    Control* add(const char* name, const QString& caption, Control* control);
    void addDivider();
    void connectControls(EditCommands& commands);
    void showDocument();

    Document& document_;
    QHBoxLayout* row_;
    views::ChoiceBox* target_;
    QToolButton* options_;
    views::ChoiceBox* precision_;
    views::ChoiceBox* dimOrder_;
    QCheckBox* integerIo_;
    views::ChoiceBox* method_;
    QPushButton* calibration_;
    QPushButton* testData_;
};

}  // namespace lowerdeck::gui
