#pragma once

#include <QObject>
#include <optional>

#include "app/workbench/document/session.h"

class QMenu;

namespace lowerdeck::gui {

/// What the user can do to the open model. Each command asks for what it lacks, such as data, and
/// then makes one named, undoable change to the document.
class EditCommands : public QObject {
    Q_OBJECT

public:
    EditCommands(Session& session, QWidget* window);

    /// By a name or a file's path; with none, the recipe has no board.
    void setBoard(const std::string& name);
    void editBoard();
    void setTarget(const std::string& name);
    void chooseOptions();
    void setPrecision(QuantScheme precision);
    void setDimOrder(DimOrder order);
    void setIntegerIo(bool on);
    void setRuntime(const std::string& version);
    void chooseCalibration();
    /// False if the user cancels.
    bool chooseTestData();
    void pinShapes();
    /// It is named after its file.
    void addMethod();

    void setDelegate(const views::Selection& target, bool delegate);
    void setPrecisionOf(const views::Selection& target, QuantScheme precision);
    void clearRules();
    /// Adds the toggles for the selected node, for its kind and for the modules around it.
    void addRuleActions(QMenu& menu);

    /// Calls `edit`, which is one of the commands above, so that it only signals `previewed`.
    void preview(const std::function<void()>& edit);

    void deploy();
    /// Says what would be downloaded, and under what licence, before it does so.
    void install(const VendorTool& tool);

Q_SIGNALS:
    /// The user backed out of a question, so controls must show the recipe again.
    void declined();
    void previewed(const lowerdeck::Recipe& recipe, const QString& description);
    /// The pointer has left the control.
    void previewEnded();

private:
    /// Some nodes, as a menu names them and as rules match them.
    struct Scope {
        QString name;
        std::vector<std::string> matches;
    };

    static Scope scopeOf(const views::Selection& target);
    [[nodiscard]] std::vector<Scope> scopesAround(const views::Selection& target) const;
    /// `setting` has either a placement or a precision.
    void addRules(const Scope& scope, Rule setting);
    /// With no `chip`, the board chooses the target.
    void commitBoard(BoardProfile board, const QString& description, const std::string& chip = {});
    void commit(Recipe recipe, const QString& description);
    template <typename Value>
    void set(Value Recipe::*setting, const Value& value, const QString& description);
    [[nodiscard]] std::optional<DataSource> askForCalibration() const;
    [[nodiscard]] QString nameOf(QuantScheme precision) const;

    Session& session_;
    Document& document_;
    QWidget* window_;
    bool previewing_ = false;
};

}  // namespace lowerdeck::gui
