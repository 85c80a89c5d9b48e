#include "app/gui/devices/device_manager.h"

#include <QCheckBox>
#include <QDialog>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QHeaderView>
#include <QLabel>
#include <QMessageBox>
#include <QTreeWidget>

#include "app/gui/common/controls.h"
#include "app/gui/devices/device_form.h"
#include "app/gui/devices/health.h"
#include "app/gui/devices/overwrite_question.h"
#include "app/workbench/devices/device_reports.h"
#include "app/workbench/devices/doctor.h"
#include "app/workbench/devices/known_model.h"
#include "views/common/wording.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::gui {
namespace {

using views::text;

constexpr int statusColumn = 2;

QTreeWidget* listOf(const char* name, const QString& title, const QStringList& headings) {
    auto* list = withName(new QTreeWidget, name, title);
    list->setHeaderLabels(headings);
    list->setRootIsDecorated(false);
    list->setUniformRowHeights(true);
    list->header()->resizeSection(0, 220);
    list->header()->resizeSection(1, 250);
    return list;
}

std::string nameOf(const QTreeWidgetItem& item) {
    return item.data(0, Qt::UserRole).toString().toStdString();
}

QString linesOf(const std::vector<Finding>& findings) {
    QStringList lines;
    for (const Finding& finding : findings) {
        const bool fine = finding.state == Finding::State::Fine;
        lines << (fine ? "✓ " : "✗ ") + views::dotted({text(finding.subject), text(finding.detail),
                                                       text(finding.remedy)});
    }
    return lines.join('\n');
}

class DeviceManager final : public QDialog {
public:
    DeviceManager(Session& session, QWidget* parent)
        : QDialog(parent),
          session_(session),
          document_(session.document),
          devices_(listOf("devices", tr("Devices"), {tr("Deploy to"), tr("URL"), tr("Status")})),
          detail_(withName(views::paragraph({}, "muted"), "detail")),
          split_(new QCheckBox(
              tr("&Split the test data across the ticked devices, which must be identical"))),
          attached_(listOf("found", tr("Found"), {tr("Name"), tr("URL")})),
          lookNote_(views::paragraph({}, "muted")) {
        setWindowTitle(tr("Devices"));
        resize(780, 600);
        detail_->setMinimumHeight(detail_->fontMetrics().lineSpacing() * 3);
        detail_->setAlignment(Qt::AlignTop);
        split_->setObjectName("split");
        split_->setChecked(document_.project().splitData);
        arrange();

        connect(devices_, &QTreeWidget::itemChanged, this, &DeviceManager::useTicked);
        connect(split_, &QCheckBox::clicked, this, &DeviceManager::useTicked);
        connect(devices_, &QTreeWidget::currentItemChanged, this, &DeviceManager::showHealth);
        connect(devices_, &QTreeWidget::itemDoubleClicked, edit_, &QPushButton::click);
        connect(attached_, &QTreeWidget::itemDoubleClicked, addFound_, &QPushButton::click);
        connect(&session.deployments, &Deployments::healthChanged, this,
                &DeviceManager::showHealth);
        showDevices(document_.project().device);
        look();
    }

private:
    void arrange() {
        QVBoxLayout* column = nullptr;
        const auto addButton = [&](const char* name, const QString& words, const auto& action) {
            QPushButton* button = makeButton(name, words, this, action);
            column->addWidget(button);
            return button;
        };
        auto* grid = new QGridLayout(this);
        grid->setContentsMargins(20, 16, 20, 16);
        grid->setSpacing(8);
        grid->addWidget(views::plainLabel(windowTitle(), "title"), 0, 0);
        grid->addWidget(devices_, 1, 0);
        grid->addLayout(column = new QVBoxLayout, 1, 1);
        addButton("add", tr("&Add…"), [this] { edit({.url = "ssh://"}, {}); });
        edit_ = addButton("edit", tr("&Edit…"),
                          [this] { edit(DeviceSettings(*currentSaved()), currentName()); });
        test_ = addButton("test", tr("&Test"), [this] { test(currentName()); });
        try_ = addButton("tryModel", tr("Try a &Model"), [this] { tryModel(); });
        try_->setToolTip(tr("Run a known model on it, and see which step fails"));
        clean_ = addButton("clean", tr("&Clean"), [this] { clean(); });
        clean_->setToolTip(tr("Remove the samples and programs that Lowerdeck has stored on it"));
        remove_ = addButton("remove", tr("&Remove"), [this] { remove(); });
        column->addStretch();
        grid->addWidget(detail_, 2, 0);
        grid->addWidget(split_, 3, 0, 1, 2);
        grid->setRowMinimumHeight(4, 4);
        grid->addWidget(views::plainLabel(tr("Found on this computer"), "heading"), 5, 0);
        grid->addWidget(attached_, 6, 0);
        grid->addLayout(column = new QVBoxLayout, 6, 1);
        addFound_ = addButton("addFound", tr("A&dd…"), [this] {
            edit(DeviceSettings(found_.devices.at(attached_->currentIndex().row())), {});
        });
        addButton("look", tr("&Look Again"), [this] { look(); });
        column->addStretch();
        grid->addWidget(lookNote_, 7, 0);
        auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
        connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
        grid->addWidget(buttons, 7, 1, Qt::AlignBottom);
        grid->setColumnStretch(0, 1);
        grid->setRowStretch(1, 3);
        grid->setRowStretch(6, 2);
    }

    [[nodiscard]] std::string currentName() const {
        return devices_->currentItem() != nullptr ? nameOf(*devices_->currentItem())
                                                  : std::string();
    }

    [[nodiscard]] const DeviceSettings* currentSaved() const {
        const auto found = std::ranges::find(saved_, currentName(), &DeviceSettings::name);
        return found == saved_.end() ? nullptr : &*found;
    }

    void showDevices(const std::string& current) {
        const Result<std::vector<DeviceSettings>> saved = savedDevices();
        saved_ = saved ? *saved : std::vector<DeviceSettings>();
        if (!saved) problem_ = views::sentence(saved.error());
        std::vector<DeviceSettings> rows{{std::string(localDeviceName)},
                                         {std::string(libTorchDevice)}};
        appendRange(rows, saved_);
        const std::vector<std::string> ticked = document_.project().devices();
        for (const std::string& name : ticked) {  // a URL, or a device of another computer
            if (!isAmong(name, rows, &DeviceSettings::name)) rows.push_back({name});
        }
        {
            const QSignalBlocker notByTheUser(devices_);
            devices_->clear();
            for (const DeviceSettings& row : rows) {
                auto* item = new QTreeWidgetItem(devices_, {deviceTitle(row.name), text(row.url)});
                item->setData(0, Qt::UserRole, text(row.name));
                item->setCheckState(0, isAmong(row.name, ticked) ? Qt::Checked : Qt::Unchecked);
                if (row.name == current) devices_->setCurrentItem(item);
            }
        }
        showHealth();
    }

    void showHealth() {
        const QSignalBlocker notByTheUser(devices_);
        for (int row = 0; row < devices_->topLevelItemCount(); ++row) {
            QTreeWidgetItem& item = *devices_->topLevelItem(row);
            const Deployments::Health health = session_.deployments.health(nameOf(item));
            item.setIcon(statusColumn, lightOf(health.state));
            item.setText(statusColumn, wordFor(health.state));
        }
        const std::string name = currentName();
        QString health = name.empty() ? QString() : describe(session_.deployments.health(name));
        if (!name.empty() && name == tried_) health = trial_;
        detail_->setText(problem_.isEmpty() ? health : problem_);
        edit_->setEnabled(currentSaved() != nullptr);
        remove_->setEnabled(currentSaved() != nullptr);
        test_->setEnabled(!name.empty());
        try_->setEnabled(!name.empty() && !trying_.running());
        clean_->setEnabled(!name.empty() && !cleaning_.running());
        split_->setEnabled(document_.project().devices().size() > 1);
    }

    void useTicked() {
        std::vector<std::string> names;
        for (int row = 0; row < devices_->topLevelItemCount(); ++row) {
            const QTreeWidgetItem& item = *devices_->topLevelItem(row);
            if (item.checkState(0) == Qt::Checked) names.push_back(nameOf(item));
        }
        session_.deployments.choose(names, split_->isChecked() && names.size() > 1);
        showHealth();
    }

    /// `replaced` is empty for a new device.
    void edit(const DeviceSettings& settings, const std::string& replaced) {
        std::string name;
        const auto save = [&](const DeviceSettings& entered) {
            name = entered.name;
            return session_.deployments.save(entered, replaced);
        };
        const QString title = replaced.empty() ? tr("Add a Device") : tr("Edit a Device");
        if (!editDevice(title, settings, save, this)) return;
        problem_.clear();
        std::vector<std::string> ticked = document_.project().devices();
        std::ranges::replace(ticked, replaced, name);
        session_.deployments.choose(ticked, document_.project().splitData);
        test(name);
        showDevices(name);
    }

    void remove() {
        const std::string name = currentName();
        QMessageBox question(QMessageBox::Question, tr("Remove a Device"),
                             tr("Remove %1 and its settings? Its runs stay.").arg(text(name)),
                             QMessageBox::Cancel, this);
        question.setTextFormat(Qt::PlainText);
        const QPushButton* yes = question.addButton(tr("Remove"), QMessageBox::DestructiveRole);
        question.exec();
        if (question.clickedButton() != yes) return;
        const Result<void> removed = session_.deployments.remove(name);
        problem_ = removed ? QString() : views::sentence(removed.error());
        std::vector<std::string> ticked = document_.project().devices();
        if (removed) std::erase(ticked, name);
        session_.deployments.choose(ticked, document_.project().splitData && ticked.size() > 1);
        showDevices(document_.project().device);
    }

    void test(const std::string& name) {
        if (!trying_.running()) tried_.clear();
        session_.deployments.test(name);
    }

    void tryModel() {
        const std::string name = currentName();
        if (!agreesToOverwrite(session_.deployments, {name}, this)) return;
        const auto work = [name, device = session_.deployments.device(name)](
                              const Progress& progress) -> Result<std::vector<Finding>> {
            return tryKnownModel(*device, LD_TRY(findDevice(name)), progress);
        };
        tried_ = name;
        trial_ = tr("Running a known model…");
        trying_.start(tr("trying"), work, [this](const Result<std::vector<Finding>>& findings) {
            trial_ = findings ? linesOf(*findings) : views::sentence(findings.error());
            showHealth();
        });
        showDevices(name);  // an agreement has changed its settings
    }

    void clean() {
        const std::string name = currentName();
        const auto work = [device = session_.deployments.device(name)](const Progress& progress) {
            return device->clean(progress);
        };
        cleaning_.start(tr("cleaning"), work, [this, name](const Result<std::string>& folder) {
            showHealth();
            detail_->setText(folder ? views::localized(report::cleanReport(name, *folder).title)
                                    : views::sentence(folder.error()));
        });
        showHealth();
    }

    void look() {
        const auto work = [](const Progress& progress) -> Result<Discovery> {
            return discoverDevices({}, progress);
        };
        looking_.start(tr("looking"), work, [this](const Result<Discovery>& found) {
            found_ = found ? *found : Discovery{.problems = {found.error()}};
            showFound();
        });
        showFound();
    }

    void showFound() {
        attached_->clear();
        for (const DeviceSettings& device : found_.devices) {
            attached_->addTopLevelItem(new QTreeWidgetItem({text(device.name), text(device.url)}));
        }
        attached_->setCurrentItem(attached_->topLevelItem(0));
        addFound_->setEnabled(!found_.devices.empty());
        QStringList notes;
        for (const Error& problem : found_.problems) notes << views::sentence(problem);
        if (looking_.running()) notes = QStringList(tr("Looking…"));
        if (notes.isEmpty())
            notes << tr("Android devices, serial ports and emulated boards appear here.");
        lookNote_->setText(notes.join('\n'));
    }

    Session& session_;
    Document& document_;
    std::vector<DeviceSettings> saved_;
    Discovery found_;
    QString problem_;    // with the file of saved devices
    std::string tried_;  // the device that last ran the known model
    QString trial_;      // and how that went
    QTreeWidget* devices_;
    QLabel* detail_;
    QCheckBox* split_;
    QTreeWidget* attached_;
    QLabel* lookNote_;
    QPushButton* edit_ = nullptr;
    QPushButton* test_ = nullptr;
    QPushButton* try_ = nullptr;
    QPushButton* clean_ = nullptr;
    QPushButton* remove_ = nullptr;
    QPushButton* addFound_ = nullptr;
    LatestJob looking_;
    LatestJob cleaning_;
    LatestJob trying_;
};

}  // namespace

void runDeviceManager(Session& session, QWidget* parent) {
    DeviceManager(session, parent).exec();
}

}  // namespace lowerdeck::gui
