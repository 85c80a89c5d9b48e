#include "app/gui/models/welcome_page.h"

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

#include "app/gui/common/controls.h"
#include "app/gui/common/preferences.h"
#include "views/common/wording.h"
#include "views/style/theme.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::gui {
namespace {

constexpr int pageWidth = 560;

class WelcomePage final : public QWidget {
public:
    explicit WelcomePage(FileCommands& files) : files_(files) {
        setObjectName("welcome");
        auto* logo = new QLabel;
        logo->setPixmap(views::icon(views::Icon::Logo, views::theme().accent)
                            .pixmap({40, 40}, devicePixelRatioF()));
        auto* buttons = new QHBoxLayout;
        const auto add = [&](const char* name, const QString& title, auto perform) {
            QPushButton* button = makeButton(name, title, &files, perform);
            buttons->addWidget(button);
            return button;
        };
        const auto opening = [&files](SampleModel which) {
            return [&files, which] { files.openSample(which); };
        };
        setFocusProxy(add("openSample", tr("Try the Sample"), opening(SampleModel::Classifier)));
        focusProxy()->setProperty("role", "primary");
        add("openFile", tr("Open a File…"), &FileCommands::chooseFile);
        add("openByName", tr("Open by Name…"), &FileCommands::chooseHubModel);
        buttons->addStretch();
        auto* samples = new QHBoxLayout;
        samples->addWidget(views::plainLabel(tr("More samples:"), "muted"));
        samples->addWidget(makeButton("openDetector", tr("Shape Detector"), &files,
                                      opening(SampleModel::Detector)));
        samples->addWidget(makeButton("openKeywords", tr("Keyword Spotter"), &files,
                                      opening(SampleModel::KeywordSpotter)));
        samples->addStretch();

        auto* card = new QWidget;
        card->setFixedWidth(pageWidth);
        column_ = new QVBoxLayout(card);
        column_->setSpacing(10);
        column_->addWidget(logo);
        column_->addWidget(views::plainLabel(tr("Put a PyTorch model on an edge device"), "title"));
        column_->addWidget(views::paragraph(
            tr("Drop a .pt2, .tflite or .onnx file here, or choose one. A .py model, a finished "
               ".pte, an .etdp trace and "
               "a saved project open too. To export your own model:"),
            "muted"));
        column_->addWidget(views::paragraph(
            R"(torch.export.save(torch.export.export(model.eval(), inputs), "net.pt2"))", "code"));
        column_->addLayout(buttons);
        column_->addLayout(samples);
        auto* page = new QVBoxLayout(this);
        page->addStretch(2);
        page->addWidget(card, 0, Qt::AlignHCenter);
        page->addStretch(3);
    }

protected:
    void showEvent(QShowEvent* /*event*/) override {
        if (recent_ != nullptr) {
            recent_->hide();
            recent_->deleteLater();
        }
        column_->addWidget(recent_ = new QWidget);
        auto* list = new QVBoxLayout(recent_);
        list->setContentsMargins(0, 10, 0, 0);
        list->setSpacing(1);
        for (const QString& file : recentFiles()) {
            if (list->isEmpty()) list->addWidget(views::plainLabel(tr("Recent"), "heading"));
            const QString elided = fontMetrics().elidedText(file, Qt::ElideLeft, pageWidth - 60);
            QToolButton* link = views::segment("recentFile", views::withoutMnemonics(elided));
            link->setToolTip(views::plainTip(file));
            connect(link, &QToolButton::clicked, this, [this, file] { files_.open(file); });
            list->addWidget(link);
        }
    }

private:
    FileCommands& files_;
    QVBoxLayout* column_;
    QWidget* recent_ = nullptr;
};

}  // namespace

QWidget* makeWelcomePage(FileCommands& files) {
    return new WelcomePage(files);
}

}  // namespace lowerdeck::gui
