#pragma once

#include <QWidget>

#include "views/scoring/gallery.h"
#include "views/widgets/choice_box.h"

class QButtonGroup;
class QPushButton;
class QStackedWidget;

namespace lowerdeck::views {

class ConfusionMatrix;
class EmptyState;
class RocChart;
class TableView;

/// One run's scores against a baseline, and the classes and samples behind them.
class AccuracyPanel : public QWidget {
    Q_OBJECT

public:
    enum class FloatRun : std::uint8_t { NotNeeded, Offered, Blocked, Running };

    AccuracyPanel();

    void showNothing(const QString& headline, const QString& hint);
    void setReview(Review review, std::vector<Choice> baselines, const QString& baseline);
    /// The line beside the choice of a baseline, and the button that runs the float model.
    void setStatus(const QString& words, FloatRun floatRun);

    [[nodiscard]] const Review& review() const { return review_; }
    Gallery& gallery() { return *gallery_; }

Q_SIGNALS:
    void baselineChosen(const std::string& name);
    /// To start the float model, or to stop it.
    void floatClicked();
    void optionsClicked();
    /// To read the data as the review's advice says.
    void adviceClicked();
    /// The gallery has other cards, which lack their pictures.
    void galleryChanged();

private:
    enum class Page : std::uint8_t { Changed, Worst, Matrix, Classes, Roc };

    QWidget* makeHeader();
    void offerPages();
    void showPage(Page page);
    void showCards(GalleryPage cards);

    Review review_;
    std::optional<Page> preferred_;  // what the user chose last
    QLabel* title_;
    ChoiceBox* baselines_;
    QPushButton* runFloat_;
    QPushButton* useAdvice_;
    QLabel* status_;
    QButtonGroup* pageButtons_;
    QWidget* controls_ = nullptr;
    QStackedWidget* body_;
    EmptyState* empty_;
    TableView* scores_;
    QStackedWidget* pages_;
    Gallery* gallery_;
    ConfusionMatrix* matrix_;
    TableView* classes_;
    RocChart* roc_;
};

}  // namespace lowerdeck::views
