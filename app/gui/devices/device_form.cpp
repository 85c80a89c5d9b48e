#include "app/gui/devices/device_form.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QScrollArea>
#include <map>

#include "app/gui/common/controls.h"
#include "app/gui/common/form_dialog.h"
#include "compiler_core/boards/board.h"
#include "device_connectors/registry/connectors.h"
#include "views/common/wording.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::gui {
namespace {

using Kind = DeviceOption::Kind;
using views::text;

constexpr int labelWidth = 140;

QGridLayout* formIn(QWidget* parent) {
    auto* grid = new QGridLayout(parent);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(14);
    grid->setVerticalSpacing(3);
    grid->setColumnMinimumWidth(0, labelWidth);
    grid->setColumnStretch(1, 1);
    return grid;
}

void addRow(QGridLayout& grid, const QString& name, const QString& title, QWidget* field,
            const QString& help = {}) {
    const int row = grid.rowCount();
    grid.addWidget(views::plainLabel(title), row, 0);
    grid.addWidget(withName(field, name, title), row, 1);
    if (!help.isEmpty()) grid.addWidget(views::paragraph(help, "caption"), row + 1, 1);
    grid.setRowMinimumHeight(grid.rowCount(), 4);
}

QStringList choicesOf(const DeviceOption& option) {
    QStringList choices{QString()};
    for (const std::string& choice : option.choices) choices << text(choice);
    if (option.kind != Kind::Board) return choices;
    for (const Board& board : listBoards().boards) choices << text(board.name);
    return choices;
}

class DeviceForm final : public FormDialog {
public:
    DeviceForm(const QString& title, const DeviceSettings& settings, QWidget* parent)
        : FormDialog(title, 660, parent),
          name_(new QLineEdit(text(settings.name))),
          kind_(new QComboBox),
          url_(new QLineEdit(text(settings.url))),
          options_(new QScrollArea) {
        buttons->setStandardButtons(QDialogButtonBox::Save | QDialogButtonBox::Cancel);
        name_->setPlaceholderText(tr("Such as bench-pi"));
        options_->setMinimumHeight(380);
        for (const Connector& each : connectors())
            kind_->addItem(views::phrase(each.title), text(each.scheme));
        kind_->setCurrentIndex(std::max(kind_->findData(text(settings.scheme())), 0));
        options_->setWidgetResizable(true);
        options_->setFrameShape(QFrame::NoFrame);

        auto* head = new QWidget;
        QGridLayout* grid = formIn(head);
        addRow(*grid, "name", tr("Name"), name_);
        addRow(*grid, "kind", tr("Kind"), kind_);
        addRow(*grid, "url", tr("URL"), url_);
        form->addRow(head);
        form->addRow(options_);

        connect(url_, &QLineEdit::textEdited, this, &DeviceForm::followUrl);
        connect(kind_, &QComboBox::activated, this, [this] {
            const QString start = text(connector().scheme + "://");
            if (!url_->text().startsWith(start)) url_->clear();
            showOptions(options());
        });
        showOptions(settings.options);
    }

    [[nodiscard]] DeviceSettings entered() const {
        std::string url = url_->text().trimmed().toStdString();
        if (url.find("://") == std::string::npos) url.insert(0, connector().scheme + "://");
        return {name_->text().trimmed().toStdString(), url, options()};
    }

private:
    [[nodiscard]] const Connector& connector() const { return connectors()[kind_->currentIndex()]; }

    [[nodiscard]] std::map<std::string, std::string> options() const {
        std::map<std::string, std::string> values;
        for (const auto& [key, read] : readers_) {
            if (const QString value = read(); !value.isEmpty()) values[key] = value.toStdString();
        }
        return values;
    }

    void followUrl() {
        if (!url_->text().contains("://")) return;
        const int index = kind_->findData(url_->text().section("://", 0, 0).trimmed().toLower());
        if (index < 0 || index == kind_->currentIndex()) return;
        kind_->setCurrentIndex(index);
        showOptions(options());
    }

    void showOptions(const std::map<std::string, std::string>& values) {
        url_->setPlaceholderText(text(connector().example));
        readers_.clear();
        auto* page = new QWidget;
        QGridLayout* grid = formIn(page);
        for (const DeviceOption& option : connector().options) {
            const auto value = values.find(option.name);
            addRow(*grid, text(option.name), views::phrase(option.title),
                   fieldFor(option, value == values.end() ? QString() : text(value->second)),
                   views::sentence(views::phrase(option.help)));
        }
        grid->setRowStretch(grid->rowCount(), 1);
        options_->setWidget(page);
        QWidget* previous = url_;
        for (const DeviceOption& option : connector().options) {
            auto* field = page->findChild<QWidget*>(text(option.name));
            setTabOrder(std::exchange(previous, field), field);
        }
    }

    QWidget* fieldFor(const DeviceOption& option, const QString& value) {
        if (option.kind == Kind::Switch) {
            auto* box = new QCheckBox;
            box->setChecked(value == "true");
            readers_[option.name] = [box] { return box->isChecked() ? "true" : ""; };
            return box;
        }
        if (option.kind == Kind::Choice || option.kind == Kind::Board) {
            auto* box = new QComboBox;
            box->addItems(choicesOf(option));
            box->setEditable(option.kind == Kind::Board);  // it may be a path
            box->setCurrentText(value);
            readers_[option.name] = [box] { return box->currentText(); };
            return box;
        }
        auto* line = new QLineEdit(value);
        readers_[option.name] = [line] { return line->text(); };
        if (option.kind != Kind::File && option.kind != Kind::Folder) return line;
        QAction* browse =
            line->addAction(views::icon(views::Icon::Open), QLineEdit::TrailingPosition);
        browse->setToolTip(tr("Browse"));
        connect(browse, &QAction::triggered, this, [this, line, option] {
            const QString path =
                option.kind == Kind::File
                    ? QFileDialog::getOpenFileName(this, views::phrase(option.title), line->text())
                    : QFileDialog::getExistingDirectory(this, views::phrase(option.title),
                                                        line->text());
            if (!path.isEmpty()) line->setText(path);
        });
        return line;
    }

    QLineEdit* name_;
    QComboBox* kind_;
    QLineEdit* url_;
    QScrollArea* options_;
    std::map<std::string, std::function<QString()>> readers_;
};

}  // namespace

bool editDevice(const QString& title, const DeviceSettings& settings,
                const std::function<Result<void>(const DeviceSettings&)>& save, QWidget* parent) {
    DeviceForm form(title, settings, parent);
    return form.run([&] { return save(form.entered()); });
}

}  // namespace lowerdeck::gui
