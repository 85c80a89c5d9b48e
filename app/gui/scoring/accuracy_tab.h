#pragma once

#include <optional>

#include "app/workbench/document/session.h"
#include "views/scoring/accuracy_panel.h"

namespace lowerdeck::gui {

/// The Accuracy panel on the document's current run. It works only while it is in sight, and runs
/// the float model only when asked, so that neither slows a deployment.
class AccuracyTab : public views::AccuracyPanel {
    Q_OBJECT

public:
    explicit AccuracyTab(Session& session);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    [[nodiscard]] std::vector<views::Choice> baselinesFor(std::size_t index) const;
    [[nodiscard]] Result<Pairing> pairWithBaseline(const Accuracy& accuracy,
                                                   const QString& name) const;
    void showStatus();
    void toggleFloat();
    void readPictures();
    void askForOptions();

    Session& session_;
    Document& document_;
    bool stale_ = true;
    std::optional<std::size_t> shown_;
    bool lacksFloat_ = false;
    QString note_;  // what the scores rest on, or why there is no comparison
    LatestJob reading_;
};

}  // namespace lowerdeck::gui
