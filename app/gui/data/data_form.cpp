#include "app/gui/data/data_form.h"

#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QTabWidget>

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
    scale_ = field("scale", steps.scale ? listText(std::vector{*steps.scale}) : QString(),
                   tr("1, or such as 1/255"));
    mean_ = field("mean", listText(steps.mean), tr("0, or one for each channel"));
    std_ = field("std", listText(steps.std), tr("1, or one for each channel"));
    resize_ = field("resize", listText(steps.resize), tr("to the crop"));
    crop_ = field("crop", listText(steps.crop), tr("to the input"));
    interpolation_ = choice({tr("default"), tr("bilinear"), tr("bicubic"), tr("nearest")},
                            steps.interpolation ? static_cast<int>(*steps.interpolation) + 1 : 0);
    layout_ = choice({tr("detect"), "NCHW", "NHWC"}, static_cast<int>(source.layout));
    limit_ = field("limit", optionalText(source.limit), tr("all samples"));
    seed_ = field("seed", optionalText(source.seed), tr("none"));
    labels_ = field("labels", text(source.labels), tr("a CSV, .npy or COCO file"));
    masks_ = field("masks", text(source.masks), tr("a folder, for segmentation"));
    targets_ = field("targets", text(source.targets), tr("a folder of wanted outputs"));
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
    form->addRow(tr("Pick"), flagField(source, "pick", tr("default"), {"spread", "first"}));
    addHeading(*form, tr("Values: (x × scale − mean) / std"));
    form->addRow(tr("Scale"), scale_);
    form->addRow(tr("Mean"), mean_);
    form->addRow(tr("Std"), std_);

    auto* tabs = withName(new QTabWidget, "dataKinds");
    form->addRow(tabs);
    const auto addPage = [&](const QString& title) {
        auto* page = new QWidget;
        tabs->addTab(page, title);
        form = new QFormLayout(page);
        form->setContentsMargins(0, 8, 0, 0);
        form->setVerticalSpacing(6);
    };
    addPage(tr("Images"));
    form->addRow(tr("Resize"), besides(resize_, tr("Crop"), crop_));
    form->addRow(tr("Filter"), besides(interpolation_, tr("Stored as"), layout_));
    form->addRow(
        tr("Fit"),
        besides(flagField(source, "fit", tr("default"), {"crop", "letterbox", "stretch"}),
                tr("Channels"), flagField(source, "channels", tr("default"), {"rgb", "bgr"})));
    form->addRow(tr("White"), flagField(source, "white", tr("of 16-bit images: 4095 for 12 bits")));
    addPage(tr("Audio"));
    form->addRow(tr("Sample rate"),
                 flagField(source, "sample_rate", tr("in Hz, as the model takes it")));
    form->addRow(tr("Features"),
                 flagField(source, "features", tr("detect"),
                           {"none", "log-mel", "mfcc", "mlperf-kws", "mlperf-anomaly", "whisper"}));
    form->addRow(tr("Window"), besides(flagField(source, "fft", tr("default")), tr("Hop"),
                                       flagField(source, "hop", tr("default"))));
    form->addRow(tr("Mel bands"), flagField(source, "mels", tr("default")));
    addPage(tr("Labels"));
    addPathRow(*form, tr("Labels"), labels_, false);
    addPathRow(*form, tr("Masks"), masks_, true);
    addPathRow(*form, tr("Targets"), targets_, true);
    addPathRow(*form, tr("Classes"), classes_, false);
    form->addRow(tr("First label"), besides(flagField(source, "first_label", "0"), tr("Map"),
                                            flagField(source, "label_map", "0,1,2")));
    addPage(tr("Boxes"));
    form->addRow(tr("Head"),
                 flagField(source, "head", tr("detect"),
                           {"yolo", "yolov5", "end-to-end", "ssd", "detr", "plain", "tflite"}));
    form->addRow(tr("NMS IoU"), flagField(source, "nms_iou", tr("default")));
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

QWidget* DataForm::flagField(const DataSource& source, const char* key, const QString& placeholder,
                             const QStringList& choices) {
    const std::string& flag =
        std::ranges::find(dataSettings(), key, &Setting<DataSource>::key)->options.front().flag;
    const QString value = text(flagsFor(dataSettings(), source).text(flag).value_or(""));
    if (choices.isEmpty()) {
        QLineEdit* edit = field(key, value, placeholder);
        flags_.emplace_back(flag, [edit] { return edit->text().trimmed(); });
        return edit;
    }
    QComboBox* box = withName(
        choice(QStringList(placeholder) + choices, static_cast<int>(choices.indexOf(value)) + 1),
        key);
    flags_.emplace_back(flag,
                        [box] { return box->currentIndex() > 0 ? box->currentText() : QString(); });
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
                      .layout = static_cast<DataLayout>(layout_->currentIndex()),
                      .targets = targets_->text().toStdString()};
    source.limit = LD_TRY(atMostOne(parseWholeNumbers(limit_->text(), tr("Limit")), tr("Limit")));
    source.seed = LD_TRY(atMostOne(parseWholeNumbers(seed_->text(), tr("Seed"), 0), tr("Seed")));
    Preprocessing& steps = source.preprocessing;
    steps.scale = LD_TRY(atMostOne(parseNumbers(scale_->text(), tr("Scale")), tr("Scale")));
    steps.mean = LD_TRY(parseNumbers(mean_->text(), tr("Mean")));
    steps.std = LD_TRY(parseNumbers(std_->text(), tr("Std")));
    steps.resize = LD_TRY(parseWholeNumbers(resize_->text(), tr("Resize")));
    steps.crop = LD_TRY(parseWholeNumbers(crop_->text(), tr("Crop")));
    if (interpolation_->currentIndex() > 0) {
        steps.interpolation = static_cast<Interpolation>(interpolation_->currentIndex() - 1);
    }
    SettingFlags flags;
    for (const auto& [flag, value] : flags_) {
        if (!value().isEmpty()) flags.add(flag, value().toStdString());
    }
    LD_TRY(applyFlags(dataSettings(), flags, source));
    return source;
}

void DataForm::showDefaults(const Preprocessing& steps) {
    for (const auto& [edit, value] :
         {std::pair(scale_, steps.scale ? listText(std::vector{*steps.scale}) : QString()),
          {mean_, listText(steps.mean)},
          {std_, listText(steps.std)},
          {resize_, listText(steps.resize)},
          {crop_, listText(steps.crop)}}) {
        if (!value.isEmpty()) edit->setPlaceholderText(value);
    }
}

}  // namespace lowerdeck::gui
