#include "app/gui/devices/deploy_steps.h"

#include <QEvent>
#include <QFrame>
#include <QGridLayout>
#include <QLabel>
#include <QPainter>
#include <QTimer>
#include <QToolButton>
#include <map>

#include "app/gui/common/controls.h"
#include "app/gui/devices/health.h"
#include "views/common/wording.h"
#include "views/style/flat_style.h"
#include "views/style/theme.h"
#include "views/widgets/widgets.h"

namespace lowerdeck::gui {
namespace {

class StepsRow : public QWidget {
public:
    StepsRow(const std::string& title, Deployments& deployments)
        : activity_(views::plainLabel({}, "caption")), progress_(new QProgressBar) {
        auto* cancel = withName(new QToolButton, "cancelDeployment");
        cancel->setText(tr("Cancel"));
        cancel->setAutoRaise(true);
        connect(cancel, &QToolButton::clicked, &deployments,
                [&deployments, title] { deployments.cancel(title); });
        QLabel* name = views::plainLabel(deviceTitle(title), "heading");
        for (QLabel* label : {name, activity_}) {
            label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        }

        auto* steps = new QHBoxLayout;
        steps->setSpacing(2);
        for (const QString& word :
             {tr("Probe"), tr("Build"), tr("Send"), tr("Run"), tr("Fetch"), tr("Score")}) {
            if (!marks_.isEmpty()) steps->addSpacing(8);
            marks_ << new QLabel;
            marks_.back()->setAccessibleName(word);
            steps->addWidget(marks_.back());
            steps->addWidget(views::plainLabel(word));
        }
        auto* grid = new QGridLayout(this);
        grid->setContentsMargins({});
        grid->setSpacing(5);
        grid->setColumnStretch(0, 1);
        grid->addWidget(name, 0, 0);
        grid->addWidget(cancel, 0, 1);
        grid->addLayout(steps, 1, 0, 1, 2);
        grid->addWidget(progress_, 2, 0, 1, 2);
        grid->addWidget(activity_, 3, 0, 1, 2);
    }

    void follow(const Deployments::Status& status) {
        using State = Deployments::Health::State;
        activity_->setText(views::activityText(status.progress));
        showProgress(*progress_, status.progress);
        const int current = static_cast<int>(status.step);
        if (std::exchange(shown_, current) == current) return;
        setAccessibleName(marks_[current]->accessibleName());
        for (int step = 0; step < marks_.size(); ++step) {
            const State ahead = step == current ? State::Busy : State::Untested;
            marks_[step]->setPixmap(lightOf(step < current ? State::Ready : ahead)
                                        .pixmap(QSize(16, 16), devicePixelRatioF()));
        }
    }

private:
    QList<QLabel*> marks_;
    QLabel* activity_;
    QProgressBar* progress_;
    int shown_ = -1;
};

class DeploySteps final : public QFrame {
public:
    DeploySteps(Deployments& deployments, QWidget* ground)
        : QFrame(ground), deployments_(deployments), column_(new QVBoxLayout(this)) {
        setObjectName("deploySteps");
        setAccessibleName(tr("Deployment"));
        column_->setContentsMargins(14, 8, 14, 10);
        column_->setSpacing(10);
        hide();
        ground->installEventFilter(this);
        // A card that only flashed would distract.
        delay_.setSingleShot(true);
        delay_.setInterval(120);
        connect(&delay_, &QTimer::timeout, this, [this] {
            show();
            place();
        });
        connect(&deployments, &Deployments::statusChanged, this, &DeploySteps::showStatuses);
        showStatuses();
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Resize) place();
        return false;
    }

    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        views::drawBox(painter, rect(), views::theme().surface, views::theme().border);
    }

private:
    void showStatuses() {
        const std::vector<Deployments::Status> statuses = deployments_.statuses();
        for (const Deployments::Status& status : statuses) {
            StepsRow*& row = rows_[status.title];
            if (row == nullptr) column_->addWidget(row = new StepsRow(status.title, deployments_));
            row->follow(status);
        }
        for (const auto& [title, row] : rows_)
            row->setVisible(isAmong(title, statuses, &Deployments::Status::title));
        if (statuses.empty()) {
            delay_.stop();
            hide();
        } else if (isVisible()) {
            place();
        } else if (!delay_.isActive()) {
            delay_.start();
        }
    }

    void place() {
        constexpr int margin = 12;
        adjustSize();
        move(parentWidget()->width() - width() - margin, margin);
        raise();
    }

    Deployments& deployments_;
    QVBoxLayout* column_;
    std::map<std::string, StepsRow*> rows_;
    QTimer delay_;
};

}  // namespace

void addDeploySteps(Deployments& deployments, QWidget* ground) {
    new DeploySteps(deployments, ground);
}

}  // namespace lowerdeck::gui
