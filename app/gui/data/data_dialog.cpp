#include "app/gui/data/data_dialog.h"

#include <QBoxLayout>
#include <QDialog>
#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QTimer>
#include <cmath>

#include "app/gui/common/controls.h"
#include "app/gui/data/data_form.h"
#include "app/workbench/document/preview.h"
#include "views/common/wording.h"
#include "views/scoring/box_overlay.h"
#include "views/scoring/sample_picture.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::gui {
namespace {

using views::text;

constexpr std::size_t previewCount = 12;
constexpr int pictureSide = 96;

QString captionOf(const Sample& sample, const std::vector<std::string>& classNames) {
    if (!sample.label || sample.label->size() != 1) return text(sample.name);
    const std::int64_t label = sample.label->elements<std::int64_t>().front();
    const bool named = label >= 0 && label < std::ssize(classNames);
    return named ? views::Words::tr("%1: %2").arg(QString::number(label), text(classNames[label]))
                 : views::Words::tr("class %1").arg(label);
}

QString signatureOf(const std::vector<TensorSpec>& inputs) {
    QStringList parts;
    for (const TensorSpec& input : inputs) {
        parts << text(input.name) + ": " + views::shapeText(input.shape) + ' ' +
                     text(toString(input.dtype));
    }
    return parts.join(", ");
}

/// The title, and what the data is for.
std::pair<QString, QString> wordsFor(DataPurpose purpose) {
    if (purpose == DataPurpose::Calibration) {
        return {
            views::Words::tr("Calibration Data"),
            views::Words::tr("int8 needs the range of every value. Choose a few hundred typical "
                             "samples, and not those that you test with.")};
    }
    if (purpose == DataPurpose::Training) {
        return {views::Words::tr("Training Data"),
                views::Words::tr("The quantized model trains on these samples. Choose others than "
                                 "those that you test with.")};
    }
    return {views::Words::tr("Test Data"),
            views::Words::tr("Deploy runs these samples on the device and scores its outputs: "
                             "against the labels, or else against the float model.")};
}

class DataDialog final : public QDialog {
public:
    DataDialog(DataPurpose purpose, const DataSource& initial, const Document& document,
               QWidget* parent)
        : QDialog(parent),
          file_(document.content()),
          stored_(purpose == DataPurpose::Test ? document.plan() : nullptr),
          form_(new DataForm(initial)),
          summary_(withName(views::paragraph({}, "muted"), "summary")),
          samples_(withName(new QListWidget, "samples", tr("Samples"))),
          error_(withName(new views::Banner(Severity::Error), "dataError")),
          warnings_(new views::Banner(Severity::Warning)),
          use_(withName(new QPushButton(tr("Use This Data")), "use")) {
        auto [title, why] = wordsFor(purpose);
        setWindowTitle(title);
        why +=
            '\n' + tr("The model takes %1.").arg(signatureOf(inputSpecs(document.model()->graph)));
        if (const auto* opened = std::get_if<OpenedModel>(&file_);
            opened != nullptr && opened->resolved->hints.preprocessing) {
            why += ' ' + tr("Empty fields follow the model's own preprocessing.");
            form_->showDefaults(*opened->resolved->hints.preprocessing);
        }

        samples_->setViewMode(QListView::IconMode);
        samples_->setMovement(QListView::Static);
        samples_->setResizeMode(QListView::Adjust);
        samples_->setSelectionMode(QListView::NoSelection);
        samples_->setFocusPolicy(Qt::NoFocus);
        samples_->setFrameShape(QFrame::NoFrame);
        samples_->setIconSize({pictureSide, pictureSide});
        samples_->setGridSize({pictureSide + 14, pictureSide + 30});
        samples_->setMinimumWidth(4 * samples_->gridSize().width() + 16);
        use_->setProperty("role", "primary");

        auto* preview = new QVBoxLayout;
        preview->addWidget(views::plainLabel(tr("As the model will see them"), "heading"));
        preview->addWidget(summary_);
        preview->addWidget(error_);
        preview->addWidget(warnings_);
        preview->addWidget(samples_, 1);
        auto* halves = new QHBoxLayout;
        form_->setFixedWidth(370);
        halves->addWidget(form_, 0, Qt::AlignTop);
        halves->addSpacing(18);
        halves->addLayout(preview, 1);

        auto* buttons = new QHBoxLayout;
        if (purpose == DataPurpose::Test) {
            buttons->addWidget(makeButton("without", tr("No Data: Latency Only"), this, [this] {
                source_.reset();
                accept();
            }));
        }
        buttons->addStretch();
        buttons->addWidget(makeButton("cancel", tr("Cancel"), this, &QDialog::reject));
        buttons->addWidget(use_);

        auto* column = new QVBoxLayout(this);
        column->setContentsMargins(20, 16, 20, 16);
        column->addWidget(views::plainLabel(windowTitle(), "title"));
        column->addWidget(views::paragraph(why, "muted"));
        column->addSpacing(8);
        column->addLayout(halves, 1);
        column->addSpacing(8);
        column->addLayout(buttons);
        use_->setDefault(true);
        form_->setFocus();

        typingPause_.setSingleShot(true);
        typingPause_.setInterval(200);
        connect(&typingPause_, &QTimer::timeout, this, &DataDialog::startPreview);
        connect(form_, &DataForm::edited, this, [this] {
            reading_.cancel();
            use_->setEnabled(false);
            typingPause_.start();
        });
        connect(use_, &QPushButton::clicked, this, &QDialog::accept);
        startPreview();
    }

    [[nodiscard]] const std::optional<DataSource>& source() const { return source_; }

private:
    void startPreview() {
        use_->setEnabled(false);
        samples_->clear();
        error_->setMessage({});
        warnings_->setMessage({});
        const Result<DataSource> source = form_->source();
        if (!source) {
            showPreview(source.error());
        } else if (source->location.empty()) {
            summary_->setText(tr("Choose a file or a folder, and its first samples appear here."));
        } else {
            summary_->setText(tr("Reading…"));
            source_ = *source;
            const auto read = [wanted = *source, file = file_,
                               stored = stored_](const Progress& progress) {
                return previewData(wanted, file, stored.get(), previewCount, progress);
            };
            reading_.start({}, read,
                           [this](const Result<DataPreview>& preview) { showPreview(preview); });
        }
    }

    void showPreview(const Result<DataPreview>& preview) {
        if (!preview) {
            summary_->clear();
            error_->setMessage(views::sentence(preview.error()));
            return;
        }
        Interval seen{HUGE_VALF, -HUGE_VALF};
        for (const Sample& sample : preview->samples) {
            if (sample.inputs.empty()) continue;
            const views::SamplePicture picture = views::pictureOfSample(sample);
            seen = {std::min(seen.low, picture.low), std::max(seen.high, picture.high)};
            QImage thumbnail = views::thumbnailOf(picture.image, pictureSide);
            if (sample.scenes.size() == 1) {
                QPainter painter(&thumbnail);
                views::paintBoxes(
                    painter, thumbnail.rect(),
                    views::overlayOf(sample.scenes[0].objects, sample.scenes[0].input));
            }
            auto* item = new QListWidgetItem(QPixmap::fromImage(thumbnail),
                                             captionOf(sample, preview->classNames), samples_);
            item->setToolTip(views::plainTip(views::dotted({text(sample.name), item->text()})));
        }
        summary_->setText(views::dotted(
            {preview->size == 1 ? tr("1 sample")
                                : tr("%Ln samples", nullptr, static_cast<int>(preview->size)),
             preview->labelled ? tr("labelled") : tr("no labels"),
             tr("values here from %1 to %2")
                 .arg(views::numberText(seen.low), views::numberText(seen.high))}));
        QStringList warnings;
        for (const Message& warning : preview->warnings) warnings << views::sentence(warning);
        warnings_->setMessage(warnings.join('\n'));
        use_->setEnabled(true);
    }

    OpenedFile file_;
    std::shared_ptr<const Plan> stored_;  // whose inputs raw test data holds
    std::optional<DataSource> source_;
    DataForm* form_;
    QLabel* summary_;
    QListWidget* samples_;
    views::Banner* error_;
    views::Banner* warnings_;
    QPushButton* use_;
    QTimer typingPause_;
    LatestJob reading_;
};

}  // namespace

bool chooseData(DataPurpose purpose, std::optional<DataSource>& data, const Document& document,
                QWidget* parent) {
    DataDialog dialog(purpose, data.value_or(DataSource()), document, parent);
    if (dialog.exec() != QDialog::Accepted) return false;
    data = dialog.source();
    return true;
}

}  // namespace lowerdeck::gui
