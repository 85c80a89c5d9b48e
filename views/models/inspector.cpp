#include "views/models/inspector.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

#include "views/charts/histogram_view.h"
#include "views/common/wording.h"
#include "views/style/text_face.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::views {

/// One grid for all sections, so that their values line up. An edit changes few of the labels, and
/// the rest are kept, since laying out their words again would take much of its time.
class SectionGrid : public QWidget {
public:
    explicit SectionGrid(Inspector& inspector) : link_(segment("sourceLink", {})) {
        link_->setParent(this);
        link_->setProperty("role", "link");
        link_->setCursor(Qt::PointingHandCursor);
        connect(link_, &QToolButton::clicked, &inspector, [this, &inspector] {
            Q_EMIT inspector.sourceRequested(text(source_->file), source_->line);
        });
    }

    void setDetails(const Details& details) {
        link_->hide();
        spare_ = findChildren<QLabel*>(Qt::FindDirectChildrenOnly);
        delete grid_;
        grid_ = new QGridLayout(this);
        grid_->setContentsMargins({});
        grid_->setVerticalSpacing(4);
        grid_->setColumnMinimumWidth(0, 72);
        grid_->setColumnStretch(1, 1);
        grid_->setEnabled(false);  // or each label that is shown would arrange them all
        for (const Details::Section& section : details.sections) add(section);
        if (!details.hint.isEmpty()) {
            addGap();
            addWide(label(paragraph, details.hint, "muted"));
        }
        qDeleteAll(std::exchange(spare_, {}));
        grid_->setEnabled(true);
        grid_->invalidate();
        updateGeometry();
    }

private:
    QLabel* label(decltype(paragraph)& make, const QString& words, const char* role = nullptr) {
        const auto same = std::ranges::find_if(spare_, [&](const QLabel* each) {
            return each->text() == words && each->wordWrap() == (&make == &paragraph) &&
                   each->property("role").toString() == QLatin1String(role);
        });
        QLabel* result = same == spare_.end() ? make(words, role) : *same;
        spare_.removeOne(result);
        if (result->parent() == nullptr) result->setParent(this);
        result->raise();  // screen readers go by the order of the children
        result->show();
        return result;
    }

    void add(const Details::Section& section) {
        const auto isFilled = [](const auto& row) { return !row.second.isEmpty(); };
        if (std::ranges::none_of(section.rows, isFilled)) return;
        addGap();
        addWide(label(plainLabel, section.title, "heading"));
        for (const auto& [name, value] : section.rows) {
            if (value.isEmpty()) continue;
            const int row = grid_->rowCount();
            QLabel* key = label(plainLabel, keys_.fitted(name, 110, Qt::ElideRight), "muted");
            key->setToolTip(plainTip(name));
            grid_->addWidget(key, row, 0, Qt::AlignTop);
            grid_->addWidget(label(paragraph, broken(value, 27)), row, 1);
        }
        if (section.source) {
            source_ = section.source;
            link_->setText(
                withoutMnemonics(keys_.fitted(text(source_->location()), 170, Qt::ElideMiddle)));
            link_->setToolTip(
                plainTip(Inspector::tr("Open %1 in your editor").arg(text(source_->file))));
            const int row = grid_->rowCount();
            grid_->addWidget(label(plainLabel, Inspector::tr("Line"), "muted"), row, 0);
            grid_->addWidget(link_, row, 1, Qt::AlignLeft);
            link_->show();
        }
        if (!section.code.isEmpty()) addWide(label(paragraph, broken(section.code, 36), "code"));
    }

    /// Breaks words that are too long for the panel, after a dot where there is one.
    static QString broken(QString words, qsizetype longest) {
        qsizetype start = 0;
        for (qsizetype at = 0; at < words.size(); ++at) {
            if (words[at].isSpace()) start = at + 1;
            if (at - start < longest) continue;
            const qsizetype dot = words.lastIndexOf('.', at - 1);
            at = dot > start ? dot + 1 : at;
            words.insert(at, '\n');
            start = at + 1;
        }
        return words;
    }

    void addGap() { grid_->setRowMinimumHeight(grid_->rowCount(), 6); }
    void addWide(QWidget* widget) { grid_->addWidget(widget, grid_->rowCount(), 0, 1, 2); }

    QToolButton* link_;
    OriginPtr source_;
    QGridLayout* grid_ = nullptr;
    QList<QLabel*> spare_;
    TextFace keys_{TextStyle::Body};
};

namespace {

void arrangeHistogram(QWidget& block, const QString& title, QWidget* button, QWidget* histogram,
                      QWidget* caption) {
    auto* grid = new QGridLayout(&block);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(4);
    grid->setColumnStretch(0, 1);
    grid->addWidget(plainLabel(title, "heading"), 0, 0);
    grid->addWidget(button, 0, 1);
    grid->addWidget(histogram, 1, 0, 1, 2);
    grid->addWidget(caption, 2, 0, 1, 2);
    histogram->setAccessibleName(title);
}

}  // namespace

Inspector::Inspector()
    : title_(paragraph({}, "title")),
      subtitle_(paragraph({}, "muted")),
      reasons_(new Banner(Severity::Warning)),
      remedy_(segment("showRemedy", tr("Find a Remedy"))),
      controls_(new QWidget),
      delegate_(new QCheckBox(tr("Delegate"))),
      precision_(new ChoiceBox),
      values_(new QWidget),
      histogram_(new HistogramView),
      caption_(paragraph({}, "caption")),
      resetRange_(segment("resetRange", tr("Reset Range"))),
      weights_(new QWidget),
      weightValues_(new HistogramView),
      weightCaption_(paragraph({}, "caption")),
      save_(segment("saveWeights", tr("Save as .npy") + " ▾")),
      sections_(new SectionGrid(*this)) {
    setObjectName("inspector");
    setAccessibleName(tr("Inspector"));
    title_->setObjectName("inspectorTitle");
    reasons_->setObjectName("reasons");
    delegate_->setObjectName("delegate");
    precision_->setObjectName("nodePrecision");
    precision_->setAccessibleName(tr("Precision of the selection"));
    precision_->setPlaceholderText(tr("mixed"));
    precision_->setFixedWidth(86);

    auto* row = new QHBoxLayout(controls_);
    row->setContentsMargins(0, 4, 0, 0);
    row->addWidget(delegate_, 1);
    row->addWidget(plainLabel(tr("Precision")));
    row->addWidget(precision_);

    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(12, 2, 12, 12);
    column->setSpacing(4);
    column->addWidget(title_);
    column->addWidget(subtitle_);
    column->addWidget(controls_);
    column->addSpacing(2);
    column->addWidget(reasons_);
    column->addWidget(remedy_, 0, Qt::AlignLeft);
    remedy_->setProperty("role", "link");
    connect(remedy_, &QToolButton::clicked, this, &Inspector::remedyRequested);
    column->addWidget(values_);
    column->addWidget(sections_);
    column->addWidget(weights_);
    column->addStretch(1);
    arrangeValues();
    arrangeWeights();
    setWidget(page);
    setWidgetResizable(true);
    setFrameShape(NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    connect(delegate_, &QCheckBox::clicked, this, &Inspector::delegationRequested);
    connect(precision_, &ChoiceBox::chosen, this,
            [this](const std::string& name) { Q_EMIT precisionRequested(*schemeNamed(name)); });
    onHover(*delegate_, [this](bool over) {
        if (over && delegate_->isEnabled()) {
            Q_EMIT delegationHovered(delegate_->checkState() != Qt::Checked);
        } else {
            Q_EMIT hoverEnded();
        }
    });
    connect(precision_, &ChoiceBox::hovered, this,
            [this](const std::string& name) { Q_EMIT precisionHovered(*schemeNamed(name)); });
    connect(precision_, &ChoiceBox::hoverEnded, this, &Inspector::hoverEnded);
}

void Inspector::arrangeValues() {
    QSizePolicy keepsItsPlace = resetRange_->sizePolicy();
    keepsItsPlace.setRetainSizeWhenHidden(true);
    resetRange_->setSizePolicy(keepsItsPlace);
    arrangeHistogram(*values_, tr("Values"), resetRange_, histogram_, caption_);

    const auto reset = [this] { Q_EMIT rangeRequested(std::nullopt); };
    connect(resetRange_, &QToolButton::clicked, this, reset);
    connect(histogram_, &HistogramView::resetRequested, this, reset);
    connect(histogram_, &HistogramView::rangeChosen, this, &Inspector::rangeRequested);
}

void Inspector::arrangeWeights() {
    weightValues_->setObjectName("weightHistogram");
    save_->setMenu(new QMenu(save_));
    save_->setPopupMode(QToolButton::InstantPopup);
    arrangeHistogram(*weights_, tr("Weights"), save_, weightValues_, weightCaption_);
}

void Inspector::showWeights(const Details::Weights& weights) {
    weightValues_->setDistribution(weights.distribution);
    weightCaption_->setText(weights.caption);
    save_->menu()->clear();
    for (const auto& entry : weights.tensors) {
        QAction* action =
            save_->menu()->addAction(entry.first + ' ' + shapeText(entry.second.shape()) + "…");
        // Later, because the menu may be refilled while the user picks a file.
        connect(action, &QAction::triggered, this, [this, tensor = entry.second] {
            QMetaObject::invokeMethod(
                this, [this, tensor] { Q_EMIT saveRequested(tensor); }, Qt::QueuedConnection);
        });
    }
}

void Inspector::setDetails(const Details& details) {
    title_->setText(details.title);
    subtitle_->setText(details.subtitle);
    reasons_->setMessage(details.reasons.join('\n'));
    remedy_->setVisible(details.isRefused);
    controls_->setVisible(details.controls.has_value());
    if (details.controls) showControls(*details.controls);
    values_->setVisible(details.values.has_value());
    if (details.values) {
        histogram_->setDistribution(details.values->distribution);
        caption_->setText(details.values->caption);
        resetRange_->setVisible(details.values->distribution.chosen.has_value());
    }
    weights_->setVisible(details.weights.has_value());
    if (details.weights) showWeights(*details.weights);
    sections_->setDetails(details);
}

void Inspector::showControls(const Details::Controls& controls) {
    const bool hasChoice = !controls.backend.isEmpty();
    delegate_->setEnabled(hasChoice);
    delegate_->setToolTip(plainTip(hasChoice ? tr("Offer it to %1").arg(controls.backend)
                                             : tr("This target has no delegate")));
    if (controls.delegate || !hasChoice) {
        delegate_->setTristate(false);
        delegate_->setCheckState(hasChoice && *controls.delegate ? Qt::Checked : Qt::Unchecked);
    } else {
        delegate_->setCheckState(Qt::PartiallyChecked);
    }
    precision_->setChoices(controls.precisions,
                           controls.precision ? text(toString(*controls.precision)) : QString());
}

}  // namespace lowerdeck::views
