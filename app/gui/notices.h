#pragma once

#include <QWidget>
#include <vector>

#include "app/workbench/document/document.h"
#include "views/panels/problems_panel.h"

class QPushButton;

namespace lowerdeck::gui {

class EditCommands;

/// What the user must know before trusting a result: the model's notes, and doubts about the data.
std::vector<views::Problem> warningsOf(const Document& document);

/// The banners above the graph: the last failure, why the recipe does not build, and warnings that
/// stand for as long as their cause does.
class Notices : public QWidget {
    Q_OBJECT

public:
    Notices(Document& document, EditCommands& commands);

    void showFailure(const Error& error);
    void dismissFailure();

private:
    void showDocument();

    Document& document_;
    views::Banner* failure_;
    views::Banner* buildError_;
    views::Banner* warnings_;
    QPushButton* undo_;
    QPushButton* pin_;
};

}  // namespace lowerdeck::gui
