#pragma once

#include <QWidget>

#include "compiler_core/recipe/setting.h"

class QComboBox;
class QFormLayout;
class QLineEdit;

namespace lowerdeck::gui {

/// The fields of a DataSource.
class DataForm : public QWidget {
    Q_OBJECT

public:
    explicit DataForm(const DataSource& source);

    /// Fails with the name of the field that cannot be read.
    [[nodiscard]] Result<DataSource> source() const;

    /// Shows in the empty fields what they stand for.
    void showDefaults(const Preprocessing& steps);

Q_SIGNALS:
    void edited();

private:
    [[nodiscard]] QLineEdit* field(const char* name, const QString& contents,
                                   const QString& placeholder) const;
    [[nodiscard]] QComboBox* choice(const QStringList& items, int current) const;
    /// For the setting of that key, as its flag takes it. With no choices it is a line of text.
    QWidget* flagField(const DataSource& source, const char* key, const QString& placeholder,
                       const QStringList& choices = {});
    void addPathRow(QFormLayout& form, const QString& title, QLineEdit* edit, bool isFolder);
    void browse(QLineEdit* edit, bool isFolder);

    QLineEdit* location_;
    QLineEdit* scale_;
    QLineEdit* mean_;
    QLineEdit* std_;
    QLineEdit* resize_;
    QLineEdit* crop_;
    QComboBox* interpolation_;
    QComboBox* layout_;
    QLineEdit* limit_;
    QLineEdit* seed_;
    QLineEdit* labels_;
    QLineEdit* masks_;
    QLineEdit* targets_;
    QLineEdit* classes_;
    std::vector<std::pair<std::string, std::function<QString()>>> flags_;
};

}  // namespace lowerdeck::gui
