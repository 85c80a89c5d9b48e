#pragma once

#include <QWidget>
#include <map>
#include <optional>
#include <vector>

#include "compiler_core/metrics/answers.h"

namespace lowerdeck::views {

/// A row for each label and a column for each answer. Where the classes do not all fit, it shows
/// those that are confused most.
class ConfusionMatrix : public QWidget {
    Q_OBJECT

public:
    ConfusionMatrix();

    void setAnswers(const Answers& answers);
    /// Empty if it is not shown.
    [[nodiscard]] QRect placeOf(std::int32_t label, std::int32_t answer) const;

Q_SIGNALS:
    void chosen(std::int32_t label, std::int32_t answer);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    bool event(QEvent* event) override;

private:
    void arrange();
    [[nodiscard]] QRect cellAt(std::size_t row, std::size_t column) const;
    [[nodiscard]] std::optional<Confusion> cellUnder(QPoint point) const;
    [[nodiscard]] std::int64_t countOf(std::int32_t label, std::int32_t answer) const;
    void paintCell(QPainter& painter, std::size_t row, std::size_t column) const;

    std::map<std::pair<std::int32_t, std::int32_t>, std::int64_t> counts_;
    std::map<std::int32_t, std::int64_t> totals_;  // by label
    std::map<std::int32_t, QString> names_;
    std::vector<std::int32_t> byConfusion_;  // all classes that occur, the worst first
    std::vector<std::int32_t> shown_;
    QSize cell_;
};

}  // namespace lowerdeck::views
