#pragma once

#include <QObject>
#include <map>

#include "app/workbench/diagnosis/compare.h"
#include "app/workbench/document/document.h"

class QMenu;

namespace lowerdeck::views {
class ChecksPanel;
class ChoiceBox;
class LayerErrorsPanel;
class RankingPanel;
class ReportPage;
}  // namespace lowerdeck::views

namespace lowerdeck::gui {

class ReportTabs;

/// The tabs Layer Errors, Sensitivity and Compare, and the work that fills them. One of them works
/// at a time, on the recipe as it was when it started.
class DiagnosisTabs : public QObject {
    Q_OBJECT

public:
    DiagnosisTabs(Document& document, ReportTabs& tabs);

    void addActions(QMenu& menu);

Q_SIGNALS:
    void layerErrorsMeasured(const lowerdeck::LayerErrors& errors,
                             const lowerdeck::BuildPtr& build);

private:
    /// What a page says of its report.
    struct Caption {
        QString words;
        BuildPtr build;  // null while it has none
    };

    void measure();
    void rank();
    void compare();
    /// `work` gets the current recipe's build, and the device or null. `show` returns the caption.
    template <typename Report, typename Work, typename Show>
    void start(views::ReportPage* page, bool needsDevice, const Work& work, const Show& show);
    QString showRanking(const Ranking& ranking, const BuildPtr& build);

    void showSubject();
    void showState();
    void showReferences();
    void chooseReference(const std::string& name);
    void chooseLimits();

    Document& document_;
    ReportTabs& tabs_;
    views::LayerErrorsPanel* errors_;
    views::RankingPanel* ranking_;
    views::ChecksPanel* checks_;
    views::ReportPage* errorsPage_;
    views::ReportPage* rankingPage_;
    views::ReportPage* checksPage_;
    views::ChoiceBox* rounded_;
    views::ChoiceBox* references_;
    QList<QAction*> actions_;

    std::map<views::ReportPage*, Caption> captions_;
    views::ReportPage* working_ = nullptr;
    Rounded whatIsRounded_ = Rounded::Everything;
    CompareOptions comparing_;
    QString referenceName_;
    QString otherRecipeTitle_;  // of one that came from a file
    LatestJob job_;             // last, so that its work ends before the rest goes
};

}  // namespace lowerdeck::gui
