#pragma once

#include <QShowEvent>

#include "app/workbench/document/document.h"

namespace lowerdeck::gui {

/// A panel that is filled only while it is in sight, so that it does not slow an edit.
template <typename Panel>
class WhenShown : public Panel {
protected:
    WhenShown(Document& shown, std::initializer_list<void (Document::*)()> changes)
        : document(shown) {
        for (const auto signal : changes)
            QObject::connect(&document, signal, this, &WhenShown::refresh);
        QObject::connect(&document, &Document::selectionChanged, this, [this] {
            if (!isStale_) this->setSelection(document.selection());
        });
        QObject::connect(this, &Panel::picked, &document, &Document::select);
    }

    virtual void fill() = 0;

    void refresh() {
        isStale_ = !this->isVisible();
        if (isStale_) return;
        fill();
        this->setSelection(document.selection());
    }

    void showEvent(QShowEvent* /*event*/) override {
        if (isStale_) refresh();
    }

    Document& document;

private:
    bool isStale_ = true;
};

}  // namespace lowerdeck::gui
