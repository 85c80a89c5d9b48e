#include "app/gui/data/data_form.h"

#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

#include "app/gui/common/controls.h"
#include "app/gui/common/number_lists.h"
#include "views/common/wording.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::gui {
namespace {

using views::text;

template <typename Number>
QString optionalText(const std::optional<Number>& number) {
    return number ? QString::number(*number) : QString();
}

template <typename Number>
Result<std::optional<Number>> atMostOne(const Result<std::vector<Number>>& numbers,
                                        const QString& field) {
    if (!numbers) return numbers.error();
    if (numbers->size() > 1) return fail("{} takes one number", field.toStdString());
    return numbers->empty() ? std::nullopt : std::optional(numbers->front());
}

QHBoxLayout* besides(QWidget* first, const QString& title, QWidget* second) {
    auto* row = new QHBoxLayout;
    row->addWidget(first, 1);
    if (!title.isEmpty()) row->addWidget(views::plainLabel(title));
    row->addWidget(second, title.isEmpty() ? 0 : 1);
    return row;
}

void addHeading(QFormLayout& form, const QString& title) {
    QLabel* label = views::plainLabel(title, "heading");
    label->setContentsMargins(0, form.rowCount() == 0 ? 0 : 8, 0, 0);
    form.addRow(label);
}

}  // namespace

DataForm::DataForm(const DataSource& source) {
    const Preprocessing& steps = source.preprocessing;
    location_ = field("location", text(source.location), tr(".npz, .npy, .pt, or a folder"));
    scale_ = field("scale", steps.scale == 1 ? QString() : listText(std::vector{steps.scale}),
                   tr("1, or such as 1/255"));
    mean_ = field("mean", listText(steps.mean), tr("0, or one for each channel"));
    std_ = field("std", listText(steps.std), tr("1, or one for each channel"));
    resize_ = field("resize", listText(steps.resize), tr("to the crop"));
    crop_ = field("crop", listText(steps.crop), tr("to the input"));
    interpolation_ = choice({tr("default"), tr("bilinear"), tr("bicubic"), tr("nearest")},
                            steps.interpolation ? static_cast<int>(*steps.interpolation) + 1 : 0);
    layout_ = choice({tr("detect"), "NCHW", "NHWC"}, static_cast<int>(source.layout));
    limit_ = field("limit", optionalText(source.limit), tr("all samples"));
    seed_ = field("seed", optionalText(source.seed), tr("in order"));
    labels_ = field("labels", text(source.labels), tr("a CSV or .npy, if they are apart"));
    masks_ = field("masks", text(source.masks), tr("a folder, for segmentation"));
    classes_ = field("classes", text(source.classes), tr("a file with one name a line"));

    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->setVerticalSpacing(6);
    form->setLabelAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    addHeading(*form, tr("Samples"));
    form->addRow(tr("From"), location_);
    auto* row = new QHBoxLayout;
    row->addWidget(makeButton("file", tr("File…"), this, [this] { browse(location_, false); }));
    row->addWidget(makeButton("folder", tr("Folder…"), this, [this] { browse(location_, true); }));
    row->addWidget(makeButton("random", tr("Random"), this,
                              [this] { location_->setText(text(randomLocation)); }));
    form->addRow(QString(), row);
    form->addRow(tr("Limit"), besides(limit_, tr("Seed"), seed_));
    addHeading(*form, tr("Values: (x × scale − mean) / std"));
    form->addRow(tr("Scale"), scale_);
    form->addRow(tr("Mean"), mean_);
    form->addRow(tr("Std"), std_);
    addHeading(*form, tr("Images"));
    form->addRow(tr("Resize"), besides(resize_, tr("Crop"), crop_));
    form->addRow(tr("Filter"), besides(interpolation_, tr("Stored as"), layout_));
    addHeading(*form, tr("Labels"));
    addPathRow(*form, tr("Labels"), labels_, false);
    addPathRow(*form, tr("Masks"), masks_, true);
    addPathRow(*form, tr("Classes"), classes_, false);
    setFocusProxy(location_);
}

QLineEdit* DataForm::field(const char* name, const QString& contents,
                           const QString& placeholder) const {
    auto* edit = withName(new QLineEdit(contents), name);
    edit->setPlaceholderText(placeholder);
    connect(edit, &QLineEdit::textChanged, this, &DataForm::edited);
    return edit;
}

QComboBox* DataForm::choice(const QStringList& items, int current) const {
    auto* box = new QComboBox;
    box->addItems(items);
    box->setCurrentIndex(current);
    connect(box, &QComboBox::currentIndexChanged, this, &DataForm::edited);
    return box;
}

void DataForm::addPathRow(QFormLayout& form, const QString& title, QLineEdit* edit, bool isFolder) {
    QAction* action = edit->addAction(views::icon(views::Icon::Open), QLineEdit::TrailingPosition);
    action->setText(tr("Browse"));
    connect(action, &QAction::triggered, this, [this, edit, isFolder] { browse(edit, isFolder); });
    form.addRow(title, edit);
}

void DataForm::browse(QLineEdit* edit, bool isFolder) {
    const QString start = edit->text().isEmpty() ? location_->text() : edit->text();
    const QString path = isFolder
                             ? QFileDialog::getExistingDirectory(this, tr("Choose a Folder"), start)
                             : QFileDialog::getOpenFileName(this, tr("Choose a File"), start);
    if (!path.isEmpty()) edit->setText(path);
}

Result<DataSource> DataForm::source() const {
    DataSource source{.location = location_->text().toStdString(),
                      .labels = labels_->text().toStdString(),
                      .masks = masks_->text().toStdString(),
                      .classes = classes_->text().toStdString(),
                      .layout = static_cast<DataLayout>(layout_->currentIndex())};
    source.limit = LD_TRY(atMostOne(parseWholeNumbers(limit_->text(), tr("Limit")), tr("Limit")));
    source.seed = LD_TRY(atMostOne(parseWholeNumbers(seed_->text(), tr("Seed"), 0), tr("Seed")));
    Preprocessing& steps = source.preprocessing;
    steps.scale =
        LD_TRY(atMostOne(parseNumbers(scale_->text(), tr("Scale")), tr("Scale"))).value_or(1);
    steps.mean = LD_TRY(parseNumbers(mean_->text(), tr("Mean")));
    steps.std = LD_TRY(parseNumbers(std_->text(), tr("Std")));
    steps.resize = LD_TRY(parseWholeNumbers(resize_->text(), tr("Resize")));
    steps.crop = LD_TRY(parseWholeNumbers(crop_->text(), tr("Crop")));
    if (interpolation_->currentIndex() > 0) {
        steps.interpolation = static_cast<Interpolation>(interpolation_->currentIndex() - 1);
    }
    return source;
}

}  // namespace lowerdeck::gui
