#include "app/gui/common/command_palette.h"

#include <QBoxLayout>
#include <QDialog>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenuBar>
#include <QPointer>
#include <QRegularExpression>

#include "views/common/wording.h"
#include "views/widgets/table.h"

namespace lowerdeck::gui {
namespace {

using views::Words;

struct Command {
    QString path;  // "View › Colour › Time"
    QPointer<QAction> action;
};

void collect(const QList<QAction*>& actions, const QString& path, std::vector<Command>& commands) {
    // Chinese puts the mnemonic in brackets of its own.
    static const QRegularExpression mnemonic(R"(\(&\w\)|&(?!&))");
    for (QAction* action : actions) {
        if (action->isSeparator() || !action->isEnabled() || !action->isVisible()) continue;
        const QString name = path + action->text().remove(mnemonic);
        if (QMenu* menu = action->menu()) {
            Q_EMIT menu->aboutToShow();  // some menus bring themselves up to date only then
            collect(menu->actions(), name + " › ", commands);
        } else {
            commands.push_back({name, action});
        }
    }
}

class Palette : public QDialog {
public:
    explicit Palette(QMenuBar& menus)
        : QDialog(menus.window()),
          query_(new QLineEdit),
          list_(new views::TableView(Words::tr("Commands"))) {
        collect(menus.actions(), {}, all_);
        setWindowTitle(Words::tr("Commands"));
        query_->setObjectName("command");
        query_->setAccessibleName(Words::tr("Type a command"));
        query_->setPlaceholderText(query_->accessibleName());
        list_->setObjectName("commands");
        list_->setHeaderHidden(true);
        list_->setFocusPolicy(Qt::NoFocus);
        auto* column = new QVBoxLayout(this);
        column->addWidget(query_);
        column->addWidget(list_);
        resize(560, 380);
        connect(query_, &QLineEdit::textChanged, this, &Palette::filter);
        connect(list_, &views::TableView::chosen, this, [this](std::size_t row) {
            chosen = shown_[row].action;
            accept();
        });
        filter({});
    }

    QPointer<QAction> chosen;

protected:
    /// The field keeps the focus, and the list gets the keys that the field has no use for.
    void keyPressEvent(QKeyEvent* event) override {
        constexpr std::array forList{Qt::Key_Up,       Qt::Key_Down,   Qt::Key_PageUp,
                                     Qt::Key_PageDown, Qt::Key_Return, Qt::Key_Enter};
        if (!isAmong(event->key(), forList)) {
            QDialog::keyPressEvent(event);
            return;
        }
        static_cast<QObject*>(list_)->event(event);
        event->accept();
    }

private:
    void filter(const QString& query) {
        shown_.clear();
        report::Table table{.columns = {{}, {}}};
        for (const Command& command : all_) {
            const auto holds = [&](const QString& word) {
                return command.path.contains(word, Qt::CaseInsensitive);
            };
            if (command.action.isNull() || !std::ranges::all_of(query.split(' '), holds)) continue;
            shown_.push_back(command);
            const QString key = command.action->shortcut().toString(QKeySequence::NativeText);
            table.add({command.path.toStdString(), key.toStdString()});
        }
        list_->setTable(std::move(table));
        if (!shown_.empty()) list_->mark(0);
    }

    QLineEdit* query_;
    views::TableView* list_;
    std::vector<Command> all_;
    std::vector<Command> shown_;
};

}  // namespace

void runCommandPalette(QMenuBar& menus) {
    Palette palette(menus);
    if (palette.exec() == QDialog::Accepted && !palette.chosen.isNull())
        QMetaObject::invokeMethod(palette.chosen, &QAction::trigger, Qt::QueuedConnection);
}

}  // namespace lowerdeck::gui
