#pragma once

#include <QWidget>
#include <vector>

#include "app/workbench/document/session.h"
#include "views/diagnosis/problems_panel.h"

class QPushButton;

namespace lowerdeck::gui {

class EditCommands;

/// What the user must know before trusting a result: the warnings of the model, the data and the
/// run.
std::vector<views::Problem> warningsOf(const Session& session);

/// Why the vendor's compiler gave no program, unless that is only because it is not installed.
std::optional<views::Problem> vendorProblemOf(const Document& document);

/// The banners above the graph: the last failure, why the recipe does not build or has no program,
/// a tool to install, and warnings that stand for as long as their cause does.
class Notices : public QWidget {
    Q_OBJECT

public:
    Notices(Session& session, EditCommands& commands);

private:
    void showDocument();
    void showMissingTool();
    void showFailure();
    void showStale();

    Session& session_;
    Document& document_;
    views::Banner* failure_;
    views::Banner* buildError_;
    views::Banner* vendorError_;
    views::Banner* missingTool_;
    views::Banner* warnings_;
    views::Banner* stale_;
    QPushButton* undo_;
    QPushButton* install_;
    QPushButton* pin_;
    std::optional<VendorTool> wantedByFailure_;
    std::optional<VendorTool> offered_;
};

}  // namespace lowerdeck::gui
