#pragma once

#include <QComboBox>
#include <vector>

namespace lowerdeck::views {

struct Choice {
    QString name;  // what a recipe or a project calls it
    QString title;
    QString detail;  // beside the title, in the open list
    QString group;   // a heading stands above the first of each group

    bool operator==(const Choice&) const = default;
};

/// A combo box whose list has headings, and is as wide as its entries need.
class ChoiceBox : public QComboBox {
    Q_OBJECT

public:
    ChoiceBox();

    /// A `current` that is not among the choices is added, and an empty one selects nothing.
    void setChoices(std::vector<Choice> choices, const QString& current);

Q_SIGNALS:
    /// By the user alone.
    void chosen(const std::string& name);
    /// In the open list, by the pointer or the keyboard.
    void hovered(const std::string& name);
    void hoverEnded();

protected:
    void hidePopup() override;
    void paintEvent(QPaintEvent* event) override;

private:
    void fill();

    std::vector<Choice> choices_;
};

}  // namespace lowerdeck::views
