#pragma once

#include <QScrollArea>

#include "views/models/details.h"

class QCheckBox;
class QLabel;
class QToolButton;

namespace lowerdeck::views {

class Banner;
class SectionGrid;

/// Shows Details, and reports what the user does to their controls.
class Inspector : public QScrollArea {
    Q_OBJECT

public:
    Inspector();

    void setDetails(const Details& details);

Q_SIGNALS:
    void delegationRequested(bool delegate);
    void precisionRequested(lowerdeck::QuantScheme precision);
    /// For the value whose histogram is shown. With none, the user takes an earlier choice back.
    void rangeRequested(std::optional<lowerdeck::Interval> range);

    void sourceRequested(const QString& file, int line);
    void remedyRequested();
    void saveRequested(const lowerdeck::Tensor& tensor);
    /// The pointer has come to a control, which would ask for that.
    void delegationHovered(bool delegate);
    void precisionHovered(lowerdeck::QuantScheme precision);
    void hoverEnded();

private:
    void arrangeValues();
    void arrangeWeights();
    void showWeights(const Details::Weights& weights);
    void showControls(const Details::Controls& controls);

    QLabel* title_;
    QLabel* subtitle_;
    Banner* reasons_;
    QToolButton* remedy_;
    // The controls outlive a rebuild, so that they keep the keyboard's focus.
    QWidget* controls_;
    QCheckBox* delegate_;
    ChoiceBox* precision_;
    QWidget* values_;
    HistogramView* histogram_;
    QLabel* caption_;
    QToolButton* resetRange_;
    QWidget* weights_;
    HistogramView* weightValues_;
    QLabel* weightCaption_;
    QToolButton* save_;
    SectionGrid* sections_;
};

}  // namespace lowerdeck::views
