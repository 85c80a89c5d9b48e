<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<!-- Machine-translated. No native speaker has reviewed it. -->
<TS version="2.1" language="de" sourcelanguage="en">
<context><name>Lowerdeck</name>
<message><source>Time by operator</source>
  <translation>Zeit je Operator</translation></message>
<message><source>%1M</source>
  <translation>%1M</translation></message>
<message><source>%1k</source>
  <translation>%1k</translation></message>
<message><source>Confusion matrix</source>
  <translation>Konfusionsmatrix</translation></message>
<message><source>worst %1 of %2</source>
  <translation>schlechteste %1 von %2</translation></message>
<message><source>label ↓  answer →</source>
  <translation>Label ↓  Antwort →</translation></message>
<message><source>Labelled %1, answered %2: %3 of %4
Click to see them</source>
  <translation>Label %1, Antwort %2: %3 von %4
Zum Anzeigen klicken</translation></message>
<message><source>Histogram</source>
  <translation>Histogramm</translation></message>
<message><source>Drag an end of the range. Or pick one with Home or End, and move it with the arrow keys. Delete resets the range.</source>
  <translation>Ziehen Sie ein Ende des Bereichs. Oder wählen Sie eines mit Pos1 oder Ende und verschieben Sie es mit den Pfeiltasten. Entf setzt den Bereich zurück.</translation></message>
<message><source>From %1 to %2</source>
  <translation>Von %1 bis %2</translation></message>
<message><source>%1 clipped</source>
  <translation>%1 abgeschnitten</translation></message>
<message><source>ROC curve</source>
  <translation>ROC-Kurve</translation></message>
<message><source>Precision-recall curve</source>
  <translation>Precision-Recall-Kurve</translation></message>
<message><source>Precision</source>
  <translation>Präzision</translation></message>
<message><source>Anomalies
found</source>
  <translation>Erkannte
Anomalien</translation></message>
<message><source>Recall at an IoU of 0.5</source>
  <translation>Recall bei einer IoU von 0,5</translation></message>
<message><source>False alarms</source>
  <translation>Fehlalarme</translation></message>
<message><source>Accuracy against latency</source>
  <translation>Genauigkeit gegen Latenz</translation></message>
<message><source>%1: %2</source>
  <translation>%1: %2</translation></message>
<message><source>%1; log scale</source>
  <translation>%1; logarithmisch</translation></message>
<message><source>%1: no latency</source>
  <translation>%1: keine Latenz</translation></message>
<message><source>Loss and accuracy during training</source>
  <translation>Verlust und Genauigkeit im Training</translation></message>
<message><source>Step</source>
  <translation>Schritt</translation></message>
<message><source>Loss (solid)</source>
  <translation>Verlust (Linie)</translation></message>
<message><source>%1, % (dotted)</source>
  <translation>%1, % (Punkte)</translation></message>
<message><source>folded</source>
  <translation>gefaltet</translation></message>
<message><source>there is no language '{}'; choose en, de or zh_CN</source>
  <translation>es gibt keine Sprache '{}'; wählen Sie en, de oder zh_CN</translation></message>
<message><source>cannot read the translation '{}'</source>
  <translation>die Übersetzung '{}' kann nicht gelesen werden</translation></message>
<message><source>to %1</source>
  <translation>nach %1</translation></message>
<message><source>dequantize</source>
  <translation>dequantisieren</translation></message>
<message><source>requantize</source>
  <translation>requantisieren</translation></message>
<message><source>quantize</source>
  <translation>quantisieren</translation></message>
<message><source>CPU</source>
  <translation>CPU</translation></message>
<message><source>not on %1: %2</source>
  <translation>nicht auf %1: %2</translation></message>
<message><source>%1.</source>
  <translation>%1.</translation></message>
<message><source>%1: %2 of %3</source>
  <translation>%1: %2 von %3</translation></message>
<message><source>%1, about %2 s left</source>
  <translation>%1, noch etwa %2 s</translation></message>
<message><source>%1, about %2 min left</source>
  <translation>%1, noch etwa %2 min</translation></message>
<message><source>%1 and %2 more</source>
  <translation>%1 und %2 weitere</translation></message>
<message><source>Cycles</source>
  <translation>Zyklen</translation></message>
<message><source>1,000 cycles</source>
  <translation>1.000 Zyklen</translation></message>
<message><source>%1 cycles</source>
  <translation>%1 Zyklen</translation></message>
<message><source>SRAM</source>
  <translation>SRAM</translation></message>
<message><source>KiB in use</source>
  <translation>KiB belegt</translation></message>
<message><source>%1 at the peak</source>
  <translation>%1 in der Spitze</translation></message>
<message><source>Flash</source>
  <translation>Flash</translation></message>
<message><source>KiB of weights</source>
  <translation>KiB Gewichte</translation></message>
<message><source>%1 of weights and commands</source>
  <translation>%1 Gewichte und Befehle</translation></message>
<message><source>Estimates</source>
  <translation>Schätzungen</translation></message>
<message><source>Estimates by layer</source>
  <translation>Schätzungen je Schicht</translation></message>
<message><source>Estimated by %1</source>
  <translation>Geschätzt von %1</translation></message>
<message><source>%1, in order of execution</source>
  <translation>%1, in Ausführungsreihenfolge</translation></message>
<message><source>Other</source>
  <translation>Sonstiges</translation></message>
<message><source>Operators end to end (ticks), %1</source>
  <translation>Operatoren insgesamt (Ticks), %1</translation></message>
<message><source>Operators end to end (ms), %1</source>
  <translation>Operatoren aneinandergereiht (ms), %1</translation></message>
<message><source>Whole inferences (ms), %1. Runs: %2</source>
  <translation>Ganze Inferenzen (ms), %1. Läufe: %2</translation></message>
<message><source>% of runs</source>
  <translation>% der Läufe</translation></message>
<message><source>median %1</source>
  <translation>Median %1</translation></message>
<message><source>Operators</source>
  <translation>Operatoren</translation></message>
<message><source>In Order</source>
  <translation>Abfolge</translation></message>
<message><source>Slowest</source>
  <translation>Langsamste</translation></message>
<message><source>Timeline</source>
  <translation>Zeitachse</translation></message>
<message><source>Latency</source>
  <translation>Latenz</translation></message>
<message><source>Distribution of the latency</source>
  <translation>Verteilung der Latenz</translation></message>
<message><source>No profile yet</source>
  <translation>Noch kein Profil</translation></message>
<message><source>Press Deploy to time each operator. A click on a bar then selects its node.</source>
  <translation>„Ausführen“ misst die Zeit jedes Operators. Ein Klick auf einen Balken wählt dann seinen Knoten aus.</translation></message>
<message><source>%1: %2 with the tracer on, in order of execution</source>
  <translation>%1: %2 mit Tracer, in Ausführungsreihenfolge</translation></message>
<message><source>%1: %2 in all, in order of execution</source>
  <translation>%1: insgesamt %2, in Ausführungsreihenfolge</translation></message>
<message><source>%1: %2 in all, the slowest first</source>
  <translation>%1: insgesamt %2, langsamste zuerst</translation></message>
<message><source>Time (ticks), %1</source>
  <translation>Zeit (Ticks), %1</translation></message>
<message><source>Time (ms), %1</source>
  <translation>Zeit (ms), %1</translation></message>
<message><source>Latency (ms), measured: median and p10–p90</source>
  <translation>Latenz (ms), gemessen: Median und p10–p90</translation></message>
<message><source>No run has a latency</source>
  <translation>Kein Lauf hat eine Latenz</translation></message>
<message><source>Latency (ms): ◆ measured, ◇ %1</source>
  <translation>Latenz (ms): ◆ gemessen, ◇ %1</translation></message>
<message><source>Latency (ms), %1</source>
  <translation>Latenz (ms), %1</translation></message>
<message><source>Program (KiB)</source>
  <translation>Programm (KiB)</translation></message>
<message><source>RAM (KiB), measured</source>
  <translation>RAM (KiB), gemessen</translation></message>
<message><source>RAM (KiB), estimated</source>
  <translation>RAM (KiB), geschätzt</translation></message>
<message><source>Not scored</source>
  <translation>Nicht bewertet</translation></message>
<message><source>%1 (%2)</source>
  <translation>%1 (%2)</translation></message>
<message><source>Runs</source>
  <translation>Läufe</translation></message>
<message><source>Horizontal axis</source>
  <translation>Waagerechte Achse</translation></message>
<message><source>Vertical axis</source>
  <translation>Senkrechte Achse</translation></message>
<message><source>Filter the runs</source>
  <translation>Läufe filtern</translation></message>
<message><source>against</source>
  <translation>gegen</translation></message>
<message><source>No runs yet</source>
  <translation>Noch keine Läufe</translation></message>
<message><source>Press Deploy to measure accuracy and latency. Each run becomes a point here, and a click on a point brings its recipe back.</source>
  <translation>„Ausführen“ misst Genauigkeit und Latenz. Jeder Lauf wird hier zu einem Punkt, und ein Klick darauf holt sein Rezept zurück.</translation></message>
<message><source>Accuracy</source>
  <translation>Genauigkeit</translation></message>
<message><source>Size</source>
  <translation>Größe</translation></message>
<message><source>Memory</source>
  <translation>Speicher</translation></message>
<message><source>Pale points are of other test data</source>
  <translation>Blasse Punkte haben andere Testdaten</translation></message>
<message><source>The runs have no score in common.</source>
  <translation>Die Läufe haben kein gemeinsames Gütemaß.</translation></message>
<message><source>Samples</source>
  <translation>Beispiele</translation></message>
<message><source>Their scores cannot be compared: %1</source>
  <translation>Ihre Ergebnisse sind nicht vergleichbar: %1</translation></message>
<message><source>%1 changes by %2, and these samples cannot tell whether that is noise.</source>
  <translation>%1 ändert sich um %2; ob das Rauschen ist, zeigen diese Beispiele nicht.</translation></message>
<message><source>%1 changes by %2, with a 95% interval of %3</source>
  <translation>%1 ändert sich um %2, mit einem 95-%-Intervall von %3</translation></message>
<message><source>Their accuracy is the same within noise: %1.</source>
  <translation>Ihre Genauigkeit ist im Rahmen des Rauschens gleich: %1.</translation></message>
<message><source>%1 is more accurate, beyond noise: %2.</source>
  <translation>%1 ist genauer, über das Rauschen hinaus: %2.</translation></message>
<message><source>They do not both have a latency.</source>
  <translation>Nicht beide haben eine Latenz.</translation></message>
<message><source>One latency is %1 and the other %2, so they cannot be compared.</source>
  <translation>Eine Latenz ist %1, die andere %2; sie sind daher nicht vergleichbar.</translation></message>
<message><source>The change in latency is within noise. Deploy again on a quiet device to be sure.</source>
  <translation>Die Änderung der Latenz liegt im Rauschen. Führen Sie zur Sicherheit auf einem ruhigen Gerät erneut aus.</translation></message>
<message><source>Their estimated latency is the same.</source>
  <translation>Ihre geschätzte Latenz ist gleich.</translation></message>
<message><source>%1 is %2 times as fast, %3. The medians differ beyond noise.</source>
  <translation>%1 ist %2-mal so schnell, %3. Die Mediane unterscheiden sich über das Rauschen hinaus.</translation></message>
<message><source>%1 is %2 times as fast, %3.</source>
  <translation>%1 ist %2-mal so schnell, %3.</translation></message>
<message><source>Median's 95% interval</source>
  <translation>95-%-Intervall des Medians</translation></message>
<message><source>It is a trade-off.</source>
  <translation>Es ist ein Kompromiss.</translation></message>
<message><source>Neither is more accurate or faster.</source>
  <translation>Keiner ist genauer oder schneller.</translation></message>
<message><source>%1 is better.</source>
  <translation>%1 ist besser.</translation></message>
<message><source>calibrated on %1</source>
  <translation>kalibriert mit %1</translation></message>
<message><source>tested on %1</source>
  <translation>getestet mit %1</translation></message>
<message><source>ran on %1</source>
  <translation>ausgeführt auf %1</translation></message>
<message><source>Only in</source>
  <translation>Nur in</translation></message>
<message><source>Setting</source>
  <translation>Einstellung</translation></message>
<message><source>another export of the model</source>
  <translation>ein anderer Export des Modells</translation></message>
<message><source>Change</source>
  <translation>Änderung</translation></message>
<message><source>RAM</source>
  <translation>RAM</translation></message>
<message><source>Not scored. Choose labelled test data.</source>
  <translation>Nicht bewertet. Wählen Sie Testdaten mit Labels.</translation></message>
<message><source>Top-5 %1</source>
  <translation>Top-5 %1</translation></message>
<message><source>Pixels %1</source>
  <translation>Pixel %1</translation></message>
<message><source>Against the float model, since the data has no labels</source>
  <translation>Gegen das Float-Modell, da die Daten keine Labels haben</translation></message>
<message><source>Not timed</source>
  <translation>Keine Zeitmessung</translation></message>
<message><source>No latency: a simulator's time is not the chip's</source>
  <translation>Keine Latenz: Die Zeit eines Simulators ist nicht die des Chips</translation></message>
<message><source>No vendor's compiler made a program</source>
  <translation>Kein Hersteller-Compiler hat ein Programm erzeugt</translation></message>
<message><source>Program %1, arena %2</source>
  <translation>Programm %1, Arena %2</translation></message>
<message><source>%1 by %2</source>
  <translation>%1 von %2</translation></message>
<message><source>%1 on %2</source>
  <translation>%1 auf %2</translation></message>
<message><source>Does not fit</source>
  <translation>Passt nicht</translation></message>
<message><source>Only runs with the same letter saw the same samples</source>
  <translation>Nur Läufe mit demselben Buchstaben sahen dieselben Beispiele</translation></message>
<message><source>Recipe</source>
  <translation>Rezept</translation></message>
<message><source>p10–p90</source>
  <translation>p10–p90</translation></message>
<message><source>Source</source>
  <translation>Quelle</translation></message>
<message><source>Device</source>
  <translation>Gerät</translation></message>
<message><source>A best trade-off: no run on this device and data beats it on both axes</source>
  <translation>Ein bester Kompromiss: Kein Lauf mit diesem Gerät und diesen Daten ist auf beiden Achsen besser</translation></message>
<message><source>Latency by size</source>
  <translation>Latenz nach Größe</translation></message>
<message><source>Elements of the first input that varies</source>
  <translation>Elemente der ersten veränderlichen Eingabe</translation></message>
<message><source>ms</source>
  <translation>ms</translation></message>
<message><source>depthwise %1</source>
  <translation>Depthwise %1</translation></message>
<message><source>outside the modules</source>
  <translation>außerhalb der Module</translation></message>
<message><source>Block</source>
  <translation>Block</translation></message>
<message><source>Module</source>
  <translation>Modul</translation></message>
<message><source>Operator</source>
  <translation>Operator</translation></message>
<message><source>Nodes</source>
  <translation>Knoten</translation></message>
<message><source>Time, %1</source>
  <translation>Zeit, %1</translation></message>
<message><source>Share</source>
  <translation>Anteil</translation></message>
<message><source>Of the time, or of the work where nothing was timed</source>
  <translation>An der Zeit oder, wo nichts gemessen wurde, am Rechenaufwand</translation></message>
<message><source>MACs</source>
  <translation>MACs</translation></message>
<message><source>Multiply-accumulates, estimated</source>
  <translation>MAC-Operationen, geschätzt</translation></message>
<message><source>Parameters</source>
  <translation>Parameter</translation></message>
<message><source>Worst SNR</source>
  <translation>Schlechtester SNR</translation></message>
<message><source>SNR against float, %1</source>
  <translation>SNR gegen Float, %1</translation></message>
<message><source>Slowest: %1</source>
  <translation>Am langsamsten: %1</translation></message>
<message><source>Most work: %1</source>
  <translation>Größter Aufwand: %1</translation></message>
<message><source>%1, but %2 do equal work, so that may be noise</source>
  <translation>%1, aber %2 leisten gleich viel Arbeit; das kann also Rauschen sein</translation></message>
<message><source>%1, but %2 others come within 10%</source>
  <translation>%1, aber %2 weitere liegen innerhalb von 10 %</translation></message>
<message><source>%1, but %2 comes within 10%</source>
  <translation>%1, aber %2 liegt innerhalb von 10 %</translation></message>
<message><source>Totals</source>
  <translation>Summen</translation></message>
<message><source>Blocks</source>
  <translation>Blöcke</translation></message>
<message><source>Modules</source>
  <translation>Module</translation></message>
<message><source>Time by block</source>
  <translation>Zeit je Block</translation></message>
<message><source>No program yet</source>
  <translation>Noch kein Programm</translation></message>
<message><source>Its time and work show here once a recipe builds.</source>
  <translation>Zeit und Rechenaufwand erscheinen hier, sobald ein Rezept gebaut ist.</translation></message>
<message><source>Deploy to measure times</source>
  <translation>Ausführen misst die Zeiten</translation></message>
<message><source>Time (ms)</source>
  <translation>Zeit (ms)</translation></message>
<message><source>Million MACs</source>
  <translation>Millionen MACs</translation></message>
<message><source>Simulated</source>
  <translation>Simuliert</translation></message>
<message><source>Miscomputed</source>
  <translation>Falsch berechnet</translation></message>
<message><source>Layer errors</source>
  <translation>Schichtfehler</translation></message>
<message><source>SNR by layer</source>
  <translation>SNR je Schicht</translation></message>
<message><source>No layer errors yet</source>
  <translation>Noch keine Schichtfehler</translation></message>
<message><source>Measure compares each layer's output with the float model's, to show where the error comes in.</source>
  <translation>Messen vergleicht die Ausgabe jeder Schicht mit der des Float-Modells und zeigt so, wo der Fehler entsteht.</translation></message>
<message><source>Against float, in the graph's order</source>
  <translation>Gegen Float, in Graphreihenfolge</translation></message>
<message><source>SNR (dB)</source>
  <translation>SNR (dB)</translation></message>
<message><source>Sensitivity</source>
  <translation>Sensitivität</translation></message>
<message><source>Share of the noise by layer</source>
  <translation>Rauschanteil je Schicht</translation></message>
<message><source>No ranking yet</source>
  <translation>Noch keine Rangfolge</translation></message>
<message><source>Rank quantizes each layer alone, and lists first those that move the outputs most.</source>
  <translation>„Ordnen“ quantisiert jede Schicht einzeln und nennt zuerst die, die die Ausgaben am stärksten ändern.</translation></message>
<message><source>Each layer quantized alone, the costliest first</source>
  <translation>Jede Schicht einzeln quantisiert, größter Verlust zuerst</translation></message>
<message><source>% of noise</source>
  <translation>% des Rauschens</translation></message>
<message><source>Checks</source>
  <translation>Prüfungen</translation></message>
<message><source>Nothing checked yet</source>
  <translation>Noch nichts geprüft</translation></message>
<message><source>This runs the program on the device and compares its outputs with a reference. If they differ, it names the sample and the first layer at fault.</source>
  <translation>Dies führt das Programm auf dem Gerät aus und vergleicht seine Ausgaben mit einer Referenz. Weichen sie ab, werden das Beispiel und die erste fehlerhafte Schicht genannt.</translation></message>
<message><source>Share of time, %1</source>
  <translation>Zeitanteil, %1</translation></message>
<message><source>Share of work, estimated</source>
  <translation>Anteil am Aufwand, geschätzt</translation></message>
<message><source>Not on %1</source>
  <translation>Nicht auf %1</translation></message>
<message><source>In float</source>
  <translation>In Float</translation></message>
<message><source>Kind</source>
  <translation>Art</translation></message>
<message><source>Reason</source>
  <translation>Grund</translation></message>
<message><source>Remedy</source>
  <translation>Abhilfe</translation></message>
<message><source>Problems</source>
  <translation>Probleme</translation></message>
<message><source>No problems</source>
  <translation>Keine Probleme</translation></message>
<message><source>Operators that stay on the CPU are listed here, each with its cause and a remedy. So are failures and warnings.</source>
  <translation>Operatoren, die auf der CPU bleiben, stehen hier mit Ursache und Abhilfe. Fehler und Warnungen ebenso.</translation></message>
<message><source>Apply</source>
  <translation>Anwenden</translation></message>
<message><source>Remedy: %1</source>
  <translation>Abhilfe: %1</translation></message>
<message><source>Graph</source>
  <translation>Graph</translation></message>
<message><source>Board: %1</source>
  <translation>Board: %1</translation></message>
<message><source>Test data: %1</source>
  <translation>Testdaten: %1</translation></message>
<message><source>Verdict</source>
  <translation>Befund</translation></message>
<message><source>Run %1</source>
  <translation>Lauf %1</translation></message>
<message><source>Charts</source>
  <translation>Diagramme</translation></message>
<message><source>'{}' must end in .html, .png, .svg, .dot or .csv</source>
  <translation>'{}' muss auf .html, .png, .svg, .dot oder .csv enden</translation></message>
<message><source>there is not enough memory for '{}'</source>
  <translation>der Speicher reicht nicht für '{}'</translation></message>
<message><source>Node</source>
  <translation>Knoten</translation></message>
<message><source>Runs on</source>
  <translation>Läuft auf</translation></message>
<message><source>Partition</source>
  <translation>Partition</translation></message>
<message><source>Type</source>
  <translation>Typ</translation></message>
<message><source>Work</source>
  <translation>Aufwand</translation></message>
<message><source>SNR</source>
  <translation>SNR</translation></message>
<message><source>Bytes of result and weights</source>
  <translation>Bytes für Ergebnis und Gewichte</translation></message>
<message><source>Deploy this recipe to see times</source>
  <translation>Für Zeiten dieses Rezept ausführen</translation></message>
<message><source>Measure Layer Errors to see them here</source>
  <translation>Schichtfehler messen, um sie hier zu sehen</translation></message>
<message><source>mixed</source>
  <translation>gemischt</translation></message>
<message><source>Placement</source>
  <translation>Platzierung</translation></message>
<message><source>Time</source>
  <translation>Zeit</translation></message>
<message><source>Quantization error</source>
  <translation>Quantisierungsfehler</translation></message>
<message><source>Multiply-accumulates</source>
  <translation>MAC-Operationen</translation></message>
<message><source>Graphviz could not lay out the graph</source>
  <translation>Graphviz konnte den Graphen nicht anordnen</translation></message>
<message><source>Laying out</source>
  <translation>Layout wird berechnet</translation></message>
<message><source>A double click expands it.</source>
  <translation>Zum Aufklappen doppelklicken.</translation></message>
<message><source>%1 alike</source>
  <translation>%1 gleichartige</translation></message>
<message><source>Zoom In</source>
  <translation>Vergrößern</translation></message>
<message><source>Zoom Out</source>
  <translation>Verkleinern</translation></message>
<message><source>Actual Size</source>
  <translation>Originalgröße</translation></message>
<message><source>Fit Graph</source>
  <translation>Graph einpassen</translation></message>
<message><source>Sideways</source>
  <translation>Waagerecht</translation></message>
<message><source>Wheel Zooms</source>
  <translation>Mausrad zoomt</translation></message>
<message><source>Trace Selection</source>
  <translation>Auswahl verfolgen</translation></message>
<message><source>Select Ancestors</source>
  <translation>Vorgänger auswählen</translation></message>
<message><source>Select Descendants</source>
  <translation>Nachfolger auswählen</translation></message>
<message><source>Stage</source>
  <translation>Stufe</translation></message>
<message><source>As Exported</source>
  <translation>Wie exportiert</translation></message>
<message><source>As Compiled</source>
  <translation>Wie kompiliert</translation></message>
<message><source>Inside Delegate</source>
  <translation>Im Delegate</translation></message>
<message><source>Group</source>
  <translation>Gruppieren</translation></message>
<message><source>By Partition</source>
  <translation>Nach Partition</translation></message>
<message><source>By Module</source>
  <translation>Nach Modul</translation></message>
<message><source>Flat</source>
  <translation>Flach</translation></message>
<message><source>Colour</source>
  <translation>Farbe</translation></message>
<message><source>Expand All</source>
  <translation>Alle aufklappen</translation></message>
<message><source>Collapse All</source>
  <translation>Alle zuklappen</translation></message>
<message><source>Collapse Around Selection</source>
  <translation>Um die Auswahl zuklappen</translation></message>
<message><source>Show Names</source>
  <translation>Namen anzeigen</translation></message>
<message><source>Show Attributes</source>
  <translation>Attribute anzeigen</translation></message>
<message><source>Show Weights</source>
  <translation>Gewichte anzeigen</translation></message>
<message><source>Search Hits</source>
  <translation>Suchtreffer</translation></message>
<message><source>Select Hits</source>
  <translation>Treffer auswählen</translation></message>
<message><source>Hide Hits</source>
  <translation>Treffer ausblenden</translation></message>
<message><source>Tint Hits</source>
  <translation>Treffer einfärben</translation></message>
<message><source>Reset Hidden and Tinted Nodes</source>
  <translation>Ausblenden und Einfärben zurücksetzen</translation></message>
<message><source>Selected in</source>
  <translation>Auswahl in</translation></message>
<message><source>Laying out the graph…</source>
  <translation>Graph wird angeordnet…</translation></message>
<message><source>Minimap</source>
  <translation>Übersicht</translation></message>
<message><source>%1, stride %2</source>
  <translation>%1, Schrittweite %2</translation></message>
<message><source>weights %1</source>
  <translation>Gewichte %1</translation></message>
<message><source>state</source>
  <translation>Zustand</translation></message>
<message><source>input</source>
  <translation>Eingabe</translation></message>
<message><source>output</source>
  <translation>Ausgabe</translation></message>
<message><source>next state</source>
  <translation>Folgezustand</translation></message>
<message><source>part of an op</source>
  <translation>Teil eines Op</translation></message>
<message><source>%1 in, %2 out</source>
  <translation>%1 ein, %2 aus</translation></message>
<message><source>Inserted by the compiler, on %1</source>
  <translation>Vom Compiler eingefügt, auf %1</translation></message>
<message><source>It writes %1</source>
  <translation>Schreibt %1</translation></message>
<message><source>nothing is delegated</source>
  <translation>nichts wird delegiert</translation></message>
<message><source>{}</source>
  <translation>{}</translation></message>
<message><source>Drag to fit the program into less. At the right end, the board's own size counts.</source>
  <translation>Ziehen, um das Programm in weniger Speicher einzupassen. Ganz rechts gilt die Größe des Boards.</translation></message>
<message><source>Layer, in the order that they run</source>
  <translation>Schicht, in der Reihenfolge der Ausführung</translation></message>
<message><source>RAM (KiB)</source>
  <translation>RAM (KiB)</translation></message>
<message><source>limit %1</source>
  <translation>Grenze %1</translation></message>
<message><source>RAM by layer</source>
  <translation>RAM nach Schicht</translation></message>
<message><source>Alive at the peak</source>
  <translation>In der Spitze belegt</translation></message>
<message><source>In RAM</source>
  <translation>Im RAM</translation></message>
<message><source>Sizes</source>
  <translation>Größen</translation></message>
<message><source>RAM limit</source>
  <translation>RAM-Grenze</translation></message>
<message><source>Flash limit</source>
  <translation>Flash-Grenze</translation></message>
<message><source>Peak</source>
  <translation>Spitze</translation></message>
<message><source>Its memory shows here once a recipe builds.</source>
  <translation>Sein Speicherbedarf erscheint hier, sobald ein Rezept gebaut ist.</translation></message>
<message><source>NPU scratch of %1</source>
  <translation>NPU-Arbeitsspeicher von %1</translation></message>
<message><source>%1, temporary</source>
  <translation>%1, temporär</translation></message>
<message><source>value %1</source>
  <translation>Wert %1</translation></message>
<message><source>Peak during %2, with %1 of live tensors</source>
  <translation>Spitze während %2, mit %1 an lebenden Tensoren</translation></message>
<message><source>%1, with a payload of %2</source>
  <translation>%1, mit %2 Nutzdaten</translation></message>
<message><source>Open %1 in your editor</source>
  <translation>%1 im Editor öffnen</translation></message>
<message><source>Line</source>
  <translation>Zeile</translation></message>
<message><source>Find a Remedy</source>
  <translation>Abhilfe suchen</translation></message>
<message><source>Delegate</source>
  <translation>Delegate</translation></message>
<message><source>Reset Range</source>
  <translation>Zurücksetzen</translation></message>
<message><source>Save as .npy</source>
  <translation>Als .npy speichern</translation></message>
<message><source>Inspector</source>
  <translation>Inspektor</translation></message>
<message><source>Precision of the selection</source>
  <translation>Präzision der Auswahl</translation></message>
<message><source>Values</source>
  <translation>Werte</translation></message>
<message><source>Weights</source>
  <translation>Gewichte</translation></message>
<message><source>Offer it to %1</source>
  <translation>An %1 delegieren, falls möglich</translation></message>
<message><source>This target has no delegate</source>
  <translation>Dieses Ziel hat kein Delegate</translation></message>
<message><source>Search layers</source>
  <translation>Schichten suchen</translation></message>
<message><source>Search, such as on=cpu</source>
  <translation>Suchen, z. B. on=cpu</translation></message>
<message><source>Every term must hold: a word, "exact text" or /regular expression/. Narrow one with name=, op=, module=, on=, precision=, shape=, weights= or an attribute, as in stride=2. A minus in front excludes.</source>
  <translation>Jeder Begriff muss zutreffen: ein Wort, "exakter Text" oder /regulärer Ausdruck/. Eingrenzen mit name=, op=, module=, on=, precision=, shape=, weights= oder einem Attribut, etwa stride=2. Ein vorangestelltes Minus schließt aus.</translation></message>
<message><source>Layers</source>
  <translation>Schichten</translation></message>
<message><source>No layers</source>
  <translation>Keine Schichten</translation></message>
<message><source>Open a model to list them.</source>
  <translation>Öffnen Sie ein Modell, um sie aufzulisten.</translation></message>
<message><source>Nothing matches</source>
  <translation>Keine Treffer</translation></message>
<message><source>Try a module, an operator, or “CPU”.</source>
  <translation>Versuchen Sie ein Modul, einen Operator oder „CPU“.</translation></message>
<message><source>%1 to %2</source>
  <translation>%1 bis %2</translation></message>
<message><source>In float: %1</source>
  <translation>In Float: %1</translation></message>
<message><source>Exported as</source>
  <translation>Exportiert als</translation></message>
<message><source>%1 MACs, %2</source>
  <translation>%1 MACs, %2</translation></message>
<message><source>Constants</source>
  <translation>Konstanten</translation></message>
<message><source>Bias</source>
  <translation>Bias</translation></message>
<message><source>Constant</source>
  <translation>Konstante</translation></message>
<message><source>Input</source>
  <translation>Eingabe</translation></message>
<message><source>Types</source>
  <translation>Typen</translation></message>
<message><source>Result</source>
  <translation>Ergebnis</translation></message>
<message><source>Attributes</source>
  <translation>Attribute</translation></message>
<message><source>scale %1, zero point %2</source>
  <translation>Skala %1, Nullpunkt %2</translation></message>
<message><source>%1 scales, %2</source>
  <translation>%1 Skalen, %2</translation></message>
<message><source>Quantization</source>
  <translation>Quantisierung</translation></message>
<message numerus="yes"><source>Measured in float on %n calibration samples. Log scale.</source>
  <translation><numerusform>In Float an %n Kalibrierbeispiel gemessen. Log. Skala.</numerusform><numerusform>In Float an %n Kalibrierbeispielen gemessen. Log. Skala.</numerusform></translation></message>
<message><source>Shaded: what %1 holds, %2.</source>
  <translation>Schattiert: was %1 abdeckt, %2.</translation></message>
<message><source>%1, as stored. Log scale.</source>
  <translation>%1, wie gespeichert. Log. Skala.</translation></message>
<message><source>%1, as stored. The histogram counts a sample of %2 values. Log scale.</source>
  <translation>%1, wie gespeichert. Das Histogramm zählt eine Stichprobe von %2 Werten. Logarithmisch.</translation></message>
<message><source>Inserted by the compiler</source>
  <translation>Vom Compiler eingefügt</translation></message>
<message><source>An input of the program</source>
  <translation>Eine Eingabe des Programms</translation></message>
<message><source>A buffer that is kept from call to call</source>
  <translation>Ein Puffer, der zwischen Aufrufen erhalten bleibt</translation></message>
<message><source>Inputs</source>
  <translation>Eingaben</translation></message>
<message><source>%1, pinned</source>
  <translation>%1, fixiert</translation></message>
<message><source>Outputs</source>
  <translation>Ausgaben</translation></message>
<message><source>Arena</source>
  <translation>Arena</translation></message>
<message><source>Whole model</source>
  <translation>Ganzes Modell</translation></message>
<message><source>%1 as exported</source>
  <translation>%1 wie exportiert</translation></message>
<message><source>%1, and %2 once constants are folded</source>
  <translation>%1, und %2 nach dem Falten der Konstanten</translation></message>
<message><source>Select a node in the graph or a row in Layers to see where it runs and why, and to change that.</source>
  <translation>Wählen Sie einen Knoten im Graphen oder eine Zeile unter Schichten, um zu sehen und zu ändern, wo er läuft, und den Grund zu erfahren.</translation></message>
<message><source>It is not in the program: it was folded into a constant, or it does nothing.</source>
  <translation>Nicht im Programm: zu einer Konstante gefaltet oder ohne Wirkung.</translation></message>
<message><source>A module of %1</source>
  <translation>Ein Modul mit %1</translation></message>
<message><source>%1 selected</source>
  <translation>%1 ausgewählt</translation></message>
<message><source>Choose int8 to see how this value is distributed.</source>
  <translation>Wählen Sie int8, um die Verteilung dieses Werts zu sehen.</translation></message>
<message><source>Finished program</source>
  <translation>Fertiges Programm</translation></message>
<message><source>To change it, open its model.</source>
  <translation>Zum Ändern das Modell öffnen.</translation></message>
<message><source>4-bit weights in linear layers, in groups of 32</source>
  <translation>4-Bit-Gewichte in linearen Schichten, in Gruppen von 32</translation></message>
<message><source>8-bit linear layers, with ranges found at run time</source>
  <translation>Lineare Schichten in 8 Bit, mit Bereichen, die zur Laufzeit ermittelt werden</translation></message>
<message><source>8-bit weights in linear layers, computed in float</source>
  <translation>8-Bit-Gewichte in linearen Schichten, berechnet in Float</translation></message>
<message><source>%1-bit activations, %2-bit weights</source>
  <translation>%1-Bit-Aktivierungen, %2-Bit-Gewichte</translation></message>
<message><source>on the CPU: %1 has none</source>
  <translation>auf der CPU: fehlt bei %1</translation></message>
<message><source>16-bit float</source>
  <translation>16-Bit-Float</translation></message>
<message><source>32-bit float</source>
  <translation>32-Bit-Float</translation></message>
<message><source>Payload</source>
  <translation>Nutzdaten</translation></message>
<message><source>Scores</source>
  <translation>Metriken</translation></message>
<message><source>Classes</source>
  <translation>Klassen</translation></message>
<message><source>Baseline</source>
  <translation>Basis</translation></message>
<message><source>Mend the Data Settings</source>
  <translation>Dateneinstellungen korrigieren</translation></message>
<message><source>Changed</source>
  <translation>Geändert</translation></message>
<message><source>Worst</source>
  <translation>Schwächste</translation></message>
<message><source>Confusion</source>
  <translation>Konfusion</translation></message>
<message><source>ROC</source>
  <translation>ROC</translation></message>
<message><source>Scoring…</source>
  <translation>Bewertung…</translation></message>
<message><source>%1 against</source>
  <translation>%1 gegen</translation></message>
<message><source>This scored far better when it was tried: %1</source>
  <translation>Das schnitt im Versuch weit besser ab: %1</translation></message>
<message><source>Cancel</source>
  <translation>Abbrechen</translation></message>
<message><source>Run Float Model</source>
  <translation>Float-Modell ausführen</translation></message>
<message><source>Curve</source>
  <translation>Kurve</translation></message>
<message><source>Solid: %1. Dashed: %2</source>
  <translation>Durchgezogen: %1. Gestrichelt: %2</translation></message>
<message><source>No pictures: %1</source>
  <translation>Keine Bilder: %1</translation></message>
<message><source>%1: %2 of the pixels are right</source>
  <translation>%1: %2 der Pixel sind richtig</translation></message>
<message><source>Label</source>
  <translation>Label</translation></message>
<message><source>%1: a mean squared error of %2</source>
  <translation>%1: mittlerer quadratischer Fehler %2</translation></message>
<message><source>Label: %1</source>
  <translation>Label: %1</translation></message>
<message><source>%1, row %2</source>
  <translation>%1, Zeile %2</translation></message>
<message><source>SNR %1 dB</source>
  <translation>SNR %1 dB</translation></message>
<message><source>%1; the first %2 are shown</source>
  <translation>%1; die ersten %2 werden angezeigt</translation></message>
<message><source>The samples that are furthest from float</source>
  <translation>Die Beispiele mit dem größten Abstand zu Float</translation></message>
<message><source>The samples that are furthest from their targets</source>
  <translation>Die Beispiele, die am weitesten von ihren Zielwerten entfernt sind</translation></message>
<message><source>%1 of %2 pictures have missed objects, or false boxes (dotted)</source>
  <translation>%1 von %2 Bildern haben übersehene Objekte oder falsche Boxen (gepunktet)</translation></message>
<message><source>The masks with the fewest right pixels</source>
  <translation>Die Masken mit den wenigsten richtigen Pixeln</translation></message>
<message><source>%1 of %2 answers are wrong</source>
  <translation>%1 von %2 Antworten sind falsch</translation></message>
<message><source>Labelled %1, answered %2: %3</source>
  <translation>Label %1, Antwort %2: %3</translation></message>
<message><source>%1 from float, within noise</source>
  <translation>%1 zu Float, im Rauschen</translation></message>
<message><source>%1 from float</source>
  <translation>%1 zu Float</translation></message>
<message><source>not scored</source>
  <translation>nicht bewertet</translation></message>
<message><source>Deploy to score it on test data</source>
  <translation>Ausführen bewertet mit Testdaten</translation></message>
<message><source>Deploy to score it</source>
  <translation>Ausführen bewertet es</translation></message>
<message><source>checking…</source>
  <translation>wird geprüft…</translation></message>
<message><source>approximated</source>
  <translation>angenähert</translation></message>
<message><source>A rewrite changed the model. Deploy to score it</source>
  <translation>Eine Umformung hat das Modell geändert. Ausführen bewertet es</translation></message>
<message><source>no limit is set</source>
  <translation>keine Grenze gesetzt</translation></message>
<message><source>%1 of %2</source>
  <translation>%1 von %2</translation></message>
<message><source>%1 too much</source>
  <translation>%1 zu viel</translation></message>
<message><source>%1 free</source>
  <translation>%1 frei</translation></message>
<message><source>compiling…</source>
  <translation>wird kompiliert…</translation></message>
<message><source>not known</source>
  <translation>unbekannt</translation></message>
<message><source>There is no program</source>
  <translation>Es gibt kein Programm</translation></message>
<message><source>method pool</source>
  <translation>Method-Pool</translation></message>
<message><source>temp pool</source>
  <translation>Temp-Pool</translation></message>
<message><source>slow RAM</source>
  <translation>langsames RAM</translation></message>
<message><source>not known yet</source>
  <translation>noch unbekannt</translation></message>
<message><source>Deploy to measure it</source>
  <translation>Ausführen misst sie</translation></message>
<message><source>within the firmware's pools</source>
  <translation>passt in die Pools der Firmware</translation></message>
<message><source>The size of the .pte file, without the runtime</source>
  <translation>Die Größe der .pte-Datei, ohne die Laufzeit</translation></message>
<message><source>%1 of the time on %2</source>
  <translation>%1 der Zeit auf %2</translation></message>
<message><source>%1 of the work on %2</source>
  <translation>%1 des Aufwands auf %2</translation></message>
<message><source>%1 not on %2</source>
  <translation>%1 nicht auf %2</translation></message>
<message><source>estimated, clock assumed</source>
  <translation>geschätzt, Takt angenommen</translation></message>
<message><source>not timed</source>
  <translation>nicht gemessen</translation></message>
<message><source>close to float</source>
  <translation>nah an Float</translation></message>
<message><source>some loss</source>
  <translation>etwas Verlust</translation></message>
<message><source>ruined</source>
  <translation>ruiniert</translation></message>
<message><source>not judged</source>
  <translation>nicht beurteilt</translation></message>
<message><source>SNR %1, simulated</source>
  <translation>SNR %1, simuliert</translation></message>
<message><source>repaired</source>
  <translation>repariert</translation></message>
<message><source>Stop</source>
  <translation>Stopp</translation></message>
<message><source>%1 The Log has %2 more.</source>
  <translation>%1 Weitere im Log: %2.</translation></message>
<message><source>Unfinished</source>
  <translation>Unvollständig</translation></message>
<message><source>Of an earlier build</source>
  <translation>Aus früherem Build</translation></message>
<message><source>Commands</source>
  <translation>Befehle</translation></message>
<message><source>Type a command</source>
  <translation>Befehl eingeben</translation></message>
<message><source>{} holds '{}', which is not a number</source>
  <translation>{} enthält '{}', was keine Zahl ist</translation></message>
<message><source>{} holds '{}', which is not a whole number of at least {}</source>
  <translation>{} enthält '{}', was keine ganze Zahl ab {} ist</translation></message>
<message><source>'{}' is not a Python file on this computer</source>
  <translation>'{}' ist keine Python-Datei auf diesem Computer</translation></message>
<message><source>no editor could be started; name yours under View &gt; Source Editor</source>
  <translation>kein Editor ließ sich starten; geben Sie Ihren unter Ansicht &gt; Quelltexteditor an</translation></message>
<message><source>Source Editor</source>
  <translation>Quelltexteditor</translation></message>
<message><source>The command that a click on a source line starts. With none, the desktop's editor opens the file at its top.</source>
  <translation>Der Befehl, den ein Klick auf eine Quelltextzeile startet. Ohne Befehl öffnet der Editor des Desktops die Datei an ihrem Anfang.</translation></message>
<message><source>Command</source>
  <translation>Befehl</translation></message>
<message><source>class %1</source>
  <translation>Klasse %1</translation></message>
<message><source>Calibration Data</source>
  <translation>Kalibrierdaten</translation></message>
<message><source>int8 needs the range of every value. Choose a few hundred typical samples, and not those that you test with.</source>
  <translation>int8 braucht den Bereich jedes Werts. Wählen Sie einige hundert typische Beispiele, aber nicht die, mit denen Sie testen.</translation></message>
<message><source>Training Data</source>
  <translation>Trainingsdaten</translation></message>
<message><source>The quantized model trains on these samples. Choose others than those that you test with.</source>
  <translation>Das quantisierte Modell trainiert mit diesen Beispielen. Wählen Sie andere als die, mit denen Sie testen.</translation></message>
<message><source>Test Data</source>
  <translation>Testdaten</translation></message>
<message><source>Deploy runs these samples on the device and scores its outputs: against the labels, or else against the float model.</source>
  <translation>„Ausführen“ rechnet diese Beispiele auf dem Gerät und bewertet die Ausgaben: gegen die Labels, sonst gegen das Float-Modell.</translation></message>
<message><source>Use This Data</source>
  <translation>Daten verwenden</translation></message>
<message><source>The model takes %1.</source>
  <translation>Das Modell erwartet %1.</translation></message>
<message><source>Empty fields follow the model's own preprocessing.</source>
  <translation>Für leere Felder gilt die Vorverarbeitung des Modells.</translation></message>
<message><source>As the model will see them</source>
  <translation>Wie das Modell sie sieht</translation></message>
<message><source>No Data: Latency Only</source>
  <translation>Ohne Daten: nur Latenz</translation></message>
<message><source>Choose a file or a folder, and its first samples appear here.</source>
  <translation>Wählen Sie eine Datei oder einen Ordner; die ersten Beispiele erscheinen hier.</translation></message>
<message><source>Reading…</source>
  <translation>Wird gelesen…</translation></message>
<message><source>1 sample</source>
  <translation>1 Beispiel</translation></message>
<message numerus="yes"><source>%Ln samples</source>
  <translation><numerusform>%Ln Beispiel</numerusform><numerusform>%Ln Beispiele</numerusform></translation></message>
<message><source>labelled</source>
  <translation>mit Labels</translation></message>
<message><source>no labels</source>
  <translation>ohne Labels</translation></message>
<message><source>values here from %1 to %2</source>
  <translation>Werte hier von %1 bis %2</translation></message>
<message><source>{} takes one number</source>
  <translation>{} erwartet eine Zahl</translation></message>
<message><source>.npz, .npy, .pt, or a folder</source>
  <translation>.npz, .npy, .pt oder ein Ordner</translation></message>
<message><source>1, or such as 1/255</source>
  <translation>1 oder z. B. 1/255</translation></message>
<message><source>0, or one for each channel</source>
  <translation>0 oder ein Wert je Kanal</translation></message>
<message><source>1, or one for each channel</source>
  <translation>1 oder ein Wert je Kanal</translation></message>
<message><source>to the crop</source>
  <translation>wie Zuschnitt</translation></message>
<message><source>to the input</source>
  <translation>wie Eingabe</translation></message>
<message><source>default</source>
  <translation>Standard</translation></message>
<message><source>bilinear</source>
  <translation>bilinear</translation></message>
<message><source>bicubic</source>
  <translation>bikubisch</translation></message>
<message><source>nearest</source>
  <translation>nächster Nachbar</translation></message>
<message><source>detect</source>
  <translation>erkennen</translation></message>
<message><source>all samples</source>
  <translation>alle Beispiele</translation></message>
<message><source>none</source>
  <translation>keiner</translation></message>
<message><source>a CSV, .npy or COCO file</source>
  <translation>eine CSV-, .npy- oder COCO-Datei</translation></message>
<message><source>a folder, for segmentation</source>
  <translation>ein Ordner, für Segmentierung</translation></message>
<message><source>a folder of wanted outputs</source>
  <translation>ein Ordner mit Soll-Ausgaben</translation></message>
<message><source>a file with one name a line</source>
  <translation>Datei mit einem Namen je Zeile</translation></message>
<message><source>From</source>
  <translation>Quelle</translation></message>
<message><source>File…</source>
  <translation>Datei…</translation></message>
<message><source>Folder…</source>
  <translation>Ordner…</translation></message>
<message><source>Random</source>
  <translation>Zufällig</translation></message>
<message><source>Limit</source>
  <translation>Limit</translation></message>
<message><source>Seed</source>
  <translation>Seed</translation></message>
<message><source>Pick</source>
  <translation>Auswahl</translation></message>
<message><source>Values: (x × scale − mean) / std</source>
  <translation>Werte: (x × Faktor − Mittel) / Std</translation></message>
<message><source>Scale</source>
  <translation>Faktor</translation></message>
<message><source>Mean</source>
  <translation>Mittel</translation></message>
<message><source>Std</source>
  <translation>Std</translation></message>
<message><source>Images</source>
  <translation>Bilder</translation></message>
<message><source>Resize</source>
  <translation>Skalieren</translation></message>
<message><source>Crop</source>
  <translation>Zuschnitt</translation></message>
<message><source>Filter</source>
  <translation>Filter</translation></message>
<message><source>Stored as</source>
  <translation>Abgelegt als</translation></message>
<message><source>Fit</source>
  <translation>Einpassen</translation></message>
<message><source>Channels</source>
  <translation>Kanäle</translation></message>
<message><source>White</source>
  <translation>Weiß</translation></message>
<message><source>of 16-bit images: 4095 for 12 bits</source>
  <translation>bei 16-Bit-Bildern: 4095 für 12 Bit</translation></message>
<message><source>Audio</source>
  <translation>Audio</translation></message>
<message><source>Sample rate</source>
  <translation>Abtastrate</translation></message>
<message><source>in Hz, as the model takes it</source>
  <translation>in Hz, wie das Modell sie erwartet</translation></message>
<message><source>Features</source>
  <translation>Merkmale</translation></message>
<message><source>Window</source>
  <translation>Fenster</translation></message>
<message><source>Hop</source>
  <translation>Schritt</translation></message>
<message><source>Mel bands</source>
  <translation>Mel-Bänder</translation></message>
<message><source>Labels</source>
  <translation>Labels</translation></message>
<message><source>Masks</source>
  <translation>Masken</translation></message>
<message><source>Targets</source>
  <translation>Ziele</translation></message>
<message><source>First label</source>
  <translation>Erstes Label</translation></message>
<message><source>Map</source>
  <translation>Zuordnung</translation></message>
<message><source>Boxes</source>
  <translation>Boxen</translation></message>
<message><source>Head</source>
  <translation>Kopf</translation></message>
<message><source>NMS IoU</source>
  <translation>NMS-IoU</translation></message>
<message><source>Browse</source>
  <translation>Durchsuchen</translation></message>
<message><source>Choose a Folder</source>
  <translation>Ordner wählen</translation></message>
<message><source>Choose a File</source>
  <translation>Datei wählen</translation></message>
<message><source>Probe</source>
  <translation>Prüfen</translation></message>
<message><source>Build</source>
  <translation>Build</translation></message>
<message><source>Send</source>
  <translation>Senden</translation></message>
<message><source>Run</source>
  <translation>Lauf</translation></message>
<message><source>Fetch</source>
  <translation>Abruf</translation></message>
<message><source>Score</source>
  <translation>Bewertung</translation></message>
<message><source>Deployment</source>
  <translation>Ausführung</translation></message>
<message><source>Such as bench-pi</source>
  <translation>Z. B. bench-pi</translation></message>
<message><source>Name</source>
  <translation>Name</translation></message>
<message><source>URL</source>
  <translation>URL</translation></message>
<message><source>Devices</source>
  <translation>Geräte</translation></message>
<message><source>Deploy to</source>
  <translation>Ausführen auf</translation></message>
<message><source>Status</source>
  <translation>Status</translation></message>
<message><source>&amp;Split the test data across the ticked devices, which must be identical</source>
  <translation>Testdaten auf die angehakten Geräte &amp;verteilen, die identisch sein müssen</translation></message>
<message><source>Found</source>
  <translation>Gefunden</translation></message>
<message><source>&amp;Add…</source>
  <translation>&amp;Hinzufügen…</translation></message>
<message><source>&amp;Edit…</source>
  <translation>&amp;Bearbeiten…</translation></message>
<message><source>&amp;Test</source>
  <translation>&amp;Testen</translation></message>
<message><source>Try a &amp;Model</source>
  <translation>&amp;Modell ausprobieren</translation></message>
<message><source>Run a known model on it, and see which step fails</source>
  <translation>Ein bekanntes Modell darauf ausführen und sehen, welcher Schritt scheitert</translation></message>
<message><source>&amp;Clean</source>
  <translation>&amp;Bereinigen</translation></message>
<message><source>Remove the samples and programs that Lowerdeck has stored on it</source>
  <translation>Die Beispiele und Programme entfernen, die Lowerdeck dort abgelegt hat</translation></message>
<message><source>&amp;Remove</source>
  <translation>&amp;Entfernen</translation></message>
<message><source>Found on this computer</source>
  <translation>Auf diesem Computer gefunden</translation></message>
<message><source>A&amp;dd…</source>
  <translation>Hin&amp;zufügen…</translation></message>
<message><source>&amp;Look Again</source>
  <translation>&amp;Neu suchen</translation></message>
<message><source>Add a Device</source>
  <translation>Gerät hinzufügen</translation></message>
<message><source>Edit a Device</source>
  <translation>Gerät bearbeiten</translation></message>
<message><source>Remove a Device</source>
  <translation>Gerät entfernen</translation></message>
<message><source>Remove %1 and its settings? Its runs stay.</source>
  <translation>%1 samt Einstellungen entfernen? Die Läufe bleiben erhalten.</translation></message>
<message><source>Remove</source>
  <translation>Entfernen</translation></message>
<message><source>Running a known model…</source>
  <translation>Ein bekanntes Modell läuft …</translation></message>
<message><source>trying</source>
  <translation>Ausprobieren</translation></message>
<message><source>cleaning</source>
  <translation>Bereinigen</translation></message>
<message><source>looking</source>
  <translation>Suche</translation></message>
<message><source>Looking…</source>
  <translation>Suche…</translation></message>
<message><source>Android devices, serial ports and emulated boards appear here.</source>
  <translation>Hier erscheinen Android-Geräte, serielle Ports und emulierte Boards.</translation></message>
<message><source>This computer</source>
  <translation>Dieser Computer</translation></message>
<message><source>accuracy and latency</source>
  <translation>Genauigkeit und Latenz</translation></message>
<message><source>Measured</source>
  <translation>Gemessen</translation></message>
<message><source>LibTorch simulation</source>
  <translation>LibTorch-Simulation</translation></message>
<message><source>fast; not exact to the bit</source>
  <translation>schnell; nicht bitgenau</translation></message>
<message><source>cannot run this target</source>
  <translation>kann dieses Ziel nicht ausführen</translation></message>
<message><source>real firmware; slow</source>
  <translation>echte Firmware; langsam</translation></message>
<message><source>Boards</source>
  <translation>Boards</translation></message>
<message><source>Add a Board…</source>
  <translation>Board hinzufügen…</translation></message>
<message><source>%1 devices</source>
  <translation>%1 Geräte</translation></message>
<message><source>sharing the data</source>
  <translation>Daten aufgeteilt</translation></message>
<message><source>side by side</source>
  <translation>parallel</translation></message>
<message><source>Ticked in the device manager</source>
  <translation>In der Geräteverwaltung angehakt</translation></message>
<message><source>Device, simulated</source>
  <translation>Gerät, simuliert</translation></message>
<message><source>Device cannot run this target</source>
  <translation>Gerät passt nicht zum Ziel</translation></message>
<message><source>Click to manage devices</source>
  <translation>Klicken, um Geräte zu verwalten</translation></message>
<message><source>Busy</source>
  <translation>Beschäftigt</translation></message>
<message><source>Ready</source>
  <translation>Bereit</translation></message>
<message><source>Failed</source>
  <translation>Fehlgeschlagen</translation></message>
<message><source>Not tested</source>
  <translation>Nicht getestet</translation></message>
<message><source>Overwrite Firmware</source>
  <translation>Firmware überschreiben</translation></message>
<message><source>Runs on %1 replace the firmware on its board, and Lowerdeck keeps no copy. You are asked once for this device.</source>
  <translation>Läufe auf %1 ersetzen die Firmware des Boards, und Lowerdeck behält keine Kopie. Sie werden für dieses Gerät einmal gefragt.</translation></message>
<message><source>Overwrite</source>
  <translation>Überschreiben</translation></message>
<message><source>%1 test samples</source>
  <translation>%1 Testbeispiele</translation></message>
<message><source>%1 calibration samples</source>
  <translation>%1 Kalibrierbeispiele</translation></message>
<message><source>Layer Errors</source>
  <translation>Schichtfehler</translation></message>
<message><source>Measure</source>
  <translation>Messen</translation></message>
<message><source>Measure Layer &amp;Errors</source>
  <translation>Schicht&amp;fehler messen</translation></message>
<message><source>device: %1</source>
  <translation>Gerät: %1</translation></message>
<message><source>simulated by LibTorch</source>
  <translation>simuliert von LibTorch</translation></message>
<message><source>Rank</source>
  <translation>Ordnen</translation></message>
<message><source>Rank &amp;Layers by Sensitivity</source>
  <translation>&amp;Schichten nach Sensitivität ordnen</translation></message>
<message><source>Weights and activations</source>
  <translation>Gewichte und Aktivierungen</translation></message>
<message><source>Weights only</source>
  <translation>Nur Gewichte</translation></message>
<message><source>Activations only</source>
  <translation>Nur Aktivierungen</translation></message>
<message><source>What is rounded</source>
  <translation>Was gerundet wird</translation></message>
<message><source>the whole build: %1, simulated</source>
  <translation>ganzer Build: %1, simuliert</translation></message>
<message><source>Board Check</source>
  <translation>Board-Prüfung</translation></message>
<message><source>Run Check</source>
  <translation>Prüfen</translation></message>
<message><source>Check A&amp;gainst a Reference</source>
  <translation>&amp;Gegen eine Referenz prüfen</translation></message>
<message><source>Reference</source>
  <translation>Referenz</translation></message>
<message><source>Limits…</source>
  <translation>Grenzen…</translation></message>
<message><source>%1 of %2 missed</source>
  <translation>%1 von %2 verfehlt</translation></message>
<message><source>Simulation</source>
  <translation>Simulation</translation></message>
<message><source>in LibTorch</source>
  <translation>in LibTorch</translation></message>
<message><source>CPU kernels</source>
  <translation>CPU-Kernel</translation></message>
<message><source>the same quantization</source>
  <translation>gleiche Quantisierung</translation></message>
<message><source>Float model</source>
  <translation>Float-Modell</translation></message>
<message><source>Another recipe</source>
  <translation>Anderes Rezept</translation></message>
<message><source>Recipe File…</source>
  <translation>Rezeptdatei…</translation></message>
<message><source>Reference Recipe</source>
  <translation>Referenzrezept</translation></message>
<message><source>Recipes (*.json)</source>
  <translation>Rezepte (*.json)</translation></message>
<message><source>'{}' needs a whole number from {} up, not '{}'</source>
  <translation>'{}' braucht eine ganze Zahl ab {}, nicht '{}'</translation></message>
<message><source>'{}' needs a number from {} to {}, not '{}'</source>
  <translation>'{}' braucht eine Zahl von {} bis {}, nicht '{}'</translation></message>
<message><source>not checked</source>
  <translation>nicht geprüft</translation></message>
<message><source>nodes, operator kinds or modules</source>
  <translation>Knoten, Operatorarten oder Module</translation></message>
<message><source>Limits</source>
  <translation>Grenzen</translation></message>
<message><source>Each that is filled in must hold. With no limit on the outputs, float must be all-close and anything else reach 20 dB.</source>
  <translation>Jede ausgefüllte Grenze muss eingehalten werden. Ohne Grenze für die Ausgaben muss Float all-close sein und alles andere 20 dB erreichen.</translation></message>
<message><source>All-close: absolute</source>
  <translation>All-close: absolut</translation></message>
<message><source>All-close: relative</source>
  <translation>All-close: relativ</translation></message>
<message><source>Most integer steps</source>
  <translation>Max. Integer-Schritte</translation></message>
<message><source>Least SNR (dB)</source>
  <translation>Min. SNR (dB)</translation></message>
<message><source>Most changed classes (%)</source>
  <translation>Max. Klassenwechsel (%)</translation></message>
<message><source>Partitions</source>
  <translation>Partitionen</translation></message>
<message><source>Must be delegated</source>
  <translation>Muss delegiert sein</translation></message>
<message><source>Must not be delegated</source>
  <translation>Darf nicht delegiert sein</translation></message>
<message><source>Bisect</source>
  <translation>Eingrenzen</translation></message>
<message><source>&amp;Bisect a Fault</source>
  <translation>Fehler &amp;eingrenzen</translation></message>
<message><source>Finds the operator that the chosen device computes otherwise than the simulation, and cuts it out for its vendor.</source>
  <translation>Findet den Operator, den das gewählte Gerät anders berechnet als die Simulation, und löst ihn für den Hersteller heraus.</translation></message>
<message><source>Save Reproducer…</source>
  <translation>Minimalbeispiel speichern…</translation></message>
<message><source>Keep the Fault off the Delegate</source>
  <translation>Fehler vom Delegate fernhalten</translation></message>
<message><source>A New Folder for the Reproducer</source>
  <translation>Neuer Ordner für das Minimalbeispiel</translation></message>
<message><source>Changes the recipe to the marked row's. Undo takes it back.</source>
  <translation>Übernimmt die markierte Zeile ins Rezept. Das lässt sich rückgängig machen.</translation></message>
<message><source>Remedies</source>
  <translation>Abhilfen</translation></message>
<message><source>Find</source>
  <translation>Finden</translation></message>
<message><source>Find &amp;Remedies</source>
  <translation>&amp;Abhilfen finden</translation></message>
<message><source>Compiles the fixes that suit refused nodes and costly boundaries, and lists those that work.</source>
  <translation>Kompiliert die Abhilfen, die zu abgelehnten Knoten und teuren Übergängen passen, und zeigt die wirksamen.</translation></message>
<message><source>Search</source>
  <translation>Suchen</translation></message>
<message><source>&amp;Search for a Recipe</source>
  <translation>Rezept &amp;suchen</translation></message>
<message><source>Finds the best precisions, placement, dim order and compression that keep to this loss and fit the board, on the chosen device. A stopped search goes on where it was.</source>
  <translation>Findet auf dem gewählten Gerät die besten Genauigkeiten, Platzierung, Dimensionsreihenfolge und Kompression, die diesen Verlust einhalten und auf das Board passen. Eine angehaltene Suche läuft dort weiter, wo sie war.</translation></message>
<message><source>Loss ≤ </source>
  <translation>Verlust ≤ </translation></message>
<message><source>What to minimize</source>
  <translation>Was minimiert wird</translation></message>
<message><source> points</source>
  <translation> Punkte</translation></message>
<message><source>Apply Candidate %1</source>
  <translation>Kandidat %1 anwenden</translation></message>
<message><source>Points, %1</source>
  <translation>Punkte, %1</translation></message>
<message><source>No recipe so far keeps to the loss and fits</source>
  <translation>Bisher hält kein Rezept den Verlust ein und passt</translation></message>
<message><source>no recipe that was tried meets the limits; candidate {} came nearest</source>
  <translation>kein versuchtes Rezept hält die Grenzen ein; Kandidat {} kam am nächsten</translation></message>
<message><source>Fastest, uncompressed</source>
  <translation>Am schnellsten, unkomprimiert</translation></message>
<message><source>Compress for latency</source>
  <translation>Für Latenz komprimieren</translation></message>
<message><source>Compress for flash</source>
  <translation>Für Flash komprimieren</translation></message>
<message><source>Compress for RAM</source>
  <translation>Für RAM komprimieren</translation></message>
<message><source>Build All</source>
  <translation>Alle bauen</translation></message>
<message><source>Try Other &amp;Targets</source>
  <translation>Andere &amp;Ziele ausprobieren</translation></message>
<message><source>Shows this model on several chips, side by side, and follows each edit.</source>
  <translation>Zeigt dieses Modell auf mehreren Chips nebeneinander und folgt jeder Änderung.</translation></message>
<message><source>Chips</source>
  <translation>Chips</translation></message>
<message><source>Switch to %1</source>
  <translation>Zu %1 wechseln</translation></message>
<message><source>--weights, --python and libraries go with a model, not with a project or the sample</source>
  <translation>--weights, --python und Bibliotheken gehören zu einem Modell, nicht zu einem Projekt oder dem Beispiel</translation></message>
<message><source>there is no display; lowerdeck-cli works without one</source>
  <translation>es gibt kein Display; lowerdeck-cli funktioniert auch ohne</translation></message>
<message><source>Run This Code?</source>
  <translation>Diesen Code ausführen?</translation></message>
<message><source>Opening this model runs the following on your computer:

%1

It can do whatever you can. Go on only if you trust it.</source>
  <translation>Das Öffnen dieses Modells führt Folgendes auf Ihrem Computer aus:

%1

Es kann alles tun, was Sie tun können. Fahren Sie nur fort, wenn Sie ihm vertrauen.</translation></message>
<message><source>Run and Open</source>
  <translation>Ausführen und öffnen</translation></message>
<message><source>All that Lowerdeck opens (*.lowerdeck *.pt2 *.tflite *.onnx *.py *.pte *.etdp)</source>
  <translation>Alles, was Lowerdeck öffnet (*.lowerdeck *.pt2 *.tflite *.onnx *.py *.pte *.etdp)</translation></message>
<message><source>Projects (*.lowerdeck)</source>
  <translation>Projekte (*.lowerdeck)</translation></message>
<message><source>Models (*.pt2 *.tflite *.onnx *.py)</source>
  <translation>Modelle (*.pt2 *.tflite *.onnx *.py)</translation></message>
<message><source>Programs and traces (*.pte *.etdp)</source>
  <translation>Programme und Traces (*.pte *.etdp)</translation></message>
<message><source>All files (*)</source>
  <translation>Alle Dateien (*)</translation></message>
<message><source>Open</source>
  <translation>Öffnen</translation></message>
<message><source>Open by Name</source>
  <translation>Nach Namen öffnen</translation></message>
<message><source>A timm model such as resnet18.a1_in1k, torchvision:NAME or hf:NAME.
Its weights are downloaded the first time.</source>
  <translation>Ein timm-Modell wie resnet18.a1_in1k, torchvision:NAME oder hf:NAME.
Seine Gewichte werden beim ersten Mal heruntergeladen.</translation></message>
<message><source>Load Weights</source>
  <translation>Gewichte laden</translation></message>
<message><source>Changed on Disk</source>
  <translation>Auf dem Datenträger geändert</translation></message>
<message><source>Another window or program has changed %1.</source>
  <translation>Ein anderes Fenster oder Programm hat %1 geändert.</translation></message>
<message><source>Save Under Another Name…</source>
  <translation>Unter anderem Namen speichern…</translation></message>
<message><source>Overwriting replaces the settings that cannot be merged with yours. New runs of the same model are kept.</source>
  <translation>Überschreiben ersetzt die Einstellungen, die sich nicht mit Ihren zusammenführen lassen. Neue Läufe desselben Modells bleiben erhalten.</translation></message>
<message><source>Save Project</source>
  <translation>Projekt speichern</translation></message>
<message><source>'{}' exists; choose it by that name to replace it</source>
  <translation>'{}' existiert bereits; zum Ersetzen unter diesem Namen auswählen</translation></message>
<message><source>Unsaved Changes</source>
  <translation>Ungespeicherte Änderungen</translation></message>
<message><source>Save the recipe and the runs of %1 as a project first?</source>
  <translation>Rezept und Läufe von %1 zuerst als Projekt speichern?</translation></message>
<message><source>Don't Save</source>
  <translation>Nicht speichern</translation></message>
<message><source>nothing was exported, since the program does not fit the board; see Problems</source>
  <translation>nichts wurde exportiert, da das Programm nicht auf das Board passt; siehe Probleme</translation></message>
<message><source>nothing was exported, since rounding ruins this model; see Problems, or tick Quantization &gt; Accept Loss</source>
  <translation>nichts wurde exportiert, da das Runden dieses Modell ruiniert; siehe Probleme, oder wählen Sie Quantisierung &gt; Verlust hinnehmen</translation></message>
<message><source>there is no program to export</source>
  <translation>es gibt kein Programm zum Exportieren</translation></message>
<message><source>Export Program</source>
  <translation>Programm exportieren</translation></message>
<message><source>ExecuTorch programs (*.pte)</source>
  <translation>ExecuTorch-Programme (*.pte)</translation></message>
<message><source>Export Weights</source>
  <translation>Gewichte exportieren</translation></message>
<message><source>ExecuTorch weights (*.ptd)</source>
  <translation>ExecuTorch-Gewichte (*.ptd)</translation></message>
<message><source>Export Intermediates Into</source>
  <translation>Zwischendateien exportieren nach</translation></message>
<message><source>Export Firmware Sources Into</source>
  <translation>Firmware-Quellen exportieren nach</translation></message>
<message><source>Export for Model Explorer</source>
  <translation>Für Model Explorer exportieren</translation></message>
<message><source>Model Explorer graphs (*.json)</source>
  <translation>Model-Explorer-Graphen (*.json)</translation></message>
<message><source>Save Weights</source>
  <translation>Gewichte speichern</translation></message>
<message><source>NumPy arrays (*.npy)</source>
  <translation>NumPy-Arrays (*.npy)</translation></message>
<message><source>Import Recipe</source>
  <translation>Rezept importieren</translation></message>
<message><source>Export Recipe</source>
  <translation>Rezept exportieren</translation></message>
<message><source>Overwriting drops that change.</source>
  <translation>Überschreiben verwirft diese Änderung.</translation></message>
<message><source>Try the Sample</source>
  <translation>Beispiel testen</translation></message>
<message><source>Open a File…</source>
  <translation>Datei öffnen…</translation></message>
<message><source>Open by Name…</source>
  <translation>Nach Namen öffnen…</translation></message>
<message><source>More samples:</source>
  <translation>Weitere Beispiele:</translation></message>
<message><source>Shape Detector</source>
  <translation>Formendetektor</translation></message>
<message><source>Keyword Spotter</source>
  <translation>Schlüsselworterkenner</translation></message>
<message><source>Put a PyTorch model on an edge device</source>
  <translation>Ein PyTorch-Modell auf ein Edge-Gerät bringen</translation></message>
<message><source>Drop a .pt2, .tflite or .onnx file here, or choose one. A .py model, a finished .pte, an .etdp trace and a saved project open too. To export your own model:</source>
  <translation>Legen Sie hier eine .pt2-, .tflite- oder .onnx-Datei ab oder wählen Sie eine. Auch ein .py-Modell, eine fertige .pte, ein .etdp-Trace und ein gespeichertes Projekt lassen sich öffnen. So exportieren Sie Ihr eigenes Modell:</translation></message>
<message><source>Recent</source>
  <translation>Zuletzt geöffnet</translation></message>
<message><source>trying…</source>
  <translation>wird ausprobiert…</translation></message>
<message><source>turn automatic repairs on</source>
  <translation>automatische Reparaturen einschalten</translation></message>
<message><source>use %1</source>
  <translation>%1 verwenden</translation></message>
<message><source>exact</source>
  <translation>exakt</translation></message>
<message><source>approximate: %1, simulated</source>
  <translation>näherungsweise: %1, simuliert</translation></message>
<message><source>delegate again</source>
  <translation>wieder delegieren</translation></message>
<message><source>less rounding error</source>
  <translation>weniger Rundungsfehler</translation></message>
<message><source>Sensitivity shows which layers to keep in float</source>
  <translation>Sensitivität zeigt, welche Schichten in Float bleiben sollten</translation></message>
<message><source>Approximated</source>
  <translation>Angenähert</translation></message>
<message><source>Resizing repeats pixels, where the model interpolates.</source>
  <translation>Das Skalieren wiederholt Pixel, wo das Modell interpoliert.</translation></message>
<message><source>A cheaper activation stands in for the model's.</source>
  <translation>Eine billigere Aktivierung ersetzt die des Modells.</translation></message>
<message><source>take the rewrite back</source>
  <translation>die Umformung zurücknehmen</translation></message>
<message><source>RAM %1, estimated; flash %2</source>
  <translation>RAM %1, geschätzt; Flash %2</translation></message>
<message><source>no setting makes it fit; Search can compress the model</source>
  <translation>mit keiner Einstellung passt es; die Suche kann das Modell komprimieren</translation></message>
<message><source>no rewrite helps; change the model, or the target</source>
  <translation>keine Umformung hilft; ändern Sie das Modell oder das Ziel</translation></message>
<message><source>Log</source>
  <translation>Log</translation></message>
<message><source>Builds, runs and what the device prints appear here.</source>
  <translation>Hier erscheinen Builds, Läufe und die Meldungen des Geräts.</translation></message>
<message><source>Opened %1</source>
  <translation>%1 geöffnet</translation></message>
<message><source>Reloaded %1</source>
  <translation>%1 neu geladen</translation></message>
<message><source>No longer matches: %1</source>
  <translation>Passt nicht mehr: %1</translation></message>
<message><source>Installed %1</source>
  <translation>%1 installiert</translation></message>
<message><source>Not built: %1</source>
  <translation>Nicht gebaut: %1</translation></message>
<message><source>Built %1: %2</source>
  <translation>%1 gebaut: %2</translation></message>
<message><source>Compiled with %1: program %2</source>
  <translation>Kompiliert mit %1: Programm %2</translation></message>
<message><source>Run %1: %2</source>
  <translation>Lauf %1: %2</translation></message>
<message><source>Limit the RAM</source>
  <translation>RAM begrenzen</translation></message>
<message><source>Limit the Flash</source>
  <translation>Flash begrenzen</translation></message>
<message><source>Methods</source>
  <translation>Methoden</translation></message>
<message><source>Not built</source>
  <translation>Nicht gebaut</translation></message>
<message><source>Repaired</source>
  <translation>Repariert</translation></message>
<message><source>Plain quantization gave an SNR of %1, simulated, so the build was repaired (%2). Raised nodes, marked ↑, use a wider type.</source>
  <translation>Einfache Quantisierung ergab einen SNR von %1, simuliert, daher wurde der Build repariert (%2). Angehobene Knoten, mit ↑ markiert, nutzen einen breiteren Typ.</translation></message>
<message><source>Text</source>
  <translation>Text</translation></message>
<message><source>Speed</source>
  <translation>Tempo</translation></message>
<message><source>Summary</source>
  <translation>Übersicht</translation></message>
<message><source>Profile</source>
  <translation>Profil</translation></message>
<message><source>By size</source>
  <translation>Nach Größe</translation></message>
<message><source>Contents</source>
  <translation>Inhalt</translation></message>
<message><source>Problems (%1)</source>
  <translation>Probleme (%1)</translation></message>
<message><source>Causes</source>
  <translation>Ursachen</translation></message>
<message><source>E&amp;xperiments</source>
  <translation>E&amp;xperimente</translation></message>
<message><source>Search &amp;Afresh</source>
  <translation>Suche &amp;neu beginnen</translation></message>
<message><source>Compare Two R&amp;uns</source>
  <translation>Zwei &amp;Läufe vergleichen</translation></message>
<message><source>Re&amp;name Run…</source>
  <translation>Lauf umbe&amp;nennen…</translation></message>
<message><source>Delete Runs</source>
  <translation>Läufe löschen</translation></message>
<message><source>Compare</source>
  <translation>Vergleichen</translation></message>
<message><source>Compares the two marked runs, or the marked one with the one before it. Ctrl-click marks a second.</source>
  <translation>Vergleicht die zwei markierten Läufe oder den markierten mit dem davor. Strg+Klick markiert einen zweiten.</translation></message>
<message><source>Rename…</source>
  <translation>Umbenennen…</translation></message>
<message><source>Delete</source>
  <translation>Löschen</translation></message>
<message><source>Deletes the marked runs. Undo brings them back.</source>
  <translation>Löscht die markierten Läufe. Rückgängig holt sie zurück.</translation></message>
<message><source>Rename Run</source>
  <translation>Lauf umbenennen</translation></message>
<message><source>A name for run %1:</source>
  <translation>Ein Name für Lauf %1:</translation></message>
<message><source>Delete Run %1</source>
  <translation>Lauf %1 löschen</translation></message>
<message><source>Run %1 has no profile</source>
  <translation>Lauf %1 hat kein Profil</translation></message>
<message><source>It was simulated by %1, whose times say nothing about the chip. See Estimates.</source>
  <translation>Er wurde von %1 simuliert, dessen Zeiten nichts über den Chip aussagen. Siehe Schätzungen.</translation></message>
<message><source>At %1 MHz</source>
  <translation>Bei %1 MHz</translation></message>
<message><source>At an unknown clock</source>
  <translation>Bei unbekanntem Takt</translation></message>
<message><source>Run %1, not the graph above</source>
  <translation>Lauf %1, nicht der Graph oben</translation></message>
<message><source>Waiting for %1</source>
  <translation>Warten auf %1</translation></message>
<message><source>Its estimates for this recipe appear here when it is done.</source>
  <translation>Die Schätzungen für dieses Rezept erscheinen hier, sobald sie vorliegen.</translation></message>
<message><source>Generated text</source>
  <translation>Erzeugter Text</translation></message>
<message><source>Repair</source>
  <translation>Reparieren</translation></message>
<message><source>Find Why</source>
  <translation>Warum?</translation></message>
<message><source>Search…</source>
  <translation>Suchen…</translation></message>
<message><source>Shows what stays on the CPU, and why</source>
  <translation>Zeigt, was auf der CPU bleibt und warum</translation></message>
<message><source>Tried, and it works: %1</source>
  <translation>Ausprobiert, und es hilft: %1</translation></message>
<message><source>To mend it, %1</source>
  <translation>Abhilfe: %1</translation></message>
<message><source>Trying…</source>
  <translation>Probiere…</translation></message>
<message><source>Board</source>
  <translation>Board</translation></message>
<message><source>Give the memory that your firmware leaves for the model, such as 512 KiB. The project keeps these figures, and an empty one sets no limit.</source>
  <translation>Geben Sie den Speicher an, den Ihre Firmware dem Modell lässt, etwa 512 KiB. Das Projekt behält diese Werte; ein leeres Feld setzt keine Grenze.</translation></message>
<message><source>Target</source>
  <translation>Ziel</translation></message>
<message><source>Clock (MHz)</source>
  <translation>Takt (MHz)</translation></message>
<message><source>only for firmware that you cannot rebuild</source>
  <translation>nur für Firmware, die Sie nicht neu bauen können</translation></message>
<message><source>Slow RAM</source>
  <translation>Langsames RAM</translation></message>
<message><source>external RAM, if it has any</source>
  <translation>externes RAM, falls vorhanden</translation></message>
<message><source>Fixed method pool</source>
  <translation>Fester Methoden-Pool</translation></message>
<message><source>Fixed temp pool</source>
  <translation>Fester Temp-Pool</translation></message>
<message><source>Board File</source>
  <translation>Board-Datei</translation></message>
<message><source>From a File…</source>
  <translation>Aus einer Datei…</translation></message>
<message><source>'{}' is no clock in MHz</source>
  <translation>'{}' ist kein Takt in MHz</translation></message>
<message><source>'{}' is no size, such as 512 KiB</source>
  <translation>'{}' ist keine Größe wie 512 KiB</translation></message>
<message><source>Use No Board</source>
  <translation>Kein Board verwenden</translation></message>
<message><source>Set Board to %1</source>
  <translation>Board auf %1 setzen</translation></message>
<message><source>My board</source>
  <translation>Mein Board</translation></message>
<message><source>Edit the Board</source>
  <translation>Board bearbeiten</translation></message>
<message><source>Set Target to %1</source>
  <translation>Ziel auf %1 setzen</translation></message>
<message><source>Change Target Options</source>
  <translation>Zieloptionen ändern</translation></message>
<message><source>Set Precision to %1</source>
  <translation>Präzision auf %1 setzen</translation></message>
<message><source>Set Dim Order to %1</source>
  <translation>Dim-Folge auf %1 setzen</translation></message>
<message><source>Use Integer I/O</source>
  <translation>Integer-E/A verwenden</translation></message>
<message><source>Use Float I/O</source>
  <translation>Float-E/A verwenden</translation></message>
<message><source>Support ExecuTorch %1</source>
  <translation>ExecuTorch %1 unterstützen</translation></message>
<message><source>Change Calibration Data</source>
  <translation>Kalibrierdaten ändern</translation></message>
<message><source>Pin Shapes</source>
  <translation>Formen fixieren</translation></message>
<message><source>Add a Model as a Method</source>
  <translation>Modell als Methode hinzufügen</translation></message>
<message><source>Every %1</source>
  <translation>Alle %1</translation></message>
<message><source>Module %1</source>
  <translation>Modul %1</translation></message>
<message><source>Delegate %1</source>
  <translation>%1 delegieren</translation></message>
<message><source>Keep %1 on the CPU</source>
  <translation>%1 auf der CPU lassen</translation></message>
<message><source>Set %1 to %2</source>
  <translation>%1 auf %2 setzen</translation></message>
<message><source>Reset Node Settings</source>
  <translation>Knoteneinstellungen zurücksetzen</translation></message>
<message><source>Keep %2 in %1</source>
  <translation>%2 in %1 lassen</translation></message>
<message><source>Quantize %2 to %1</source>
  <translation>%2 auf %1 quantisieren</translation></message>
<message><source>Preview</source>
  <translation>Vorschau</translation></message>
<message><source>Conversions</source>
  <translation>Konvertierungen</translation></message>
<message><source>Program</source>
  <translation>Programm</translation></message>
<message><source>This will ask for calibration data.</source>
  <translation>Dafür werden Kalibrierdaten abgefragt.</translation></message>
<message><source>It would not build: %1</source>
  <translation>Der Build würde scheitern: %1</translation></message>
<message><source>A preview. It would change %1.</source>
  <translation>Eine Vorschau. Sie würde %1 ändern.</translation></message>
<message><source>%1 Options</source>
  <translation>Optionen für %1</translation></message>
<message><source>In a recipe: %1</source>
  <translation>Im Rezept: %1</translation></message>
<message><source>Input Shapes</source>
  <translation>Eingabeformen</translation></message>
<message><source>A program has fixed shapes. A dimension that was exported as dynamic takes the size given here, or else that of the export's example. No other dimension can change.</source>
  <translation>Ein Programm hat feste Formen. Eine dynamisch exportierte Dimension erhält die hier angegebene Größe, sonst die des Beispiels beim Export. Andere Dimensionen lassen sich nicht ändern.</translation></message>
<message><source>as exported</source>
  <translation>wie exportiert</translation></message>
<message><source>the shape of %1</source>
  <translation>die Form von %1</translation></message>
<message><source>Undo</source>
  <translation>Rückgängig</translation></message>
<message><source>Install…</source>
  <translation>Installieren…</translation></message>
<message><source>Pin Shapes…</source>
  <translation>Formen fixieren…</translation></message>
<message><source>Dismiss</source>
  <translation>Ausblenden</translation></message>
<message><source>Build Again</source>
  <translation>Neu bauen</translation></message>
<message><source>Compile Again</source>
  <translation>Neu kompilieren</translation></message>
<message><source>The model has changed, and these edits no longer match: %1. They are out of the recipe; Undo brings them back.</source>
  <translation>Das Modell hat sich geändert, und diese Änderungen passen nicht mehr: %1. Sie wurden aus dem Rezept entfernt; „Rückgängig“ holt sie zurück.</translation></message>
<message><source>That needs %1, which is not installed.</source>
  <translation>Dafür muss %1 installiert sein.</translation></message>
<message><source>The placement is ready. To make a program of it, install %1.</source>
  <translation>Die Platzierung ist fertig. Installieren Sie %1, um daraus ein Programm zu erzeugen.</translation></message>
<message><source>This recipe is not built: %1</source>
  <translation>Dieses Rezept ist nicht gebaut: %1</translation></message>
<message><source>The graph shows the last one that was.</source>
  <translation>Der Graph zeigt das zuletzt gebaute.</translation></message>
<message><source>The placement stands, but there is no program.</source>
  <translation>Die Platzierung steht, aber es gibt kein Programm.</translation></message>
<message><source>%1 more are listed under Problems.</source>
  <translation>Weitere unter Probleme: %1.</translation></message>
<message><source>Test data</source>
  <translation>Testdaten</translation></message>
<message><source>The test data is random, so accuracy means nothing.</source>
  <translation>Die Testdaten sind zufällig, die Genauigkeit sagt daher nichts aus.</translation></message>
<message><source>Model</source>
  <translation>Modell</translation></message>
<message><source>Trace</source>
  <translation>Trace</translation></message>
<message><source>A trace does not state its clock, so it is shown in ticks. Set Model &gt; Trace Clock for times: 1000 MHz on Linux and Android.</source>
  <translation>Ein Trace nennt seinen Takt nicht und wird daher in Ticks gezeigt. Für Zeiten setzen Sie Modell &gt; Trace-Takt: 1000 MHz unter Linux und Android.</translation></message>
<message><source>{} was cancelled</source>
  <translation>{} wurde abgebrochen</translation></message>
<message><source>No program</source>
  <translation>Kein Programm</translation></message>
<message><source>time ×%1</source>
  <translation>Zeit ×%1</translation></message>
<message><source>Figures</source>
  <translation>Kennzahlen</translation></message>
<message><source>Recipes</source>
  <translation>Rezepte</translation></message>
<message><source>Back to the Graph</source>
  <translation>Zurück zum Graphen</translation></message>
<message><source>Left run</source>
  <translation>Linker Lauf</translation></message>
<message><source>Right run</source>
  <translation>Rechter Lauf</translation></message>
<message><source>Compiling…</source>
  <translation>Kompilieren…</translation></message>
<message><source>Placement or precision differs for %1</source>
  <translation>Platzierung oder Präzision weicht bei %1 ab</translation></message>
<message><source>unless flagged, %1</source>
  <translation>wo nicht markiert: %1</translation></message>
<message><source>partitions %1 → %2</source>
  <translation>Partitionen %1 → %2</translation></message>
<message><source>times %1</source>
  <translation>Zeiten %1</translation></message>
<message><source>Not compared with float: %1</source>
  <translation>Nicht mit Float verglichen: %1</translation></message>
<message><source>Float</source>
  <translation>Float</translation></message>
<message><source>the model in LibTorch</source>
  <translation>das Modell in LibTorch</translation></message>
<message><source>Run %1 was not scored</source>
  <translation>Lauf %1 wurde nicht bewertet</translation></message>
<message><source>No scores yet</source>
  <translation>Noch keine Metriken</translation></message>
<message><source>Choose test data and press Deploy. The scores appear here, with the samples whose answer changed.</source>
  <translation>Wählen Sie Testdaten und dann „Ausführen“. Die Metriken erscheinen hier, mit den Beispielen, deren Antwort sich geändert hat.</translation></message>
<message numerus="yes"><source>%1 on %Ln samples</source>
  <translation><numerusform>%1 bei %Ln Beispiel</numerusform><numerusform>%1 bei %Ln Beispielen</numerusform></translation></message>
<message><source>Not compared with %1: %2</source>
  <translation>Kein Vergleich (%1): %2</translation></message>
<message><source>measured in LibTorch</source>
  <translation>gemessen in LibTorch</translation></message>
<message><source>%L1 of %L2</source>
  <translation>%L1 von %L2</translation></message>
<message><source>The data settings are changed. Deploy again.</source>
  <translation>Die Dateneinstellungen sind geändert. Erneut bereitstellen.</translation></message>
<message><source>Scoring</source>
  <translation>Bewertung</translation></message>
<message><source>These apply from the next deployment on.</source>
  <translation>Dies gilt ab der nächsten Ausführung.</translation></message>
<message><source>Tell from the output and the labels</source>
  <translation>Aus Ausgabe und Labels ableiten</translation></message>
<message><source>Classification</source>
  <translation>Klassifikation</translation></message>
<message><source>Segmentation</source>
  <translation>Segmentierung</translation></message>
<message><source>Anomaly detection by reconstruction</source>
  <translation>Anomalieerkennung durch Rekonstruktion</translation></message>
<message><source>Other: do not score by the labels</source>
  <translation>Andere: nicht nach Labels bewerten</translation></message>
<message><source>Object detection</source>
  <translation>Objekterkennung</translation></message>
<message><source>Keyword spotting</source>
  <translation>Schlüsselworterkennung</translation></message>
<message><source>Enhancement of sound</source>
  <translation>Klangverbesserung</translation></message>
<message><source>A picture</source>
  <translation>Ein Bild</translation></message>
<message><source>An embedding</source>
  <translation>Ein Embedding</translation></message>
<message><source>Regression</source>
  <translation>Regression</translation></message>
<message><source>Task</source>
  <translation>Aufgabe</translation></message>
<message><source>Top-k</source>
  <translation>Top-k</translation></message>
<message><source>besides 1 and 5, such as 2, 3</source>
  <translation>außer 1 und 5, z. B. 2, 3</translation></message>
<message><source>Run the float model with every deployment</source>
  <translation>Float-Modell bei jeder Ausführung mitrechnen</translation></message>
<message><source>That is slower, and adds SNR, cosine and absolute errors to a run with labels.</source>
  <translation>Das ist langsamer und ergänzt einen Lauf mit Labels um SNR, Kosinus und absolute Fehler.</translation></message>
<message><source>Your own scorer</source>
  <translation>Eigener Scorer</translation></message>
<message><source>Its last argument is a folder with outputs.npz, labels.npy and names.txt. It prints its figures as lines such as "mAP: 0.42", or as a JSON object.</source>
  <translation>Sein letztes Argument ist ein Ordner mit outputs.npz, labels.npy und names.txt. Er gibt seine Kennzahlen als Zeilen wie "mAP: 0.42" oder als JSON-Objekt aus.</translation></message>
<message><source>such as: python3 mean_ap.py --iou 0.5</source>
  <translation>z. B.: python3 mean_ap.py --iou 0.5</translation></message>
<message><source>Runs in</source>
  <translation>Läuft in</translation></message>
<message><source>top-k</source>
  <translation>Top-k</translation></message>
<message><source>Install %1</source>
  <translation>%1 installieren</translation></message>
<message><source>pip downloads these into %1. You can go on working meanwhile.</source>
  <translation>pip lädt diese Pakete nach %1 herunter. Sie können währenddessen weiterarbeiten.</translation></message>
<message><source>Install</source>
  <translation>Installieren</translation></message>
<message><source>Accept and Install</source>
  <translation>Akzeptieren und installieren</translation></message>
<message><source>&amp;Quantization</source>
  <translation>&amp;Quantisierung</translation></message>
<message><source>Range &amp;Method</source>
  <translation>Bereichs&amp;methode</translation></message>
<message><source>&amp;Min/Max</source>
  <translation>&amp;Min/Max</translation></message>
<message><source>Moving &amp;Average</source>
  <translation>&amp;Gleitender Mittelwert</translation></message>
<message><source>&amp;Percentile…</source>
  <translation>&amp;Perzentil…</translation></message>
<message><source>&amp;Least Squared Error</source>
  <translation>&amp;Kleinster quadratischer Fehler</translation></message>
<message><source>Reset &amp;Clipping Ranges</source>
  <translation>&amp;Kappungsbereiche zurücksetzen</translation></message>
<message><source>Reset Clipping Ranges</source>
  <translation>Kappungsbereiche zurücksetzen</translation></message>
<message><source>Repair &amp;Automatically</source>
  <translation>&amp;Automatisch reparieren</translation></message>
<message><source>Apply &amp;Exact Remedies</source>
  <translation>&amp;Exakte Abhilfen anwenden</translation></message>
<message><source>Accept &amp;Loss</source>
  <translation>Ver&amp;lust hinnehmen</translation></message>
<message><source>&amp;Refine…</source>
  <translation>&amp;Verfeinern…</translation></message>
<message><source>&amp;Train…</source>
  <translation>&amp;Trainieren…</translation></message>
<message><source>&amp;Discard Tuned Weights</source>
  <translation>&amp;Optimierte Gewichte verwerfen</translation></message>
<message><source>Discard Tuned Weights</source>
  <translation>Optimierte Gewichte verwerfen</translation></message>
<message><source>Percentile</source>
  <translation>Perzentil</translation></message>
<message><source>Clip each end of a tensor at this percentile:</source>
  <translation>Beide Enden eines Tensors bei diesem Perzentil kappen:</translation></message>
<message><source>Change Range Method</source>
  <translation>Bereichsmethode ändern</translation></message>
<message><source>Refine</source>
  <translation>Verfeinern</translation></message>
<message><source>Equalizes channels, raises the precision of sensitive tensors, and rounds the weights so that their errors cancel. It needs no labels. Every fifth calibration sample is held back, and a step stays only if it helps there.</source>
  <translation>Gleicht Kanäle an, erhöht die Präzision empfindlicher Tensoren und rundet die Gewichte so, dass sich ihre Fehler aufheben. Labels sind nicht nötig. Jedes fünfte Kalibrierbeispiel wird zurückgehalten, und ein Schritt bleibt nur, wenn er dort hilft.</translation></message>
<message><source>% of the model</source>
  <translation>% des Modells</translation></message>
<message><source>Nodes in 16 bits or float are more exact, but slower.</source>
  <translation>Knoten in 16 Bit oder Float sind genauer, aber langsamer.</translation></message>
<message><source>May leave &amp;int8</source>
  <translation>Darf &amp;int8 verlassen</translation></message>
<message><source>&amp;Refine</source>
  <translation>&amp;Verfeinern</translation></message>
<message><source>Cancelled. The recipe is as it was.</source>
  <translation>Abgebrochen. Das Rezept ist unverändert.</translation></message>
<message><source>Refining</source>
  <translation>Verfeinerung</translation></message>
<message><source>On %1 held-back samples, the simulated SNR went from %2 to %3 dB.</source>
  <translation>An %1 zurückgehaltenen Beispielen ging das simulierte SNR von %2 auf %3 dB.</translation></message>
<message><source>Kept, %1 dB: %2</source>
  <translation>Behalten, %1 dB: %2</translation></message>
<message><source>Dropped, %1 dB: %2</source>
  <translation>Verworfen, %1 dB: %2</translation></message>
<message><source>Top-1</source>
  <translation>Top-1</translation></message>
<message><source>Agreement with float</source>
  <translation>Übereinstimmung mit Float</translation></message>
<message><source>The simulated loss on the training batches went from %1 to %2.</source>
  <translation>Der simulierte Verlust auf den Trainings-Batches ging von %1 auf %2.</translation></message>
<message><source>Stopped after %1 of %2 steps.</source>
  <translation>Nach %1 von %2 Schritten gestoppt.</translation></message>
<message><source>Finished.</source>
  <translation>Fertig.</translation></message>
<message><source>Deploy to score it on other samples.</source>
  <translation>„Ausführen“ bewertet es an anderen Beispielen.</translation></message>
<message><source>Quantization-Aware Training</source>
  <translation>Quantisierungsbewusstes Training</translation></message>
<message><source>Trains the weights of the quantized layers, starting from the recipe's refined or trained ones if it has any. They are saved with the project.</source>
  <translation>Trainiert die Gewichte der quantisierten Schichten, ausgehend von den verfeinerten oder trainierten des Rezepts, falls vorhanden. Sie werden mit dem Projekt gespeichert.</translation></message>
<message><source>&amp;Stop</source>
  <translation>&amp;Stopp</translation></message>
<message><source>Res&amp;ume</source>
  <translation>&amp;Fortsetzen</translation></message>
<message><source>&amp;Train</source>
  <translation>&amp;Trainieren</translation></message>
<message><source>The labels</source>
  <translation>Labels</translation></message>
<message><source>The float model</source>
  <translation>Float-Modell</translation></message>
<message><source>About how many quantization steps a weight may move in one update. It falls to zero.</source>
  <translation>Um etwa wie viele Quantisierungsstufen sich ein Gewicht je Aktualisierung ändern darf. Der Wert fällt auf null.</translation></message>
<message><source>&amp;Data</source>
  <translation>&amp;Daten</translation></message>
<message><source>&amp;Learn from</source>
  <translation>&amp;Lernen von</translation></message>
<message><source>St&amp;eps</source>
  <translation>S&amp;chritte</translation></message>
<message><source>&amp;Batch size</source>
  <translation>&amp;Batchgröße</translation></message>
<message><source>&amp;Rate</source>
  <translation>&amp;Rate</translation></message>
<message><source>Training</source>
  <translation>Training</translation></message>
<message><source>Train</source>
  <translation>Trainieren</translation></message>
<message><source>Progress</source>
  <translation>Fortschritt</translation></message>
<message><source>Close</source>
  <translation>Schließen</translation></message>
<message><source>cannot encode the screenshot</source>
  <translation>der Screenshot kann nicht kodiert werden</translation></message>
<message><source>'{}' is a trace; open it with inspect</source>
  <translation>'{}' ist ein Trace; öffnen Sie ihn mit inspect</translation></message>
<message><source>Welcome</source>
  <translation>Willkommen</translation></message>
<message><source>Copied: %1</source>
  <translation>Kopiert: %1</translation></message>
<message><source>&amp;File</source>
  <translation>&amp;Datei</translation></message>
<message><source>&amp;Open…</source>
  <translation>Ö&amp;ffnen…</translation></message>
<message><source>Open &amp;by Name…</source>
  <translation>Nach &amp;Namen öffnen…</translation></message>
<message><source>Open Rece&amp;nt</source>
  <translation>&amp;Zuletzt geöffnet</translation></message>
<message><source>&amp;Examples</source>
  <translation>B&amp;eispielmodelle</translation></message>
<message><source>Fashion-MNIST sample, with data</source>
  <translation>Fashion-MNIST-Beispiel, mit Daten</translation></message>
<message><source>Shape detector, with data</source>
  <translation>Formendetektor, mit Daten</translation></message>
<message><source>Keyword spotter, with data</source>
  <translation>Schlüsselworterkenner, mit Daten</translation></message>
<message><source>Load &amp;Weights…</source>
  <translation>&amp;Gewichte laden…</translation></message>
<message><source>&amp;Reload</source>
  <translation>Neu &amp;laden</translation></message>
<message><source>&amp;Save Project</source>
  <translation>Projekt &amp;speichern</translation></message>
<message><source>Save Project &amp;As…</source>
  <translation>Projekt speichern &amp;unter…</translation></message>
<message><source>Export &amp;Program…</source>
  <translation>&amp;Programm exportieren…</translation></message>
<message><source>Export Program and &amp;Weights…</source>
  <translation>Programm und &amp;Gewichte exportieren…</translation></message>
<message><source>Export In&amp;termediates…</source>
  <translation>Z&amp;wischendateien exportieren…</translation></message>
<message><source>Export &amp;Firmware Sources…</source>
  <translation>Firmware-&amp;Quellen exportieren…</translation></message>
<message><source>Export for &amp;Model Explorer…</source>
  <translation>Für &amp;Model Explorer exportieren…</translation></message>
<message><source>Export Re&amp;cipe…</source>
  <translation>&amp;Rezept exportieren…</translation></message>
<message><source>&amp;Import Recipe…</source>
  <translation>Rezept &amp;importieren…</translation></message>
<message><source>&amp;Quit</source>
  <translation>&amp;Beenden</translation></message>
<message><source>Export &amp;View</source>
  <translation>&amp;Ansicht exportieren</translation></message>
<message><source>Report as HTML</source>
  <translation>Bericht als HTML</translation></message>
<message><source>Graph as PNG</source>
  <translation>Graph als PNG</translation></message>
<message><source>Graph as SVG</source>
  <translation>Graph als SVG</translation></message>
<message><source>Graph as DOT</source>
  <translation>Graph als DOT</translation></message>
<message><source>Nodes as CSV</source>
  <translation>Knoten als CSV</translation></message>
<message><source>&amp;Edit</source>
  <translation>&amp;Bearbeiten</translation></message>
<message><source>Redo</source>
  <translation>Wiederholen</translation></message>
<message><source>&amp;Copy Names</source>
  <translation>Namen &amp;kopieren</translation></message>
<message><source>Copy as Command &amp;Line</source>
  <translation>Als &amp;Befehlszeile kopieren</translation></message>
<message><source>&amp;Find Layer</source>
  <translation>Schicht &amp;suchen</translation></message>
<message><source>Reset &amp;Node Settings</source>
  <translation>Knoteneinstellungen &amp;zurücksetzen</translation></message>
<message><source>&amp;View</source>
  <translation>&amp;Ansicht</translation></message>
<message><source>Command &amp;Palette…</source>
  <translation>&amp;Befehlspalette…</translation></message>
<message><source>Pa&amp;nels</source>
  <translation>&amp;Panels</translation></message>
<message><source>&amp;Reset Layout</source>
  <translation>Layout &amp;zurücksetzen</translation></message>
<message><source>Go to the Graph</source>
  <translation>Zum Graphen</translation></message>
<message><source>Go to the Inspector</source>
  <translation>Zum Inspektor</translation></message>
<message><source>Go to the Reports</source>
  <translation>Zu den Berichten</translation></message>
<message><source>Source &amp;Editor…</source>
  <translation>Quelltext&amp;editor…</translation></message>
<message><source>&amp;Model</source>
  <translation>&amp;Modell</translation></message>
<message><source>Deploy</source>
  <translation>Ausführen</translation></message>
<message><source>&amp;Devices…</source>
  <translation>&amp;Geräte…</translation></message>
<message><source>&amp;Calibration Data…</source>
  <translation>&amp;Kalibrierdaten…</translation></message>
<message><source>&amp;Test Data…</source>
  <translation>&amp;Testdaten…</translation></message>
<message><source>&amp;Board…</source>
  <translation>&amp;Board…</translation></message>
<message><source>Target &amp;Options…</source>
  <translation>Ziel&amp;optionen…</translation></message>
<message><source>Input &amp;Shapes…</source>
  <translation>&amp;Eingabeformen…</translation></message>
<message><source>Add a Model as a Method…</source>
  <translation>Modell als Methode hinzufügen…</translation></message>
<message><source>Oldest &amp;Runtime</source>
  <translation>Älteste &amp;Runtime</translation></message>
<message><source>ExecuTorch %1</source>
  <translation>ExecuTorch %1</translation></message>
<message><source>Trace Cloc&amp;k…</source>
  <translation>Tra&amp;ce-Takt…</translation></message>
<message><source>Model &amp;Properties</source>
  <translation>&amp;Modelleigenschaften</translation></message>
<message><source>Trace Clock</source>
  <translation>Trace-Takt</translation></message>
<message><source>Ticks on the device, in MHz:</source>
  <translation>Ticks auf dem Gerät, in MHz:</translation></message>
<message><source>&amp;Help</source>
  <translation>&amp;Hilfe</translation></message>
<message><source>&amp;About Lowerdeck</source>
  <translation>Über &amp;Lowerdeck</translation></message>
<message><source>About Lowerdeck</source>
  <translation>Über Lowerdeck</translation></message>
<message><source>Lowerdeck %1 compiles PyTorch models into ExecuTorch programs.

It is free software under the GNU GPL, version 3, and is built on Qt, Graphviz, QCustomPlot and LibTorch.</source>
  <translation>Lowerdeck %1 kompiliert PyTorch-Modelle zu ExecuTorch-Programmen.

Es ist freie Software unter der GNU GPL, Version 3, und baut auf Qt, Graphviz, QCustomPlot und LibTorch auf.</translation></message>
<message><source>Choose…</source>
  <translation>Wählen…</translation></message>
<message><source>None</source>
  <translation>Keines</translation></message>
<message><source>Edit This Board…</source>
  <translation>Dieses Board bearbeiten…</translation></message>
<message><source>Describe Your Board…</source>
  <translation>Eigenes Board beschreiben…</translation></message>
<message><source>its RAM, flash and clock</source>
  <translation>RAM, Flash und Takt</translation></message>
<message><source>Microcontrollers</source>
  <translation>Mikrocontroller</translation></message>
<message><source>Linux boards</source>
  <translation>Linux-Boards</translation></message>
<message><source>Phones</source>
  <translation>Smartphones</translation></message>
<message><source>RAM %1</source>
  <translation>RAM %1</translation></message>
<message><source>Toolbar</source>
  <translation>Werkzeugleiste</translation></message>
<message><source>Dim order</source>
  <translation>Dim-Folge</translation></message>
<message><source>Inputs, outputs</source>
  <translation>Ein-/Ausgaben</translation></message>
<message><source>Integer</source>
  <translation>Integer</translation></message>
<message><source>Method</source>
  <translation>Methode</translation></message>
<message><source>Calibration data</source>
  <translation>Kalibrierdaten</translation></message>
<message><source>Run the test data on the device, and chart the result (%1)</source>
  <translation>Testdaten auf dem Gerät ausführen und das Ergebnis darstellen (%1)</translation></message>
<message><source>Of the program's 4-D inputs and outputs: contiguous or channels-last</source>
  <translation>Für die 4-D-Ein- und -Ausgaben des Programms: contiguous oder channels-last</translation></message>
<message><source>Take and return integers, with no conversion at either end. Needs a quantized model.</source>
  <translation>Integer annehmen und zurückgeben, ohne Konvertierung an beiden Enden. Erfordert ein quantisiertes Modell.</translation></message>
<message><source>Target options</source>
  <translation>Zieloptionen</translation></message>
<message><source>own</source>
  <translation>eigene</translation></message>
<message><source>as the model was quantized</source>
  <translation>wie das Modell quantisiert wurde</translation></message>
<message><source>New Tab</source>
  <translation>Neuer Tab</translation></message>
<message><source>Next Tab</source>
  <translation>Nächster Tab</translation></message>
<message><source>Previous Tab</source>
  <translation>Vorheriger Tab</translation></message>
<message><source>Close Tab</source>
  <translation>Tab schließen</translation></message>
<message><source>&amp;Theme</source>
  <translation>&amp;Design</translation></message>
<message><source>Light</source>
  <translation>Hell</translation></message>
<message><source>Dark</source>
  <translation>Dunkel</translation></message>
<message><source>&amp;Language</source>
  <translation>&amp;Sprache</translation></message>
<message><source>Open models</source>
  <translation>Geöffnete Modelle</translation></message>
<message><source>Unsaved Work</source>
  <translation>Ungespeicherte Arbeit</translation></message>
<message><source>Lowerdeck ended before the work on %1 was saved. Recover its recipe and runs?</source>
  <translation>Lowerdeck wurde beendet, bevor die Arbeit an %1 gespeichert war. Rezept und Läufe wiederherstellen?</translation></message>
<message><source>Recover</source>
  <translation>Wiederherstellen</translation></message>
<message><source>Discard</source>
  <translation>Verwerfen</translation></message>
<message><source>Ask Me Next Time</source>
  <translation>Später fragen</translation></message>
<message><source>Saved %1. Its README.md says what to do next.</source>
  <translation>%1 gespeichert. Die README.md darin nennt die nächsten Schritte.</translation></message>
<message><source>Saved %1</source>
  <translation>%1 gespeichert</translation></message>
<message><source>Reports</source>
  <translation>Berichte</translation></message>
<message><source>A trace holds times, but no graph</source>
  <translation>Ein Trace enthält Zeiten, aber keinen Graphen</translation></message>
<message><source>They are under Speed. To see times on the graph, open the model or its .pte and press Deploy.</source>
  <translation>Sie stehen unter Tempo. Um Zeiten im Graphen zu sehen, öffnen Sie das Modell oder seine .pte und drücken Sie Ausführen.</translation></message>
<message><source>No graph yet</source>
  <translation>Noch kein Graph</translation></message>
<message><source>It appears once a recipe builds. Change the settings in the toolbar or in Layers.</source>
  <translation>Er erscheint, sobald ein Rezept gebaut ist. Ändern Sie die Einstellungen in der Werkzeugleiste oder unter Schichten.</translation></message>
<message><source>Inferences traced: %1</source>
  <translation>Inferenzen im Trace: %1</translation></message>
<message><source>no program without %1</source>
  <translation>kein Programm ohne %1</translation></message>
<message><source>no program</source>
  <translation>kein Programm</translation></message>
<message><source>waiting for %1</source>
  <translation>wartet auf %1</translation></message>
<message><source>compiling took %1</source>
  <translation>Kompilieren dauerte %1</translation></message>
<message><source>Nothing to inspect</source>
  <translation>Nichts anzuzeigen</translation></message>
<message><source>Open a model, then select one of its nodes.</source>
  <translation>Öffnen Sie ein Modell und wählen Sie einen Knoten aus.</translation></message>
<message><source>Drag an end to clip %1.</source>
  <translation>Ein Ende ziehen, um %1 zu kappen.</translation></message>
<message><source>It shares its range with %1. Drag an end to clip both.</source>
  <translation>Der Wertebereich ist auch der von %1. Ziehen Sie an einem Ende, um beide zu begrenzen.</translation></message>
<message><source>The back end fixes this range.</source>
  <translation>Das Backend gibt diesen Bereich vor.</translation></message>
<message><source>Clip %1</source>
  <translation>%1 kappen</translation></message>
<message><source>Reset Range of %1</source>
  <translation>Bereich von %1 zurücksetzen</translation></message>
<message><source>Copy Names</source>
  <translation>Namen kopieren</translation></message>
<message><source>its outputs do not change with the input</source>
  <translation>seine Ausgaben ändern sich nicht mit der Eingabe</translation></message>
<message><source>{} values of out{} are not finite</source>
  <translation>{} Werte von out{} sind nicht endlich</translation></message>
<message><source>out{} is at {} dB against the simulation</source>
  <translation>out{} liegt bei {} dB gegenüber der Simulation</translation></message>
<message><source>{} of {} values of out{} are not the simulation's</source>
  <translation>{} von {} Werten von out{} sind nicht die der Simulation</translation></message>
<message><source>{} is faulty, so nothing is scored: {}; check that its firmware suits the program, and that an NPU reaches the program and the pools with no stale cache between</source>
  <translation>{} ist fehlerhaft, daher wird nichts bewertet: {}; prüfen Sie, ob die Firmware zum Programm passt und ob eine NPU das Programm und die Pools ohne veralteten Cache erreicht</translation></message>
<message><source>nothing is scored, since {} gave the same outputs for all {} samples: it is faulty, unless the program ignores its input, which this computer cannot try</source>
  <translation>nichts wird bewertet, da {} für alle {} Beispiele dieselben Ausgaben lieferte: es ist fehlerhaft, sofern das Programm seine Eingabe nicht ignoriert, was dieser Computer nicht prüfen kann</translation></message>
<message><source>the decoder's answer does not fit its input</source>
  <translation>die Antwort des Decoders passt nicht zu seiner Eingabe</translation></message>
<message><source>Generating text</source>
  <translation>Text wird erzeugt</translation></message>
<message><source>the latency may leave out the NPU's time: the CPU counted {} cycles, fewer than the NPU takes; use a counter that runs on while the core sleeps</source>
  <translation>der Latenz fehlt womöglich die Zeit der NPU: die CPU zählte {} Zyklen, weniger als die NPU braucht; verwenden Sie einen Zähler, der weiterläuft, während der Kern schläft</translation></message>
<message><source>{} was throttled, so its times may be too long: {}</source>
  <translation>{} wurde gedrosselt, die Zeiten können daher zu lang sein: {}</translation></message>
<message><source>its clock is not known; set the board's, or save the trace to see its ticks</source>
  <translation>sein Takt ist unbekannt; setzen Sie den des Boards, oder speichern Sie den Trace, um seine Ticks zu sehen</translation></message>
<message><source>it is of another program</source>
  <translation>gehört zu einem anderen Programm</translation></message>
<message><source>{} gave no trace to save</source>
  <translation>{} hat keinen Trace zum Speichern geliefert</translation></message>
<message><source>the device's trace gives no profile</source>
  <translation>der Trace des Geräts ergibt kein Profil</translation></message>
<message><source>cannot read the program</source>
  <translation>das Programm kann nicht gelesen werden</translation></message>
<message><source>{} gave no outputs</source>
  <translation>{} hat keine Ausgaben geliefert</translation></message>
<message><source>{} cannot resize inputs, so it ran a program for the example's sizes alone</source>
  <translation>{} kann die Größe von Eingaben nicht ändern und führte daher ein Programm nur für die Größen des Beispiels aus</translation></message>
<message><source>LibTorch simulates a model, not a finished program; use evaluate on the model</source>
  <translation>LibTorch simuliert ein Modell, kein fertiges Programm; verwenden Sie evaluate mit dem Modell</translation></message>
<message><source>the program needs the delegate {}, and {} has only {}</source>
  <translation>das Programm braucht das Delegate {}, und {} hat nur {}</translation></message>
<message><source>{} has no kernel for {}; name a kernel library that has it</source>
  <translation>{} hat keinen Kernel für {}; geben Sie eine Kernel-Bibliothek an, die ihn enthält</translation></message>
<message><source>the program takes {} KiB, and {} has room for {} KiB</source>
  <translation>das Programm belegt {} KiB, und {} hat Platz für {} KiB</translation></message>
<message><source>the program's tensors need {} KiB of memory, and {} has {} KiB for them</source>
  <translation>die Tensoren des Programms brauchen {} KiB Speicher, und {} hat dafür {} KiB</translation></message>
<message><source>the program was compiled with {} {}, and {} would run it with {}; use an SDK that is at least as new</source>
  <translation>das Programm wurde mit {} {} kompiliert, und {} würde es mit {} ausführen; verwenden Sie ein mindestens ebenso neues SDK</translation></message>
<message><source>{} has ExecuTorch {}, and the program is for {}; set the oldest runtime to {}</source>
  <translation>{} hat ExecuTorch {}, und das Programm ist für {}; setzen Sie die älteste Runtime auf {}</translation></message>
<message><source>{} has ExecuTorch {}, and programs are tested from {} on</source>
  <translation>{} hat ExecuTorch {}, und Programme sind ab {} getestet</translation></message>
<message><source>the program is for {}, but {} ({}) runs {}; change the target</source>
  <translation>das Programm ist für {}, aber {} ({}) führt {} aus; ändern Sie das Ziel</translation></message>
<message><source>{} cannot run the program</source>
  <translation>{} kann das Programm nicht ausführen</translation></message>
<message><source>{} has a {}; compile with --option helium={}</source>
  <translation>{} hat einen {}; kompilieren Sie mit --option helium={}</translation></message>
<message><source>the program's weights are in a .ptd file; put that beside it, under the same name</source>
  <translation>die Gewichte des Programms liegen in einer .ptd-Datei; legen Sie diese unter demselben Namen daneben</translation></message>
<message><source>{} cannot take a separate .ptd file</source>
  <translation>{} nimmt keine separate .ptd-Datei an</translation></message>
<message><source>{} {} of the program is {}, which Lowerdeck cannot convert</source>
  <translation>{} {} des Programms ist {}, was Lowerdeck nicht konvertieren kann</translation></message>
<message><source>input{} is dynamic, and runs at its largest shape, {}</source>
  <translation>input{} ist dynamisch und läuft mit seiner größten Form, {}</translation></message>
<message><source>there is no trace to save: this runs in {}, whose times say nothing of the target</source>
  <translation>es gibt keinen Trace zum Speichern: dies läuft in {}, und diese Zeiten sagen nichts über das Ziel aus</translation></message>
<message><source>Running the samples</source>
  <translation>Beispiele werden ausgeführt</translation></message>
<message><source>the device's answer for sample {} does not fit the program</source>
  <translation>die Antwort des Geräts für Beispiel {} passt nicht zum Programm</translation></message>
<message><source>output {} has {} bytes for sample {}, but its type {} needs {}</source>
  <translation>Ausgabe {} hat {} Bytes für Beispiel {}, aber ihr Typ {} braucht {}</translation></message>
<message><source>cannot score '{}'</source>
  <translation>'{}' kann nicht bewertet werden</translation></message>
<message><source>it was cancelled, so only the first {} of {} samples are scored</source>
  <translation>es wurde abgebrochen, daher sind nur die ersten {} von {} Beispielen bewertet</translation></message>
<message><source>the device answered {} of {} samples</source>
  <translation>das Gerät hat {} von {} Beispielen beantwortet</translation></message>
<message><source>Timing other sizes</source>
  <translation>Andere Größen werden gemessen</translation></message>
<message><source>partition {} has not been through its vendor's compiler</source>
  <translation>Partition {} hat den Hersteller-Compiler nicht durchlaufen</translation></message>
<message><source>a finished program for {} cannot run on this computer, since only the NPU understands it; evaluate its model to simulate it</source>
  <translation>ein fertiges Programm für {} kann auf diesem Computer nicht laufen, da nur die NPU es versteht; werten Sie zum Simulieren sein Modell aus</translation></message>
<message><source>the device's outputs do not fit the program</source>
  <translation>die Ausgaben des Geräts passen nicht zum Programm</translation></message>
<message><source>Transcribing</source>
  <translation>Transkription läuft</translation></message>
<message><source>'{}' has no transcript, though other clips have</source>
  <translation>'{}' hat kein Transkript, andere Aufnahmen aber schon</translation></message>
<message><source>--device names '{}' twice</source>
  <translation>--device nennt „{}“ zweimal</translation></message>
<message><source>--split needs --device for each of two or more identical devices</source>
  <translation>--split braucht je ein --device für zwei oder mehr gleiche Geräte</translation></message>
<message><source>the simulation in LibTorch has no option '{}'</source>
  <translation>die Simulation in LibTorch hat keine Option „{}“</translation></message>
<message><source>Lowerdeck has stored no samples on %1.</source>
  <translation>Lowerdeck hat auf %1 keine Beispiele abgelegt.</translation></message>
<message><source>The samples and programs in %1 on %2 were removed.</source>
  <translation>Die Beispiele und Programme in %1 auf %2 wurden entfernt.</translation></message>
<message><source>it has no PyTorch</source>
  <translation>PyTorch fehlt darin</translation></message>
<message><source>Looking for devices</source>
  <translation>Geräte werden gesucht</translation></message>
<message><source>{} needs no agreement to overwrite a firmware</source>
  <translation>{} braucht keine Zustimmung zum Überschreiben einer Firmware</translation></message>
<message><source>a URL keeps no settings; save it with `devices add` first</source>
  <translation>eine URL behält keine Einstellungen; speichern Sie sie zuerst mit `devices add`</translation></message>
<message><source>the build would be compared with itself; choose another device or reference</source>
  <translation>der Build würde mit sich selbst verglichen; wählen Sie ein anderes Gerät oder eine andere Referenz</translation></message>
<message><source>the reference recipe does not build</source>
  <translation>das Referenzrezept lässt sich nicht bauen</translation></message>
<message><source>no tap works on {}</source>
  <translation>auf {} funktioniert kein Abgriff</translation></message>
<message><source>'{}' cannot be tapped</source>
  <translation>'{}' kann nicht abgegriffen werden</translation></message>
<message><source>taps change what {} computes: with them, out{} is {} dB from what it is without</source>
  <translation>Abgriffe ändern, was {} berechnet: mit ihnen liegt out{} bei {} dB gegenüber dem Wert ohne sie</translation></message>
<message><source>there are no samples to run; name test data or calibration data</source>
  <translation>es gibt keine Beispiele zum Ausführen; geben Sie Test- oder Kalibrierdaten an</translation></message>
<message><source>a search needs test data; choose it in the toolbar</source>
  <translation>eine Suche braucht Testdaten; wählen Sie sie in der Werkzeugleiste</translation></message>
<message><source>starting</source>
  <translation>startet</translation></message>
<message><source>building</source>
  <translation>Build</translation></message>
<message><source>checking</source>
  <translation>prüft</translation></message>
<message><source>it was cancelled</source>
  <translation>der Vorgang wurde abgebrochen</translation></message>
<message><source>looking for cures</source>
  <translation>Suche nach Abhilfen</translation></message>
<message><source>Waiting for the device</source>
  <translation>Warten auf das Gerät</translation></message>
<message><source>Connecting</source>
  <translation>Verbindungsaufbau</translation></message>
<message><source>Use the Board's Kernels</source>
  <translation>Kernel des Boards verwenden</translation></message>
<message><source>the deployment failed</source>
  <translation>die Ausführung ist fehlgeschlagen</translation></message>
<message><source>the deployment on {} failed</source>
  <translation>die Ausführung auf {} ist fehlgeschlagen</translation></message>
<message><source>deploying</source>
  <translation>Ausführung</translation></message>
<message><source>opening this would run '{}', and that needs your agreement</source>
  <translation>das Öffnen würde '{}' ausführen, und das erfordert Ihre Zustimmung</translation></message>
<message><source>opening</source>
  <translation>Öffnen</translation></message>
<message><source>Drop Edits That No Longer Match</source>
  <translation>Nicht mehr passende Änderungen verwerfen</translation></message>
<message><source>reloading</source>
  <translation>Neuladen</translation></message>
<message><source>Merge Saved Changes</source>
  <translation>Gespeicherte Änderungen zusammenführen</translation></message>
<message><source>Show %1</source>
  <translation>%1 anzeigen</translation></message>
<message><source>exporting</source>
  <translation>Export</translation></message>
<message><source>the export failed</source>
  <translation>der Export ist fehlgeschlagen</translation></message>
<message><source>reading samples</source>
  <translation>Lesen der Beispiele</translation></message>
<message><source>'{}' must be a list of paths</source>
  <translation>'{}' muss eine Liste von Pfaden sein</translation></message>
<message><source>'location' is missing</source>
  <translation>'location' fehlt</translation></message>
<message><source>in '{}'</source>
  <translation>in '{}'</translation></message>
<message><source>expected a list</source>
  <translation>eine Liste wurde erwartet</translation></message>
<message><source>'model' is missing</source>
  <translation>'model' fehlt</translation></message>
<message><source>cannot read the project '{}'</source>
  <translation>das Projekt '{}' kann nicht gelesen werden</translation></message>
<message><source>unsaved work is not safe from a crash</source>
  <translation>ungespeicherte Arbeit ist nicht vor einem Absturz geschützt</translation></message>
<message><source>that run had no data</source>
  <translation>dieser Lauf hatte keine Daten</translation></message>
<message><source>that run is not of what is open</source>
  <translation>dieser Lauf gehört nicht zur geöffneten Datei</translation></message>
<message><source>a finished program has no float model</source>
  <translation>ein fertiges Programm hat kein Float-Modell</translation></message>
<message><source>Restore Run %1</source>
  <translation>Lauf %1 wiederherstellen</translation></message>
<message><source>Running the float model</source>
  <translation>Float-Modell läuft</translation></message>
<message><source>installing</source>
  <translation>Installation</translation></message>
<message><source>Running the program</source>
  <translation>Programm wird ausgeführt</translation></message>
<message><source>the program as it is</source>
  <translation>das unveränderte Programm</translation></message>
<message><source>Tapping every tensor</source>
  <translation>Jeder Tensor wird abgegriffen</translation></message>
<message><source>every tensor tapped</source>
  <translation>jeder Tensor abgegriffen</translation></message>
<message><source>Moving operators off the delegate</source>
  <translation>Operatoren werden vom Delegate genommen</translation></message>
<message><source>'{}' off the delegate</source>
  <translation>„{}“ nicht delegiert</translation></message>
<message><source>'{}' to '{}' off the delegate</source>
  <translation>„{}“ bis „{}“ nicht delegiert</translation></message>
<message><source>Making a reproducer</source>
  <translation>Minimalbeispiel wird erstellt</translation></message>
<message><source>it cannot be cut out</source>
  <translation>er lässt sich nicht herauslösen</translation></message>
<message><source>the fault does not show outside the whole model</source>
  <translation>der Fehler zeigt sich nur im ganzen Modell</translation></message>
<message><source>bisect compares a device with the simulation in LibTorch; name another device</source>
  <translation>das Eingrenzen vergleicht ein Gerät mit der Simulation in LibTorch; wählen Sie ein anderes Gerät</translation></message>
<message><source>Trying cures</source>
  <translation>Abhilfen werden ausprobiert</translation></message>
<message><source>Exact</source>
  <translation>Exakt</translation></message>
<message><source>The same function, up to rounding.</source>
  <translation>Dieselbe Funktion, bis auf Rundung.</translation></message>
<message><source>Your application may have to follow this change.</source>
  <translation>Ihre Anwendung muss dieser Änderung vielleicht folgen.</translation></message>
<message><source>Approximate</source>
  <translation>Genähert</translation></message>
<message><source>It changes what the model computes.</source>
  <translation>Das ändert, was das Modell berechnet.</translation></message>
<message><source>%1 is at fault</source>
  <translation>%1 rechnet falsch</translation></message>
<message><source>The device agrees with the simulation</source>
  <translation>Das Gerät stimmt mit der Simulation überein</translation></message>
<message><source>The device differs, but moving no one operator cures it</source>
  <translation>Das Gerät weicht ab, aber kein einzelner Operator ist die Ursache</translation></message>
<message><source>fewer levels: %1</source>
  <translation>weniger Stufen: %1</translation></message>
<message><source>pruned: %1</source>
  <translation>beschnitten: %1</translation></message>
<message><source>low rank: %1</source>
  <translation>niedriger Rang: %1</translation></message>
<message><source>2:4 sparse: %1</source>
  <translation>2:4 dünn besetzt: %1</translation></message>
<message><source>distilled</source>
  <translation>destilliert</translation></message>
<message><source>Relative error</source>
  <translation>Relativer Fehler</translation></message>
<message><source>Not delegated</source>
  <translation>Nicht delegiert</translation></message>
<message><source>Work delegated</source>
  <translation>Arbeit delegiert</translation></message>
<message><source>Converted</source>
  <translation>Umgewandelt</translation></message>
<message><source>SNR, simulated</source>
  <translation>SNR, simuliert</translation></message>
<message><source>As it is</source>
  <translation>Wie bisher</translation></message>
<message><source>Nothing that was tried helps</source>
  <translation>Nichts von dem Versuchten hilft</translation></message>
<message><source>builds tried: %1</source>
  <translation>versuchte Builds: %1</translation></message>
<message><source>SNR against the float model; samples: %1</source>
  <translation>SNR gegen das Float-Modell; Beispiele: %1</translation></message>
<message><source>Loss</source>
  <translation>Verlust</translation></message>
<message><source>In points against the float model</source>
  <translation>In Punkten gegenüber dem Float-Modell</translation></message>
<message><source>Held out</source>
  <translation>Zurückgehalten</translation></message>
<message><source>Misses the limits: %1</source>
  <translation>Verfehlt die Grenzen: %1</translation></message>
<message><source>Candidate %1 wins</source>
  <translation>Kandidat %1 gewinnt</translation></message>
<message><source>samples: %1, and %2 held out</source>
  <translation>Beispiele: %1, und %2 zurückgehalten</translation></message>
<message><source>Outcome</source>
  <translation>Ergebnis</translation></message>
<message><source>SNR against the simulation</source>
  <translation>SNR gegen die Simulation</translation></message>
<message><source>Differs</source>
  <translation>Weicht ab</translation></message>
<message><source>Agrees</source>
  <translation>Stimmt überein</translation></message>
<message><source>The reproducer.</source>
  <translation>Das Minimalbeispiel.</translation></message>
<message><source>runs: %1</source>
  <translation>Läufe: %1</translation></message>
<message><source>Choose test data to see accuracy</source>
  <translation>Wählen Sie Testdaten, um die Genauigkeit zu sehen</translation></message>
<message><source>Accuracy is %1; samples: %2</source>
  <translation>Genauigkeit ist %1; Beispiele: %2</translation></message>
<message><source>split the stride</source>
  <translation>die Schrittweite aufteilen</translation></message>
<message><source>pad separately</source>
  <translation>getrennt auffüllen</translation></message>
<message><source>split the kernel</source>
  <translation>den Kern aufteilen</translation></message>
<message><source>split the groups</source>
  <translation>die Gruppen aufteilen</translation></message>
<message><source>lower the rank</source>
  <translation>den Rang senken</translation></message>
<message><source>slice the transpose</source>
  <translation>die Transposition zerlegen</translation></message>
<message><source>use a cheaper activation</source>
  <translation>eine einfachere Aktivierung verwenden</translation></message>
<message><source>resize by repeating pixels</source>
  <translation>durch Wiederholen von Pixeln skalieren</translation></message>
<message><source>take and return integers</source>
  <translation>Ganzzahlen annehmen und zurückgeben</translation></message>
<message><source>take and return images channels-last</source>
  <translation>Bilder in channels-last annehmen und zurückgeben</translation></message>
<message><source>return tiny partitions to the CPU</source>
  <translation>winzige Partitionen der CPU zurückgeben</translation></message>
<message><source>Trying remedies</source>
  <translation>Abhilfen werden versucht</translation></message>
<message><source>Combining remedies</source>
  <translation>Abhilfen werden kombiniert</translation></message>
<message><source>a remedy does not compile</source>
  <translation>eine Abhilfe lässt sich nicht kompilieren</translation></message>
<message><source>no vendor's compiler has seen these remedies</source>
  <translation>kein Herstellercompiler hat diese Abhilfen geprüft</translation></message>
<message><source>a reproducer needs a folder's name</source>
  <translation>ein Minimalbeispiel braucht einen Ordnernamen</translation></message>
<message><source>'{}' is in the way; a reproducer needs a new or empty folder</source>
  <translation>„{}“ ist im Weg; ein Minimalbeispiel braucht einen neuen oder leeren Ordner</translation></message>
<message><source>no candidate runs</source>
  <translation>kein Kandidat läuft</translation></message>
<message><source>there is no latency for {} here, so the candidates are ordered by their work</source>
  <translation>für {} gibt es hier keine Latenz, daher sind die Kandidaten nach ihrer Arbeit geordnet</translation></message>
<message><source>the RAM limit leaves out what {} itself takes</source>
  <translation>die RAM-Grenze lässt aus, was {} selbst belegt</translation></message>
<message><source>Trying recipes</source>
  <translation>Rezepte werden versucht</translation></message>
<message><source>the model was not compressed</source>
  <translation>das Modell wurde nicht komprimiert</translation></message>
<message><source>Confirming on held-out samples</source>
  <translation>Bestätigung an zurückgehaltenen Beispielen</translation></message>
<message><source>the winner cannot be confirmed</source>
  <translation>der Gewinner lässt sich nicht bestätigen</translation></message>
<message><source>compressing needs calibration data</source>
  <translation>Komprimieren braucht Kalibrierungsdaten</translation></message>
<message><source>with no calibration data, ranges come from the test data, held-out samples included</source>
  <translation>ohne Kalibrierdaten stammen die Bereiche aus den Testdaten, auch aus den zurückgehaltenen</translation></message>
<message><source>with no calibration data, ranges come from the test data</source>
  <translation>ohne Kalibrierdaten stammen die Bereiche aus den Testdaten</translation></message>
<message><source>Comparing targets</source>
  <translation>Ziele werden verglichen</translation></message>
<message><source>the data gives no score '{}'; it gives {}</source>
  <translation>die Daten ergeben keine Kennzahl „{}“; sie ergeben {}</translation></message>
<message><source>a search needs {} samples or more, not {}</source>
  <translation>eine Suche braucht mindestens {} Beispiele, nicht {}</translation></message>
<message><source>the search has stopped with {} results kept, and goes on if started again</source>
  <translation>die Suche hat angehalten; {} Ergebnisse bleiben erhalten, und ein neuer Start setzt sie fort</translation></message>
<message><source>a candidate was left out</source>
  <translation>ein Kandidat wurde ausgelassen</translation></message>
<message><source>the program's size is not known</source>
  <translation>die Größe des Programms ist unbekannt</translation></message>
<message><source>the bundle would be too large</source>
  <translation>das Bundle wäre zu groß</translation></message>
<message><source>{} is not a microcontroller's board</source>
  <translation>{} ist kein Mikrocontroller-Board</translation></message>
<message><source>no microcontroller has the delegate {}; choose the target cpu, or its NPU's</source>
  <translation>kein Mikrocontroller hat das Delegate {}; wählen Sie das Ziel cpu oder das seiner NPU</translation></message>
<message><source>the build has not been through its vendor's compiler</source>
  <translation>der Build hat den Hersteller-Compiler nicht durchlaufen</translation></message>
<message><source>%1 MHz</source>
  <translation>%1 MHz</translation></message>
<message><source>{} and {} both name '{}', which would be overwritten</source>
  <translation>{} und {} nennen beide „{}“, das überschrieben würde</translation></message>
<message><source>{} names '{}', a file of another kind, which would be overwritten; choose another name, or delete it first</source>
  <translation>{} nennt „{}“, eine Datei anderer Art, die überschrieben würde; wählen Sie einen anderen Namen oder löschen Sie sie zuerst</translation></message>
<message><source>{} needs a folder's name</source>
  <translation>{} braucht einen Ordnernamen</translation></message>
<message><source>{} needs a file name</source>
  <translation>{} braucht einen Dateinamen</translation></message>
<message><source>cannot write '{}': its folder does not exist</source>
  <translation>'{}' kann nicht geschrieben werden: der Ordner existiert nicht</translation></message>
<message><source>cannot open '{}'</source>
  <translation>'{}' kann nicht geöffnet werden</translation></message>
<message><source>'{}' is not a trace of the method '{}' of '{}'</source>
  <translation>„{}“ ist kein Trace der Methode „{}“ von „{}“</translation></message>
<message><source>CifarNet (CIFAR-10)</source>
  <translation>CifarNet (CIFAR-10)</translation></message>
<message><source>MobileNetV2 (ImageNet)</source>
  <translation>MobileNetV2 (ImageNet)</translation></message>
<message><source>MLPerf Tiny image classification (ResNet-8)</source>
  <translation>MLPerf Tiny Bildklassifikation (ResNet-8)</translation></message>
<message><source>MLPerf Tiny keyword spotting (DS-CNN)</source>
  <translation>MLPerf Tiny Schlüsselworterkennung (DS-CNN)</translation></message>
<message><source>MLPerf Tiny visual wake words (MobileNetV1)</source>
  <translation>MLPerf Tiny Visual Wake Words (MobileNetV1)</translation></message>
<message><source>MLPerf Tiny anomaly detection (autoencoder)</source>
  <translation>MLPerf Tiny Anomalieerkennung (Autoencoder)</translation></message>
<message><source>Add a tensor to itself</source>
  <translation>Tensor zu sich selbst addieren</translation></message>
<message><source>Add two tensors</source>
  <translation>Zwei Tensoren addieren</translation></message>
<message><source>Two int32 inputs, two outputs</source>
  <translation>Zwei int32-Eingaben, zwei Ausgaben</translation></message>
<message><source>Softmax</source>
  <translation>Softmax</translation></message>
<message><source>'{}' is exported already, and takes no other inputs</source>
  <translation>'{}' ist bereits exportiert und nimmt keine anderen Eingaben an</translation></message>
<message><source>'{}' holds its own weights; only a .py or a named model takes others</source>
  <translation>'{}' enthält eigene Gewichte; nur eine .py-Datei oder ein benanntes Modell nimmt andere an</translation></message>
<message><source>cannot export '{}'</source>
  <translation>'{}' kann nicht exportiert werden</translation></message>
<message><source>cannot create a folder in '{}': {}</source>
  <translation>in '{}' kann kein Ordner angelegt werden: {}</translation></message>
<message><source>the exporter is of another version</source>
  <translation>der Exporter hat eine andere Version</translation></message>
<message><source>the exporter's report is damaged</source>
  <translation>der Bericht des Exporters ist beschädigt</translation></message>
<message><source>Exporting the model with Python</source>
  <translation>Modell wird mit Python exportiert</translation></message>
<message><source>'{}' ended with code {} and no result</source>
  <translation>'{}' endete mit Code {} und ohne Ergebnis</translation></message>
<message><source>'{}' ended with code {}: {}</source>
  <translation>'{}' endete mit Code {}: {}</translation></message>
<message><source>the tokenizer failed: {}</source>
  <translation>der Tokenizer ist fehlgeschlagen: {}</translation></message>
<message><source>the labels seem not to be in the model's order: these answers score {}%, and {}% with {}</source>
  <translation>die Labels haben wohl nicht die Reihenfolge des Modells: diese Antworten erreichen {} %, und {} % mit {}</translation></message>
<message><source>tried so on some samples, the float model scores {}%</source>
  <translation>so an einigen Beispielen versucht, erreicht das Float-Modell {} %</translation></message>
<message><source>the data seems to be read in another way than the model was trained: on some samples the float model scores {}%, and {}% with {}</source>
  <translation>die Daten werden wohl anders gelesen als beim Training: auf einigen Beispielen erreicht das Float-Modell {} %, und {} % mit {}</translation></message>
<message><source>even the float model scores near chance, and no usual preprocessing or order of labels mends that</source>
  <translation>selbst das Float-Modell liegt nahe am Zufall, und keine übliche Vorverarbeitung oder Label-Reihenfolge behebt das</translation></message>
<message><source>'{}' is not executable; put its interpreter before it</source>
  <translation>'{}' ist nicht ausführbar; stellen Sie den Interpreter voran</translation></message>
<message><source>'{}' is not on the PATH</source>
  <translation>'{}' ist nicht im PATH</translation></message>
<message><source>'{}' is not on the PATH; write './{}', or put its interpreter before it</source>
  <translation>'{}' ist nicht im PATH; schreiben Sie './{}' oder stellen Sie den Interpreter voran</translation></message>
<message><source>it exited with status {}</source>
  <translation>mit Status {} beendet</translation></message>
<message><source>it exited with status {}: {}</source>
  <translation>mit Status {} beendet: {}</translation></message>
<message><source>there is no folder '{}' to run it in</source>
  <translation>der Arbeitsordner '{}' existiert nicht</translation></message>
<message><source>cannot use the scorer '{}'</source>
  <translation>der Scorer '{}' kann nicht verwendet werden</translation></message>
<message><source>Running your scorer</source>
  <translation>Ihr Scorer läuft</translation></message>
<message><source>the scorer '{}' failed</source>
  <translation>der Scorer '{}' ist fehlgeschlagen</translation></message>
<message><source>a sample has {} target values, but the first output is {}</source>
  <translation>ein Beispiel hat {} Zielwerte, aber die erste Ausgabe ist {}</translation></message>
<message><source>the labels are not class numbers</source>
  <translation>die Labels sind keine Klassennummern</translation></message>
<message><source>an embedding needs one label, not {}</source>
  <translation>ein Embedding braucht ein Label, nicht {}</translation></message>
<message><source>the first output has the shape of an input, but they are not 0 for normal and 1 for anomalous</source>
  <translation>die erste Ausgabe hat die Form einer Eingabe, aber die Labels sind nicht 0 für normal und 1 für anomal</translation></message>
<message><source>it is not what evaluate or run printed with --json</source>
  <translation>ist keine Ausgabe von evaluate oder run mit --json</translation></message>
<message><source>it ran {} samples, and this run has {}</source>
  <translation>dort liefen {} Beispiele, und dieser Lauf hat {}</translation></message>
<message><source>a finished program has no float model to compare with</source>
  <translation>ein fertiges Programm hat kein Float-Modell zum Vergleichen</translation></message>
<message><source>cannot compare with '{}'</source>
  <translation>kein Vergleich mit '{}' möglich</translation></message>
<message><source>the labels are not used</source>
  <translation>die Labels werden nicht verwendet</translation></message>
<message><source>there is no top-k without class scores and labels</source>
  <translation>ohne Klassen-Scores und Labels gibt es kein Top-k</translation></message>
<message><source>if the output is an embedding, give --task embedding; else --task classification looks for a reason</source>
  <translation>ist die Ausgabe ein Embedding, bitte --task embedding angeben; sonst sucht --task classification nach einem Grund</translation></message>
<message><source>the model has changed since that run</source>
  <translation>das Modell hat sich seit diesem Lauf geändert</translation></message>
<message><source>'{}' has {} samples now, and had {} in that run</source>
  <translation>'{}' hat jetzt {} Beispiele und hatte in jenem Lauf {}</translation></message>
<message><source>"task" must be one of {}, not '{}'</source>
  <translation>"task" muss eines von {} sein, nicht '{}'</translation></message>
<message><source>"top_k" must hold numbers from 1 up</source>
  <translation>"top_k" muss Zahlen ab 1 enthalten</translation></message>
<message><source>pip ended with code {}: {}</source>
  <translation>pip endete mit Code {}: {}</translation></message>
<message><source>there is no tool '{}'; the tools are {}</source>
  <translation>es gibt kein Werkzeug '{}'; verfügbar sind {}</translation></message>
<message><source>the licence of {} has not been accepted</source>
  <translation>die Lizenz von {} wurde nicht akzeptiert</translation></message>
<message><source>cannot install {}</source>
  <translation>{} kann nicht installiert werden</translation></message>
<message><source>the recipe quantizes nothing, so there is nothing to refine or train</source>
  <translation>das Rezept quantisiert nichts, also gibt es nichts zu verfeinern oder zu trainieren</translation></message>
<message><source>refining and training need calibration data</source>
  <translation>Verfeinern und Trainieren erfordern Kalibrierdaten</translation></message>
<message><source>cannot read the recipe</source>
  <translation>das Rezept lässt sich nicht lesen</translation></message>
<message><source>{} needs static shapes</source>
  <translation>{} braucht statische Formen</translation></message>
<message><source>{} has no operator for {}</source>
  <translation>{} hat keinen Operator für {}</translation></message>
<message><source>{} has no operator for {} on {}</source>
  <translation>{} hat keinen Operator für {} auf {}</translation></message>
<message><source>{} has no operator for {} with these arguments</source>
  <translation>{} hat keinen Operator für {} mit diesen Argumenten</translation></message>
<message><source>it has an empty tensor, of shape {}</source>
  <translation>hat einen leeren Tensor der Form {}</translation></message>
<message><source>LibTorch cannot compute a table of it</source>
  <translation>LibTorch kann keine Tabelle davon berechnen</translation></message>
<message><source>it takes {} straight pieces to follow it, and the limit is {}</source>
  <translation>braucht zur Annäherung {} gerade Stücke, die Grenze ist {}</translation></message>
<message><source>it looks up in a scalar</source>
  <translation>schlägt in einem Skalar nach</translation></message>
<message><source>an NPU indexes only with one constant tensor, which counts from the front</source>
  <translation>eine NPU indiziert nur mit einem konstanten Tensor, der von vorn zählt</translation></message>
<message><source>an NPU does logic only on booleans, not on {}</source>
  <translation>eine NPU verknüpft logisch nur Wahrheitswerte, nicht {}</translation></message>
<message><source>it computes with int64, which an NPU takes only as indices</source>
  <translation>rechnet mit int64, das eine NPU nur als Indizes nimmt</translation></message>
<message><source>the option {} cannot be '{}' on {}; it can be {}</source>
  <translation>die Option {0} kann auf {2} nicht '{1}' sein; möglich: {3}</translation></message>
<message><source>{} has no option '{}', nor any other</source>
  <translation>{} hat keine Option '{}' und auch keine andere</translation></message>
<message><source>{} has no option '{}'; it has {}</source>
  <translation>{} hat keine Option '{}'; verfügbar: {}</translation></message>
<message><source>{} does not run {}; it runs {}</source>
  <translation>{} führt {} nicht aus, nur {}</translation></message>
<message><source>the program is for {}, and {} runs {}</source>
  <translation>das Programm ist für {}, und {} führt {} aus</translation></message>
<message><source>ExecuTorch '{}' is not a supported runtime; those are {}</source>
  <translation>ExecuTorch '{}' ist keine unterstützte Runtime; unterstützt werden {}</translation></message>
<message><source>the installation is incomplete: '{}' is missing</source>
  <translation>die Installation ist unvollständig: '{}' fehlt</translation></message>
<message><source>{} is not installed; `lowerdeck-cli install {}` installs it</source>
  <translation>{} ist nicht installiert; Installation mit `lowerdeck-cli install {}`</translation></message>
<message><source>{} could not compile partition {}</source>
  <translation>{} konnte Partition {} nicht kompilieren</translation></message>
<message><source>it has a tensor of {}; the Cortex-M kernels take quantized int8</source>
  <translation>hat einen Tensor aus {}; die Cortex-M-Kernel nehmen quantisiertes int8</translation></message>
<message><source>the firmware has no Cortex-M kernels</source>
  <translation>die Firmware hat keine Cortex-M-Kernel</translation></message>
<message><source>Cortex-M kernels</source>
  <translation>Cortex-M-Kernel</translation></message>
<message><source>The ExecuTorch release that the firmware was built with. Choosing a board sets it.</source>
  <translation>Die ExecuTorch-Version, mit der die Firmware gebaut wurde. Die Wahl eines Boards setzt sie.</translation></message>
<message><source>Helium</source>
  <translation>Helium</translation></message>
<message><source>The firmware is built for the vector extension of a Cortex-M55 or M85.</source>
  <translation>Die Firmware ist für die Vektorerweiterung eines Cortex-M55 oder M85 gebaut.</translation></message>
<message><source>Direct drive</source>
  <translation>Direktansteuerung</translation></message>
<message><source>Linux drives the NPU, and not a Cortex-M's firmware.</source>
  <translation>Linux steuert die NPU an, nicht die Firmware eines Cortex-M.</translation></message>
<message><source>Lowerdeck's model of CMSIS-NN</source>
  <translation>Lowerdecks Modell von CMSIS-NN</translation></message>
<message><source>Arm Cortex-M</source>
  <translation>Arm Cortex-M</translation></message>
<message><source>this firmware's CMSIS-NN pools only with Helium</source>
  <translation>das CMSIS-NN dieser Firmware poolt nur mit Helium</translation></message>
<message><source>its padding is uneven, and CMSIS-NN's average pool pads both ends alike</source>
  <translation>sein Padding ist ungleich, und das Average-Pooling von CMSIS-NN füllt beide Enden gleich auf</translation></message>
<message><source>CMSIS-NN's max pool has no dilation</source>
  <translation>das Max-Pooling von CMSIS-NN hat keine Dilatation</translation></message>
<message><source>its input's steps are too fine for CMSIS-NN's softmax</source>
  <translation>die Schritte seiner Eingabe sind zu fein für den Softmax von CMSIS-NN</translation></message>
<message><source>its slopes, {}, are larger than its input</source>
  <translation>die Steigungen, {}, sind größer als die Eingabe</translation></message>
<message><source>the Cortex-M kernels do not convert {} to {}</source>
  <translation>die Cortex-M-Kernel wandeln {} nicht in {} um</translation></message>
<message><source>this firmware's CMSIS-NN is wrong for 1x1 convolutions in groups</source>
  <translation>das CMSIS-NN dieser Firmware rechnet gruppierte 1x1-Faltungen falsch</translation></message>
<message><source>CMSIS-NN's transposed convolution takes one image, equal strides within the kernel, and no groups, dilation or output padding</source>
  <translation>die transponierte Faltung von CMSIS-NN nimmt ein Bild, gleiche Schrittweiten innerhalb des Kerns und weder Gruppen noch Dilatation oder Ausgabe-Padding</translation></message>
<message><source>CMSIS-NN's transposed convolution is wrong for this padding and stride</source>
  <translation>die transponierte Faltung von CMSIS-NN rechnet bei diesem Padding und dieser Schrittweite falsch</translation></message>
<message><source>the Cortex-M kernels can only repeat pixels by whole factors</source>
  <translation>die Cortex-M-Kernel können Pixel nur um ganze Faktoren wiederholen</translation></message>
<message><source>its {} are '{}', which is none of {}</source>
  <translation>seine {} sind '{}', was keines von {} ist</translation></message>
<message><source>its firmware has no {} with {} arguments; compile with --option {}={}</source>
  <translation>seine Firmware hat kein {} mit {} Argumenten; kompilieren Sie mit --option {}={}</translation></message>
<message><source>its result has so small a range beside its operands' that {} could overflow in scaling to it</source>
  <translation>der Bereich des Ergebnisses ist neben dem der Operanden so klein, dass {} beim Skalieren überlaufen könnte</translation></message>
<message><source>the Cortex-M kernels of ExecuTorch {} lack {}</source>
  <translation>den Cortex-M-Kerneln von ExecuTorch {} fehlt {}</translation></message>
<message><source>it needs other kernels at other sizes</source>
  <translation>es braucht bei anderen Größen andere Kernel</translation></message>
<message><source>no formula gives the arguments of {} at every size</source>
  <translation>keine Formel ergibt die Argumente von {} bei jeder Größe</translation></message>
<message><source>ExecuTorch's convolution kernel is 1-D or 2-D, not {}-D</source>
  <translation>der Faltungskernel von ExecuTorch ist 1-D oder 2-D, nicht {}-D</translation></message>
<message><source>ExecuTorch does not round as PyTorch does when it interpolates {}</source>
  <translation>ExecuTorch rundet beim Interpolieren von {} anders als PyTorch</translation></message>
<message><source>the operator {} is unknown</source>
  <translation>der Operator {} ist unbekannt</translation></message>
<message><source>ExecuTorch has no kernel for {}</source>
  <translation>ExecuTorch hat keinen Kernel für {}</translation></message>
<message><source>ExecuTorch {} has no kernel for {}; 1.6.0 has</source>
  <translation>ExecuTorch {} hat keinen Kernel für {}; 1.6.0 hat einen</translation></message>
<message><source>its sums or products could overflow the 32 bits of {}</source>
  <translation>die Summen oder Produkte könnten die 32 Bit von {} überschreiten</translation></message>
<message><source>it bends too sharply over this range for a 16-bit table, which has {} entries</source>
  <translation>die Funktion ist in diesem Bereich zu stark gekrümmt für eine 16-Bit-Tabelle mit {} Einträgen</translation></message>
<message><source>the summed dimension</source>
  <translation>die summierte Dimension</translation></message>
<message><source>the product of the dimensions on one side of the summed one</source>
  <translation>das Produkt der Dimensionen auf einer Seite der summierten</translation></message>
<message><source>Lowerdeck does not write {} as TOSA</source>
  <translation>Lowerdeck schreibt {} nicht als TOSA</translation></message>
<message><source>Lowerdeck does not write {} on {} as TOSA</source>
  <translation>Lowerdeck schreibt {} auf {} nicht als TOSA</translation></message>
<message><source>it has a tensor of {}; {} takes {}</source>
  <translation>hat einen Tensor vom Typ {}; {} akzeptiert {}</translation></message>
<message><source>float32, int32 and quantized values</source>
  <translation>float32, int32 und quantisierte Werte</translation></message>
<message><source>int32 and quantized values</source>
  <translation>int32 und quantisierte Werte</translation></message>
<message><source>it has a tensor of {} dimensions; {} allows up to {}</source>
  <translation>hat einen Tensor mit {} Dimensionen; {} erlaubt bis zu {}</translation></message>
<message><source>its tensor of shape {} is too large for {}</source>
  <translation>der Tensor der Form {} ist zu groß für {}</translation></message>
<message><source>a quantized model keeps to TOSA's integer profile</source>
  <translation>ein quantisiertes Modell bleibt im Integer-Profil von TOSA</translation></message>
<message><source>it refuses the nodes from {} to {} together, though not in halves: {}</source>
  <translation>die Knoten von {} bis {} werden zusammen abgelehnt, in Hälften aber nicht: {}</translation></message>
<message><source>it miscompiles the nodes from {} to {} together, though not in halves: {}</source>
  <translation>die Knoten von {} bis {} werden zusammen falsch übersetzt, in Hälften aber nicht: {}</translation></message>
<message><source>it refuses {}, which can be kept on the CPU: {}</source>
  <translation>{} wird abgelehnt, kann aber auf der CPU bleiben: {}</translation></message>
<message><source>it miscompiles {}, which can be kept on the CPU: {}</source>
  <translation>{} wird falsch übersetzt, kann aber auf der CPU bleiben: {}</translation></message>
<message><source>Finding the node that Vela refuses</source>
  <translation>Suche nach dem Knoten, den Vela ablehnt</translation></message>
<message><source>with these options it compiles nothing at all: {}</source>
  <translation>mit diesen Optionen wird gar nichts kompiliert: {}</translation></message>
<message><source>Finding the node that Vela miscompiles</source>
  <translation>Der Knoten, den Vela falsch übersetzt, wird gesucht</translation></message>
<message><source>System config</source>
  <translation>Systemkonfiguration</translation></message>
<message><source>The clock and the memories' speeds, which Vela schedules and estimates for.</source>
  <translation>Takt und Speichergeschwindigkeiten, für die Vela plant und schätzt.</translation></message>
<message><source>Memory mode</source>
  <translation>Speichermodus</translation></message>
<message><source>Where weights and activations lie. It must match the board's firmware.</source>
  <translation>Wo Gewichte und Aktivierungen liegen. Muss zur Firmware des Boards passen.</translation></message>
<message><source>Extra Vela flags</source>
  <translation>Weitere Vela-Flags</translation></message>
<message><source>Such as --optimise Size, or a board's own --config, --system-config and --memory-mode.</source>
  <translation>Etwa --optimise Size oder die Werte eines Boards für --config, --system-config und --memory-mode.</translation></message>
<message><source>Verify commands</source>
  <translation>Befehle prüfen</translation></message>
<message><source>Simulates Vela's commands, and checks them against the TOSA that it was given.</source>
  <translation>Simuliert Velas Befehle und prüft sie gegen das TOSA, das Vela erhielt.</translation></message>
<message><source>the TOSA reference model</source>
  <translation>TOSA-Referenzmodell</translation></message>
<message><source>the Ethos-U simulator</source>
  <translation>der Ethos-U-Simulator</translation></message>
<message><source>Arm</source>
  <translation>Arm</translation></message>
<message><source>{} cannot transpose it</source>
  <translation>{} kann es nicht transponieren</translation></message>
<message><source>{} is {}; {} allows up to {}</source>
  <translation>{} ist {}; {} erlaubt bis zu {}</translation></message>
<message><source>lowering it gave {} {} instead of {}</source>
  <translation>die Übersetzung ergab {} {} statt {}</translation></message>
<message><source>a matrix's width</source>
  <translation>die Breite einer Matrix</translation></message>
<message><source>{} multiplies matrices only in int8</source>
  <translation>{} multipliziert Matrizen nur in int8</translation></message>
<message><source>the inner dimension</source>
  <translation>die innere Dimension</translation></message>
<message><source>{} leaves converting between float and integers to the CPU</source>
  <translation>{} überlässt das Konvertieren zwischen Float und Integer der CPU</translation></message>
<message><source>{} adds integers only if both are tensors of int32</source>
  <translation>{} addiert Integer nur, wenn beide int32-Tensoren sind</translation></message>
<message><source>{} adds integers only with an alpha of 1</source>
  <translation>{} addiert Integer nur mit einem Alpha von 1</translation></message>
<message><source>the padding</source>
  <translation>das Padding</translation></message>
<message><source>the stride</source>
  <translation>die Schrittweite</translation></message>
<message><source>the kernel's height</source>
  <translation>die Kernelhöhe</translation></message>
<message><source>the kernel's area</source>
  <translation>die Kernelfläche</translation></message>
<message><source>the longest dimension</source>
  <translation>die längste Dimension</translation></message>
<message><source>the image's side</source>
  <translation>die Seitenlänge des Bildes</translation></message>
<message><source>a pool's dilation</source>
  <translation>die Dilatation eines Poolings</translation></message>
<message><source>an average pool's batch</source>
  <translation>der Batch eines Average-Poolings</translation></message>
<message><source>a padded average pool's kernel</source>
  <translation>der Kernel eines Average-Poolings mit Padding</translation></message>
<message><source>the numerator of the resize's factor</source>
  <translation>der Zähler des Skalierungsfaktors</translation></message>
<message><source>the factor by which it grows</source>
  <translation>der Vergrößerungsfaktor</translation></message>
<message><source>the factor by which it shrinks</source>
  <translation>der Verkleinerungsfaktor</translation></message>
<message><source>{} compares only quantized values</source>
  <translation>{} vergleicht nur quantisierte Werte</translation></message>
<message><source>it compares with NaN</source>
  <translation>vergleicht mit NaN</translation></message>
<message><source>{} selects only among quantized values</source>
  <translation>{} wählt nur unter quantisierten Werten aus</translation></message>
<message><source>the number of entries or of indices</source>
  <translation>die Zahl der Einträge oder der Indizes</translation></message>
<message><source>the compared dimension</source>
  <translation>die verglichene Dimension</translation></message>
<message><source>{} finds an index only in int8</source>
  <translation>{} findet einen Index nur in int8</translation></message>
<message><source>{} does not cast {} to {}</source>
  <translation>{} wandelt {} nicht in {} um</translation></message>
<message><source>{} flips only quantized values</source>
  <translation>{} spiegelt nur quantisierte Werte</translation></message>
<message><source>the number of channels</source>
  <translation>die Anzahl der Kanäle</translation></message>
<message><source>the sum of one channel's integer weights</source>
  <translation>die Summe der Integer-Gewichte eines Kanals</translation></message>
<message><source>the kernel's side</source>
  <translation>die Seitenlänge des Kernels</translation></message>
<message><source>its weights are not constant, and TOSA cannot dilate them here</source>
  <translation>die Gewichte sind nicht konstant, und TOSA kann sie hier nicht dilatieren</translation></message>
<message><source>the shift that fits its weights and bias into 32 bits</source>
  <translation>der Shift, der Gewichte und Bias in 32 Bit einpasst</translation></message>
<message><source>its list of {} tensors is cut short</source>
  <translation>die Liste von {} Tensoren ist abgeschnitten</translation></message>
<message><source>Scratch</source>
  <translation>Scratch</translation></message>
<message><source>it does not start as Vela's streams do</source>
  <translation>beginnt nicht wie ein Vela-Stream</translation></message>
<message><source>it ends before its last block</source>
  <translation>endet vor dem letzten Block</translation></message>
<message><source>its block '{}' is cut short</source>
  <translation>der Block '{}' ist abgeschnitten</translation></message>
<message><source>in a separate file</source>
  <translation>in einer separaten Datei</translation></message>
<message><source>in int32 it only swaps the last two of up to 4 short dimensions</source>
  <translation>in int32 vertauscht sie nur die letzten zwei von bis zu 4 kurzen Dimensionen</translation></message>
<message><source>every way has a dimension of more than {}</source>
  <translation>jeder Weg hat eine Dimension von mehr als {}</translation></message>
<message><source>it made {} {}s of the partition's {}</source>
  <translation>hat {0} Tensoren ({1}) statt der {2} der Partition erzeugt</translation></message>
<message><source>it made {} {}, which is {}, a tensor of {} with {}-byte elements</source>
  <translation>hat {} {} vom Typ {} zu einem Tensor der Form {} mit {}-Byte-Elementen gemacht</translation></message>
<message><source>its results cannot be read: {}</source>
  <translation>die Ergebnisse können nicht gelesen werden: {}</translation></message>
<message><source>its results are incomplete</source>
  <translation>die Ergebnisse sind unvollständig</translation></message>
<message><source>a quote is not closed in vela_flags</source>
  <translation>in vela_flags ist ein Anführungszeichen nicht geschlossen</translation></message>
<message><source>vela_flags cannot hold {}, which follows from the target</source>
  <translation>vela_flags darf {} nicht enthalten, da es sich aus dem Ziel ergibt</translation></message>
<message><source>vela_flags cannot hold what the option direct_drive sets</source>
  <translation>vela_flags darf nicht enthalten, was die Option direct_drive setzt</translation></message>
<message><source>vela_flags cannot hold --separate-io-regions: a Cortex-M runtime would ignore the regions, and overwrite its own inputs; for Linux, set the option direct_drive</source>
  <translation>vela_flags darf --separate-io-regions nicht enthalten: eine Cortex-M-Laufzeit würde die Regionen ignorieren und ihre eigenen Eingaben überschreiben; für Linux setzen Sie die Option direct_drive</translation></message>
<message><source>both the option {} and {} in vela_flags are set; keep one</source>
  <translation>sowohl die Option {} als auch {} in vela_flags ist gesetzt; behalten Sie eines davon</translation></message>
<message><source>Finding the operators that Vela fuses wrongly</source>
  <translation>Die Operatoren, die Vela falsch verschmilzt, werden gesucht</translation></message>
<message><source>Verifying Vela's commands</source>
  <translation>Velas Befehle werden geprüft</translation></message>
<message><source>the TOSA reference model failed: {}</source>
  <translation>das TOSA-Referenzmodell ist gescheitert: {}</translation></message>
<message><source>the kernel's size times its dilation</source>
  <translation>die Kernelgröße mal Dilatation</translation></message>
<message><source>it has a tensor of {}; Neutron takes only quantized int8</source>
  <translation>hat einen Tensor vom Typ {}; Neutron akzeptiert nur quantisiertes int8</translation></message>
<message><source>number of dimensions</source>
  <translation>Anzahl der Dimensionen</translation></message>
<message><source>it left {} outside the NPU; keep '{}' on the CPU</source>
  <translation>{} blieb außerhalb der NPU; lassen Sie '{}' auf der CPU</translation></message>
<message><source>it left {} outside the NPU</source>
  <translation>{} blieb außerhalb der NPU</translation></message>
<message><source>it made {} NPU graphs, and not one</source>
  <translation>hat {} NPU-Graphen statt eines einzigen erzeugt</translation></message>
<message><source>its NPU graph has an unknown input or output, '{}'</source>
  <translation>der NPU-Graph hat eine unbekannte Ein- oder Ausgabe, '{}'</translation></message>
<message><source>it changed the type or the size of '{}'</source>
  <translation>hat den Typ oder die Größe von '{}' geändert</translation></message>
<message><source>its NPU graph lacks the microcode, the weights or the kernels</source>
  <translation>dem NPU-Graphen fehlen Mikrocode, Gewichte oder Kernel</translation></message>
<message><source>its NPU graph has {} outputs, and not {} or {}</source>
  <translation>der NPU-Graph hat {} Ausgaben statt {} oder {}</translation></message>
<message><source>its NPU graph does not write every output</source>
  <translation>der NPU-Graph schreibt nicht jede Ausgabe</translation></message>
<message><source>its result cannot be read</source>
  <translation>das Ergebnis kann nicht gelesen werden</translation></message>
<message><source>i.MX RT700</source>
  <translation>i.MX RT700</translation></message>
<message><source>NXP Neutron</source>
  <translation>NXP Neutron</translation></message>
<message><source>LiteRT's reference kernels</source>
  <translation>LiteRT-Referenzkernel</translation></message>
<message><source>its {} is {}; Neutron allows up to {}</source>
  <translation>{} ist {}; Neutron erlaubt bis zu {}</translation></message>
<message><source>its result has steps {} times finer than what it computes from; the limit is {}</source>
  <translation>das Ergebnis hat {}-mal feinere Schritte als die Ausgangswerte; die Grenze ist {}</translation></message>
<message><source>number of terms</source>
  <translation>Anzahl der Terme</translation></message>
<message><source>number of classes</source>
  <translation>Anzahl der Klassen</translation></message>
<message><source>number of rows</source>
  <translation>Anzahl der Zeilen</translation></message>
<message><source>number of elements</source>
  <translation>Anzahl der Elemente</translation></message>
<message><source>its input has steps of {}; softmax needs at least {}</source>
  <translation>die Eingabe hat Schritte von {}; Softmax braucht mindestens {}</translation></message>
<message><source>its divisors reach from {} to {} in size, too far for int8</source>
  <translation>die Divisoren reichen im Betrag von {} bis {}, zu weit für int8</translation></message>
<message><source>its input's range reaches below zero</source>
  <translation>der Bereich der Eingabe reicht unter null</translation></message>
<message><source>its input has steps of {}, too coarse for values as small as {}</source>
  <translation>die Eingabe hat Schritte von {}, zu grob für so kleine Werte wie {}</translation></message>
<message><source>Neutron divides only by constants</source>
  <translation>Neutron dividiert nur durch Konstanten</translation></message>
<message><source>it broadcasts both {} and {}; Neutron broadcasts only one input</source>
  <translation>Broadcasting betrifft sowohl {} als auch {}; Neutron erlaubt es nur für eine Eingabe</translation></message>
<message><source>it makes {} copies, which Neutron would concatenate; the limit is {}</source>
  <translation>erzeugt {} Kopien, die Neutron verketten würde; die Grenze ist {}</translation></message>
<message><source>it crops by {}; Neutron only reflects</source>
  <translation>beschneidet um {}; Neutron spiegelt nur</translation></message>
<message><source>kernel size</source>
  <translation>Kernelgröße</translation></message>
<message><source>a {}x{} kernel over {} channels takes {} weights; Neutron allows up to {}</source>
  <translation>ein {}x{}-Kernel über {} Kanäle braucht {} Gewichte; Neutron erlaubt bis zu {}</translation></message>
<message><source>number of groups</source>
  <translation>Anzahl der Gruppen</translation></message>
<message><source>its kernel size is {}; Neutron needs at least the stride, {}, and more than the padding, {}</source>
  <translation>die Kernelgröße ist {}; Neutron braucht mindestens die Schrittweite, {}, und mehr als das Padding, {}</translation></message>
<message><source>it leaves a padding of {} out of the mean; Neutron does that only for TensorFlow's 'same' padding</source>
  <translation>ein Padding von {} geht nicht in den Mittelwert ein; Neutron kann das nur beim 'same'-Padding von TensorFlow</translation></message>
<message><source>it resizes {}x{} to {}x{}; Neutron enlarges by 1, 2, 4 or 8</source>
  <translation>skaliert {}x{} auf {}x{}; Neutron vergrößert um den Faktor 1, 2, 4 oder 8</translation></message>
<message><source>it resizes {}x{} to {}x{} with align_corners, which Neutron takes only if the size less one grows by 1, 2, 4 or 8; use align_corners=False</source>
  <translation>es skaliert {}x{} auf {}x{} mit align_corners, was Neutron nur annimmt, wenn die Größe minus eins um den Faktor 1, 2, 4 oder 8 wächst; verwenden Sie align_corners=False</translation></message>
<message><source>Fetch constants to SRAM</source>
  <translation>Konstanten ins SRAM laden</translation></message>
<message><source>For weights that stay in flash. The firmware must be built with EXTERNAL_MEM.</source>
  <translation>Für Gewichte, die im Flash bleiben. Die Firmware muss mit EXTERNAL_MEM gebaut sein.</translation></message>
<message><source>Dump kernel selection code</source>
  <translation>Code zur Kernelauswahl ausgeben</translation></message>
<message><source>Adds a C file to the intermediates, with which the firmware links only the kernels that the model uses.</source>
  <translation>Ergänzt die Zwischendateien um eine C-Datei, mit der die Firmware nur die Kernel linkt, die das Modell verwendet.</translation></message>
<message><source>Profiling</source>
  <translation>Profiling</translation></message>
<message><source>Makes the NPU time each of its kernels, for ETDump traces.</source>
  <translation>Lässt die NPU die Zeit jedes Kernels messen, für ETDump-Traces.</translation></message>
<message><source>the payload has version {}; 0 and 1 are known</source>
  <translation>die Nutzdaten haben Version {}; bekannt sind 0 und 1</translation></message>
<message><source>the microcode does not begin as Neutron's does</source>
  <translation>der Mikrocode beginnt nicht wie der von Neutron</translation></message>
<message><source>the microcode has {} inputs and {} outputs, and not {} and {}</source>
  <translation>der Mikrocode hat {} Eingaben und {} Ausgaben statt {} und {}</translation></message>
<message><source>it has {} inputs and {} outputs; Neutron allows up to {} of each</source>
  <translation>hat {} Eingaben und {} Ausgaben; Neutron erlaubt jeweils bis zu {}</translation></message>
<message><source>the microcode states {} bytes of code and {} of weights, but there are {} and {}</source>
  <translation>der Mikrocode nennt {} Bytes Code und {} Bytes Gewichte, es sind aber {} und {}</translation></message>
<message><source>the payload is cut short</source>
  <translation>die Nutzdaten sind abgeschnitten</translation></message>
<message><source>Payload version</source>
  <translation>Nutzdatenversion</translation></message>
<message><source>NPU inputs</source>
  <translation>NPU-Eingaben</translation></message>
<message><source>NPU outputs</source>
  <translation>NPU-Ausgaben</translation></message>
<message><source>Microcode</source>
  <translation>Mikrocode</translation></message>
<message><source>Kernels</source>
  <translation>Kernel</translation></message>
<message><source>SRAM for fetched constants</source>
  <translation>SRAM für geladene Konstanten</translation></message>
<message><source>Profiling buffer</source>
  <translation>Profiling-Puffer</translation></message>
<message><source>Debugging buffer</source>
  <translation>Debug-Puffer</translation></message>
<message><source>{} is '{}', which is not a program</source>
  <translation>{} ist '{}', und das ist kein Programm</translation></message>
<message><source>{} is '{}', which neither is nor holds NXP's {} or {}</source>
  <translation>{} ist '{}', was {} oder {} von NXP weder ist noch enthält</translation></message>
<message><source>a program for the board needs NXP's eIQ Neutron SDK, which is not installed; get it from NXP, then set {} to a Python that has the package eiq-neutron-sdk, or {} to the unpacked SDK</source>
  <translation>ein Programm für das Board braucht das eIQ Neutron SDK von NXP, das nicht installiert ist; beziehen Sie es von NXP und setzen Sie dann {} auf ein Python mit dem Paket eiq-neutron-sdk oder {} auf das entpackte SDK</translation></message>
<message><source>{} is '{}', which is not a whole number of seconds</source>
  <translation>{} ist '{}', und das ist keine ganze Zahl von Sekunden</translation></message>
<message><source>'{}' has no flag {}; set {} to use the SDK's Python package instead</source>
  <translation>'{}' hat kein Flag {}; setzen Sie {}, um stattdessen das Python-Paket des SDK zu verwenden</translation></message>
<message><source>it exited with code {}</source>
  <translation>mit Code {} beendet</translation></message>
<message><source>it exited with code {}: {}</source>
  <translation>mit Code {} beendet: {}</translation></message>
<message><source>'{}' cannot import NXP's package eiq-neutron-sdk: {}</source>
  <translation>'{}' kann das NXP-Paket eiq-neutron-sdk nicht importieren: {}</translation></message>
<message><source>it ended without writing {}</source>
  <translation>endete, ohne {} zu schreiben</translation></message>
<message><source>its buffer {} does not exist</source>
  <translation>Puffer {} existiert nicht</translation></message>
<message><source>its tensor {} does not exist</source>
  <translation>Tensor {} existiert nicht</translation></message>
<message><source>it is not a TFLite file</source>
  <translation>ist keine TFLite-Datei</translation></message>
<message><source>it has {} subgraphs, and not one</source>
  <translation>hat {} Teilgraphen statt eines einzigen</translation></message>
<message><source>its operator code {} does not exist</source>
  <translation>Operatorcode {} existiert nicht</translation></message>
<message><source>Lowerdeck has no QNN lowering for {}</source>
  <translation>Lowerdeck hat keine QNN-Übersetzung für {}</translation></message>
<message><source>it has a tensor of {}; QNN gets float and quantized ones only</source>
  <translation>hat einen Tensor vom Typ {}; QNN erhält nur Float- und quantisierte Tensoren</translation></message>
<message><source>the HTP of {} has no fp16</source>
  <translation>der HTP von {} hat kein fp16</translation></message>
<message><source>the SDK refuses '{}' ({} to {}), so keep it off QNN</source>
  <translation>das SDK lehnt '{}' ab ({} nach {}), delegieren Sie es daher nicht an QNN</translation></message>
<message><source>the SDK's binary is of no use</source>
  <translation>die Binärdatei des SDK ist unbrauchbar</translation></message>
<message><source>this ExecuTorch has no QNN back end</source>
  <translation>dieses ExecuTorch hat kein QNN-Backend</translation></message>
<message><source>Qualcomm's HTP emulator</source>
  <translation>HTP-Emulator von Qualcomm</translation></message>
<message><source>Qualcomm HTP</source>
  <translation>Qualcomm HTP</translation></message>
<message><source>its clamp leaves a single value, which the HTP cannot run</source>
  <translation>die Begrenzung lässt nur einen Wert übrig, was der HTP nicht ausführen kann</translation></message>
<message><source>a logarithm is guarded by {}, which is too small for the HTP's fp16</source>
  <translation>ein Logarithmus ist durch {} abgesichert, was für das fp16 des HTP zu klein ist</translation></message>
<message><source>it meets values of magnitude {}; the HTP's fp16 ends at {}</source>
  <translation>es treten Werte vom Betrag {} auf; das fp16 des HTP endet bei {}</translation></message>
<message><source>QNN_SDK_ROOT names no SDK: '{}' does not exist</source>
  <translation>QNN_SDK_ROOT nennt kein SDK: '{}' existiert nicht</translation></message>
<message><source>libraries cannot be loaded from '{}', which has a colon or semicolon in it</source>
  <translation>aus '{}' lassen sich keine Bibliotheken laden, da der Pfad einen Doppelpunkt oder ein Semikolon enthält</translation></message>
<message><source>the libraries in '{}' cannot be used</source>
  <translation>die Bibliotheken in '{}' können nicht verwendet werden</translation></message>
<message><source>ExecuTorch {} does not work with QAIRT {}; it works with {}</source>
  <translation>ExecuTorch {} funktioniert nicht mit QAIRT {}, sondern mit {}</translation></message>
<message><source>it multiplies two 16-bit tensors, which needs HTP V73; {} has V{}</source>
  <translation>multipliziert zwei 16-Bit-Tensoren, was HTP V73 erfordert; {} hat V{}</translation></message>
<message><source>the HTP's PReLU needs constant slopes along one dimension of its input</source>
  <translation>PReLU auf dem HTP braucht konstante Steigungen entlang einer Dimension der Eingabe</translation></message>
<message><source>it broadcasts in {} separate dimensions; the HTP allows up to 4</source>
  <translation>Broadcasting in {} getrennten Dimensionen; der HTP erlaubt bis zu 4</translation></message>
<message><source>its alpha is {}; QNN needs a finite one</source>
  <translation>Alpha ist {}; QNN braucht einen endlichen Wert</translation></message>
<message><source>the HTP follows a function only in int8</source>
  <translation>die HTP nähert eine Funktion nur in int8 an</translation></message>
<message><source>the HTP does not run {} on {}</source>
  <translation>die HTP führt {} nicht auf {} aus</translation></message>
<message><source>the HTP raises only to fractional powers</source>
  <translation>die HTP potenziert nur mit gebrochenen Exponenten</translation></message>
<message><source>it compares with {}, which is outside its input's range</source>
  <translation>vergleicht mit {}, was außerhalb des Bereichs seiner Eingabe liegt</translation></message>
<message><source>the HTP gathers only with indices for the whole of the other dimensions</source>
  <translation>die HTP sammelt nur mit Indizes für die ganzen übrigen Dimensionen</translation></message>
<message><source>the HTP</source>
  <translation>die HTP</translation></message>
<message><source>the HTP reflects only a batch of images, and only outwards</source>
  <translation>der HTP spiegelt nur einen Batch von Bildern, und nur nach außen</translation></message>
<message><source>its weights are computed; with groups, dilation or gaps QNN needs them constant</source>
  <translation>die Gewichte werden berechnet; bei Gruppen, Dilatation oder Lücken braucht QNN konstante</translation></message>
<message><source>the HTP needs its kernel filled out with zeros, which would take {} weights</source>
  <translation>für den HTP muss der Kernel mit Nullen aufgefüllt werden, was {} Gewichte ergäbe</translation></message>
<message><source>its dilation is {}x{}; QNN's max pool has none</source>
  <translation>die Dilatation ist {}x{}; das Max-Pooling von QNN kennt keine</translation></message>
<message><source>Per-channel convolutions</source>
  <translation>Faltungen pro Kanal</translation></message>
<message><source>Give each output channel of a convolution's weights its own scale.</source>
  <translation>Gibt jedem Ausgabekanal der Gewichte einer Faltung eine eigene Skala.</translation></message>
<message><source>Per-channel linear layers</source>
  <translation>Lineare Schichten pro Kanal</translation></message>
<message><source>Give each output of a linear layer's weights its own scale.</source>
  <translation>Gibt jeder Ausgabe der Gewichte einer linearen Schicht eine eigene Skala.</translation></message>
<message><source>Online prepare</source>
  <translation>Online Prepare</translation></message>
<message><source>Store the graph uncompiled. The device compiles it each time it loads.</source>
  <translation>Speichert den Graphen unkompiliert. Das Gerät kompiliert ihn bei jedem Laden.</translation></message>
<message><source>Shared buffer</source>
  <translation>Gemeinsamer Puffer</translation></message>
<message><source>Leave inputs and outputs out of the memory plan, so that the application can put them in memory that the HTP shares.</source>
  <translation>Lässt Ein- und Ausgaben aus dem Speicherplan heraus, damit die Anwendung sie in Speicher legen kann, den der HTP mitbenutzt.</translation></message>
<message><source>Performance mode</source>
  <translation>Leistungsmodus</translation></message>
<message><source>The clock and power setting that the program asks of the HTP.</source>
  <translation>Die Takt- und Energieeinstellung, die das Programm vom HTP verlangt.</translation></message>
<message><source>Profile level</source>
  <translation>Profilstufe</translation></message>
<message><source>What the HTP adds to a trace: nothing, totals, cycles for each operator, or an optrace.</source>
  <translation>Was der HTP zu einem Trace beiträgt: nichts, Summen, Zyklen je Operator oder einen Optrace.</translation></message>
<message><source>Dump intermediate outputs</source>
  <translation>Zwischenergebnisse ausgeben</translation></message>
<message><source>Hand every tensor inside a partition to the runtime's tracer. It runs slower.</source>
  <translation>Übergibt jeden Tensor innerhalb einer Partition dem Tracer der Runtime. Das läuft langsamer.</translation></message>
<message><source>Verify in the emulator</source>
  <translation>Im Emulator prüfen</translation></message>
<message><source>Runs each compiled partition, and checks it against the simulation.</source>
  <translation>Führt jede kompilierte Partition aus und prüft sie gegen die Simulation.</translation></message>
<message><source>ExecuTorch cannot dump intermediate outputs with online prepare; turn one off</source>
  <translation>ExecuTorch kann mit Online Prepare keine Zwischenergebnisse ausgeben; schalten Sie eines davon aus</translation></message>
<message><source>its header is cut short</source>
  <translation>der Header ist abgeschnitten</translation></message>
<message><source>its header promises {} bytes, and {} follow</source>
  <translation>der Header kündigt {} Bytes an, es folgen {}</translation></message>
<message><source>it is empty</source>
  <translation>ist leer</translation></message>
<message><source>Form</source>
  <translation>Format</translation></message>
<message><source>DLC, which the device compiles as it loads</source>
  <translation>DLC, vom Gerät beim Laden kompiliert</translation></message>
<message><source>context binary</source>
  <translation>Kontext-Binärdatei</translation></message>
<message><source>Needs</source>
  <translation>Erfordert</translation></message>
<message><source>the HTP measures its operators in cycles; their times are estimated, as shares of the time that it ran</source>
  <translation>der HTP misst seine Operatoren in Zyklen; ihre Zeiten sind als Anteile seiner Laufzeit geschätzt</translation></message>
<message><source>the QNN worker ended ({})</source>
  <translation>der QNN-Worker wurde beendet ({})</translation></message>
<message><source>the QNN worker crashed ({})</source>
  <translation>der QNN-Worker ist abgestürzt ({})</translation></message>
<message><source>the QNN worker failed</source>
  <translation>der QNN-Worker ist fehlgeschlagen</translation></message>
<message><source>it has a tensor of {}; XNNPACK takes float32 and quantized int8</source>
  <translation>hat einen Tensor vom Typ {}; XNNPACK akzeptiert float32 und quantisiertes int8</translation></message>
<message><source>it has a tensor of {} dimensions; XNNPACK allows up to {}</source>
  <translation>hat einen Tensor mit {} Dimensionen; XNNPACK erlaubt bis zu {}</translation></message>
<message><source>its attributes depend on a dynamic size, and XNNPACK's are fixed</source>
  <translation>seine Attribute hängen von einer dynamischen Größe ab, die von XNNPACK sind fest</translation></message>
<message><source>it reshapes to several dynamic sizes, and XNNPACK works out only one</source>
  <translation>es formt in mehrere dynamische Größen um, und XNNPACK ermittelt nur eine</translation></message>
<message><source>Processors</source>
  <translation>Prozessoren</translation></message>
<message><source>XNNPACK in fp16</source>
  <translation>XNNPACK in fp16</translation></message>
<message><source>its input and output scales differ by a factor of {}; XNNPACK allows {} to {}</source>
  <translation>die Skalen von Ein- und Ausgabe unterscheiden sich um den Faktor {}; XNNPACK erlaubt {} bis {}</translation></message>
<message><source>its weights or bias are computed; XNNPACK needs them constant</source>
  <translation>Gewichte oder Bias werden berechnet; XNNPACK braucht sie konstant</translation></message>
<message><source>its slope is {}; XNNPACK needs a finite one</source>
  <translation>die Steigung ist {}; XNNPACK braucht eine endliche</translation></message>
<message><source>its alpha is {}; XNNPACK needs a positive one</source>
  <translation>Alpha ist {}; XNNPACK braucht einen positiven Wert</translation></message>
<message><source>XNNPACK in ExecuTorch {} has no tanh GELU; 1.6.0 has</source>
  <translation>XNNPACK in ExecuTorch {} hat kein tanh-GELU; 1.6.0 hat es</translation></message>
<message><source>output padding is {}; XNNPACK needs less than the stride, {}</source>
  <translation>das Ausgabe-Padding ist {}; XNNPACK braucht weniger als die Schrittweite, {}</translation></message>
<message><source>{}x{} is not a whole multiple of {}x{}, which nearest resizing on XNNPACK needs</source>
  <translation>{}x{} ist kein ganzes Vielfaches von {}x{}, was die Nearest-Skalierung auf XNNPACK erfordert</translation></message>
<message><source>a value is not a tensor</source>
  <translation>ein Wert ist kein Tensor</translation></message>
<message><source>a tensor is too large</source>
  <translation>ein Tensor ist zu groß</translation></message>
<message><source>value {} is not declared</source>
  <translation>Wert {} ist nicht deklariert</translation></message>
<message><source>value {} is read before it is written</source>
  <translation>Wert {} wird gelesen, bevor er geschrieben wird</translation></message>
<message><source>operator number {} is unknown</source>
  <translation>Operatornummer {} ist unbekannt</translation></message>
<message><source>its header points outside it</source>
  <translation>der Header verweist über die Daten hinaus</translation></message>
<message><source>its format is not {}</source>
  <translation>das Format ist nicht {}</translation></message>
<message><source>it is damaged</source>
  <translation>der Inhalt ist beschädigt</translation></message>
<message><source>cannot start '{}'</source>
  <translation>'{}' kann nicht gestartet werden</translation></message>
<message><source>'{}' is not a folder</source>
  <translation>'{}' ist kein Ordner</translation></message>
<message><source>'{}' exited with code {}</source>
  <translation>'{}' endete mit Code {}</translation></message>
<message><source>'{}' was killed, perhaps for lack of memory</source>
  <translation>'{}' wurde zwangsbeendet, vielleicht aus Speichermangel</translation></message>
<message><source>'{}' crashed ({})</source>
  <translation>'{}' ist abgestürzt ({})</translation></message>
<message><source>'{}' did not finish within {} s</source>
  <translation>'{}' wurde nicht innerhalb von {} s fertig</translation></message>
<message><source>'{}' did not answer for {} s</source>
  <translation>'{}' hat {} s lang nicht geantwortet</translation></message>
<message><source>cancelled</source>
  <translation>abgebrochen</translation></message>
<message><source>cannot create the folder '{}': {}</source>
  <translation>der Ordner '{}' kann nicht angelegt werden: {}</translation></message>
<message><source>cannot write '{}': {}</source>
  <translation>'{}' kann nicht geschrieben werden: {}</translation></message>
<message><source>Waiting for another process</source>
  <translation>Warten auf einen anderen Prozess</translation></message>
<message><source>cannot watch '{}'</source>
  <translation>„{}“ kann nicht überwacht werden</translation></message>
<message><source>'{}' does not exist</source>
  <translation>'{}' existiert nicht</translation></message>
<message><source>'{}' is a folder, not a file</source>
  <translation>'{}' ist ein Ordner, keine Datei</translation></message>
<message><source>cannot read '{}': {}</source>
  <translation>'{}' kann nicht gelesen werden: {}</translation></message>
<message><source>'{}' does not come to an end</source>
  <translation>„{}“ nimmt kein Ende</translation></message>
<message><source>'{}' is not a text file</source>
  <translation>'{}' ist keine Textdatei</translation></message>
<message><source>cannot write '{}': it is a folder</source>
  <translation>'{}' kann nicht geschrieben werden: es ist ein Ordner</translation></message>
<message><source>it is cut short</source>
  <translation>der Inhalt ist abgeschnitten</translation></message>
<message><source>it has a tensor of {} bytes, and the limit is {}</source>
  <translation>es enthält einen Tensor von {} Bytes, und die Grenze ist {}</translation></message>
<message><source>it cannot be opened: {}</source>
  <translation>Öffnen nicht möglich: {}</translation></message>
<message><source>it is not a regular file</source>
  <translation>ist keine reguläre Datei</translation></message>
<message><source>there is no folder for temporary files: {}</source>
  <translation>es gibt keinen Ordner für temporäre Dateien: {}</translation></message>
<message><source>cannot create a file in '{}': {}</source>
  <translation>in '{}' kann keine Datei angelegt werden: {}</translation></message>
<message><source>cannot write a temporary file: {}</source>
  <translation>eine temporäre Datei kann nicht geschrieben werden: {}</translation></message>
<message><source>it cannot be read: {}</source>
  <translation>Lesen nicht möglich: {}</translation></message>
<message><source>it unpacks to far more than its size explains</source>
  <translation>es entpackt sich zu weit mehr, als seine Größe erklärt</translation></message>
<message><source>it is not compressed with LZMA</source>
  <translation>ist nicht mit LZMA komprimiert</translation></message>
<message><source>it is damaged or cut short</source>
  <translation>der Inhalt ist beschädigt oder abgeschnitten</translation></message>
<message><source>it holds pickled Python objects; save numbers in arrays of one shape</source>
  <translation>enthält Python-Objekte als Pickle; speichern Sie Zahlen in Arrays einheitlicher Form</translation></message>
<message><source>it holds text, not numbers</source>
  <translation>enthält Text, keine Zahlen</translation></message>
<message><source>it holds complex numbers, which no input takes</source>
  <translation>enthält komplexe Zahlen, die keine Eingabe annimmt</translation></message>
<message><source>it holds NumPy's type '{}'; save it as float32 or as integers</source>
  <translation>enthält den NumPy-Typ '{}'; speichern Sie als float32 oder als Integer</translation></message>
<message><source>it holds {}, which is too large</source>
  <translation>enthält {}, was zu groß ist</translation></message>
<message><source>NumPy has no {}</source>
  <translation>NumPy hat kein {}</translation></message>
<message><source>its pickle is damaged</source>
  <translation>das Pickle ist beschädigt</translation></message>
<message><source>it is not a pickle of protocol 2 or later</source>
  <translation>ist kein Pickle mit Protokoll 2 oder neuer</translation></message>
<message><source>its pickle is damaged, or uses instruction {}, which tensors do not need</source>
  <translation>das Pickle ist beschädigt oder verwendet die Instruktion {}, die Tensoren nicht brauchen</translation></message>
<message><source>a tensor in it is damaged</source>
  <translation>ein Tensor darin ist beschädigt</translation></message>
<message><source>it holds a tensor of {}, which is not supported</source>
  <translation>enthält einen Tensor vom Typ {}, der nicht unterstützt wird</translation></message>
<message><source>the file is empty</source>
  <translation>die Datei ist leer</translation></message>
<message><source>it has the format of PyTorch before 1.6; load it and save it again</source>
  <translation>die Datei hat das Format von PyTorch vor 1.6; laden und speichern Sie sie erneut</translation></message>
<message><source>it was not written by torch.save</source>
  <translation>wurde nicht von torch.save geschrieben</translation></message>
<message><source>it was saved on a big-endian computer</source>
  <translation>wurde auf einem Big-Endian-Computer gespeichert</translation></message>
<message><source>it holds {} where a tensor should be</source>
  <translation>enthält {} anstelle eines Tensors</translation></message>
<message><source>its member '{}' is damaged or cut short</source>
  <translation>der Eintrag '{}' ist beschädigt oder abgeschnitten</translation></message>
<message><source>it is not a zip archive, or a damaged one</source>
  <translation>ist kein Zip-Archiv oder ein beschädigtes</translation></message>
<message><source>the file is truncated or damaged</source>
  <translation>die Datei ist abgeschnitten oder beschädigt</translation></message>
<message><source>it is not a zip archive, as files of this kind are</source>
  <translation>ist kein Zip-Archiv, wie es Dateien dieser Art sind</translation></message>
<message><source>it has no member '{}'</source>
  <translation>hat keinen Eintrag '{}'</translation></message>
<message><source>its member '{}' claims {} bytes, more than the file holds</source>
  <translation>der Eintrag '{}' gibt {} Bytes an, mehr als die Datei enthält</translation></message>
<message><source>its member '{}' cannot be read: {}</source>
  <translation>der Eintrag '{}' kann nicht gelesen werden: {}</translation></message>
<message><source>with its member '{}' it unpacks to {} bytes, too many for a file of {}</source>
  <translation>mit dem Eintrag „{}“ entpackt es sich zu {} Bytes, zu viele für eine Datei von {}</translation></message>
<message><source>cannot start a zip archive</source>
  <translation>ein Zip-Archiv kann nicht angelegt werden</translation></message>
<message><source>cannot write a zip archive: {}</source>
  <translation>ein Zip-Archiv kann nicht geschrieben werden: {}</translation></message>
<message><source>it is nested more than {} levels deep</source>
  <translation>ist mehr als {} Ebenen tief verschachtelt</translation></message>
<message><source>the key {} appears twice</source>
  <translation>der Schlüssel {} kommt zweimal vor</translation></message>
<message><source>"{}" must be {}, not {}</source>
  <translation>"{}" muss {} sein, nicht {}</translation></message>
<message><source>line {} is not valid JSON ({})</source>
  <translation>Zeile {} ist kein gültiges JSON ({})</translation></message>
<message><source>it is not valid JSON ({})</source>
  <translation>ist kein gültiges JSON ({})</translation></message>
<message><source>'{}' has {} bytes, and the limit is {}</source>
  <translation>„{}“ hat {} Bytes, und die Grenze ist {}</translation></message>
<message><source>cannot read '{}'</source>
  <translation>'{}' kann nicht gelesen werden</translation></message>
<message><source>its format is {}, not "{}"</source>
  <translation>das Format ist {}, nicht "{}"</translation></message>
<message><source>it needs a "version" from 1 to {}</source>
  <translation>eine "version" von 1 bis {} ist nötig</translation></message>
<message><source>it has format version {}, and this Lowerdeck reads up to version {}; update it</source>
  <translation>die Formatversion ist {}, und dieses Lowerdeck liest bis Version {}; aktualisieren Sie es</translation></message>
<message><source>an object was expected, not {}</source>
  <translation>ein Objekt wurde erwartet, nicht {}</translation></message>
<message><source>the key "{}" is unknown; the keys are {}</source>
  <translation>der Schlüssel "{}" ist unbekannt; die Schlüssel sind {}</translation></message>
<message><source>there is no folder for Lowerdeck's files; set HOME or {}</source>
  <translation>es gibt keinen Ordner für die Dateien von Lowerdeck; setzen Sie HOME oder {}</translation></message>
<message><source>cannot tell where this program is: {}</source>
  <translation>der Ort dieses Programms lässt sich nicht ermitteln: {}</translation></message>
<message><source>there is no temporary folder: {}</source>
  <translation>es gibt keinen temporären Ordner: {}</translation></message>
<message><source>cannot write '{}': something else of that name is in the way</source>
  <translation>„{}“ kann nicht geschrieben werden: etwas anderes mit diesem Namen ist im Weg</translation></message>
<message><source>{} bytes are not a {} tensor of shape {}</source>
  <translation>{} Bytes sind kein {}-Tensor der Form {}</translation></message>
<message><source>a {} tensor was read as {}</source>
  <translation>ein {}-Tensor wurde als {} gelesen</translation></message>
<message><source>"{}" does not fit in 32 bits</source>
  <translation>"{}" passt nicht in 32 Bit</translation></message>
<message><source>in "{}"</source>
  <translation>in "{}"</translation></message>
<message><source>"{}" must hold {}, and no other field</source>
  <translation>"{}" muss {} enthalten und kein anderes Feld</translation></message>
<message><source>"counters" must be a list</source>
  <translation>"counters" muss eine Liste sein</translation></message>
<message><source>"clock_mhz" must not be negative</source>
  <translation>"clock_mhz" darf nicht negativ sein</translation></message>
<message><source>"{}" ends beyond 32-bit addresses</source>
  <translation>"{}" endet außerhalb des 32-Bit-Adressraums</translation></message>
<message><source>there is no board '{}'; did you mean '{}'?</source>
  <translation>es gibt kein Board '{}'; meinten Sie '{}'?</translation></message>
<message><source>there is no board '{}'; name a .json file or one of {}</source>
  <translation>es gibt kein Board '{}'; geben Sie eine .json-Datei oder eines von diesen an: {}</translation></message>
<message><source>boards extend each other in a circle</source>
  <translation>Boards erweitern einander im Kreis</translation></message>
<message><source>cannot read the board '{}'</source>
  <translation>das Board '{}' kann nicht gelesen werden</translation></message>
<message><source>a brace in "{}" is not closed</source>
  <translation>eine geschweifte Klammer in "{}" ist nicht geschlossen</translation></message>
<message><source>"{}" would match every line</source>
  <translation>"{}" würde auf jede Zeile passen</translation></message>
<message><source>the program needs {} bytes of flash, and {} has {}, so it is {} KiB over</source>
  <translation>das Programm braucht {} Bytes Flash, und {} hat {}; das sind {} KiB zu viel</translation></message>
<message><source>the program needs {} bytes of {}, and {} has {}, so it is {} KiB over</source>
  <translation>das Programm braucht {} Bytes {}, und {} hat {}; das sind {} KiB zu viel</translation></message>
<message><source>Checking against float</source>
  <translation>Prüfung gegen Float</translation></message>
<message><source>there is no calibration data to check it on</source>
  <translation>es gibt keine Kalibrierdaten für die Prüfung</translation></message>
<message><source>{} inputs say nothing about accuracy</source>
  <translation>Eingaben der Art {} sagen nichts über die Genauigkeit</translation></message>
<message><source>a repair raised it: it made {}% of the error (simulated), and adds {}% to the work (estimated)</source>
  <translation>eine Reparatur hat ihn angehoben: er verursachte {} % des Fehlers (simuliert) und erhöht den Aufwand um {} % (geschätzt)</translation></message>
<message><source>a repair keeps it in float</source>
  <translation>eine Reparatur hält ihn in Float</translation></message>
<message><source>{}; --accept-loss, or Accept Loss in the window, writes it all the same</source>
  <translation>{}; --accept-loss oder „Verlust hinnehmen“ im Fenster schreibt es trotzdem</translation></message>
<message><source>the weights were tuned for {} on {}; refine or train them again</source>
  <translation>die Gewichte wurden für {} auf {} optimiert; verfeinern oder trainieren Sie sie erneut</translation></message>
<message><source>{} of {} tuned layers now have another precision, so they go back to the model's own weights</source>
  <translation>{} von {} abgestimmten Schichten haben jetzt eine andere Genauigkeit und erhalten daher wieder die Gewichte des Modells</translation></message>
<message><source>the training was stopped after {} of {} steps</source>
  <translation>das Training wurde nach {} von {} Schritten gestoppt</translation></message>
<message><source>'{}' matches all {} nodes of that kind; for the one node, write 'node:{}'</source>
  <translation>„{}“ trifft auf alle {} Knoten dieser Art zu; schreiben Sie für den einen Knoten „node:{}“</translation></message>
<message><source>the exact remedy {} saves time, and was applied to {}</source>
  <translation>die exakte Abhilfe {} spart Zeit und wurde auf {} angewandt</translation></message>
<message><source>{} runs no float; quantize the model to {}, with calibration data</source>
  <translation>{} rechnet nicht in Float; quantisieren Sie das Modell mit Kalibrierdaten auf {}</translation></message>
<message><source>input '{}' takes shapes from {} to {}; it is shown and checked at {}</source>
  <translation>die Eingabe '{}' nimmt Formen von {} bis {} an; gezeigt und geprüft wird sie mit {}</translation></message>
<message><source>keep those in float, or train the model with --qat</source>
  <translation>halten Sie diese in Float oder trainieren Sie das Modell mit --qat</translation></message>
<message><source>turn automatic repairs on, or leave out --no-repair</source>
  <translation>schalten Sie automatische Reparaturen ein oder lassen Sie --no-repair weg</translation></message>
<message><source>try float inputs and outputs</source>
  <translation>versuchen Sie Ein- und Ausgaben in Float</translation></message>
<message><source>try int16, or keep those in float</source>
  <translation>versuchen Sie int16 oder halten Sie diese in Float</translation></message>
<message><source>keep those on the CPU</source>
  <translation>halten Sie diese auf der CPU</translation></message>
<message><source>rounding ruins this model, mostly at {}</source>
  <translation>das Runden ruiniert dieses Modell, vor allem bei {}</translation></message>
<message><source>the plain build scored {} dB against float, so it was repaired</source>
  <translation>der einfache Build erreichte {} dB gegen Float und wurde daher repariert</translation></message>
<message><source>some accuracy is lost, so score this build on your test data</source>
  <translation>etwas Genauigkeit geht verloren; bewerten Sie diesen Build mit Ihren Testdaten</translation></message>
<message><source>the model is trained on the samples that it is scored on</source>
  <translation>das Modell wird mit den Beispielen trainiert, an denen es bewertet wird</translation></message>
<message><source>the model is refined on the samples that it is scored on</source>
  <translation>das Modell wird mit den Beispielen verfeinert, an denen es bewertet wird</translation></message>
<message><source>the model has a method '{}' already</source>
  <translation>das Modell hat bereits eine Methode '{}'</translation></message>
<message><source>there is no method '{}'; the model has {}</source>
  <translation>es gibt keine Methode '{}'; das Modell hat {}</translation></message>
<message><source>{} failed: {}</source>
  <translation>{} ist gescheitert: {}</translation></message>
<message><source>Verifying in the emulator</source>
  <translation>Prüfung im Emulator</translation></message>
<message><source>Finding the node that is miscompiled</source>
  <translation>Der falsch übersetzte Knoten wird gesucht</translation></message>
<message><source>the emulator's outputs are not the simulation's</source>
  <translation>die Ausgaben des Emulators sind nicht die der Simulation</translation></message>
<message><source>--quantize int8 takes about a quarter of that</source>
  <translation>--quantize int8 braucht etwa ein Viertel davon</translation></message>
<message><source>search --minimize flash can compress its weights</source>
  <translation>search --minimize flash kann seine Gewichte komprimieren</translation></message>
<message><source>--option memory_mode=Shared_Sram leaves its {} KiB of weights in flash</source>
  <translation>--option memory_mode=Shared_Sram lässt seine {} KiB Gewichte im Flash</translation></message>
<message><source>integer inputs and outputs, with --integer-io, free up to {} KiB</source>
  <translation>ganzzahlige Ein- und Ausgaben, mit --integer-io, sparen bis zu {} KiB</translation></message>
<message><source>search --minimize ram can prune its channels, or export it with a smaller input</source>
  <translation>search --minimize ram kann seine Kanäle beschneiden; oder exportieren Sie es mit kleinerer Eingabe</translation></message>
<message><source>'{}' is kept off the NPU, since the vendor's compiler gets it wrong</source>
  <translation>'{}' bleibt der NPU fern, da der Compiler des Herstellers es falsch übersetzt</translation></message>
<message><source>Waiting for the previous build</source>
  <translation>Warten auf den vorigen Build</translation></message>
<message><source>quantizing this model needs calibration data</source>
  <translation>zum Quantisieren dieses Modells sind Kalibrierdaten nötig</translation></message>
<message><source>Importing the model</source>
  <translation>Modell wird importiert</translation></message>
<message><source>the methods share {}; load them all into one arena before the first call</source>
  <translation>die Methoden teilen sich {}; laden Sie alle vor dem ersten Aufruf in eine Arena</translation></message>
<message><source>in the method '{}'</source>
  <translation>in der Methode '{}'</translation></message>
<message><source>the recipe's tuned weights are compressed already; discard them first</source>
  <translation>die angepassten Gewichte des Rezepts sind schon komprimiert; verwerfen Sie sie zuerst</translation></message>
<message><source>no layer with float weights is quantized</source>
  <translation>keine Schicht mit Float-Gewichten ist quantisiert</translation></message>
<message><source>Weighing the channels</source>
  <translation>Kanäle werden gewichtet</translation></message>
<message><source>array '{}'</source>
  <translation>Array '{}'</translation></message>
<message><source>it has no array 'x' for input '{}'; its arrays are {}</source>
  <translation>hat kein Array 'x' für die Eingabe '{}'; vorhanden: {}</translation></message>
<message><source>the model's inputs need the arrays {}, or else {}; its arrays are {}</source>
  <translation>die Eingaben des Modells brauchen die Arrays {} oder aber {}; vorhanden: {}</translation></message>
<message><source>each of {} could hold the labels; call that one 'y'</source>
  <translation>jedes von {} könnte die Labels enthalten; das richtige muss 'y' heißen</translation></message>
<message><source>array '{}' has {} samples, but '{}' has {}</source>
  <translation>Array '{}' hat {} Beispiele, aber '{}' hat {}</translation></message>
<message><source>the arrays {} are not used; labels are called 'y' or 'labels'</source>
  <translation>die Arrays {} werden nicht verwendet; Labels heißen 'y' oder 'labels'</translation></message>
<message><source>it is one array, but the model has {} inputs; use an .npz with x0, x1, ...</source>
  <translation>ist ein einzelnes Array, aber das Modell hat {} Eingaben; verwenden Sie eine .npz mit x0, x1, ...</translation></message>
<message><source>it holds sound, but input '{}' has shape {}; say which --features it takes</source>
  <translation>enthält Ton, aber die Eingabe '{}' hat die Form {}; bitte mit --features die Merkmale angeben</translation></message>
<message><source>it holds sound, but the model has {} inputs; use an .npz with x0, x1, ...</source>
  <translation>enthält Ton, aber das Modell hat {} Eingaben; bitte eine .npz mit x0, x1, ... verwenden</translation></message>
<message><source>it holds sound, but input '{}' is {}</source>
  <translation>enthält Ton, aber die Eingabe '{}' ist {}</translation></message>
<message><source>it holds sound, but input '{}' has shape {}</source>
  <translation>enthält Ton, aber die Eingabe '{}' hat die Form {}</translation></message>
<message><source>a clip comes frame by frame, which needs a batch of 1, not {}</source>
  <translation>ein Clip kommt Frame für Frame, was einen Batch von 1 braucht, nicht {}</translation></message>
<message><source>{} features of {} mels do not fit input '{}' of shape {}</source>
  <translation>{}-Merkmale mit {} Mel-Bändern passen nicht zur Eingabe '{}' der Form {}</translation></message>
<message><source>target '{}'</source>
  <translation>Zieldatei '{}'</translation></message>
<message><source>'{}'</source>
  <translation>'{}'</translation></message>
<message><source>the sound was resampled from {} to {} Hz; if the model takes another rate, give --sample-rate</source>
  <translation>der Ton wurde von {} auf {} Hz umgerechnet; erwartet das Modell eine andere Rate, bitte --sample-rate angeben</translation></message>
<message><source>it is damaged, or neither WAV nor FLAC</source>
  <translation>die Datei ist beschädigt oder weder WAV noch FLAC</translation></message>
<message><source>it holds no sound</source>
  <translation>die Datei enthält keinen Ton</translation></message>
<message><source>its sample rate is {} Hz</source>
  <translation>die Abtastrate ist {} Hz</translation></message>
<message><source>it is longer than {} seconds, or does not say how long it is</source>
  <translation>die Datei ist länger als {} Sekunden oder nennt ihre Länge nicht</translation></message>
<message><source>it is damaged or cut short after {} samples</source>
  <translation>die Datei ist nach {} Abtastwerten beschädigt oder abgeschnitten</translation></message>
<message><source>it holds values that are not numbers</source>
  <translation>die Datei enthält Werte, die keine Zahlen sind</translation></message>
<message><source>it cannot be resampled from {} to {} Hz</source>
  <translation>die Datei lässt sich nicht von {} auf {} Hz umrechnen</translation></message>
<message><source>it has {} classes, {}, and the model's {} head has {}; list the model's classes in --classes FILE, or give --label-map or another --head</source>
  <translation>er hat {} Klassen, {}, und der {}-Kopf des Modells hat {}; bitte die Klassen des Modells in --classes FILE auflisten oder --label-map oder einen anderen --head angeben</translation></message>
<message><source>the box has a corner that is not a number</source>
  <translation>eine Ecke der Box ist keine Zahl</translation></message>
<message><source>the box has a negative size</source>
  <translation>die Box hat eine negative Größe</translation></message>
<message><source>the box lies outside its image</source>
  <translation>die Box liegt außerhalb ihres Bildes</translation></message>
<message><source>this box reaches beyond its image, as {} do in all</source>
  <translation>diese Box ragt über ihr Bild hinaus, wie insgesamt {}</translation></message>
<message><source>no class is named '{}'</source>
  <translation>keine Klasse heißt '{}'</translation></message>
<message><source>the box has class {}, but the model's classes are 0 to {}</source>
  <translation>die Box hat die Klasse {}, aber die Klassen des Modells sind 0 bis {}</translation></message>
<message><source>each of {} could hold its boxes; name one of them</source>
  <translation>jede von {} könnte die Boxen enthalten; bitte eine davon angeben</translation></message>
<message><source>'{}', line {}</source>
  <translation>'{}', Zeile {}</translation></message>
<message><source>it is not valid JSON at line {}</source>
  <translation>in Zeile {} steht kein gültiges JSON</translation></message>
<message><source>'{}' names '{}', which is not in the folder</source>
  <translation>'{}' nennt '{}', was nicht im Ordner liegt</translation></message>
<message><source>its image '{}' is not nearby; name the folder of images, and this file as --labels</source>
  <translation>das Bild '{}' liegt nicht in der Nähe; bitte den Bilderordner angeben und diese Datei als --labels</translation></message>
<message><source>a category needs a number of its own as its id</source>
  <translation>eine Kategorie braucht eine eigene Nummer als id</translation></message>
<message><source>an image needs a file_name, and an id of its own</source>
  <translation>ein Bild braucht einen file_name und eine eigene id</translation></message>
<message><source>there is no image with the id '{}'</source>
  <translation>es gibt kein Bild mit der id '{}'</translation></message>
<message><source>annotation {} has a category_id that is not among the categories</source>
  <translation>die Annotation {} hat eine category_id, die nicht unter den Kategorien ist</translation></message>
<message><source>annotation {} needs a bbox of four numbers</source>
  <translation>die Annotation {} braucht eine bbox aus vier Zahlen</translation></message>
<message><source>'{}' is no COCO file, which lists images and categories</source>
  <translation>'{}' ist keine COCO-Datei, die Bilder und Kategorien auflistet</translation></message>
<message><source>the object's bndbox needs a number as its {}</source>
  <translation>die bndbox des Objekts braucht eine Zahl als {}</translation></message>
<message><source>it cannot be read as XML</source>
  <translation>das lässt sich nicht als XML lesen</translation></message>
<message><source>'{}' is no VOC annotation</source>
  <translation>'{}' ist keine VOC-Annotation</translation></message>
<message><source>the object has no name</source>
  <translation>das Objekt hat keinen Namen</translation></message>
<message><source>'{}' has no image in '{}'</source>
  <translation>'{}' hat kein Bild in '{}'</translation></message>
<message><source>'{}' is not a number</source>
  <translation>'{}' ist keine Zahl</translation></message>
<message><source>a line needs a class number, and a box's centre, width and height, with spaces between</source>
  <translation>eine Zeile braucht eine Klassennummer sowie Mitte, Breite und Höhe einer Box, durch Leerzeichen getrennt</translation></message>
<message><source>class {} is unknown; there are 0 to {}</source>
  <translation>die Klasse {} ist unbekannt; es gibt 0 bis {}</translation></message>
<message><source>the box lies outside its image, whose sides count as 1</source>
  <translation>die Box liegt außerhalb ihres Bildes, dessen Seiten als 1 zählen</translation></message>
<message><source>'{}' has no list of 'names'</source>
  <translation>'{}' hat keine Liste 'names'</translation></message>
<message><source>the names must be numbered from 0, once each</source>
  <translation>die Namen müssen ab 0 nummeriert sein, jeder einmal</translation></message>
<message><source>'{}' names '{}', which is not there</source>
  <translation>'{}' nennt '{}', was es nicht gibt</translation></message>
<message><source>'{}' is no YOLO data set, which has 'names' and 'val'</source>
  <translation>'{}' ist kein YOLO-Datensatz, der 'names' und 'val' hat</translation></message>
<message><source>no image of '{}' has labels in '{}'</source>
  <translation>kein Bild aus '{}' hat Labels in '{}'</translation></message>
<message><source>it cannot be read as YAML ({})</source>
  <translation>das lässt sich nicht als YAML lesen ({})</translation></message>
<message><source>no class is named '{}', as in line {} of the labels</source>
  <translation>keine Klasse heißt '{}', wie in Zeile {} der Labels</translation></message>
<message><source>several classes are named '{}'</source>
  <translation>mehrere Klassen heißen '{}'</translation></message>
<message><source>classes file '{}'</source>
  <translation>Klassendatei '{}'</translation></message>
<message><source>classes are numbered alphabetically, which may not be the model's order</source>
  <translation>die Klassen sind alphabetisch nummeriert, was von der Reihenfolge des Modells abweichen kann</translation></message>
<message><source>its subfolders {} are parts of a data set, not classes; name one of them</source>
  <translation>die Unterordner {} sind Teile eines Datensatzes, keine Klassen; geben Sie einen davon an</translation></message>
<message><source>{} of {} files are in no class folder, and were left out</source>
  <translation>{} von {} Dateien liegen in keinem Klassenordner und wurden ausgelassen</translation></message>
<message><source>{} of {} subfolders hold no samples, but count as classes</source>
  <translation>{} von {} Unterordnern enthalten keine Beispiele, zählen aber als Klassen</translation></message>
<message><source>the folders' names were taken as class numbers; torchvision's ImageFolder would number them differently</source>
  <translation>die Ordnernamen wurden als Klassennummern gelesen; ImageFolder von torchvision würde sie anders nummerieren</translation></message>
<message><source>data set '{}'</source>
  <translation>Datensatz '{}'</translation></message>
<message><source>it holds no samples</source>
  <translation>enthält keine Beispiele</translation></message>
<message><source>pixels were scaled to the range of input '{}', {} to {}; give --scale, --mean and --std if the model was trained on others</source>
  <translation>die Pixel wurden auf den Bereich der Eingabe '{}' skaliert, {} bis {}; geben Sie --scale, --mean und --std an, falls das Modell mit anderen trainiert wurde</translation></message>
<message><source>a call takes {} of its samples for input '{}', but {} for '{}'</source>
  <translation>ein Aufruf nimmt {} Beispiele für die Eingabe '{}', aber {} für '{}'</translation></message>
<message><source>scale, mean and std need a float input, and one value or one for each of its channels, but '{}' is {} {}</source>
  <translation>Faktor, Mittel und Std brauchen eine Float-Eingabe und einen Wert oder einen je Kanal, aber '{}' ist {} {}</translation></message>
<message><source>it holds {} samples, fewer than the model's batch of {}</source>
  <translation>enthält {} Beispiele, weniger als die Batchgröße {} des Modells</translation></message>
<message><source>the last {} of {} samples do not fill a batch of {}, and were left out</source>
  <translation>die letzten {} von {} Beispielen füllen keinen Batch von {} und wurden ausgelassen</translation></message>
<message><source>sample {}</source>
  <translation>Beispiel {}</translation></message>
<message><source>it has no label, though the first sample has</source>
  <translation>hat kein Label, obwohl das erste Beispiel eines hat</translation></message>
<message><source>it has {} samples, so there is no sample {}</source>
  <translation>hat {} Beispiele, also gibt es kein Beispiel {}</translation></message>
<message><source>the limit must be at least 1 sample, not {}</source>
  <translation>das Limit muss mindestens 1 Beispiel sein, nicht {}</translation></message>
<message><source>a detector's first input is an image, of four dimensions</source>
  <translation>die erste Eingabe eines Detektors ist ein Bild mit vier Dimensionen</translation></message>
<message><source>the outputs, {}, are not those of a {} head</source>
  <translation>die Ausgaben, {}, sind nicht die eines {}-Kopfes</translation></message>
<message><source>the outputs, {}, are those of no known detector</source>
  <translation>die Ausgaben, {}, passen zu keinem bekannten Detektor</translation></message>
<message><source>its samples have shape {}, which read as {} does not fit input '{}' of shape {}</source>
  <translation>die Beispiele haben die Form {}, die als {} gelesen nicht zur Eingabe '{}' der Form {} passt</translation></message>
<message><source>its samples look like NHWC images of shape {}, but input '{}' takes NCHW {}</source>
  <translation>die Beispiele sehen aus wie NHWC-Bilder der Form {}, aber die Eingabe '{}' erwartet NCHW {}</translation></message>
<message><source>its samples have shape {}, but input '{}' takes {}</source>
  <translation>die Beispiele haben die Form {}, aber die Eingabe '{}' erwartet {}</translation></message>
<message><source>input '{}' would get NaN</source>
  <translation>die Eingabe '{}' würde NaN erhalten</translation></message>
<message><source>input '{}' would get an infinite value</source>
  <translation>die Eingabe '{}' würde einen unendlichen Wert erhalten</translation></message>
<message><source>samples of shape {} were read as NHWC and reordered for input '{}'</source>
  <translation>Beispiele der Form {} wurden als NHWC gelesen und für die Eingabe '{}' umgeordnet</translation></message>
<message><source>samples of shape {} could be NHWC too, and were read as NCHW</source>
  <translation>Beispiele der Form {} könnten auch NHWC sein und wurden als NCHW gelesen</translation></message>
<message><source>std cannot be 0</source>
  <translation>Std darf nicht 0 sein</translation></message>
<message><source>mean has {} values, but std has {}</source>
  <translation>Mittel hat {} Werte, aber Std hat {}</translation></message>
<message><source>it has shape {}, but the first sample has {}</source>
  <translation>hat die Form {}, aber das erste Beispiel hat {}</translation></message>
<message><source>it holds {}, which the {} input '{}' cannot take</source>
  <translation>enthält {}, was die {}-Eingabe '{}' nicht annehmen kann</translation></message>
<message><source>its label is NaN</source>
  <translation>das Label ist NaN</translation></message>
<message><source>its label is infinite</source>
  <translation>das Label ist unendlich</translation></message>
<message><source>its label has shape {}, but the first has {}</source>
  <translation>das Label hat die Form {}, aber das erste hat {}</translation></message>
<message><source>its label is {}, not a class number</source>
  <translation>das Label ist {}, keine Klassennummer</translation></message>
<message><source>its label is not one-hot, as the first is</source>
  <translation>das Label ist anders als das erste nicht one-hot</translation></message>
<message><source>each of {} could hold its labels; name one as the labels file</source>
  <translation>jede der Dateien {} könnte die Labels enthalten; geben Sie eine als Labeldatei an</translation></message>
<message><source>it holds no images</source>
  <translation>enthält keine Bilder</translation></message>
<message><source>it holds neither images nor WAV or FLAC files</source>
  <translation>enthält weder Bilder noch WAV- oder FLAC-Dateien</translation></message>
<message><source>it holds no images, WAV, FLAC, .bin or .raw files</source>
  <translation>enthält keine Bilder und keine WAV-, FLAC-, .bin- oder .raw-Dateien</translation></message>
<message><source>it holds no images, WAV, FLAC, .bin or .raw files; name a file in it, such as '{}'</source>
  <translation>enthält keine Bilder und keine WAV-, FLAC-, .bin- oder .raw-Dateien; bitte eine Datei darin angeben, etwa '{}'</translation></message>
<message><source>files in other formats were left out: {}</source>
  <translation>Dateien in anderen Formaten wurden ausgelassen: {}</translation></message>
<message><source>it is a table; name the folder of images that it labels</source>
  <translation>ist eine Tabelle; geben Sie den Ordner mit den zugehörigen Bildern an</translation></message>
<message><source>it is not an .npz, .npy, .pt, .xz, .bin, image, audio, COCO or YOLO file, an input list or a folder</source>
  <translation>es ist keine .npz-, .npy-, .pt-, .xz-, .bin-, Bild-, Audio-, COCO- oder YOLO-Datei, keine Eingabeliste und kein Ordner</translation></message>
<message><source>a folder of targets needs a folder of images or audio files</source>
  <translation>ein Ordner mit Zieldateien braucht einen Ordner mit Bildern oder Audiodateien</translation></message>
<message><source>a folder of masks needs a folder of images</source>
  <translation>ein Ordner mit Masken braucht einen Ordner mit Bildern</translation></message>
<message><source>resize and crop apply to image files only, and were not used</source>
  <translation>Skalieren und Zuschnitt gelten nur für Bilddateien und wurden nicht angewendet</translation></message>
<message><source>the JPEG cannot be decoded: {}</source>
  <translation>das JPEG kann nicht dekodiert werden: {}</translation></message>
<message><source>the PNG cannot be decoded: {}</source>
  <translation>das PNG kann nicht dekodiert werden: {}</translation></message>
<message><source>the BMP cannot be decoded</source>
  <translation>das BMP lässt sich nicht dekodieren</translation></message>
<message><source>the WebP cannot be decoded</source>
  <translation>das WebP lässt sich nicht dekodieren</translation></message>
<message><source>the TIFF cannot be decoded</source>
  <translation>das TIFF lässt sich nicht dekodieren</translation></message>
<message><source>it is no JPEG, PNG, BMP, TIFF or WebP</source>
  <translation>es ist kein JPEG, PNG, BMP, TIFF oder WebP</translation></message>
<message><source>it is not a PNG</source>
  <translation>ist kein PNG</translation></message>
<message><source>it has class numbers above 255</source>
  <translation>hat Klassennummern über 255</translation></message>
<message><source>it holds colours; save class numbers as grey values or palette indices</source>
  <translation>enthält Farben; speichern Sie Klassennummern als Grauwerte oder Palettenindizes</translation></message>
<message><source>it has no pixels</source>
  <translation>es hat keine Pixel</translation></message>
<message><source>it has too many pixels</source>
  <translation>es hat zu viele Pixel</translation></message>
<message><source>at 16 bits it must be grey or RGB, interleaved and in strips</source>
  <translation>mit 16 Bit muss es grau oder RGB, verschachtelt und in Streifen gespeichert sein</translation></message>
<message><source>its header is damaged, or it is compressed</source>
  <translation>sein Header ist beschädigt, oder es ist komprimiert</translation></message>
<message><source>its header is damaged</source>
  <translation>sein Header ist beschädigt</translation></message>
<message><source>it holds floats, signed numbers or over 16 bits; save such values as an .npz</source>
  <translation>es enthält Gleitkommazahlen, Zahlen mit Vorzeichen oder über 16 Bit; solche Werte bitte als .npz speichern</translation></message>
<message><source>it is damaged or animated</source>
  <translation>es ist beschädigt oder animiert</translation></message>
<message><source>{} takes one or two sides of 1 to {} pixels, not {}</source>
  <translation>{} erwartet eine oder zwei Seitenlängen von 1 bis {} Pixeln, nicht {}</translation></message>
<message><source>its 16-bit images reach only {}, so they may hold {} bits or be dark; give --white {} for {} bits, --white 65535 for all 16, or --white 255 to leave the values as they are</source>
  <translation>seine 16-Bit-Bilder reichen nur bis {}, haben also vielleicht {} Bit oder sind dunkel; bitte --white {} für {} Bit angeben, --white 65535 für alle 16 oder --white 255, um die Werte zu belassen</translation></message>
<message><source>it holds images, but the model has {} inputs; use an .npz with x0, x1, ...</source>
  <translation>enthält Bilder, aber das Modell hat {} Eingaben; verwenden Sie eine .npz mit x0, x1, ...</translation></message>
<message><source>it holds images, but input '{}' has shape {}, not [N, 1 or 3, H, W]</source>
  <translation>enthält Bilder, aber die Eingabe '{}' hat die Form {}, nicht [N, 1 oder 3, H, W]</translation></message>
<message><source>the crop is {}, but input '{}' has shape {}</source>
  <translation>der Zuschnitt ist {}, aber die Eingabe '{}' hat die Form {}</translation></message>
<message><source>mask '{}'</source>
  <translation>Maske '{}'</translation></message>
<message><source>it is {} x {} pixels, but its mask is {} x {}</source>
  <translation>hat {} x {} Pixel, die Maske aber {} x {}</translation></message>
<message><source>it is {} x {} pixels, but its annotations say {} x {}</source>
  <translation>es hat {} x {} Pixel, aber seine Annotationen nennen {} x {}</translation></message>
<message><source>any of {} columns could hold the labels; head one of them 'label'</source>
  <translation>jede von {} Spalten könnte die Labels enthalten; nennen Sie eine davon 'label'</translation></message>
<message><source>line {} has the label '{}', which is not a class number</source>
  <translation>Zeile {} hat das Label '{}', das keine Klassennummer ist</translation></message>
<message><source>the {} class names {} were numbered alphabetically; a classes file would fix their numbers</source>
  <translation>die {} Klassennamen {} wurden alphabetisch nummeriert; eine Klassendatei würde ihre Nummern festlegen</translation></message>
<message><source>line {} names '{}', which is not in the folder</source>
  <translation>Zeile {} nennt '{}', was nicht im Ordner liegt</translation></message>
<message><source>line {} names '{}', which could be several files</source>
  <translation>Zeile {} nennt '{}', was auf mehrere Dateien passt</translation></message>
<message><source>lines {} and {} give '{}' different labels</source>
  <translation>die Zeilen {} und {} geben '{}' verschiedene Labels</translation></message>
<message><source>{} of {} files have no label, and were left out</source>
  <translation>{} von {} Dateien haben kein Label und wurden ausgelassen</translation></message>
<message><source>line {} has more than one label</source>
  <translation>Zeile {} hat mehr als ein Label</translation></message>
<message><source>no line has a label beside a file's name, such as '{}'</source>
  <translation>keine Zeile hat ein Label neben einem Dateinamen wie '{}'</translation></message>
<message><source>it has {} labels for {} samples</source>
  <translation>hat {} Labels für {} Beispiele</translation></message>
<message><source>labels file '{}'</source>
  <translation>Labeldatei '{}'</translation></message>
<message><source>its NumPy header is damaged</source>
  <translation>der NumPy-Header ist beschädigt</translation></message>
<message><source>it holds records with named fields, not numbers</source>
  <translation>enthält Records mit benannten Feldern, keine Zahlen</translation></message>
<message><source>it is not in NumPy's .npy format</source>
  <translation>hat nicht das .npy-Format von NumPy</translation></message>
<message><source>it has version {} of the .npy format, and 1 to 3 can be read</source>
  <translation>hat Version {} des .npy-Formats; lesbar sind 1 bis 3</translation></message>
<message><source>it is a single number, but axis 0 must count samples</source>
  <translation>ist eine einzelne Zahl, aber Achse 0 muss die Beispiele zählen</translation></message>
<message><source>it is cut short: shape {} needs {} bytes, and {} are there</source>
  <translation>der Inhalt ist abgeschnitten: die Form {} braucht {} Bytes, vorhanden sind {}</translation></message>
<message><source>a sample of shape {} is too large</source>
  <translation>ein Beispiel der Form {} ist zu groß</translation></message>
<message><source>there are {} outputs to save, but the program has {}</source>
  <translation>es sind {} Ausgaben zu speichern, aber das Programm hat {}</translation></message>
<message><source>output {} has shape {}, but the program declares {}</source>
  <translation>Ausgabe {} hat die Form {}, aber das Programm deklariert {}</translation></message>
<message><source>'{}' is a file, not a folder</source>
  <translation>'{}' ist eine Datei, kein Ordner</translation></message>
<message><source>cannot write results to '{}': it holds '{}'; choose a new folder</source>
  <translation>Ergebnisse können nicht nach '{}' geschrieben werden: dort liegt '{}'; wählen Sie einen neuen Ordner</translation></message>
<message><source>outputs of different sizes do not make one array; save them with --output-format raw-files</source>
  <translation>Ausgaben verschiedener Größe ergeben kein gemeinsames Array; speichern Sie sie mit --output-format raw-files</translation></message>
<message><source>the data is random, so accuracy means nothing on it or after calibrating with it</source>
  <translation>die Daten sind zufällig, daher sagt die Genauigkeit auf ihnen oder nach einer Kalibrierung damit nichts aus</translation></message>
<message><source>it has {} bytes, but input '{}' takes {}: {} {}</source>
  <translation>hat {} Bytes, aber die Eingabe '{}' erwartet {}: {} {}</translation></message>
<message><source>line {} names {} files, but the model has {} inputs</source>
  <translation>Zeile {} nennt {} Dateien, aber das Modell hat {} Eingaben</translation></message>
<message><source>line {} names input '{}' twice</source>
  <translation>Zeile {} nennt die Eingabe '{}' zweimal</translation></message>
<message><source>line {} names '{}', which does not exist</source>
  <translation>Zeile {} nennt '{}', was nicht existiert</translation></message>
<message><source>the model has {} inputs, but sample '{}' has files for {}; give each sample a folder with 00.bin, 01.bin, ...</source>
  <translation>das Modell hat {} Eingaben, aber Beispiel '{}' hat Dateien für {}; geben Sie jedem Beispiel einen Ordner mit 00.bin, 01.bin, ...</translation></message>
<message><source>it is shorter than its header says</source>
  <translation>die Datei ist kürzer, als ihr Header angibt</translation></message>
<message><source>'{}' has no mask for any image, such as '{}.png'</source>
  <translation>'{}' hat für kein Bild eine Maske, etwa '{}.png'</translation></message>
<message><source>'{}' has no target for any sample, such as '{}'</source>
  <translation>'{}' hat zu keinem Beispiel eine Zieldatei, etwa '{}'</translation></message>
<message><source>{} of {} images have no mask, and were left out</source>
  <translation>{} von {} Bildern haben keine Maske und wurden ausgelassen</translation></message>
<message><source>{} of {} files have no target, and were left out</source>
  <translation>{} von {} Dateien haben keine Zieldatei und wurden ausgelassen</translation></message>
<message><source>its label is {}, and --label-map has only {} classes</source>
  <translation>das Label ist {}, und --label-map hat nur {} Klassen</translation></message>
<message><source>it has {} classes, {}, and the model has {}, so the alphabet cannot number them; list all the model's classes in --classes FILE, or give the numbers of these with --label-map</source>
  <translation>er hat {} Klassen, {}, und das Modell hat {}, also kann das Alphabet sie nicht nummerieren; bitte alle Klassen des Modells in --classes FILE auflisten oder ihre Nummern mit --label-map angeben</translation></message>
<message><source>'{}' lists {} classes, and the model has {}</source>
  <translation>'{}' nennt {} Klassen, und das Modell hat {}</translation></message>
<message><source>if the model lacks those before '{}', give --first-label {}</source>
  <translation>fehlen dem Modell die vor '{}', bitte --first-label {} angeben</translation></message>
<message><source>give --first-label 0 if the list starts with the model's first class, or {} if it ends with its last</source>
  <translation>bitte --first-label 0 angeben, wenn die Liste mit der ersten Klasse des Modells beginnt, oder {}, wenn sie mit der letzten endet</translation></message>
<message><source>it holds {} tensors, but the model takes {}</source>
  <translation>enthält {} Tensoren, aber das Modell erwartet {}</translation></message>
<message><source>it stores no example inputs</source>
  <translation>enthält keine Beispieleingaben</translation></message>
<message><source>it has shape {}, but input '{}' takes from {} to {}</source>
  <translation>es hat die Form {}, aber die Eingabe '{}' nimmt {} bis {} an</translation></message>
<message><source>the samples were cut or repeated to the example's size</source>
  <translation>die Beispiele wurden auf die Größe der Beispieleingabe gekürzt oder wiederholt</translation></message>
<message><source>it has {} values, but the model takes {}, which a label may follow</source>
  <translation>hat {} Werte, aber das Modell erwartet {}, auf die ein Label folgen darf</translation></message>
<message><source>it holds {}, not a list of (tensor, label) pairs</source>
  <translation>enthält {}, keine Liste von (Tensor, Label)-Paaren</translation></message>
<message><source>it holds {} tokens, and a sample needs {}</source>
  <translation>es enthält {} Token, und ein Beispiel braucht {}</translation></message>
<message><source>'{}' must run on {}, but was folded away</source>
  <translation>'{}' muss auf {} laufen, wurde aber weggefaltet</translation></message>
<message><source>'{}' runs on {}: {} of {}</source>
  <translation>'{}' läuft auf {}: {} von {}</translation></message>
<message><source>'{}' must run on {}, and {} of {} do; {} does not</source>
  <translation>'{}' muss auf {} laufen, und {} von {} tun das; {} nicht</translation></message>
<message><source>'{}' stays off {}</source>
  <translation>'{}' läuft nicht auf {}</translation></message>
<message><source>'{}' must stay off {}, but {} of {} run there, such as {}</source>
  <translation>'{}' darf nicht auf {} laufen, aber {} von {} laufen dort, etwa {}</translation></message>
<message><source>SNR {} dB, largest error {}, in steps {}</source>
  <translation>SNR {} dB, größter Fehler {}, in Schritten {}</translation></message>
<message><source>SNR {} dB, largest error {}</source>
  <translation>SNR {} dB, größter Fehler {}</translation></message>
<message><source>{} of its values are not finite</source>
  <translation>{} der Werte sind nicht endlich</translation></message>
<message><source>'{}' ({}) does not compute what its simulation does from the same inputs</source>
  <translation>'{}' ({}) berechnet aus denselben Eingaben etwas anderes als die Simulation</translation></message>
<message><source>'{}' ({}), though no layer is miscomputed</source>
  <translation>'{}' ({}), obwohl keine Schicht falsch berechnet wird</translation></message>
<message><source>the number of partitions is {}, and must be {}</source>
  <translation>die Anzahl der Partitionen ist {} und muss {} sein</translation></message>
<message><source>the model has no output to compare</source>
  <translation>das Modell hat keine Ausgabe zum Vergleichen</translation></message>
<message><source>out{} is computed in float, so it has no integer steps to count</source>
  <translation>out{} wird in Float berechnet und hat daher keine zählbaren Integer-Schritte</translation></message>
<message><source>the program's outputs differ from the reference's in number or shape</source>
  <translation>die Ausgaben des Programms weichen in Anzahl oder Form von denen der Referenz ab</translation></message>
<message><source>out0, of shape {}, holds no classes that could change</source>
  <translation>out0 mit der Form {} enthält keine Klassen, die wechseln könnten</translation></message>
<message><source>the SNR of {} falls to {} dB on one sample, and must be at least {}</source>
  <translation>das SNR von {} fällt bei einem Beispiel auf {} dB und muss mindestens {} betragen</translation></message>
<message><source>the SNR of {} is {} dB, and must be at least {}</source>
  <translation>das SNR von {} beträgt {} dB und muss mindestens {} betragen</translation></message>
<message><source>{} of {} boxes came or went, which is {}%, and {}% may</source>
  <translation>{} von {} Boxen kamen hinzu oder fielen weg, das sind {} %, erlaubt sind {} %</translation></message>
<message><source>{} of {} values are not numbers, or are infinite on one side only</source>
  <translation>{} von {} Werten sind keine Zahlen oder nur auf einer Seite unendlich</translation></message>
<message><source>{} of {} values are beyond atol {} and rtol {}; the largest error is {}</source>
  <translation>{} von {} Werten liegen außerhalb von atol {} und rtol {}; der größte Fehler ist {}</translation></message>
<message><source>the largest error in integer steps is {}, and may be {}</source>
  <translation>der größte Fehler in Integer-Schritten ist {}, erlaubt: {}</translation></message>
<message><source>{} of {} classes changed, which is {}%, and {}% may</source>
  <translation>{} von {} Klassen haben gewechselt, das sind {} %, erlaubt sind {} %</translation></message>
<message><source>Looking for the first layer that diverges</source>
  <translation>Suche nach der ersten abweichenden Schicht</translation></message>
<message><source>the layers cannot be compared on {}</source>
  <translation>die Schichten können auf {} nicht verglichen werden</translation></message>
<message><source>no layer diverged when {} ran again with taps</source>
  <translation>keine Schicht wich ab, als {} erneut mit Abgriffen lief</translation></message>
<message><source>the reference takes inputs of other shapes</source>
  <translation>die Referenz erwartet Eingaben anderer Formen</translation></message>
<message><source>Comparing</source>
  <translation>Vergleich läuft</translation></message>
<message><source>the calibration data may be mis-scaled: '{}' reads values from {} to {}, but its weights suit much smaller ones; check scale, mean and std</source>
  <translation>die Kalibrierdaten sind vielleicht falsch skaliert: '{}' liest Werte von {} bis {}, aber die Gewichte passen zu viel kleineren; prüfen Sie Faktor, Mittel und Std</translation></message>
<message><source>the calibration data may be mis-scaled: '{}' reads values from {} to {}, but its weights suit much larger ones; check scale, mean and std</source>
  <translation>die Kalibrierdaten sind vielleicht falsch skaliert: '{}' liest Werte von {} bis {}, aber die Gewichte passen zu viel größeren; prüfen Sie Faktor, Mittel und Std</translation></message>
<message><source>ranges from fewer than {} calibration samples are often too narrow; there are {}</source>
  <translation>Bereiche aus weniger als {} Kalibrierbeispielen sind oft zu eng; vorhanden: {}</translation></message>
<message><source>the calibration data repeats itself: {} samples from it are equal</source>
  <translation>die Kalibrierdaten wiederholen sich: {} Beispiele daraus sind gleich</translation></message>
<message><source>the calibration data for '{}' looks like random noise, whose ranges are not those of real inputs</source>
  <translation>die Kalibrierdaten für '{}' sehen aus wie Zufallsrauschen, dessen Bereiche nicht die echter Eingaben sind</translation></message>
<message><source>'{}' is saturated: its range clips {}% of its values on {}</source>
  <translation>'{0}' ist gesättigt: der Bereich kappt {1} % der Werte ({2})</translation></message>
<message><source>{} tensors in all clip over {}% of their values on {}</source>
  <translation>insgesamt {} Tensoren kappen über {} % ihrer Werte ({})</translation></message>
<message><source>the samples and the calibration data are scaled differently: '{}' goes from {} to {} here, and went from {} to {} there</source>
  <translation>die Beispiele und die Kalibrierdaten sind verschieden skaliert: '{}' reicht hier von {} bis {}, dort von {} bis {}</translation></message>
<message><source>on {}, '{}' is the first layer that is further from its simulation than rounding explains</source>
  <translation>auf {} ist '{}' die erste Schicht, die weiter von ihrer Simulation abweicht, als Rundung erklärt</translation></message>
<message><source>Measuring layers</source>
  <translation>Schichten werden gemessen</translation></message>
<message><source>no layer is quantized, so there is nothing to rank</source>
  <translation>keine Schicht ist quantisiert, also gibt es nichts zu ordnen</translation></message>
<message><source>Ranking layers</source>
  <translation>Schichten werden geordnet</translation></message>
<message><source>of {} layers the {} costliest were measured, and the others' costs are estimated</source>
  <translation>von {} Schichten wurden die {} mit dem größten Verlust gemessen; der Verlust der übrigen ist geschätzt</translation></message>
<message><source>the data holds no samples</source>
  <translation>die Daten enthalten keine Beispiele</translation></message>
<message><source>'{}' cannot run on {}</source>
  <translation>'{}' kann nicht auf {} laufen</translation></message>
<message><source>'{}' is not tapped, as that would move it off {}</source>
  <translation>'{}' wird nicht abgegriffen, da es sonst nicht mehr auf {} liefe</translation></message>
<message><source>the CPU kernels cannot requantize while they move '{}'</source>
  <translation>die CPU-Kernel können beim Verschieben von '{}' nicht requantisieren</translation></message>
<message><source>LibTorch cannot take the model's gradient</source>
  <translation>LibTorch kann den Gradienten des Modells nicht bilden</translation></message>
<message><source>the model takes {} inputs, not {}</source>
  <translation>das Modell erwartet {} Eingaben, nicht {}</translation></message>
<message><source>input '{}' is {}, not {}</source>
  <translation>die Eingabe '{}' ist {}, nicht {}</translation></message>
<message><source>LibTorch cannot run '{}'</source>
  <translation>LibTorch kann '{}' nicht ausführen</translation></message>
<message><source>the shape that {} yields depends on the data, and shapes must be static</source>
  <translation>die Form, die {} liefert, hängt von den Daten ab, und Formen müssen statisch sein</translation></message>
<message><source>the operator {} is unknown; a custom operator needs its library (--op-library)</source>
  <translation>der Operator {} ist unbekannt; ein eigener Operator braucht seine Bibliothek (--op-library)</translation></message>
<message><source>{} decomposes without end</source>
  <translation>die Zerlegung von {} endet nicht</translation></message>
<message><source>{} returns a Python value, which a static program cannot use</source>
  <translation>{} liefert einen Python-Wert, den ein statisches Programm nicht verwenden kann</translation></message>
<message><source>{} of complex numbers is not supported; take abs, real or imag first</source>
  <translation>{} wird für komplexe Zahlen nicht unterstützt; bitte zuerst abs, real oder imag nehmen</translation></message>
<message><source>complex numbers must have float32 parts</source>
  <translation>komplexe Zahlen müssen Teile in float32 haben</translation></message>
<message><source>it reads complex numbers that were changed in place</source>
  <translation>es liest komplexe Zahlen, die an Ort und Stelle geändert wurden</translation></message>
<message><source>a Python number depends on the data; make it a tensor</source>
  <translation>eine Python-Zahl hängt von den Daten ab; machen Sie einen Tensor daraus</translation></message>
<message><source>a shape depends on the data, and shapes must be static</source>
  <translation>eine Form hängt von den Daten ab, und Formen müssen statisch sein</translation></message>
<message><source>the loop has no bound; add a counter to its condition, as in (i &lt; 10) &amp; more</source>
  <translation>die Schleife hat keine Grenze; ergänzen Sie ihre Bedingung um einen Zähler, wie in (i &lt; 10) &amp; more</translation></message>
<message><source>it has an empty tensor</source>
  <translation>hat einen leeren Tensor</translation></message>
<message><source>stft needs float32 sound and a constant window, with no align_to_window</source>
  <translation>stft braucht float32-Ton und ein konstantes Fenster, ohne align_to_window</translation></message>
<message><source>its window or its hop does not fit n_fft</source>
  <translation>Fenster oder Schritt passen nicht zu n_fft</translation></message>
<message><source>a tensor of rank {} has no dimension {}</source>
  <translation>ein Tensor vom Rang {} hat keine Dimension {}</translation></message>
<message><source>it unrolls the model to more than {} nodes; use a shorter sequence or fewer parts</source>
  <translation>es rollt das Modell auf mehr als {} Knoten aus; verwenden Sie eine kürzere Sequenz oder weniger Teile</translation></message>
<message><source>it computes {} bytes of constants, and the limit is {}</source>
  <translation>es berechnet {} Bytes an Konstanten, und die Grenze ist {}</translation></message>
<message><source>input '{}' was exported with dynamic dimensions {}, and is pinned to {}</source>
  <translation>die Eingabe '{}' wurde mit den dynamischen Dimensionen {} exportiert und ist auf {} fixiert</translation></message>
<message><source>it has a tensor of {} dimensions, and the limit is {}</source>
  <translation>es enthält einen Tensor mit {} Dimensionen, und die Grenze ist {}</translation></message>
<message><source>{} is not a shape</source>
  <translation>{} ist keine Form</translation></message>
<message><source>nms needs boxes of shape [N, 4] and N scores</source>
  <translation>nms braucht Boxen der Form [N, 4] und N Scores</translation></message>
<message><source>the indices that nms keeps may only be cut short, padded, returned, or used to pick rows</source>
  <translation>die von nms behaltenen Indizes dürfen nur gekürzt, aufgefüllt, zurückgegeben oder zur Auswahl von Zeilen verwendet werden</translation></message>
<message><source>{} writes in place, and has no functional form</source>
  <translation>{} schreibt in-place und hat keine funktionale Form</translation></message>
<message><source>as_strided reads the memory of a tensor that is not contiguous</source>
  <translation>as_strided liest den Speicher eines nicht zusammenhängenden Tensors</translation></message>
<message><source>as_strided counts its offset in a larger tensor than it is given</source>
  <translation>as_strided zählt seinen Offset in einem größeren Tensor als dem übergebenen</translation></message>
<message><source>{} writes to a list of tensors</source>
  <translation>{} schreibt in eine Liste von Tensoren</translation></message>
<message><source>{} cannot hold quantized values</source>
  <translation>{} kann keine quantisierten Werte aufnehmen</translation></message>
<message><source>its scales or zero points are malformed</source>
  <translation>seine Skalen oder Nullpunkte sind fehlerhaft</translation></message>
<message><source>its data does not have the size of its shape</source>
  <translation>seine Daten haben nicht die Größe seiner Form</translation></message>
<message><source>input '{}' has {} dimensions, so it cannot be {}</source>
  <translation>die Eingabe '{}' hat {} Dimensionen und kann daher nicht {} sein</translation></message>
<message><source>dimension {} of input '{}' cannot be {}</source>
  <translation>Dimension {} der Eingabe '{}' kann nicht {} sein</translation></message>
<message><source>it was exported with the fixed size {}</source>
  <translation>sie wurde mit der festen Größe {} exportiert</translation></message>
<message><source>{} is not supported</source>
  <translation>{} wird nicht unterstützt</translation></message>
<message><source>a shape is given for '{}', but its inputs are {}</source>
  <translation>für '{}' ist eine Form angegeben, aber die Eingaben sind {}</translation></message>
<message><source>it has more than {} nodes</source>
  <translation>es hat mehr als {} Knoten</translation></message>
<message><source>its arguments are malformed ({})</source>
  <translation>die Argumente sind fehlerhaft ({})</translation></message>
<message><source>it returns no tensor</source>
  <translation>liefert keinen Tensor</translation></message>
<message><source>it cannot be built because of {}</source>
  <translation>es lässt sich wegen {} nicht bauen</translation></message>
<message><source>its open sizes were taken as 1, so it may need --shape</source>
  <translation>seine offenen Größen wurden als 1 angenommen, daher braucht es vielleicht --shape</translation></message>
<message><source>an argument is malformed</source>
  <translation>ein Argument ist fehlerhaft</translation></message>
<message><source>one of its sizes or settings depends on the data, and must be constant</source>
  <translation>eine seiner Größen oder Einstellungen hängt von den Daten ab, muss aber konstant sein</translation></message>
<message><source>it reads entry {} of {}</source>
  <translation>es liest Eintrag {} von {}</translation></message>
<message><source>it is a Git LFS pointer, and not the model; run git lfs pull</source>
  <translation>es ist ein Git-LFS-Zeiger und nicht das Modell; führen Sie git lfs pull aus</translation></message>
<message><source>it is a Keras model; convert it with tf.lite.TFLiteConverter</source>
  <translation>es ist ein Keras-Modell; wandeln Sie es mit tf.lite.TFLiteConverter um</translation></message>
<message><source>it is a GGUF file of llama.cpp; name its original as hf:NAME</source>
  <translation>es ist eine GGUF-Datei von llama.cpp; nennen Sie das Original als hf:NAME</translation></message>
<message><source>it is in ONNX Runtime's own format; open the .onnx that it was made from</source>
  <translation>es hat das eigene Format von ONNX Runtime; öffnen Sie die .onnx, aus der es entstand</translation></message>
<message><source>it holds only weights; give it to a .py or a named model with --weights</source>
  <translation>es enthält nur Gewichte; geben Sie es mit --weights einem .py- oder benannten Modell</translation></message>
<message><source>it is a TensorFlow graph; convert it with tf.lite.TFLiteConverter</source>
  <translation>es ist ein TensorFlow-Graph; wandeln Sie ihn mit tf.lite.TFLiteConverter um</translation></message>
<message><source>it is a MediaPipe bundle; unzip it, and open a .tflite in it</source>
  <translation>es ist ein MediaPipe-Paket; entpacken Sie es und öffnen Sie eine .tflite darin</translation></message>
<message><source>it was converted for another runtime; open the model that it was made from</source>
  <translation>es wurde für eine andere Laufzeit umgewandelt; öffnen Sie das Modell, aus dem es entstand</translation></message>
<message><source>it is no .pt2, .tflite or .onnx file</source>
  <translation>es ist keine .pt2-, .tflite- oder .onnx-Datei</translation></message>
<message><source>it needs more memory than there is</source>
  <translation>braucht mehr Speicher, als vorhanden ist</translation></message>
<message><source>its program is malformed ({})</source>
  <translation>das Programm ist fehlerhaft ({})</translation></message>
<message><source>cannot import '{}'</source>
  <translation>'{}' kann nicht importiert werden</translation></message>
<message><source>the model is already quantized, and keeps its own parameters</source>
  <translation>das Modell ist bereits quantisiert und behält seine eigenen Parameter</translation></message>
<message><source>cannot load the operator library '{}': {}</source>
  <translation>die Operatorbibliothek '{}' kann nicht geladen werden: {}</translation></message>
<message><source>input '{}' is no tensor, or has no shape; give it one with --shape</source>
  <translation>die Eingabe '{}' ist kein Tensor oder hat keine Form; geben Sie ihr mit --shape eine</translation></message>
<message><source>it reads '{}', which nothing defines</source>
  <translation>liest '{}', was nirgends definiert ist</translation></message>
<message><source>the file records its result as {}, but it comes out as {}</source>
  <translation>die Datei verzeichnet das Ergebnis als {}, es ergibt sich aber {}</translation></message>
<message><source>the argument '{}' is missing</source>
  <translation>das Argument '{}' fehlt</translation></message>
<message><source>its weights '{}' lie outside its folder</source>
  <translation>seine Gewichte '{}' liegen außerhalb seines Ordners</translation></message>
<message><source>its weights '{}' are cut short</source>
  <translation>seine Gewichte '{}' sind abgeschnitten</translation></message>
<message><source>it was saved by {}; archives of PyTorch {} are supported, so export it again</source>
  <translation>wurde von {} gespeichert; unterstützt werden Archive von PyTorch {}, exportieren Sie daher erneut</translation></message>
<message><source>it was saved on a big-endian machine</source>
  <translation>wurde auf einem Big-Endian-Rechner gespeichert</translation></message>
<message><source>its member '{}' is not valid JSON</source>
  <translation>der Eintrag '{}' ist kein gültiges JSON</translation></message>
<message><source>it is TorchScript, not the result of torch.export.save</source>
  <translation>ist TorchScript, nicht das Ergebnis von torch.export.save</translation></message>
<message><source>it is a torch.save checkpoint, not the result of torch.export.save</source>
  <translation>ist ein Checkpoint von torch.save, nicht das Ergebnis von torch.export.save</translation></message>
<message><source>it is a zip archive, but not the result of torch.export.save</source>
  <translation>ist ein Zip-Archiv, aber nicht das Ergebnis von torch.export.save</translation></message>
<message><source>it holds no exported program, perhaps only AOTInductor's code</source>
  <translation>enthält kein exportiertes Programm, vielleicht nur Code von AOTInductor</translation></message>
<message><source>it holds no data for the tensor '{}'</source>
  <translation>enthält keine Daten für den Tensor '{}'</translation></message>
<message><source>'{}' is a pickled tensor subclass, which only Python can load</source>
  <translation>'{}' ist eine Tensor-Unterklasse als Pickle, die nur Python laden kann</translation></message>
<message><source>the tensor '{}' of shape {} reaches beyond its {} stored elements</source>
  <translation>der Tensor '{}' der Form {} reicht über seine {} gespeicherten Elemente hinaus</translation></message>
<message><source>the tensor '{}' of shape {} is spread from only {} stored elements</source>
  <translation>der Tensor „{}“ der Form {} entsteht aus nur {} gespeicherten Elementen</translation></message>
<message><source>it is damaged: a whole number was expected, not {}</source>
  <translation>die Datei ist beschädigt: erwartet war eine ganze Zahl, nicht {}</translation></message>
<message><source>element type {} (complex, 8-bit float or wide unsigned) is not supported</source>
  <translation>der Elementtyp {} (komplex, 8-Bit-Float oder breit vorzeichenlos) wird nicht unterstützt</translation></message>
<message><source>it was exported as {} * n + {}</source>
  <translation>sie wurde als {} * n + {} exportiert</translation></message>
<message><source>it was exported for at least {}</source>
  <translation>sie wurde für mindestens {} exportiert</translation></message>
<message><source>it was exported for at most {}</source>
  <translation>sie wurde für höchstens {} exportiert</translation></message>
<message><source>it was exported as tied to another dimension, which is given differently</source>
  <translation>sie wurde beim Export an eine andere Dimension gekoppelt, die anders angegeben ist</translation></message>
<message><source>export took dimension {} of '{}' to exceed 1, so a special case that the model has for size 1 is missing</source>
  <translation>der Export nahm Dimension {} von '{}' als größer als 1 an, daher fehlt ein Sonderfall des Modells für die Größe 1</translation></message>
<message><source>the function {} is unknown</source>
  <translation>die Funktion {} ist unbekannt</translation></message>
<message><source>{} yields no size</source>
  <translation>{} liefert keine Größe</translation></message>
<message><source>the argument '{}' is {}, and the limit is {}</source>
  <translation>das Argument '{}' ist {}, und die Grenze liegt bei {}</translation></message>
<message><source>it has an argument of the kind '{}', which is not supported</source>
  <translation>hat ein Argument der Art '{}', die nicht unterstützt wird</translation></message>
<message><source>{} has no argument '{}' in this LibTorch</source>
  <translation>{} hat in diesem LibTorch kein Argument '{}'</translation></message>
<message><source>these input shapes break its condition: {}</source>
  <translation>diese Eingabeformen verletzen die Bedingung: {}</translation></message>
<message><source>the operator {} is not supported</source>
  <translation>der Operator {} wird nicht unterstützt</translation></message>
<message><source>the model returns complex numbers; return torch.view_as_real of them</source>
  <translation>das Modell gibt komplexe Zahlen zurück; bitte torch.view_as_real davon zurückgeben</translation></message>
<message><source>it was exported on the condition {}, which cannot be checked for other shapes</source>
  <translation>wurde unter der Bedingung {} exportiert, die sich für andere Formen nicht prüfen lässt</translation></message>
<message><source>it was exported on the condition {}, which these shapes break</source>
  <translation>wurde unter der Bedingung {} exportiert, die diese Formen verletzen</translation></message>
<message><source>it has an input that is not a tensor or a fixed value: {}</source>
  <translation>hat eine Eingabe, die weder ein Tensor noch ein fester Wert ist: {}</translation></message>
<message><source>input '{}' cannot have shape {}</source>
  <translation>die Eingabe '{}' kann nicht die Form {} haben</translation></message>
<message><source>it writes to '{}', which shares memory with '{}'</source>
  <translation>schreibt in '{}', das Speicher mit '{}' teilt</translation></message>
<message><source>it writes to '{}', which it does not have</source>
  <translation>schreibt in '{}', das nicht vorhanden ist</translation></message>
<message><source>it returns something that is neither a tensor nor a number</source>
  <translation>liefert etwas, das weder ein Tensor noch eine Zahl ist</translation></message>
<message><source>the model writes to its input '{}'; the caller gets that as output {}</source>
  <translation>das Modell schreibt in seine Eingabe '{}'; der Aufrufer erhält sie als Ausgabe {}</translation></message>
<message><source>a dynamic dimension is too intricate to pin to another size</source>
  <translation>eine dynamische Dimension ist zu komplex, um sie auf eine andere Größe zu fixieren</translation></message>
<message><source>one of its tensors is greatest for smaller inputs</source>
  <translation>einer seiner Tensoren ist bei kleineren Eingaben am größten</translation></message>
<message><source>its sizes are too intricate to follow</source>
  <translation>seine Größen sind zu verwickelt, um ihnen zu folgen</translation></message>
<message><source>'{}' depends on the data, so every call computes all that it might need</source>
  <translation>'{}' hängt von den Daten ab, daher berechnet jeder Aufruf alles, was nötig sein könnte</translation></message>
<message><source>blocks of {} do not fit shape {}</source>
  <translation>Blöcke von {} passen nicht zur Form {}</translation></message>
<message><source>the mapping {} is not supported</source>
  <translation>die Abbildung {} wird nicht unterstützt</translation></message>
<message><source>it cannot be normalized in {} groups</source>
  <translation>lässt sich nicht in {} Gruppen normalisieren</translation></message>
<message><source>batch norm in float64 is not supported</source>
  <translation>Batch-Norm in float64 wird nicht unterstützt</translation></message>
<message><source>the model was exported in training mode; call eval() on it and export again</source>
  <translation>das Modell wurde im Trainingsmodus exportiert; rufen Sie eval() auf und exportieren Sie erneut</translation></message>
<message><source>it has {} subgraphs, and the first is the model</source>
  <translation>es hat {} Teilgraphen, und der erste ist das Modell</translation></message>
<message><source>a vendor's compiler has been over it; open the .tflite that went in</source>
  <translation>der Compiler eines Herstellers hat es schon bearbeitet; öffnen Sie die ursprüngliche .tflite</translation></message>
<message><source>'{}' has the element type {}, which is not supported</source>
  <translation>'{}' hat den Elementtyp {}, der nicht unterstützt wird</translation></message>
<message><source>'{}' is quantized in blocks, which is not supported</source>
  <translation>'{}' ist in Blöcken quantisiert, was nicht unterstützt wird</translation></message>
<message><source>the payload of {} does not show its operators</source>
  <translation>die Nutzdaten von {} zeigen ihre Operatoren nicht</translation></message>
<message><source>Lowerdeck cannot compile for {}</source>
  <translation>Lowerdeck kann nicht für {} kompilieren</translation></message>
<message><source>it needs other operators at other sizes, from '{}' on</source>
  <translation>es braucht bei anderen Größen andere Operatoren, ab '{}'</translation></message>
<message><source>'{}' reads a constant whose values depend on the sizes</source>
  <translation>'{}' liest eine Konstante, deren Werte von den Größen abhängen</translation></message>
<message><source>a tensor is {} for smaller inputs, but only {} for the greatest</source>
  <translation>ein Tensor ist bei kleineren Eingaben {}, bei der größten aber nur {}</translation></message>
<message><source>no formula gives the size of output {}</source>
  <translation>keine Formel ergibt die Größe der Ausgabe {}</translation></message>
<message><source>it takes {} inputs, not {}</source>
  <translation>erwartet {} Eingaben, nicht {}</translation></message>
<message><source>the type of {} must be declared</source>
  <translation>der Typ von {} muss deklariert sein</translation></message>
<message><source>weights of shape {} and a bias of shape {} do not fit an input of shape {}</source>
  <translation>Gewichte der Form {} und ein Bias der Form {} passen nicht zu einer Eingabe der Form {}</translation></message>
<message><source>shapes {} and {} cannot be multiplied</source>
  <translation>die Formen {} und {} lassen sich nicht multiplizieren</translation></message>
<message><source>dimensions {} are not an ascending list</source>
  <translation>die Dimensionen {} sind keine aufsteigende Liste</translation></message>
<message><source>it takes float32, not {}</source>
  <translation>erwartet float32, nicht {}</translation></message>
<message><source>it takes {} dimensions, but the input has shape {}</source>
  <translation>erwartet {} Dimensionen, aber die Eingabe hat die Form {}</translation></message>
<message><source>shape {} has no dimension {}</source>
  <translation>die Form {} hat keine Dimension {}</translation></message>
<message><source>the range [{}, {}] is empty</source>
  <translation>der Bereich [{}, {}] ist leer</translation></message>
<message><source>scale {} and the range {} to {} are not valid quantization parameters</source>
  <translation>die Skala {} und der Bereich {} bis {} sind keine gültigen Quantisierungsparameter</translation></message>
<message><source>shapes {} and {} do not broadcast</source>
  <translation>die Formen {} und {} erlauben kein Broadcasting</translation></message>
<message><source>an argument refers to more than its {} inputs</source>
  <translation>ein Argument verweist auf mehr als die {} Eingaben</translation></message>
<message><source>it has no result</source>
  <translation>hat kein Ergebnis</translation></message>
<message><source>shape {} cannot become {}</source>
  <translation>die Form {} kann nicht zu {} werden</translation></message>
<message><source>{} is not an order of the dimensions of shape {}</source>
  <translation>{} ist keine Reihenfolge der Dimensionen der Form {}</translation></message>
<message><source>a box of {} at {} does not lie in shape {}</source>
  <translation>ein Ausschnitt von {} bei {} liegt nicht in der Form {}</translation></message>
<message><source>shape {} cannot be padded by {} and {}</source>
  <translation>die Form {} kann nicht um {} und {} aufgefüllt werden</translation></message>
<message><source>there is nothing to join</source>
  <translation>es gibt nichts zu verketten</translation></message>
<message><source>{} and {} cannot be joined along dimension {}</source>
  <translation>{} und {} lassen sich nicht entlang Dimension {} verketten</translation></message>
<message><source>kernel, stride and dilation must be positive, but one is {}</source>
  <translation>Kernel, Schrittweite und Dilatation müssen positiv sein, aber ein Wert ist {}</translation></message>
<message><source>padding cannot be negative</source>
  <translation>Padding darf nicht negativ sein</translation></message>
<message><source>a window of {} does not fit into {}</source>
  <translation>ein Fenster von {} passt nicht in {}</translation></message>
<message><source>weights of shape {} in {} groups do not fit an input of shape {}</source>
  <translation>Gewichte der Form {} in {} Gruppen passen nicht zu einer Eingabe der Form {}</translation></message>
<message><source>a bias of shape {} does not fit {} channels</source>
  <translation>ein Bias der Form {} passt nicht zu {} Kanälen</translation></message>
<message><source>padding {} leaves no output</source>
  <translation>das Padding {} lässt keine Ausgabe übrig</translation></message>
<message><source>cannot resize to {}</source>
  <translation>Skalieren auf {} ist nicht möglich</translation></message>
<message><source>only 4-D tensors can be channels-last, not shape {}</source>
  <translation>nur 4-D-Tensoren können channels-last sein, nicht die Form {}</translation></message>
<message><source>{} cannot be quantized storage</source>
  <translation>{} kann keine quantisierten Werte speichern</translation></message>
<message><source>a tensor of shape {} has no groups of {}</source>
  <translation>ein Tensor der Form {} hat keine Gruppen von {}</translation></message>
<message><source>it needs {} scales, not {}</source>
  <translation>braucht {} Skalen, nicht {}</translation></message>
<message><source>{} is not a usable scale</source>
  <translation>{} ist keine brauchbare Skala</translation></message>
<message><source>its content is {}, not {}</source>
  <translation>der Inhalt ist {}, nicht {}</translation></message>
<message><source>its input has no result {}</source>
  <translation>die Eingabe hat kein Ergebnis {}</translation></message>
<message><source>a convert cannot change the dim order</source>
  <translation>ein convert kann die Dim-Folge nicht ändern</translation></message>
<message><source>a reorder cannot convert</source>
  <translation>ein reorder kann nicht konvertieren</translation></message>
<message><source>it takes {} and yields {} with no convert between</source>
  <translation>nimmt {} an und liefert {} ohne convert dazwischen</translation></message>
<message><source>it comes before one of its inputs</source>
  <translation>steht vor einer der eigenen Eingaben</translation></message>
<message><source>it takes no inputs</source>
  <translation>nimmt keine Eingaben an</translation></message>
<message><source>its result is {}, not {}</source>
  <translation>das Ergebnis ist {}, nicht {}</translation></message>
<message><source>the graph's inputs are not its input nodes</source>
  <translation>die Eingaben des Graphen sind nicht seine Eingabeknoten</translation></message>
<message><source>an output is not in the graph</source>
  <translation>eine Ausgabe ist nicht im Graphen</translation></message>
<message><source>an update names no state</source>
  <translation>ein Update nennt keinen Zustand</translation></message>
<message><source>a state of {} cannot hold {}</source>
  <translation>ein Zustand vom Typ {} kann {} nicht aufnehmen</translation></message>
<message><source>%{} = {} is not valid</source>
  <translation>%{} = {} ist ungültig</translation></message>
<message><source>{}, its label or its preprocessing has changed since that run</source>
  <translation>{}, sein Label oder seine Vorverarbeitung hat sich seit diesem Lauf geändert</translation></message>
<message><source>one ran {} samples and the other {}</source>
  <translation>der eine Lauf hatte {} Beispiele, der andere {}</translation></message>
<message><source>the data, its labels or its preprocessing differ, first at {}</source>
  <translation>die Daten, ihre Labels oder ihre Vorverarbeitung unterscheiden sich, zuerst bei {}</translation></message>
<message><source>their outputs were scored as different tasks</source>
  <translation>die Ausgaben wurden als verschiedene Aufgaben bewertet</translation></message>
<message><source>it kept no answers by sample</source>
  <translation>es wurden keine Antworten je Beispiel gespeichert</translation></message>
<message><source>its answers were kept by a newer Lowerdeck</source>
  <translation>die Antworten wurden von einem neueren Lowerdeck gespeichert</translation></message>
<message><source>its answers by sample are damaged</source>
  <translation>die Antworten je Beispiel sind beschädigt</translation></message>
<message><source>most boxes end before they start; if they are offsets from anchors, let the model decode them</source>
  <translation>die meisten Boxen enden vor ihrem Anfang; sind es Abstände zu Ankern, muss das Modell sie dekodieren</translation></message>
<message><source>a tensor of shape {} cannot be compared with one of shape {}</source>
  <translation>ein Tensor der Form {} kann nicht mit einem der Form {} verglichen werden</translation></message>
<message><source>it printed no figure, such as 'mAP: 0.5'</source>
  <translation>er hat keine Kennzahl wie 'mAP: 0.5' ausgegeben</translation></message>
<message><source>it printed {} for '{}'</source>
  <translation>er hat {} für '{}' ausgegeben</translation></message>
<message><source>it printed '{}' twice</source>
  <translation>er hat '{}' zweimal ausgegeben</translation></message>
<message><source>no shell runs the command, so put what needs '{}' into a script</source>
  <translation>der Befehl läuft ohne Shell; schreiben Sie daher alles, was '{}' braucht, in ein Skript</translation></message>
<message><source>the command has a {} that is never closed</source>
  <translation>der Befehl enthält ein {}, das nie geschlossen wird</translation></message>
<message><source>the command is empty</source>
  <translation>der Befehl ist leer</translation></message>
<message><source>it printed an object that is not valid JSON, or that holds NaN</source>
  <translation>er hat ein Objekt ausgegeben, das kein gültiges JSON ist oder NaN enthält</translation></message>
<message><source>the float model has not run on these samples</source>
  <translation>das Float-Modell ist mit diesen Beispielen nicht gelaufen</translation></message>
<message><source>"provenance" must be measured, simulated or estimated, not '{}'</source>
  <translation>"provenance" muss measured, simulated oder estimated sein, nicht '{}'</translation></message>
<message><source>"top_k" has the key '{}', which is not a number</source>
  <translation>"top_k" hat den Schlüssel '{}', der keine Zahl ist</translation></message>
<message><source>"{}" cannot be {}</source>
  <translation>"{}" darf nicht {} sein</translation></message>
<message><source>"{}" must be an object</source>
  <translation>"{}" muss ein Objekt sein</translation></message>
<message><source>a result must be an object</source>
  <translation>ein Ergebnis muss ein Objekt sein</translation></message>
<message><source>an autoencoder is scored with 0 for normal and 1 for anomalous</source>
  <translation>ein Autoencoder wird mit 0 für normal und 1 für anomal bewertet</translation></message>
<message><source>no input has the first output's shape</source>
  <translation>keine Eingabe hat die Form der ersten Ausgabe</translation></message>
<message><source>{} has no label</source>
  <translation>{} hat kein Label</translation></message>
<message><source>the program's outputs differ from the model's in number or size</source>
  <translation>die Ausgaben des Programms weichen in Anzahl oder Größe von denen des Modells ab</translation></message>
<message><source>the outputs for {} of {} samples hold values that are not numbers</source>
  <translation>die Ausgaben für {} von {} Beispielen enthalten Werte, die keine Zahlen sind</translation></message>
<message><source>on these samples the outputs are far from float's</source>
  <translation>bei diesen Beispielen weichen die Ausgaben stark von Float ab</translation></message>
<message><source>the model's class numbers fit the boxes only if they count from {}, and were read so; --first-label settles that</source>
  <translation>die Klassennummern des Modells passen nur zu den Boxen, wenn sie ab {} zählen, und wurden so gelesen; --first-label legt das fest</translation></message>
<message><source>no pixel is labelled with one of the model's classes</source>
  <translation>kein Pixel hat eine Klasse des Modells als Label</translation></message>
<message><source>there is no mAP, since no object is labelled</source>
  <translation>es gibt keine mAP, da kein Objekt ein Label hat</translation></message>
<message><source>there is no AUC without both normal and anomalous samples</source>
  <translation>die AUC erfordert sowohl normale als auch anomale Beispiele</translation></message>
<message><source>pixels labelled beyond the model's classes, 0 to {}, do not count; the first is {} in {}</source>
  <translation>Pixel mit Labels außerhalb der Klassen des Modells, 0 bis {}, zählen nicht; das erste ist {} in {}</translation></message>
<message><source>{} has no target for the first output, {}</source>
  <translation>{} hat keine Zielwerte für die erste Ausgabe, {}</translation></message>
<message><source>{} has the token {}, which the model lacks</source>
  <translation>{} enthält das Token {}, das dem Modell fehlt</translation></message>
<message><source>the first output, {}, is not class scores for masks of shape {}</source>
  <translation>die erste Ausgabe, {}, enthält keine Klassen-Scores für Masken der Form {}</translation></message>
<message><source>the first output, {}, has the shape of no input, so it is no reconstruction</source>
  <translation>die erste Ausgabe, {}, hat die Form keiner Eingabe und ist daher keine Rekonstruktion</translation></message>
<message><source>the first output, {}, has no row for each of {} labels</source>
  <translation>die erste Ausgabe, {}, hat nicht für jedes der {} Labels eine Zeile</translation></message>
<message><source>the labels are classes, not masks</source>
  <translation>die Labels sind Klassen, keine Masken</translation></message>
<message><source>the labels are masks of shape {}</source>
  <translation>die Labels sind Masken der Form {}</translation></message>
<message><source>the first output, {}, is not a row of class scores for each label</source>
  <translation>die erste Ausgabe, {}, hat nicht je Label eine Zeile mit Klassen-Scores</translation></message>
<message><source>the first output, {}, is no picture</source>
  <translation>die erste Ausgabe, {}, ist kein Bild</translation></message>
<message><source>the first output is empty</source>
  <translation>die erste Ausgabe ist leer</translation></message>
<message><source>the first output, {}, is not rows of class scores</source>
  <translation>die erste Ausgabe, {}, besteht nicht aus Zeilen mit Klassen-Scores</translation></message>
<message><source>the first output, {}, is neither a mask nor scores for one</source>
  <translation>die erste Ausgabe, {}, enthält weder eine Maske noch Scores dafür</translation></message>
<message><source>{} has the label {}, but the model's classes are 0 to {}; if labels count from 1, give --first-label 1</source>
  <translation>{} hat das Label {}, aber die Klassen des Modells sind 0 bis {}; zählen die Labels ab 1, bitte --first-label 1 angeben</translation></message>
<message><source>{} has the label {}, but the model's classes are 0 to {}</source>
  <translation>{} hat das Label {}, aber die Klassen des Modells sind 0 bis {}</translation></message>
<message><source>row {} of the batch that starts at {} has the label {}, but the model's classes are 0 to {}</source>
  <translation>Zeile {} des Batches ab {} hat das Label {}, aber die Klassen des Modells sind 0 bis {}</translation></message>
<message><source>{} values of {} are not finite</source>
  <translation>{} Werte von {} sind nicht endlich</translation></message>
<message><source>{}% of the decisions in {} change</source>
  <translation>{} % der Entscheidungen in {} ändern sich</translation></message>
<message><source>the boxes are at {} dB against float</source>
  <translation>die Boxen liegen bei {} dB gegenüber Float</translation></message>
<message><source>{} is at {} dB against float</source>
  <translation>{} liegt bei {} dB gegen Float</translation></message>
<message><source>the rewrite {} suits nothing that '{}' matches</source>
  <translation>die Umformung {} passt auf nichts, was „{}“ trifft</translation></message>
<message><source>the rewrite {} went wrong</source>
  <translation>die Umformung {} ist fehlgeschlagen</translation></message>
<message><source>'{}' cannot name metadata: the name is empty or the program uses it</source>
  <translation>'{}' kann keine Metadaten benennen: der Name ist leer oder wird vom Programm verwendet</translation></message>
<message><source>Compiling</source>
  <translation>Kompilieren</translation></message>
<message><source>it is too little work for a partition of its own</source>
  <translation>ist zu wenig Arbeit für eine eigene Partition</translation></message>
<message><source>a partition of its own would change nothing: quantizing does the clamp</source>
  <translation>eine eigene Partition würde nichts ändern: das Quantisieren begrenzt bereits</translation></message>
<message><source>a partition of its own would only reshape, which costs nothing on the CPU</source>
  <translation>eine eigene Partition würde nur die Form ändern, was auf der CPU nichts kostet</translation></message>
<message><source>a partition of its own would round floats only to move them</source>
  <translation>eine eigene Partition würde Floats runden, nur um sie zu verschieben</translation></message>
<message><source>it clamps to {} to {}, outside the range that it must share with its input</source>
  <translation>begrenzt auf {} bis {}, außerhalb des Bereichs, der mit der Eingabe geteilt werden muss</translation></message>
<message><source>nothing can convert {} to {}</source>
  <translation>nichts kann {} in {} konvertieren</translation></message>
<message><source>{} runs {} only in float</source>
  <translation>{} führt {} nur in Float aus</translation></message>
<message><source>{} does not run {} in {}</source>
  <translation>{} führt {} nicht in {} aus</translation></message>
<message><source>{} does not run {} in float; quantize it</source>
  <translation>{} führt {} nicht in Float aus; quantisieren Sie es</translation></message>
<message><source>{} does not run {} in float</source>
  <translation>{} führt {} nicht in Float aus</translation></message>
<message><source>its values reach from {} to {}, too far for fp16</source>
  <translation>die Werte reichen von {} bis {}, zu weit für fp16</translation></message>
<message><source>{} cannot run</source>
  <translation>{} kann nicht laufen</translation></message>
<message><source>the recipe keeps it off {}</source>
  <translation>das Rezept schließt {} dafür aus</translation></message>
<message><source>it depends on state that another method writes, which calibration does not see</source>
  <translation>es hängt von einem Zustand ab, den eine andere Methode schreibt und den die Kalibrierung nicht sieht</translation></message>
<message><source>the recipe keeps it in float</source>
  <translation>das Rezept gibt Float vor</translation></message>
<message><source>file header</source>
  <translation>Dateikopf</translation></message>
<message><source>constants for CPU kernels</source>
  <translation>Konstanten für CPU-Kernel</translation></message>
<message><source>initial contents of states</source>
  <translation>Anfangswerte der Zustände</translation></message>
<message><source>weights for delegates</source>
  <translation>Gewichte für Delegates</translation></message>
<message><source>delegates' programs</source>
  <translation>Programme der Delegates</translation></message>
<message><source>methods, values and instructions</source>
  <translation>Methoden, Werte und Instruktionen</translation></message>
<message><source>segment data that nothing refers to</source>
  <translation>Segmentdaten, auf die nichts verweist</translation></message>
<message><source>alignment padding</source>
  <translation>Füllbytes zur Ausrichtung</translation></message>
<message><source>tensor data {} does not exist</source>
  <translation>die Tensordaten {} existieren nicht</translation></message>
<message><source>tensor data {} lies outside its segment</source>
  <translation>die Tensordaten {} liegen außerhalb ihres Segments</translation></message>
<message><source>it is not an ExecuTorch program</source>
  <translation>ist kein ExecuTorch-Programm</translation></message>
<message><source>its format is {}, and only {} is supported</source>
  <translation>das Format ist {}, und nur {} wird unterstützt</translation></message>
<message><source>it is cut short, after {} bytes</source>
  <translation>der Inhalt bricht nach {} Bytes ab</translation></message>
<message><source>segment {} does not exist</source>
  <translation>Segment {} existiert nicht</translation></message>
<message><source>a delegate's program is missing</source>
  <translation>das Programm eines Delegates fehlt</translation></message>
<message><source>the program has no method that computes anything</source>
  <translation>das Programm hat keine Methode, die etwas berechnet</translation></message>
<message><source>the program has no method '{}'; it has {}</source>
  <translation>das Programm hat keine Methode '{}'; es hat {}</translation></message>
<message><source>ExecuTorch cannot hold a tensor of shape {}</source>
  <translation>ExecuTorch kann keinen Tensor der Form {} aufnehmen</translation></message>
<message><source>a tensor has the impossible shape {}</source>
  <translation>ein Tensor hat die unmögliche Form {}</translation></message>
<message><source>a tensor {} has too little data</source>
  <translation>ein Tensor {} hat zu wenige Daten</translation></message>
<message><source>value {} does not exist</source>
  <translation>Wert {} existiert nicht</translation></message>
<message><source>value {} is not an integer</source>
  <translation>Wert {} ist keine ganze Zahl</translation></message>
<message><source>cannot look inside delegate {} of '{}'</source>
  <translation>Delegate {} von '{}' lässt sich nicht einsehen</translation></message>
<message><source>kernel {} does not exist</source>
  <translation>Kernel {} existiert nicht</translation></message>
<message><source>delegate {} does not exist</source>
  <translation>Delegate {} existiert nicht</translation></message>
<message><source>instruction {} is of an unknown kind</source>
  <translation>Instruktion {} ist von unbekannter Art</translation></message>
<message><source>its method '{}' is damaged</source>
  <translation>die Methode '{}' ist beschädigt</translation></message>
<message><source>it is not an ETDump trace</source>
  <translation>ist kein ETDump-Trace</translation></message>
<message><source>it is cut short, after {} of {} bytes</source>
  <translation>der Inhalt bricht nach {} von {} Bytes ab</translation></message>
<message><source>it holds no timed inference</source>
  <translation>enthält keine Inferenz mit Zeitmessung</translation></message>
<message><source>the operators inside instruction {} are left out: they add up to more than the whole call, so their clock has another unit</source>
  <translation>die Operatoren in Instruktion {} werden ausgelassen: zusammen dauern sie länger als der ganze Aufruf, ihre Uhr hat also eine andere Einheit</translation></message>
<message><source>most of the profile is a delegate's overhead, which includes the tracer's own work and operators too short for the delegate's clock</source>
  <translation>der Großteil des Profils ist Overhead eines Delegates, wozu die Arbeit des Tracers und Operatoren zählen, die für die Uhr des Delegates zu kurz sind</translation></message>
<message><source>the calibration data holds no samples</source>
  <translation>die Kalibrierdaten enthalten keine Beispiele</translation></message>
<message><source>Calibrating</source>
  <translation>Kalibrierung</translation></message>
<message><source>quantizing needs calibration data</source>
  <translation>zum Quantisieren sind Kalibrierdaten nötig</translation></message>
<message><source>the result of '{}' has not been calibrated</source>
  <translation>das Ergebnis von '{}' wurde nicht kalibriert</translation></message>
<message><source>it is part of a division, root or logarithm, where rounding causes large errors</source>
  <translation>er ist Teil einer Division, einer Wurzel oder eines Logarithmus, wo Runden große Fehler verursacht</translation></message>
<message><source>its weights are not constant</source>
  <translation>die Gewichte sind nicht konstant</translation></message>
<message><source>its values reach from {} to {}, too far for integers</source>
  <translation>die Werte reichen von {} bis {}, zu weit für Integer</translation></message>
<message><source>it pads with {}, far outside its input's range</source>
  <translation>füllt mit {} auf, weit außerhalb des Bereichs der Eingabe</translation></message>
<message><source>its input reaches from {} to {}, far beyond its result</source>
  <translation>die Eingabe reicht von {} bis {}, weit über das Ergebnis hinaus</translation></message>
<message><source>its weights or bias are not finite in output channel {}</source>
  <translation>Gewichte oder Bias sind in Ausgabekanal {} nicht endlich</translation></message>
<message><source>its weights are not finite</source>
  <translation>seine Gewichte sind nicht endlich</translation></message>
<message><source>'{}' cannot be quantized</source>
  <translation>'{}' kann nicht quantisiert werden</translation></message>
<message><source>'{}' cannot be stored as {}: its values reach from {} to {}</source>
  <translation>'{}' kann nicht als {} gespeichert werden: die Werte reichen von {} bis {}</translation></message>
<message><source>there is no tensor '{}' to clip; the nearest is '{}'</source>
  <translation>es gibt keinen Tensor '{}' zum Kappen; am ähnlichsten ist '{}'</translation></message>
<message><source>there is no tensor '{}' to clip</source>
  <translation>es gibt keinen Tensor '{}' zum Kappen</translation></message>
<message><source>'{}' cannot be clipped from {} to {}</source>
  <translation>'{}' kann nicht auf {} bis {} gekappt werden</translation></message>
<message><source>"{}" must be {}, not '{}'</source>
  <translation>"{}" muss {} sein, nicht '{}'</translation></message>
<message><source>"{}" must be a whole number from 0 up</source>
  <translation>"{}" muss eine ganze Zahl ab 0 sein</translation></message>
<message><source>there is no rewrite '{}'; there are {}</source>
  <translation>es gibt keine Umformung „{}“; es gibt {}</translation></message>
<message><source>'{}' matches no node, operator kind or module; the nearest is '{}'</source>
  <translation>'{}' passt zu keinem Knoten, keiner Operatorart und keinem Modul; am ähnlichsten ist '{}'</translation></message>
<message><source>'{}' matches no node, operator kind or module</source>
  <translation>'{}' passt zu keinem Knoten, keiner Operatorart und keinem Modul</translation></message>
<message><source>"{}" must be 16 hexadecimal digits</source>
  <translation>"{}" muss aus 16 Hexadezimalziffern bestehen</translation></message>
<message><source>it needs a "location"</source>
  <translation>"location" fehlt</translation></message>
<message><source>it needs a "file"</source>
  <translation>"file" fehlt</translation></message>
<message><source>cannot use the recipe '{}'</source>
  <translation>das Rezept '{}' kann nicht verwendet werden</translation></message>
<message><source>cannot save the tuned weights</source>
  <translation>die optimierten Gewichte können nicht gespeichert werden</translation></message>
<message><source>'{}' no longer holds the recipe's tuned weights</source>
  <translation>'{}' enthält die optimierten Gewichte des Rezepts nicht mehr</translation></message>
<message><source>cannot write '{}': JSON cannot hold a name that is not UTF-8, or a number that is not finite</source>
  <translation>'{}' kann nicht geschrieben werden: JSON erlaubt nur Namen in UTF-8 und endliche Zahlen</translation></message>
<message><source>"{}" must be float, int8, int16, 16a4w, 16a4w-g32, 16a16w, 8da4w, dynamic-int8 or int8-weights, not '{}'</source>
  <translation>"{}" muss float, int8, int16, 16a4w, 16a4w-g32, 16a16w, 8da4w, dynamic-int8 oder int8-weights sein, nicht '{}'</translation></message>
<message><source>"{}" must be two numbers, the lower one first</source>
  <translation>"{}" muss aus zwei Zahlen bestehen, die kleinere zuerst</translation></message>
<message><source>"{}" must be a number, text, true or false</source>
  <translation>"{}" muss eine Zahl, Text, true oder false sein</translation></message>
<message><source>"{}" must be a list</source>
  <translation>"{}" muss eine Liste sein</translation></message>
<message><source>in {} {}</source>
  <translation>in {} {}</translation></message>
<message><source>it needs a "match"</source>
  <translation>"match" fehlt</translation></message>
<message><source>"{}" must be {}</source>
  <translation>"{}" muss {} sein</translation></message>
<message><source>{} needs {}, not '{}'</source>
  <translation>{} braucht {}, nicht „{}“</translation></message>
<message><source>Finding where accuracy is lost</source>
  <translation>Suche, wo Genauigkeit verloren geht</translation></message>
<message><source>Checking a repair</source>
  <translation>Prüfung einer Reparatur</translation></message>
<message><source>The check, simulated</source>
  <translation>Die Prüfung, simuliert</translation></message>
<message><source>Raised by the repair</source>
  <translation>Von der Reparatur angehoben</translation></message>
<message><source>Cosine %1 · largest error %2</source>
  <translation>Kosinus %1 · größter Fehler %2</translation></message>
<message><source>%1 LSB</source>
  <translation>%1 LSB</translation></message>
<message><source>%1, miscomputed</source>
  <translation>%1, falsch berechnet</translation></message>
<message><source>Layer</source>
  <translation>Schicht</translation></message>
<message><source>This layer only</source>
  <translation>Nur diese Schicht</translation></message>
<message><source>SNR against float when only this layer is rounded; simulated</source>
  <translation>SNR gegen Float, wenn nur diese Schicht gerundet wird; simuliert</translation></message>
<message><source>SNR against float, with the error of all layers before it</source>
  <translation>SNR gegen Float, mit dem Fehler aller Schichten davor</translation></message>
<message><source>The device's values against float</source>
  <translation>Werte des Geräts gegen Float</translation></message>
<message><source>Device vs simulation</source>
  <translation>Gerät gegen Simulation</translation></message>
<message><source>SNR of the device's values against the simulation's</source>
  <translation>SNR der Werte des Geräts gegen die der Simulation</translation></message>
<message><source>Largest device error</source>
  <translation>Größter Gerätefehler</translation></message>
<message><source>Against this layer simulated on the device's own inputs. An LSB is one step of the integer type.</source>
  <translation>Gegen diese Schicht, simuliert mit den Eingaben des Geräts. Ein LSB ist eine Stufe des Ganzzahltyps.</translation></message>
<message><source>Clipped</source>
  <translation>Gekappt</translation></message>
<message><source>Output SNR</source>
  <translation>Ausgabe-SNR</translation></message>
<message><source>Of noise</source>
  <translation>Rauschanteil</translation></message>
<message><source>Classes changed</source>
  <translation>Klassenwechsel</translation></message>
<message><source>Check</source>
  <translation>Prüfung</translation></message>
<message><source>Worst on</source>
  <translation>Schwächstes Bsp.</translation></message>
<message><source>Output</source>
  <translation>Ausgabe</translation></message>
<message><source>First layer that diverges</source>
  <translation>Erste abweichende Schicht</translation></message>
<message><source>Met</source>
  <translation>Erfüllt</translation></message>
<message><source>Missed</source>
  <translation>Verfehlt</translation></message>
<message><source>%1, which is %2 over %3</source>
  <translation>%1, also %2 mehr als %3</translation></message>
<message><source>Planned tensors</source>
  <translation>Geplante Tensoren</translation></message>
<message><source>Scratch of the NPU and of kernels</source>
  <translation>Arbeitsspeicher der NPU und der Kernel</translation></message>
<message><source>The NPU's fast scratch</source>
  <translation>Schneller Arbeitsspeicher der NPU</translation></message>
<message><source>Inputs and outputs outside the plan</source>
  <translation>Ein- und Ausgaben außerhalb des Plans</translation></message>
<message><source>The program, which the NPU reads in RAM</source>
  <translation>Das Programm, das die NPU im RAM liest</translation></message>
<message><source>Planned tensors in slow RAM</source>
  <translation>Geplante Tensoren im langsamen RAM</translation></message>
<message><source>The runtime's structures</source>
  <translation>Strukturen der Laufzeit</translation></message>
<message><source>Region</source>
  <translation>Bereich</translation></message>
<message><source>Slow</source>
  <translation>Langsam</translation></message>
<message><source>%1, without the delegate's own</source>
  <translation>%1, ohne den Bedarf des Delegaten</translation></message>
<message><source>method pool %1</source>
  <translation>Methoden-Pool %1</translation></message>
<message><source>temp pool %1</source>
  <translation>Temp-Pool %1</translation></message>
<message><source>slow RAM %1</source>
  <translation>langsames RAM %1</translation></message>
<message><source>Flash %1</source>
  <translation>Flash %1</translation></message>
<message><source>%1 delegated</source>
  <translation>%1 delegiert</translation></message>
<message><source>1 partition</source>
  <translation>1 Partition</translation></message>
<message numerus="yes"><source>%n partitions</source>
  <translation><numerusform>%n Partition</numerusform><numerusform>%n Partitionen</numerusform></translation></message>
<message><source>Signature or value</source>
  <translation>Signatur oder Wert</translation></message>
<message><source>Instructions</source>
  <translation>Instruktionen</translation></message>
<message><source>Part of the file</source>
  <translation>Teil der Datei</translation></message>
<message><source>Bytes</source>
  <translation>Bytes</translation></message>
<message><source>All</source>
  <translation>Gesamt</translation></message>
<message><source>every %1</source>
  <translation>alle %1</translation></message>
<message><source>delegated</source>
  <translation>delegiert</translation></message>
<message><source>scalar</source>
  <translation>Skalar</translation></message>
<message><source>clipped: %1</source>
  <translation>gekappt: %1</translation></message>
<message><source>tuned weights %1</source>
  <translation>optimierte Gewichte %1</translation></message>
<message><source>integer I/O</source>
  <translation>Integer-E/A</translation></message>
<message><source>%1 ranges</source>
  <translation>Bereiche: %1</translation></message>
<message><source>governor %1</source>
  <translation>Governor %1</translation></message>
<message><source>%1 of %2 MHz</source>
  <translation>%1 von %2 MHz</translation></message>
<message><source>%1 to %2 °C</source>
  <translation>%1 bis %2 °C</translation></message>
<message><source>%1 °C</source>
  <translation>%1 °C</translation></message>
<message><source>cores %1</source>
  <translation>Kerne %1</translation></message>
<message><source>Median %1 (10th to 90th percentile %2), %3 on %4</source>
  <translation>Median %1 (10. bis 90. Perzentil %2), %3 auf %4</translation></message>
<message><source>Runs: %1, after %2 to warm up. Threads: %3</source>
  <translation>Läufe: %1, nach %2 zum Aufwärmen. Threads: %3</translation></message>
<message><source>Conditions, measured: %1</source>
  <translation>Bedingungen, gemessen: %1</translation></message>
<message><source>Throttled: %1</source>
  <translation>Gedrosselt: %1</translation></message>
<message><source>%1: %2, %3</source>
  <translation>%1: %2, %3</translation></message>
<message><source>Sent %1 of program and %2 of data</source>
  <translation>Gesendet: %1 Programm und %2 Daten</translation></message>
<message><source>%1 + delegate</source>
  <translation>%1 + Delegate</translation></message>
<message><source>%1 at %2 MHz</source>
  <translation>%1 bei %2 MHz</translation></message>
<message><source>1 step on the CPU</source>
  <translation>1 Schritt auf der CPU</translation></message>
<message numerus="yes"><source>%n steps on the CPU</source>
  <translation><numerusform>%n Schritt auf der CPU</numerusform><numerusform>%n Schritte auf der CPU</numerusform></translation></message>
<message><source>without %1</source>
  <translation>ohne %1</translation></message>
<message><source>%1 of it for %2</source>
  <translation>davon %1 für %2</translation></message>
<message><source>%1, estimated by %2</source>
  <translation>%1, geschätzt von %2</translation></message>
<message><source>%1 cycles · SRAM %2 · flash %3, estimated</source>
  <translation>%1 Zyklen · SRAM %2 · Flash %3, geschätzt</translation></message>
<message><source>%1 cycles, estimated</source>
  <translation>%1 Zyklen, geschätzt</translation></message>
<message><source>%1 ticks</source>
  <translation>%1 Ticks</translation></message>
<message><source>The device does not time this operator on its own</source>
  <translation>Das Gerät misst diesen Operator nicht einzeln</translation></message>
<message><source>Delegates %1 · CPU %2 · runtime %3</source>
  <translation>Delegates %1 · CPU %2 · Laufzeit %3</translation></message>
<message><source>Time by operator, with the tracer on</source>
  <translation>Zeit je Operator, mit Tracer</translation></message>
<message><source>Cost by node (estimated by %1)</source>
  <translation>Kosten je Knoten (geschätzt von %1)</translation></message>
<message><source>▼ worse</source>
  <translation>▼ schlechter</translation></message>
<message><source>▲ better</source>
  <translation>▲ besser</translation></message>
<message><source>Sample</source>
  <translation>Beispiel</translation></message>
<message><source>Now</source>
  <translation>Jetzt</translation></message>
<message><source>Pixels</source>
  <translation>Pixel</translation></message>
<message><source>%1 (the first %2; all: --by-class)</source>
  <translation>%1 (die ersten %2; alle: --by-class)</translation></message>
<message><source>Value</source>
  <translation>Wert</translation></message>
<message><source>Scores (%1)</source>
  <translation>Metriken (%1)</translation></message>
<message><source>%1, against the float model (measured with LibTorch)</source>
  <translation>%1, gegen das Float-Modell (mit LibTorch gemessen)</translation></message>
<message><source>The mean over all classes; one that is absent scores 0</source>
  <translation>Das Mittel über alle Klassen; eine fehlende zählt 0</translation></message>
<message><source>The mean over the samples, against their targets</source>
  <translation>Das Mittel über die Beispiele, gegenüber ihren Zielwerten</translation></message>
<message><source>The mean over the samples, against float</source>
  <translation>Das Mittel über die Beispiele, gegenüber Float</translation></message>
<message><source>Top-%1</source>
  <translation>Top-%1</translation></message>
<message><source>How often the answer is the label</source>
  <translation>Wie oft die Antwort dem Label entspricht</translation></message>
<message><source>How often the label is among the %1 best scores</source>
  <translation>Wie oft das Label unter den %1 besten Scores ist</translation></message>
<message><source>mAP</source>
  <translation>mAP</translation></message>
<message><source>COCO's mean average precision, at IoUs from 0.5 to 0.95</source>
  <translation>Die mittlere Average Precision nach COCO, bei IoUs von 0,5 bis 0,95</translation></message>
<message><source>mAP at 0.5</source>
  <translation>mAP bei 0,5</translation></message>
<message><source>Mean average precision, at an IoU of 0.5</source>
  <translation>Mittlere Average Precision bei einer IoU von 0,5</translation></message>
<message><source>Recall at 1</source>
  <translation>Recall bei 1</translation></message>
<message><source>How often the nearest other sample has the same label</source>
  <translation>Wie oft das nächste andere Beispiel dasselbe Label hat</translation></message>
<message><source>False accepts</source>
  <translation>Fehlannahmen</translation></message>
<message><source>Of the clips with no keyword, those taken for one</source>
  <translation>Von den Clips ohne Schlüsselwort die, die für eines gehalten wurden</translation></message>
<message><source>False rejects</source>
  <translation>Fehlabweisungen</translation></message>
<message><source>Of the clips with a keyword, those not taken for it</source>
  <translation>Von den Clips mit Schlüsselwort die, die nicht dafür gehalten wurden</translation></message>
<message><source>PSNR</source>
  <translation>PSNR</translation></message>
<message><source>SSIM</source>
  <translation>SSIM</translation></message>
<message><source>SI-SDR</source>
  <translation>SI-SDR</translation></message>
<message><source>MAE</source>
  <translation>MAE</translation></message>
<message><source>The mean absolute error against the targets</source>
  <translation>Der mittlere absolute Fehler gegenüber den Zielwerten</translation></message>
<message><source>RMSE</source>
  <translation>RMSE</translation></message>
<message><source>The root of the mean squared error against the targets</source>
  <translation>Die Wurzel des mittleren quadratischen Fehlers gegenüber den Zielwerten</translation></message>
<message><source>Perplexity</source>
  <translation>Perplexität</translation></message>
<message><source>Of each next token of the text; lower is better</source>
  <translation>Jedes nächsten Tokens im Text; niedriger ist besser</translation></message>
<message><source>Word error rate</source>
  <translation>Wortfehlerrate</translation></message>
<message><source>Wrong, missing and extra words, against the transcripts</source>
  <translation>Falsche, fehlende und überzählige Wörter gegenüber den Transkripten</translation></message>
<message><source>Word errors to float</source>
  <translation>Wortfehler zu Float</translation></message>
<message><source>Wrong, missing and extra words, against float</source>
  <translation>Falsche, fehlende und überzählige Wörter gegenüber Float</translation></message>
<message><source>Neighbour recall</source>
  <translation>Nachbar-Recall</translation></message>
<message><source>How many of a sample's nearest in float are still its nearest</source>
  <translation>Wie viele der in Float nächsten Nachbarn eines Beispiels es noch sind</translation></message>
<message><source>PSNR to float</source>
  <translation>PSNR zu Float</translation></message>
<message><source>SSIM to float</source>
  <translation>SSIM zu Float</translation></message>
<message><source>SI-SDR to float</source>
  <translation>SI-SDR zu Float</translation></message>
<message><source>Pixel accuracy</source>
  <translation>Pixelgenauigkeit</translation></message>
<message><source>Of all pixels that count</source>
  <translation>Von allen gewerteten Pixeln</translation></message>
<message><source>Mean pixel accuracy</source>
  <translation>Mittlere Pixelgenauigkeit</translation></message>
<message><source>Mean IoU</source>
  <translation>Mittlere IoU</translation></message>
<message><source>Mean IoU, present</source>
  <translation>Mittlere IoU, vorhandene</translation></message>
<message><source>The mean over the classes in the labels or the answers</source>
  <translation>Das Mittel über die Klassen in den Labels oder Antworten</translation></message>
<message><source>Class-agnostic IoU</source>
  <translation>IoU ohne Klassen</translation></message>
<message><source>The mean over the images, with all classes but 0 taken as one</source>
  <translation>Das Mittel über die Bilder, wobei alle Klassen außer 0 als eine gelten</translation></message>
<message><source>AUC</source>
  <translation>AUC</translation></message>
<message><source>How often an anomaly is reconstructed worse than a normal sample</source>
  <translation>Wie oft eine Anomalie schlechter rekonstruiert wird als ein normales Beispiel</translation></message>
<message><source>Printed by your scorer</source>
  <translation>Von Ihrem Scorer ausgegeben</translation></message>
<message><source>Agreement</source>
  <translation>Übereinstimmung</translation></message>
<message><source>The same classes, boxes or next tokens as the float model's</source>
  <translation>Dieselben Klassen, Boxen oder nächsten Token wie beim Float-Modell</translation></message>
<message><source>Against float, of the worst part of an output</source>
  <translation>Gegen Float, für den schlechtesten Teil einer Ausgabe</translation></message>
<message><source>Cosine</source>
  <translation>Kosinus</translation></message>
<message><source>Maximum error</source>
  <translation>Maximaler Fehler</translation></message>
<message><source>Absolute, against float</source>
  <translation>Absolut, gegen Float</translation></message>
<message><source>Mean error</source>
  <translation>Mittlerer Fehler</translation></message>
<message><source>Compression</source>
  <translation>Kompression</translation></message>
<message><source>The size of the float weights over that of the program</source>
  <translation>Größe der Float-Gewichte geteilt durch die des Programms</translation></message>
<message><source>Class</source>
  <translation>Klasse</translation></message>
<message><source>Objects</source>
  <translation>Objekte</translation></message>
<message><source>AP</source>
  <translation>AP</translation></message>
<message><source>AP at 0.5</source>
  <translation>AP bei 0,5</translation></message>
<message><source>In AP</source>
  <translation>In AP</translation></message>
<message><source>No interval: too few samples, or not a score by sample</source>
  <translation>Kein Intervall: zu wenige Beispiele oder keine Metrik je Beispiel</translation></message>
<message><source>Where the change would lie on other samples like these, with 95% confidence</source>
  <translation>Wo die Änderung bei anderen, ähnlichen Beispielen läge, mit 95 % Konfidenz</translation></message>
<message><source>within noise</source>
  <translation>im Rauschen</translation></message>
<message><source>Within noise: the interval holds 0</source>
  <translation>Im Rauschen: Das Intervall enthält 0</translation></message>
<message><source>%1 dB</source>
  <translation>%1 dB</translation></message>
<message><source>no answer</source>
  <translation>keine Antwort</translation></message>
<message><source>normal</source>
  <translation>normal</translation></message>
<message><source>anomalous</source>
  <translation>anomal</translation></message>
<message><source>%1 of %2 answers changed</source>
  <translation>%1 von %2 Antworten geändert</translation></message>
<message><source>%1: %2 for the worse, %3 for the better</source>
  <translation>%1: %2 schlechter, %3 besser</translation></message>
<message><source>95% interval</source>
  <translation>95-%-Intervall</translation></message>
<message><source>Recall</source>
  <translation>Recall</translation></message>
<message><source>IoU</source>
  <translation>IoU</translation></message>
<message><source>In IoU</source>
  <translation>Bei der IoU</translation></message>
<message><source>In recall</source>
  <translation>Beim Recall</translation></message>
<message><source>measured</source>
  <translation>gemessen</translation></message>
<message><source>simulated</source>
  <translation>simuliert</translation></message>
<message><source>estimated</source>
  <translation>geschätzt</translation></message>
<message numerus="yes"><source>%n samples</source>
  <translation><numerusform>%n Beispiel</numerusform><numerusform>%n Beispiele</numerusform></translation></message>
<message><source>1 op</source>
  <translation>1 Op</translation></message>
<message numerus="yes"><source>%n ops</source>
  <translation><numerusform>%n Op</numerusform><numerusform>%n Ops</numerusform></translation></message>
<message><source>%1 M</source>
  <translation>%1 M</translation></message>
<message><source>%1 G</source>
  <translation>%1 G</translation></message>
<message><source>%1 B</source>
  <translation>%1 B</translation></message>
<message><source>%1 KiB</source>
  <translation>%1 KiB</translation></message>
<message><source>%1 MiB</source>
  <translation>%1 MiB</translation></message>
<message><source>%1 ms</source>
  <translation>%1 ms</translation></message>
<message><source>%1%</source>
  <translation>%1 %</translation></message>
<message><source>Input shapes</source>
  <translation>Eingabeformen</translation></message>
<message><source>Median ms</source>
  <translation>Median in ms</translation></message>
<message><source>prefill %1 tokens/s</source>
  <translation>Prefill %1 Token/s</translation></message>
<message><source>decode %1 tokens/s</source>
  <translation>Dekodieren %1 Token/s</translation></message>
<message><source>By</source>
  <translation>Von</translation></message>
<message><source>run and float</source>
  <translation>Lauf und Float</translation></message>
<message><source>run</source>
  <translation>Lauf</translation></message>
<message><source>float</source>
  <translation>Float</translation></message>
<message><source>right</source>
  <translation>richtig</translation></message>
<message><source>cannot be judged: %1</source>
  <translation>nicht zu beurteilen: %1</translation></message>
<message><source>%1: %2 against float, simulated on %3</source>
  <translation>%1: %2 gegen Float, simuliert (%3)</translation></message>
<message><source>%1, without the rules for float and the CPU</source>
  <translation>%1, ohne die Regeln für Float und die CPU</translation></message>
<message><source>ranges narrowed: %1</source>
  <translation>verengte Bereiche: %1</translation></message>
<message><source>layers equalized: %1</source>
  <translation>angeglichene Schichten: %1</translation></message>
<message><source>layers rounded: %1</source>
  <translation>gerundete Schichten: %1</translation></message>
<message><source>nodes raised: %1</source>
  <translation>angehobene Knoten: %1</translation></message>
<message><source>Pooled</source>
  <translation>Insgesamt</translation></message>
<message><source>Typical sample</source>
  <translation>Typisches Beispiel</translation></message>
<message><source>Worst sample</source>
  <translation>Schlechtestes Beispiel</translation></message>
<message><source>Decisions changed</source>
  <translation>Geänderte Entscheidungen</translation></message>
<message><source>Not finite</source>
  <translation>Nicht endlich</translation></message>
<message><source>Of the error, simulated</source>
  <translation>Anteil am Fehler, simuliert</translation></message>
<message><source>More work, estimated</source>
  <translation>Mehraufwand, geschätzt</translation></message>
<message><source>there is no target '{}'; the targets are {}</source>
  <translation>es gibt kein Ziel '{}'; die Ziele sind {}</translation></message>
<message><source>Reading samples</source>
  <translation>Beispiele werden gelesen</translation></message>
<message><source>Measuring channels</source>
  <translation>Kanäle werden gemessen</translation></message>
<message><source>Equalizing</source>
  <translation>Angleichung</translation></message>
<message><source>a model that writes to a buffer, as this one does to '{}', cannot be tuned</source>
  <translation>ein Modell, das in einen Puffer schreibt, wie dieses in '{}', kann nicht optimiert werden</translation></message>
<message><source>it reads values that are not finite</source>
  <translation>liest Werte, die nicht endlich sind</translation></message>
<message><source>'{}' cannot be refined</source>
  <translation>'{}' kann nicht verfeinert werden</translation></message>
<message><source>it is no layer</source>
  <translation>es ist keine Schicht</translation></message>
<message><source>it is no matrix</source>
  <translation>es ist keine Matrix</translation></message>
<message><source>its channels differ</source>
  <translation>seine Kanäle unterscheiden sich</translation></message>
<message><source>the recipe's tuned weights were made for another model or shape; discard them</source>
  <translation>die optimierten Gewichte des Rezepts gehören zu einem anderen Modell oder einer anderen Form; verwerfen Sie sie</translation></message>
<message><source>the recipe's tuned weights have not been loaded</source>
  <translation>die optimierten Gewichte des Rezepts wurden nicht geladen</translation></message>
<message><source>a tensor has the wrong type, or lies outside the file</source>
  <translation>ein Tensor hat den falschen Typ oder liegt außerhalb der Datei</translation></message>
<message><source>a scale is not a positive number</source>
  <translation>eine Skala ist keine positive Zahl</translation></message>
<message><source>a layer's scales or bias do not fit its weights</source>
  <translation>Skalen oder Bias einer Schicht passen nicht zu ihren Gewichten</translation></message>
<message><source>it has no header</source>
  <translation>der Header fehlt</translation></message>
<message><source>its header is damaged: {}</source>
  <translation>der Header ist beschädigt: {}</translation></message>
<message><source>the recipe's tuned weights are missing</source>
  <translation>die optimierten Gewichte des Rezepts fehlen</translation></message>
<message><source>'{}' does not hold the tuned weights that the recipe names</source>
  <translation>'{}' enthält nicht die optimierten Gewichte, die das Rezept nennt</translation></message>
<message><source>Finding sensitive tensors</source>
  <translation>Suche nach empfindlichen Tensoren</translation></message>
<message><source>equalizing the channels of {} layers</source>
  <translation>Angleichen der Kanäle von {} Schichten</translation></message>
<message><source>finding sensitive tensors</source>
  <translation>Suche nach empfindlichen Tensoren</translation></message>
<message><source>raising {} nodes to {}, {}% of the model</source>
  <translation>Anheben von {} Knoten auf {}, {} % des Modells</translation></message>
<message><source>the back end would refuse some</source>
  <translation>das Backend würde einige ablehnen</translation></message>
<message><source>rounding and bias correction of {} layers</source>
  <translation>Rundung und Bias-Korrektur von {} Schichten</translation></message>
<message><source>Checking on held-back samples</source>
  <translation>Prüfung an zurückgehaltenen Beispielen</translation></message>
<message><source>refining needs at least {} calibration samples; there are {}</source>
  <translation>Verfeinern braucht mindestens {} Kalibrierbeispiele; vorhanden: {}</translation></message>
<message><source>the training data holds no samples</source>
  <translation>die Trainingsdaten enthalten keine Beispiele</translation></message>
<message><source>the first output, {}, is not class scores; train by distillation</source>
  <translation>die erste Ausgabe, {}, enthält keine Klassen-Scores; trainieren Sie per Destillation</translation></message>
<message><source>Checking samples</source>
  <translation>Beispiele werden geprüft</translation></message>
<message><source>{} has no label; train by distillation</source>
  <translation>{} hat kein Label; trainieren Sie per Destillation</translation></message>
<message><source>the label of {} has the shape {}, which does not fit the output {}</source>
  <translation>das Label von {} hat die Form {}, die nicht zur Ausgabe {} passt</translation></message>
<message><source>the precision of '{}' has changed since the training was stopped</source>
  <translation>die Präzision von '{}' hat sich geändert, seit das Training gestoppt wurde</translation></message>
<message><source>the loss or its gradient is not finite at step {}</source>
  <translation>der Verlust oder sein Gradient ist in Schritt {} nicht endlich</translation></message>
<message><source>the recipe names no stopped training to resume</source>
  <translation>das Rezept nennt kein gestopptes Training zum Fortsetzen</translation></message>
<message><source>a resumed training keeps its loss, batch size, rate and seed</source>
  <translation>ein fortgesetztes Training behält Verlustfunktion, Batchgröße, Rate und Seed</translation></message>
<message><source>the samples are not those that the training began with</source>
  <translation>die Beispiele sind nicht die, mit denen das Training begann</translation></message>
<message><source>the training has taken {} steps already</source>
  <translation>das Training hat bereits {} Schritte hinter sich</translation></message>
<message><source>steps, batch size and rate must be above 0</source>
  <translation>Schritte, Batchgröße und Rate müssen größer als 0 sein</translation></message>
<message><source>no layer with float weights is quantized, so there is nothing to train</source>
  <translation>keine Schicht mit Float-Gewichten ist quantisiert, also gibt es nichts zu trainieren</translation></message>
<message><source>the optimizer's state does not fit its layer</source>
  <translation>der Zustand des Optimierers passt nicht zu seiner Schicht</translation></message>
<message><source>a gdb device needs the option 'board', which gives its addresses</source>
  <translation>ein gdb-Gerät braucht die Option 'board', die seine Adressen angibt</translation></message>
<message><source>the option 'flash' needs 'project', the folder that it runs in</source>
  <translation>die Option 'flash' braucht 'project', den Ordner, in dem sie läuft</translation></message>
<message><source>GDB server</source>
  <translation>GDB-Server</translation></message>
<message><source>none is on the PATH</source>
  <translation>keiner ist im PATH</translation></message>
<message><source>for a debug probe, install pyOCD, OpenOCD, J-Link's tools or LinkServer</source>
  <translation>installieren Sie für eine Debug-Probe pyOCD, OpenOCD, die J-Link-Tools oder LinkServer</translation></message>
<message><source>Board descriptions</source>
  <translation>Board-Beschreibungen</translation></message>
<message><source>mend or remove the file</source>
  <translation>korrigieren oder entfernen Sie die Datei</translation></message>
<message><source>QEMU for Cortex-M</source>
  <translation>QEMU für Cortex-M</translation></message>
<message><source>not installed</source>
  <translation>nicht installiert</translation></message>
<message><source>Emulated board</source>
  <translation>Emuliertes Board</translation></message>
<message><source>mend its file</source>
  <translation>korrigieren Sie die Datei</translation></message>
<message><source>Emulated board's firmware</source>
  <translation>Firmware des emulierten Boards</translation></message>
<message><source>join the port's group, usually dialout, and log in again</source>
  <translation>treten Sie der Gruppe des Ports bei, meist dialout, und melden Sie sich neu an</translation></message>
<message><source>Serial ports</source>
  <translation>Serielle Ports</translation></message>
<message><source>no USB serial port</source>
  <translation>kein serieller USB-Port</translation></message>
<message><source>plug in the board's debug port</source>
  <translation>schließen Sie den Debug-Port des Boards an</translation></message>
<message><source>Baud rate</source>
  <translation>Baudrate</translation></message>
<message><source>Of the serial port (default: the board's)</source>
  <translation>Des seriellen Ports (Standard: die des Boards)</translation></message>
<message><source>Firmware</source>
  <translation>Firmware</translation></message>
<message><source>The runner's ELF file (default: the board's)</source>
  <translation>Die ELF-Datei des Runners (Standard: die des Boards)</translation></message>
<message><source>Simulator</source>
  <translation>Simulator</translation></message>
<message><source>Its name, if this is no hardware; then no times are taken</source>
  <translation>Sein Name, falls dies keine Hardware ist; dann werden keine Zeiten gemessen</translation></message>
<message><source>Cortex-M through a GDB server</source>
  <translation>Cortex-M über einen GDB-Server</translation></message>
<message><source>Console</source>
  <translation>Konsole</translation></message>
<message><source>The board's serial port, or HOST:PORT, for its times</source>
  <translation>Der serielle Port des Boards oder HOST:PORT, für die Zeiten</translation></message>
<message><source>Reset command</source>
  <translation>Reset-Befehl</translation></message>
<message><source>The monitor command that resets and halts (default: reset halt)</source>
  <translation>Der Monitor-Befehl zum Zurücksetzen und Anhalten (Standard: reset halt)</translation></message>
<message><source>Overwrite firmware</source>
  <translation>Firmware überschreiben</translation></message>
<message><source>Agree that runs replace the firmware on this board</source>
  <translation>Zustimmen, dass Läufe die Firmware dieses Boards ersetzen</translation></message>
<message><source>Firmware with the model compiled in</source>
  <translation>Firmware mit einkompiliertem Modell</translation></message>
<message><source>Our harness (default), a vendor's demo, or NXP's executorch_modelrunner</source>
  <translation>Unser Harness (Standard), die Demo eines Herstellers oder NXPs executorch_modelrunner</translation></message>
<message><source>Project folder</source>
  <translation>Projektordner</translation></message>
<message><source>The firmware's; the program is exported into its folder 'lowerdeck'</source>
  <translation>Der Ordner der Firmware; das Programm wird in dessen Unterordner 'lowerdeck' exportiert</translation></message>
<message><source>Build and flash</source>
  <translation>Bauen und flashen</translation></message>
<message><source>A shell command, run in the project folder</source>
  <translation>Ein Shell-Befehl, der im Projektordner läuft</translation></message>
<message><source>Reuse</source>
  <translation>Wiederverwenden</translation></message>
<message><source>Skip that command if the harness holds the program</source>
  <translation>Diesen Befehl überspringen, wenn das Harness das Programm enthält</translation></message>
<message><source>Flash time-out</source>
  <translation>Flash-Timeout</translation></message>
<message><source>Seconds that the command may take (default 1800)</source>
  <translation>Sekunden, die der Befehl dauern darf (Standard 1800)</translation></message>
<message><source>Emulated Cortex-M, with a simulated NPU</source>
  <translation>Emulierter Cortex-M mit simulierter NPU</translation></message>
<message><source>{}; its console says: {}</source>
  <translation>{}; die Konsole meldet: {}</translation></message>
<message><source>Building and flashing</source>
  <translation>Bauen und Flashen</translation></message>
<message><source>the demo did not finish in {}</source>
  <translation>die Demo wurde nicht in {} fertig</translation></message>
<message><source>the demo did not start in {}; check the baud rate and the board's patterns</source>
  <translation>die Demo ist nicht in {} gestartet; prüfen Sie die Baudrate und die Muster des Boards</translation></message>
<message><source>the board holds another program, of {} bytes instead of {}</source>
  <translation>das Board enthält ein anderes Programm, mit {} statt {} Bytes</translation></message>
<message><source>the console does not show which program ran; set the option 'flash'</source>
  <translation>die Konsole zeigt nicht, welches Programm lief; setzen Sie die Option 'flash'</translation></message>
<message><source>only its size shows that the board holds this program</source>
  <translation>nur die Größe zeigt, dass das Board dieses Programm enthält</translation></message>
<message><source>nothing is scored, since a demo has its input compiled in; the harness takes samples</source>
  <translation>nichts wird bewertet, da die Eingabe einer Demo einkompiliert ist; das Harness nimmt Beispiele an</translation></message>
<message><source>nothing is scored, since a demo has its input compiled in (its highest output is number {} of {}); the harness takes samples</source>
  <translation>nichts wird bewertet, da die Eingabe einer Demo einkompiliert ist (ihre höchste Ausgabe ist Nummer {} von {}); das Harness nimmt Beispiele an</translation></message>
<message><source>Waiting for the demo</source>
  <translation>Warten auf die Demo</translation></message>
<message><source>Press the board's reset button</source>
  <translation>Drücken Sie die Reset-Taste des Boards</translation></message>
<message><source>the demo failed</source>
  <translation>die Demo ist fehlgeschlagen</translation></message>
<message><source>there is no latency: the demo printed no time that the board's patterns match</source>
  <translation>es gibt keine Latenz: die Demo gab keine Zeit aus, auf die die Muster des Boards passen</translation></message>
<message><source>the Ethos-U simulator stopped: {}</source>
  <translation>der Ethos-U-Simulator hielt an: {}</translation></message>
<message><source>QEMU did not start: {}</source>
  <translation>QEMU ist nicht gestartet: {}</translation></message>
<message><source>QEMU did not start in {}</source>
  <translation>QEMU ist nicht in {} gestartet</translation></message>
<message><source>QEMU refused the command {}</source>
  <translation>QEMU hat den Befehl {} abgelehnt</translation></message>
<message><source>{} did not answer for {}</source>
  <translation>{} hat {} lang nicht geantwortet</translation></message>
<message><source>QEMU is not installed; install your system's package {}</source>
  <translation>QEMU ist nicht installiert; installieren Sie das Systempaket {}</translation></message>
<message><source>'{}' is no kernel's name</source>
  <translation>'{}' ist kein Kernelname</translation></message>
<message><source>the firmware of {} has no kernel for {}</source>
  <translation>die Firmware von {} hat keinen Kernel für {}</translation></message>
<message><source>the program has Vela's memory mode {}, and the firmware of {} takes {}</source>
  <translation>das Programm hat den Vela-Speichermodus {}, und die Firmware von {} erwartet {}</translation></message>
<message><source>the program is for an Ethos-U under Linux; compile it without direct_drive</source>
  <translation>das Programm ist für eine Ethos-U unter Linux; übersetzen Sie es ohne direct_drive</translation></message>
<message><source>{} sent garbage instead of GDB's remote protocol</source>
  <translation>{} hat Datenmüll statt des GDB-Remote-Protokolls gesendet</translation></message>
<message><source>{} cannot read memory at 0x{}</source>
  <translation>{} kann den Speicher bei 0x{} nicht lesen</translation></message>
<message><source>{} cannot write memory at 0x{}</source>
  <translation>{} kann den Speicher bei 0x{} nicht beschreiben</translation></message>
<message><source>{} cannot program the flash at {}</source>
  <translation>{} kann den Flash bei {} nicht programmieren</translation></message>
<message><source>{} cannot read the register r{} of a 32-bit core</source>
  <translation>{} kann das Register r{} eines 32-Bit-Kerns nicht lesen</translation></message>
<message><source>{} cannot write the register r{}</source>
  <translation>{} kann das Register r{} nicht schreiben</translation></message>
<message><source>{} cannot set a breakpoint at {}</source>
  <translation>{} kann bei {} keinen Haltepunkt setzen</translation></message>
<message><source>{} says that the target has gone</source>
  <translation>{} meldet, dass das Ziel nicht mehr da ist</translation></message>
<message><source>{} cannot run the core</source>
  <translation>{} kann den Kern nicht starten</translation></message>
<message><source>{} cannot halt the core</source>
  <translation>{} kann den Kern nicht anhalten</translation></message>
<message><source>this firmware runs only a program's first method, and '{}' is not</source>
  <translation>diese Firmware führt nur die erste Methode eines Programms aus, und das ist nicht '{}'</translation></message>
<message><source>the program keeps state, which is lost as this firmware restarts for each sample; use the harness over serial://</source>
  <translation>das Programm hat einen Zustand, der verloren geht, da diese Firmware für jedes Beispiel neu startet; verwenden Sie das Harness über serial://</translation></message>
<message><source>the board has {} bytes for {}, and {} are needed</source>
  <translation>das Board hat {} Bytes für {}, nötig sind {}</translation></message>
<message><source>a run would overwrite the board's firmware; agree to that with `lowerdeck-cli devices allow NAME` for a saved device, or with the option overwrite=yes</source>
  <translation>ein Lauf würde die Firmware des Boards überschreiben; stimmen Sie mit `lowerdeck-cli devices allow NAME` für ein gespeichertes Gerät zu, oder mit der Option overwrite=yes</translation></message>
<message><source>{} is attached to a {}, and {} has a {}; name the right board</source>
  <translation>{} ist mit einem {} verbunden, und {} hat einen {}; geben Sie das richtige Board an</translation></message>
<message><source>{} names no firmware to emulate</source>
  <translation>{} nennt keine Firmware zum Emulieren</translation></message>
<message><source>the firmware of {} is not installed; `lowerdeck-cli install {}` installs it</source>
  <translation>die Firmware von {} ist nicht installiert; Installation mit `lowerdeck-cli install {}`</translation></message>
<message><source>the board's description puts inputs or outputs into flash; they need RAM</source>
  <translation>die Board-Beschreibung legt Ein- oder Ausgaben in den Flash; sie brauchen RAM</translation></message>
<message><source>the program's place in flash must be whole blocks of {} bytes</source>
  <translation>der Platz des Programms im Flash muss aus ganzen Blöcken von {} Bytes bestehen</translation></message>
<message><source>the board's description stops at '{}', and no firmware has that symbol</source>
  <translation>die Board-Beschreibung hält bei '{}' an, und keine Firmware hat dieses Symbol</translation></message>
<message><source>{} did not reset and halt the core on '{}' ({}); check the board's power, or set the option 'reset'</source>
  <translation>{} hat den Kern bei '{}' nicht zurückgesetzt und angehalten ({}); prüfen Sie die Stromversorgung des Boards, oder setzen Sie die Option 'reset'</translation></message>
<message><source>the firmware did not finish in {}, and hangs in {}</source>
  <translation>die Firmware wurde nicht in {} fertig und hängt in {}</translation></message>
<message><source>the firmware crashed, in {}</source>
  <translation>die Firmware ist in {} abgestürzt</translation></message>
<message><source>the firmware failed</source>
  <translation>die Firmware ist fehlgeschlagen</translation></message>
<message><source>the firmware ended without writing its outputs to {}</source>
  <translation>die Firmware endete, ohne ihre Ausgaben nach {} zu schreiben</translation></message>
<message><source>Running samples</source>
  <translation>Beispiele werden ausgeführt</translation></message>
<message><source>there is no latency without the board's console; set the option 'console'</source>
  <translation>ohne die Konsole des Boards gibt es keine Latenz; setzen Sie die Option 'console'</translation></message>
<message><source>there is no latency: the console gave no time, nor cycles and a clock</source>
  <translation>es gibt keine Latenz: die Konsole nannte weder eine Zeit noch Zyklen und Takt</translation></message>
<message><source>Timing</source>
  <translation>Zeitmessung</translation></message>
<message><source>only garbage came from {} for {}; check the baud rate and the cable</source>
  <translation>von {} kam {} lang nur Datenmüll; prüfen Sie Baudrate und Kabel</translation></message>
<message><source>the board hangs in the model, and did not answer for {}</source>
  <translation>das Board hängt im Modell und hat {} lang nicht geantwortet</translation></message>
<message><source>the harness on {} did not answer for {}</source>
  <translation>das Harness auf {} hat {} lang nicht geantwortet</translation></message>
<message><source>the board restarted during the run</source>
  <translation>das Board ist während des Laufs neu gestartet</translation></message>
<message><source>the board cannot load the program (ExecuTorch error {})</source>
  <translation>das Board kann das Programm nicht laden (ExecuTorch-Fehler {})</translation></message>
<message><source>the program failed on the board (ExecuTorch error {})</source>
  <translation>das Programm ist auf dem Board fehlgeschlagen (ExecuTorch-Fehler {})</translation></message>
<message><source>the board's method pool of {} bytes is too small; raise MODEL_METHOD_POOL_SIZE</source>
  <translation>der Methoden-Pool des Boards ist mit {} Bytes zu klein; erhöhen Sie MODEL_METHOD_POOL_SIZE</translation></message>
<message><source>the board's temp pool of {} bytes is too small; raise MODEL_TEMP_POOL_SIZE</source>
  <translation>der Temp-Pool des Boards ist mit {} Bytes zu klein; erhöhen Sie MODEL_TEMP_POOL_SIZE</translation></message>
<message><source>the harness refused a request as ill-formed</source>
  <translation>das Harness hat eine Anfrage als fehlerhaft abgelehnt</translation></message>
<message><source>the harness sent less than it announced</source>
  <translation>das Harness hat weniger gesendet als angekündigt</translation></message>
<message><source>Fetching the trace</source>
  <translation>Trace wird abgerufen</translation></message>
<message><source>{} frames had to be sent again; the results are not affected</source>
  <translation>{} Frames mussten erneut gesendet werden; die Ergebnisse sind nicht betroffen</translation></message>
<message><source>the board's firmware has no {} {}</source>
  <translation>der Firmware des Boards fehlt: {} {}</translation></message>
<message><source>Loading the program</source>
  <translation>Programm wird geladen</translation></message>
<message><source>there is no latency: the board's counter stands still</source>
  <translation>es gibt keine Latenz: der Zähler des Boards steht still</translation></message>
<message><source>there is no latency: neither the firmware nor its board gives the clock</source>
  <translation>es gibt keine Latenz: weder die Firmware noch ihr Board nennt den Takt</translation></message>
<message><source>the trace's clock runs at about {} Hz, not the {} Hz that the firmware states; the first is used</source>
  <translation>die Uhr des Traces läuft mit etwa {} Hz, nicht mit den {} Hz, die die Firmware angibt; der erste Wert wird verwendet</translation></message>
<message><source>there is no profile: the firmware needs ET_EVENT_TRACER_ENABLED, and a trace buffer of {} bytes</source>
  <translation>es gibt kein Profil: die Firmware braucht ET_EVENT_TRACER_ENABLED und einen Trace-Puffer von {} Bytes</translation></message>
<message><source>there is no profile: et_pal_current_ticks stands still</source>
  <translation>es gibt kein Profil: et_pal_current_ticks steht still</translation></message>
<message><source>the memory at {} does not keep what is written to it; check the board's addresses</source>
  <translation>der Speicher bei {} behält nicht, was hineingeschrieben wird; prüfen Sie die Adressen des Boards</translation></message>
<message><source>the program is too large for the firmware's buffer</source>
  <translation>das Programm ist zu groß für den Puffer der Firmware</translation></message>
<message><source>the firmware refuses the input; NXP's build takes up to 256 KiB</source>
  <translation>die Firmware lehnt die Eingabe ab; NXPs Build nimmt bis zu 256 KiB</translation></message>
<message><source>the program failed on the board, or its outputs exceed the firmware's buffer</source>
  <translation>das Programm scheiterte auf dem Board, oder seine Ausgaben übersteigen den Puffer der Firmware</translation></message>
<message><source>the board has lost the program; it may have restarted</source>
  <translation>das Board hat das Programm verloren; es wurde womöglich neu gestartet</translation></message>
<message><source>the firmware's ExecuTorch cannot read the program</source>
  <translation>das ExecuTorch der Firmware kann das Programm nicht lesen</translation></message>
<message><source>the program's tensors do not fit the firmware's method pool</source>
  <translation>die Tensoren des Programms passen nicht in den Methoden-Pool der Firmware</translation></message>
<message><source>the firmware cannot load the method: it may lack a kernel or memory, or have another version of Neutron's software than the converter</source>
  <translation>die Firmware kann die Methode nicht laden: ihr fehlt womöglich ein Kernel oder Speicher, oder sie hat eine andere Version der Neutron-Software als der Konverter</translation></message>
<message><source>the firmware gave error {}</source>
  <translation>die Firmware meldete Fehler {}</translation></message>
<message><source>garbage keeps getting into the frames; check the cable and the baud rate</source>
  <translation>die Frames werden immer wieder gestört; prüfen Sie das Kabel und die Baudrate</translation></message>
<message><source>the firmware's results have another form than those of executorch_modelrunner</source>
  <translation>die Ergebnisse der Firmware haben eine andere Form als die von executorch_modelrunner</translation></message>
<message><source>executorch_modelrunner did not answer on {} for {}; flash it, or reset the board</source>
  <translation>executorch_modelrunner hat auf {} für {} nicht geantwortet; flashen Sie es, oder setzen Sie das Board zurück</translation></message>
<message><source>the board did not answer for {}</source>
  <translation>das Board hat für {} nicht geantwortet</translation></message>
<message><source>garbage got into an answer, and a program with state cannot run twice</source>
  <translation>eine Antwort wurde gestört, und ein Programm mit Zustand kann nicht zweimal laufen</translation></message>
<message><source>executorch_modelrunner runs only a program's first method</source>
  <translation>executorch_modelrunner führt nur die erste Methode eines Programms aus</translation></message>
<message><source>executorch_modelrunner takes only a program whose one input is a tensor</source>
  <translation>executorch_modelrunner nimmt nur ein Programm, dessen einzige Eingabe ein Tensor ist</translation></message>
<message><source>executorch_modelrunner returns only tensors that have planned memory</source>
  <translation>executorch_modelrunner liefert nur Tensoren mit geplantem Speicher</translation></message>
<message><source>executorch_modelrunner cannot load a kernel library</source>
  <translation>executorch_modelrunner kann keine Kernel-Bibliothek laden</translation></message>
<message><source>there is no profile: executorch_modelrunner times only whole inferences</source>
  <translation>es gibt kein Profil: executorch_modelrunner misst nur ganze Inferenzen</translation></message>
<message><source>executorch_modelrunner needs no flashing; leave out the option 'flash'</source>
  <translation>executorch_modelrunner braucht kein Flashen; lassen Sie die Option 'flash' weg</translation></message>
<message><source>the board holds another program; {}</source>
  <translation>das Board enthält ein anderes Programm; {}</translation></message>
<message><source>no harness answers (for a vendor's demo, set firmware=demo)</source>
  <translation>kein Harness antwortet (für eine Hersteller-Demo firmware=demo setzen)</translation></message>
<message><source>the board's harness has version {}, and Lowerdeck's has {}; export it again</source>
  <translation>das Harness des Boards hat Version {}, das von Lowerdeck {}; exportieren Sie es erneut</translation></message>
<message><source>the firmware's project folder '{}' does not exist</source>
  <translation>der Projektordner '{}' der Firmware existiert nicht</translation></message>
<message><source>the flash command did not finish</source>
  <translation>der Flash-Befehl wurde nicht fertig</translation></message>
<message><source>the flash command ended with code {}: {}{}</source>
  <translation>der Flash-Befehl endete mit Code {}: {}{}</translation></message>
<message><source>you may not open the serial port '{}'; join its group, usually dialout</source>
  <translation>Sie dürfen den seriellen Port '{}' nicht öffnen; treten Sie seiner Gruppe bei, meist dialout</translation></message>
<message><source>cannot open the serial port '{}': {}</source>
  <translation>der serielle Port '{}' kann nicht geöffnet werden: {}</translation></message>
<message><source>there is no serial port '{}'; is the board plugged in?</source>
  <translation>es gibt keinen seriellen Port '{}'; ist das Board angeschlossen?</translation></message>
<message><source>there is no serial port '{}'; these are plugged in: {}</source>
  <translation>es gibt keinen seriellen Port '{}'; angeschlossen sind: {}</translation></message>
<message><source>'{}' is neither a port's path, such as /dev/ttyACM0, nor a host and port</source>
  <translation>'{}' ist weder der Pfad eines Ports wie /dev/ttyACM0 noch ein Host mit Port</translation></message>
<message><source>{} baud is not one of {}</source>
  <translation>{} Baud ist keiner der Werte {}</translation></message>
<message><source>'{}' is not a serial port</source>
  <translation>'{}' ist kein serieller Port</translation></message>
<message><source>another program is using {}; close its terminal</source>
  <translation>ein anderes Programm verwendet {}; schließen Sie dessen Terminal</translation></message>
<message><source>cannot set {} to {} baud: {}</source>
  <translation>{} kann nicht auf {} Baud gesetzt werden: {}</translation></message>
<message><source>'{}' is no host and port, such as localhost:3333</source>
  <translation>'{}' ist kein Host mit Port wie localhost:3333</translation></message>
<message><source>cannot reach {} in {}</source>
  <translation>{} war innerhalb von {} nicht erreichbar</translation></message>
<message><source>cannot connect to {}: {}</source>
  <translation>keine Verbindung zu {} möglich: {}</translation></message>
<message><source>cannot find the host '{}': {}</source>
  <translation>der Host '{}' wurde nicht gefunden: {}</translation></message>
<message><source>{} took no data for {}</source>
  <translation>{} hat {} lang keine Daten angenommen</translation></message>
<message><source>the connection to {} was lost</source>
  <translation>die Verbindung zu {} ist abgerissen</translation></message>
<message><source>the phone's shell did not answer as Android's does</source>
  <translation>die Shell des Telefons hat nicht wie die von Android geantwortet</translation></message>
<message><source>Sending the runner</source>
  <translation>Runner wird gesendet</translation></message>
<message><source>a program that dumps its tensors is not timed</source>
  <translation>bei einem Programm, das seine Tensoren ausgibt, wird keine Zeit gemessen</translation></message>
<message><source>{} saves no intermediate tensors</source>
  <translation>{} speichert keine Zwischentensoren</translation></message>
<message><source>Looking for the phone</source>
  <translation>Telefon wird gesucht</translation></message>
<message><source>cannot run on core {}; the phone's are 0 to {}</source>
  <translation>Ausführen auf Kern {} ist nicht möglich; das Telefon hat die Kerne 0 bis {}</translation></message>
<message><source>'{}' was built for {}, and the phone runs {}</source>
  <translation>'{}' wurde für {} gebaut, und das Telefon führt {} aus</translation></message>
<message><source>the program was compiled for {}, and the phone has {}</source>
  <translation>das Programm wurde für {} kompiliert, und das Telefon hat {}</translation></message>
<message><source>{} is no port; the highest is 65535</source>
  <translation>{} ist kein Port; der höchste ist 65535</translation></message>
<message><source>the folder on the phone needs a full path, not '{}'</source>
  <translation>der Ordner auf dem Telefon braucht einen absoluten Pfad, nicht '{}'</translation></message>
<message><source>the debug buffer takes from 1 byte to 2 GB</source>
  <translation>der Debug-Puffer fasst 1 Byte bis 2 GB</translation></message>
<message><source>'{}' is no SoC with an HTP; `lowerdeck-cli list-targets` lists them</source>
  <translation>'{}' ist kein SoC mit HTP; `lowerdeck-cli list-targets` listet sie auf</translation></message>
<message><source>a phone needs a runner that was built for it; set the device's option build-folder, or LOWERDECK_ANDROID_BUILD, to your build of ExecuTorch</source>
  <translation>ein Telefon braucht einen dafür gebauten Runner; setzen Sie die Geräteoption build-folder oder LOWERDECK_ANDROID_BUILD auf Ihren Build von ExecuTorch</translation></message>
<message><source>run `adb kill-server`, and check ANDROID_ADB_SERVER_PORT</source>
  <translation>führen Sie `adb kill-server` aus und prüfen Sie ANDROID_ADB_SERVER_PORT</translation></message>
<message><source>Android runner</source>
  <translation>Android-Runner</translation></message>
<message><source>none is named</source>
  <translation>keiner ist angegeben</translation></message>
<message><source>set LOWERDECK_ANDROID_BUILD to a build for Android; see docs/reference/devices.md</source>
  <translation>setzen Sie LOWERDECK_ANDROID_BUILD auf einen Build für Android; siehe docs/reference/devices.md</translation></message>
<message><source>QNN libraries for Android</source>
  <translation>QNN-Bibliotheken für Android</translation></message>
<message><source>set QNN_SDK_ROOT to Qualcomm's full QAIRT SDK</source>
  <translation>setzen Sie QNN_SDK_ROOT auf das vollständige QAIRT SDK von Qualcomm</translation></message>
<message><source>only a phone's HTP needs them</source>
  <translation>nur der HTP eines Telefons braucht sie</translation></message>
<message><source>only Android devices need it</source>
  <translation>nur für Android-Geräte nötig</translation></message>
<message><source>Android over adb</source>
  <translation>Android über adb</translation></message>
<message><source>Looking for the simulator</source>
  <translation>Simulator wird gesucht</translation></message>
<message><source>{} is not installed; {}</source>
  <translation>{} ist nicht installiert; {}</translation></message>
<message><source>the program has the memory mode {} and needs {} bytes of fast scratch, and the runner has {}; build the runner with that --memory_mode</source>
  <translation>das Programm hat den Speichermodus {} und braucht {} Bytes schnellen Scratch-Speicher, der Runner hat {}; bauen Sie den Runner mit diesem --memory_mode</translation></message>
<message><source>an FVP needs a runner in the device's option runner or in LOWERDECK_FVP_RUNNER; {}</source>
  <translation>eine FVP braucht einen Runner in der Geräteoption runner oder in LOWERDECK_FVP_RUNNER; {}</translation></message>
<message><source>'{}' was built for {}, not for a Cortex-M; {}</source>
  <translation>'{}' wurde für {} gebaut, nicht für einen Cortex-M; {}</translation></message>
<message><source>'{}' cannot read a program from a file; {}</source>
  <translation>'{}' kann kein Programm aus einer Datei lesen; {}</translation></message>
<message><source>the FVP did not finish a sample within {} s; a large program needs a higher timeout</source>
  <translation>die FVP hat ein Beispiel nicht innerhalb von {} s beendet; ein großes Programm braucht einen höheren Wert für timeout</translation></message>
<message><source>the runner repeats an inference on inputs that it may have overwritten; build it without ET_NUM_INFERENCES</source>
  <translation>der Runner wiederholt eine Inferenz mit Eingaben, die er überschrieben haben kann; bauen Sie ihn ohne ET_NUM_INFERENCES</translation></message>
<message><source>the names of {} inputs do not fit on an FVP's command line</source>
  <translation>die Namen von {} Eingaben passen nicht in die Befehlszeile einer FVP</translation></message>
<message><source>'{}' is no FVP; there are corstone-300, corstone-300-u65 and corstone-320</source>
  <translation>'{}' ist keine FVP; es gibt corstone-300, corstone-300-u65 und corstone-320</translation></message>
<message><source>there is no {}{}</source>
  <translation>{}{} gibt es nicht</translation></message>
<message><source>it is not lowerdeck-runner, qnn_executor_runner, or an executor_runner that has --inputs and --output_file</source>
  <translation>ist weder lowerdeck-runner noch qnn_executor_runner noch ein executor_runner mit --inputs und --output_file</translation></message>
<message><source>'{}' holds no executor_runner, lowerdeck-runner or examples/qualcomm/executor_runner/qnn_executor_runner</source>
  <translation>'{}' enthält weder executor_runner noch lowerdeck-runner noch examples/qualcomm/executor_runner/qnn_executor_runner</translation></message>
<message><source>cannot use '{}'</source>
  <translation>'{}' kann nicht verwendet werden</translation></message>
<message><source>Runner</source>
  <translation>Runner</translation></message>
<message><source>nxp_executor_runner, built from ExecuTorch's examples/nxp/executor_runner</source>
  <translation>nxp_executor_runner, gebaut aus examples/nxp/executor_runner von ExecuTorch</translation></message>
<message><source>the program nsys of NXP's package eiq_nsys</source>
  <translation>das Programm nsys aus dem NXP-Paket eiq_nsys</translation></message>
<message><source>Configuration</source>
  <translation>Konfiguration</translation></message>
<message><source>neutron-imxrt700.ini of ExecuTorch's examples/nxp/executor_runner</source>
  <translation>neutron-imxrt700.ini aus examples/nxp/executor_runner von ExecuTorch</translation></message>
<message><source>NSYS needs {}; name it in the device's option {}, or in {}</source>
  <translation>NSYS braucht {}; geben Sie es in der Geräteoption {} oder in {} an</translation></message>
<message><source>NXP's NSYS</source>
  <translation>NSYS von NXP</translation></message>
<message><source>NSYS simulates {}, not '{}'</source>
  <translation>NSYS simuliert {}, nicht '{}'</translation></message>
<message><source>NXP NSYS</source>
  <translation>NXP NSYS</translation></message>
<message><source>not set up; it runs a finished Neutron program</source>
  <translation>nicht eingerichtet; führt ein fertiges Neutron-Programm aus</translation></message>
<message><source>a variable names no file</source>
  <translation>eine Variable nennt keine Datei</translation></message>
<message><source>NXP NSYS simulator</source>
  <translation>NXP-NSYS-Simulator</translation></message>
<message><source>'{}' on the phone holds files that are not Lowerdeck's; choose another folder</source>
  <translation>'{}' auf dem Telefon enthält Dateien, die nicht von Lowerdeck sind; wählen Sie einen anderen Ordner</translation></message>
<message><source>cannot write in '{}' on the phone, whose disk may be full: {}</source>
  <translation>in '{}' auf dem Telefon kann nicht geschrieben werden, vielleicht ist der Speicher voll: {}</translation></message>
<message><source>the phone's disk is too full: it has {} of space, and {} are needed</source>
  <translation>der Speicher des Telefons ist zu voll: frei sind {}, nötig sind {}</translation></message>
<message><source>garbage got into what was sent to the phone</source>
  <translation>die an das Telefon gesendeten Daten wurden verfälscht</translation></message>
<message><source>garbage got into the results on their way from the phone</source>
  <translation>die Ergebnisse wurden auf dem Weg vom Telefon verfälscht</translation></message>
<message><source>the phone's disk may be full: its archive of the results is unusable</source>
  <translation>der Speicher des Telefons ist vielleicht voll: sein Archiv der Ergebnisse ist unbrauchbar</translation></message>
<message><source>{} takes and returns tensors alone, and the program has other values</source>
  <translation>{} nimmt und liefert nur Tensoren, und das Programm hat andere Werte</translation></message>
<message><source>{} needs a program with an output</source>
  <translation>{} braucht ein Programm mit einer Ausgabe</translation></message>
<message><source>{} needs a program with an input</source>
  <translation>{} braucht ein Programm mit einer Eingabe</translation></message>
<message><source>{} needs a program whose memory plan holds its inputs and outputs</source>
  <translation>{} braucht ein Programm, dessen Speicherplan seine Ein- und Ausgaben enthält</translation></message>
<message><source>{} was killed, perhaps for lack of memory</source>
  <translation>{} wurde zwangsbeendet, vielleicht aus Speichermangel</translation></message>
<message><source>{} failed</source>
  <translation>{} ist fehlgeschlagen</translation></message>
<message><source>{} crashed ({})</source>
  <translation>{} ist abgestürzt ({})</translation></message>
<message><source>{} exited with code {}</source>
  <translation>{} endete mit Code {}</translation></message>
<message><source>the program needs the back end {}, and {} was built without it</source>
  <translation>das Programm braucht das Backend {}, und {} wurde ohne es gebaut</translation></message>
<message><source>{} was built with no kernel for {}</source>
  <translation>{} wurde ohne Kernel für {} gebaut</translation></message>
<message><source>{} runs only a program's first method, which '{}' is not</source>
  <translation>{} führt nur die erste Methode eines Programms aus, und das ist nicht '{}'</translation></message>
<message><source>the program has state, and {} would forget it between samples</source>
  <translation>das Programm hat einen Zustand, und {} würde ihn zwischen den Beispielen vergessen</translation></message>
<message><source>the runner ended without writing output {}</source>
  <translation>der Runner endete, ohne Ausgabe {} zu schreiben</translation></message>
<message><source>the runner wrote {} bytes for output {}, which has {}; is the disk full?</source>
  <translation>der Runner hat {} Bytes für Ausgabe {} geschrieben, die {} hat; ist der Datenträger voll?</translation></message>
<message><source>Reading the results</source>
  <translation>Ergebnisse werden gelesen</translation></message>
<message><source>the QNN libraries are older than the SDK that compiled the program</source>
  <translation>die QNN-Bibliotheken sind älter als das SDK, mit dem das Programm kompiliert wurde</translation></message>
<message><source>the intermediate tensors do not fit; raise the device's option debug-bytes</source>
  <translation>die Zwischentensoren passen nicht hinein; erhöhen Sie die Geräteoption debug-bytes</translation></message>
<message><source>Fetching the results</source>
  <translation>Ergebnisse werden abgerufen</translation></message>
<message><source>{} cannot be told how many threads to use</source>
  <translation>bei {} lässt sich die Anzahl der Threads nicht vorgeben</translation></message>
<message><source>Sending the program</source>
  <translation>Programm wird gesendet</translation></message>
<message><source>Warming up</source>
  <translation>Aufwärmen</translation></message>
<message><source>{} logs no times; build it with -DEXECUTORCH_ENABLE_LOGGING=ON</source>
  <translation>{} protokolliert keine Zeiten; bauen Sie ihn mit -DEXECUTORCH_ENABLE_LOGGING=ON</translation></message>
<message><source>{} does not log each run, so the latency is the mean of {}</source>
  <translation>{} protokolliert nicht jeden Lauf, daher ist die Latenz das Mittel aus {}</translation></message>
<message><source>{} writes no ETDump; build it with -DEXECUTORCH_BUILD_DEVTOOLS=ON -DEXECUTORCH_ENABLE_EVENT_TRACER=ON</source>
  <translation>{} schreibt kein ETDump; bauen Sie ihn mit -DEXECUTORCH_BUILD_DEVTOOLS=ON -DEXECUTORCH_ENABLE_EVENT_TRACER=ON</translation></message>
<message><source>Fetching the intermediate tensors</source>
  <translation>Zwischentensoren werden abgerufen</translation></message>
<message><source>{} wrote no {}; it needs the event tracer</source>
  <translation>{} hat {} nicht geschrieben; dafür ist der Event-Tracer nötig</translation></message>
<message><source>A board's name or file, which gives its chip and memory</source>
  <translation>Name oder Datei eines Boards, woraus sich Chip und Speicher ergeben</translation></message>
<message><source>Cores</source>
  <translation>Kerne</translation></message>
<message><source>Run on these cores alone, such as 4-7 or 0,2</source>
  <translation>Nur auf diesen Kernen ausführen, z. B. 4-7 oder 0,2</translation></message>
<message><source>Threads</source>
  <translation>Threads</translation></message>
<message><source>For the runtime (default: one a core)</source>
  <translation>Für die Runtime (Standard: einer je Kern)</translation></message>
<message><source>the number of the program's tensor inputs is {}, but a sample has {}</source>
  <translation>die Anzahl der Tensoreingaben des Programms ist {}, aber ein Beispiel hat {}</translation></message>
<message><source>input {} of the program takes {} bytes, but the sample has {}</source>
  <translation>Eingabe {} des Programms erwartet {} Bytes, aber das Beispiel hat {}</translation></message>
<message><source>Reach by</source>
  <translation>Erreichen über</translation></message>
<message><source>The places' resource (default: serial for a microcontroller, else ssh)</source>
  <translation>Die Ressource der Plätze (Standard: serial bei einem Mikrocontroller, sonst ssh)</translation></message>
<message><source>The most to take (default: all that are free)</source>
  <translation>Höchstens so viele (Standard: alle freien)</translation></message>
<message><source>Wait</source>
  <translation>Warten</translation></message>
<message><source>Seconds to queue for a board (default 3600)</source>
  <translation>Sekunden Wartezeit auf ein Board (Standard 3600)</translation></message>
<message><source>Hold</source>
  <translation>Halten</translation></message>
<message><source>Seconds to keep the boards for the next run (default 30)</source>
  <translation>Sekunden, die die Boards für den nächsten Lauf gehalten werden (Standard 30)</translation></message>
<message><source>Python</source>
  <translation>Python</translation></message>
<message><source>The one that has labgrid (default: that of labgrid-client)</source>
  <translation>Das mit labgrid (Standard: das von labgrid-client)</translation></message>
<message><source>'{}' should read labgrid://host:port/tag=value, or labgrid:///tag=value</source>
  <translation>'{}' sollte labgrid://host:port/tag=value oder labgrid:///tag=value lauten</translation></message>
<message><source>'{}' names no coordinator, and LG_COORDINATOR is not set</source>
  <translation>'{}' nennt keinen Koordinator, und LG_COORDINATOR ist nicht gesetzt</translation></message>
<message><source>the option '{}' is not for places that are reached by {}; set 'via'</source>
  <translation>die Option '{}' gilt nicht für Plätze, die über {} erreicht werden; setzen Sie 'via'</translation></message>
<message><source>install labgrid 25 or later, and put labgrid-client on the PATH</source>
  <translation>installieren Sie labgrid 25 oder neuer, und nehmen Sie labgrid-client in den PATH auf</translation></message>
<message><source>only board farms need it</source>
  <translation>nur Board-Farmen brauchen es</translation></message>
<message><source>Board farm through labgrid</source>
  <translation>Board-Farm über labgrid</translation></message>
<message><source>no place with {} is left that works</source>
  <translation>kein funktionierender Platz mit {} ist übrig</translation></message>
<message><source>on {}</source>
  <translation>auf {}</translation></message>
<message><source>{} was left out</source>
  <translation>{} wurde ausgelassen</translation></message>
<message><source>cannot reach labgrid's coordinator at {}</source>
  <translation>der labgrid-Koordinator unter {} ist nicht erreichbar</translation></message>
<message><source>'{}' lacks labgrid 25 or later ({}); name another in the option 'python'</source>
  <translation>'{}' fehlt labgrid 25 oder neuer ({}); nennen Sie ein anderes in der Option 'python'</translation></message>
<message><source>no place at {} has {}</source>
  <translation>kein Platz unter {} hat {}</translation></message>
<message><source>no place at {} has {}; the tags there are {}</source>
  <translation>kein Platz unter {} hat {}; die Tags dort sind {}</translation></message>
<message><source>none of {} offers a {} now; check their exporters, and the option 'via'</source>
  <translation>keiner von {} bietet gerade {}; prüfen Sie ihre Exporter und die Option 'via'</translation></message>
<message><source>labgrid failed at {}: {}</source>
  <translation>labgrid ist unter {} gescheitert: {}</translation></message>
<message><source>a farm needs labgrid; put labgrid-client on the PATH, or name its Python in LOWERDECK_LABGRID_PYTHON</source>
  <translation>eine Farm braucht labgrid; nehmen Sie labgrid-client in den PATH auf, oder nennen Sie sein Python in LOWERDECK_LABGRID_PYTHON</translation></message>
<message><source>Reserving boards</source>
  <translation>Boards werden reserviert</translation></message>
<message><source>Waiting for a free board</source>
  <translation>Warten auf ein freies Board</translation></message>
<message><source>no place with {} came free in {} s; the option 'wait' allows longer</source>
  <translation>kein Platz mit {} wurde in {} s frei; die Option 'wait' erlaubt mehr</translation></message>
<message><source>it is not an ELF file</source>
  <translation>ist keine ELF-Datei</translation></message>
<message><source>it is not for a 32-bit little-endian Arm core</source>
  <translation>ist nicht für einen 32-Bit-Little-Endian-Arm-Kern</translation></message>
<message><source>it holds nothing to load</source>
  <translation>enthält nichts zum Laden</translation></message>
<message><source>cannot read the firmware '{}'</source>
  <translation>die Firmware '{}' kann nicht gelesen werden</translation></message>
<message><source>'{}' is too large to send</source>
  <translation>'{}' ist zu groß zum Senden</translation></message>
<message><source>it is not a tar file</source>
  <translation>ist keine tar-Datei</translation></message>
<message><source>{} is set up as {}, with {}, but its chip is {}; choose another board</source>
  <translation>{} ist als {} mit {} eingerichtet, aber der Chip ist {}; wählen Sie ein anderes Board</translation></message>
<message><source>it needs a whole number, not '{}'</source>
  <translation>erwartet eine ganze Zahl, nicht '{}'</translation></message>
<message><source>it needs true or false, not '{}'</source>
  <translation>erwartet true oder false, nicht '{}'</translation></message>
<message><source>it needs one of {}, not '{}'</source>
  <translation>erwartet einen der Werte {}, nicht '{}'</translation></message>
<message><source>{} devices have no option '{}'; did you mean '{}'?</source>
  <translation>{}-Geräte haben keine Option '{}'; meinten Sie '{}'?</translation></message>
<message><source>{} devices have no option '{}'; they have {}</source>
  <translation>{}-Geräte haben keine Option '{}'; sie haben {}</translation></message>
<message><source>Seconds of silence that count as a hang (default 120)</source>
  <translation>Sekunden ohne Antwort, die als Hänger gelten (Standard 120)</translation></message>
<message><source>'{}' is no device's URL; these are: {}</source>
  <translation>'{}' ist keine Geräte-URL; gültig sind: {}</translation></message>
<message><source>the option '{}' is wrong</source>
  <translation>die Option '{}' ist falsch</translation></message>
<message><source>a device needs a name</source>
  <translation>ein Gerät braucht einen Namen</translation></message>
<message><source>a device's name cannot be a URL, as '{}' is</source>
  <translation>ein Gerätename darf keine URL wie '{}' sein</translation></message>
<message><source>there is a device named '{}' already</source>
  <translation>es gibt bereits ein Gerät namens '{}'</translation></message>
<message><source>'url' is missing</source>
  <translation>'url' fehlt</translation></message>
<message><source>'options' must be an object</source>
  <translation>'options' muss ein Objekt sein</translation></message>
<message><source>the option '{}' must be text or a number</source>
  <translation>die Option '{}' muss Text oder eine Zahl sein</translation></message>
<message><source>'devices' must be a list</source>
  <translation>'devices' muss eine Liste sein</translation></message>
<message><source>in device {}</source>
  <translation>in Gerät {}</translation></message>
<message><source>there is no device named '{}'; did you mean '{}'?</source>
  <translation>es gibt kein Gerät namens '{}'; meinten Sie '{}'?</translation></message>
<message><source>there is no saved device named '{}'; give a URL such as ssh://{}, or one of: {}</source>
  <translation>es gibt kein gespeichertes Gerät namens '{}'; geben Sie eine URL wie ssh://{} an oder eines von diesen: {}</translation></message>
<message><source>cannot read the devices in '{}'</source>
  <translation>die Geräte in '{}' können nicht gelesen werden</translation></message>
<message><source>the program's settings for QNN are damaged</source>
  <translation>die QNN-Einstellungen des Programms sind beschädigt</translation></message>
<message><source>the program is for another of QNN's back ends than the HTP</source>
  <translation>das Programm ist für ein anderes QNN-Backend als den HTP</translation></message>
<message><source>a phone needs the HTP libraries of Qualcomm's SDK; set QNN_SDK_ROOT, or the device's option qnn-sdk</source>
  <translation>ein Telefon braucht die HTP-Bibliotheken des Qualcomm-SDK; setzen Sie QNN_SDK_ROOT oder die Geräteoption qnn-sdk</translation></message>
<message><source>{} has an HTP V{}, for which Qualcomm's SDK lacks '{}'</source>
  <translation>{} hat einen HTP V{}, für den im Qualcomm-SDK '{}' fehlt</translation></message>
<message><source>libtorch:// takes no address</source>
  <translation>libtorch:// nimmt keine Adresse an</translation></message>
<message><source>QNN SDK</source>
  <translation>QNN-SDK</translation></message>
<message><source>Has the HTP's libraries (default $QNN_SDK_ROOT)</source>
  <translation>Enthält die Bibliotheken des HTP (Standard $QNN_SDK_ROOT)</translation></message>
<message><source>SDK platform</source>
  <translation>SDK-Plattform</translation></message>
<message><source>The folder in the SDK's lib (default: one for Arm Linux)</source>
  <translation>Der Ordner im lib des SDK (Standard: einer für Arm-Linux)</translation></message>
<message><source>QNN back end</source>
  <translation>QNN-Backend</translation></message>
<message><source>ExecuTorch's library for it, built for the board, unless the runner has it</source>
  <translation>ExecuTorchs Bibliothek dafür, für das Board gebaut, sofern der Runner sie nicht hat</translation></message>
<message><source>LOWERDECK_RUNNER names no runner</source>
  <translation>LOWERDECK_RUNNER nennt keinen Runner</translation></message>
<message><source>lowerdeck-runner is not in '{}'; build it, or set LOWERDECK_RUNNER</source>
  <translation>lowerdeck-runner ist nicht in '{}'; bauen Sie ihn oder setzen Sie LOWERDECK_RUNNER</translation></message>
<message><source>local:// takes no address</source>
  <translation>local:// nimmt keine Adresse an</translation></message>
<message><source>cannot run on {} threads; the range is 1 to {}</source>
  <translation>{} Threads sind nicht möglich; der Bereich ist 1 bis {}</translation></message>
<message><source>cannot make {} runs; the range is 0 to {}</source>
  <translation>{} Läufe sind nicht möglich; der Bereich ist 0 bis {}</translation></message>
<message><source>Starting the runner</source>
  <translation>Runner wird gestartet</translation></message>
<message><source>the device has too little memory for the program</source>
  <translation>das Gerät hat zu wenig Speicher für das Programm</translation></message>
<message><source>cannot load the kernel library '{}'</source>
  <translation>die Kernel-Bibliothek '{}' kann nicht geladen werden</translation></message>
<message><source>the runtime cannot load the program</source>
  <translation>die Runtime kann das Programm nicht laden</translation></message>
<message><source>the program needs the back end {}, and the device has only {}</source>
  <translation>das Programm braucht das Backend {}, und das Gerät hat nur {}</translation></message>
<message><source>the device has no kernel for {}</source>
  <translation>das Gerät hat keinen Kernel für {}</translation></message>
<message><source>the runtime cannot load the method '{}'</source>
  <translation>die Runtime kann die Methode '{}' nicht laden</translation></message>
<message><source>input {} of the program is not a tensor, a number or a string</source>
  <translation>Eingabe {} des Programms ist weder Tensor noch Zahl noch String</translation></message>
<message><source>output {} of the program is not a tensor, a number or a string</source>
  <translation>Ausgabe {} des Programms ist weder Tensor noch Zahl noch String</translation></message>
<message><source>input {} of the program has a dimension {} of at most {}, but the sample has {}</source>
  <translation>Eingabe {} des Programms hat eine Dimension {} von höchstens {}, aber das Beispiel hat {}</translation></message>
<message><source>the program failed while running</source>
  <translation>das Programm ist während der Ausführung fehlgeschlagen</translation></message>
<message><source>cannot run on the cores {}; the device has {}, numbered from 0</source>
  <translation>Ausführen auf den Kernen {} ist nicht möglich; das Gerät hat {}, nummeriert ab 0</translation></message>
<message><source>cannot write to '{}' on the device</source>
  <translation>in '{}' auf dem Gerät kann nicht geschrieben werden</translation></message>
<message><source>a file in '{}' on the device was damaged; deploy again to send it anew</source>
  <translation>eine Datei in '{}' auf dem Gerät war beschädigt; führen Sie erneut aus, um sie neu zu senden</translation></message>
<message><source>the runner did not understand what it was sent</source>
  <translation>der Runner hat die gesendeten Daten nicht verstanden</translation></message>
<message><source>the runtime had an internal error</source>
  <translation>die Runtime hatte einen internen Fehler</translation></message>
<message><source>it needs something that this runtime does not support</source>
  <translation>es braucht etwas, das diese Runtime nicht unterstützt</translation></message>
<message><source>an argument is invalid</source>
  <translation>ein Argument ist ungültig</translation></message>
<message><source>a value has the wrong type</source>
  <translation>ein Wert hat den falschen Typ</translation></message>
<message><source>a kernel is missing</source>
  <translation>ein Kernel fehlt</translation></message>
<message><source>something that it refers to is missing</source>
  <translation>etwas, worauf es verweist, fehlt</translation></message>
<message><source>memory ran out</source>
  <translation>der Speicher ist ausgegangen</translation></message>
<message><source>part of it cannot be read</source>
  <translation>ein Teil davon kann nicht gelesen werden</translation></message>
<message><source>it is damaged or not an ExecuTorch program</source>
  <translation>es ist beschädigt oder kein ExecuTorch-Programm</translation></message>
<message><source>its weights are in a separate file</source>
  <translation>die Gewichte liegen in einer separaten Datei</translation></message>
<message><source>a delegate was compiled for another version of its back end</source>
  <translation>ein Delegate wurde für eine andere Version seines Backends kompiliert</translation></message>
<message><source>the runtime gave error {}</source>
  <translation>die Runtime meldete Fehler {}</translation></message>
<message><source>the runner sent something that is not part of its protocol</source>
  <translation>der Runner hat etwas gesendet, das nicht zu seinem Protokoll gehört</translation></message>
<message><source>the runner was killed, perhaps for lack of memory</source>
  <translation>der Runner wurde zwangsbeendet, vielleicht aus Speichermangel</translation></message>
<message><source>the runner crashed ({})</source>
  <translation>der Runner ist abgestürzt ({})</translation></message>
<message><source>the runner speaks version {} of the protocol, and this program version {}</source>
  <translation>der Runner spricht Version {} des Protokolls, dieses Programm Version {}</translation></message>
<message><source>the board is '{}', and ExecuTorch ships its runtime for 64-bit Linux on x86 and Arm; build a runner for it, and name that in the option 'runner'</source>
  <translation>das Board ist '{}', und ExecuTorch liefert seine Runtime für 64-Bit-Linux auf x86 und Arm; bauen Sie einen Runner dafür und geben Sie ihn in der Option 'runner' an</translation></message>
<message><source>this installation has no runner for '{}'; docs/reference/devices.md says how to build one</source>
  <translation>diese Installation hat keinen Runner für '{}'; docs/reference/devices.md beschreibt, wie man einen baut</translation></message>
<message><source>Sending a kernel library</source>
  <translation>Kernel-Bibliothek wird gesendet</translation></message>
<message><source>Sending the SDK's libraries</source>
  <translation>Die Bibliotheken des SDK werden gesendet</translation></message>
<message><source>'{}' was built for another processor than that of {} ({})</source>
  <translation>'{}' wurde für einen anderen Prozessor gebaut als den von {} ({})</translation></message>
<message><source>a command there exited with code {}</source>
  <translation>ein Befehl dort endete mit Code {}</translation></message>
<message><source>{} answered with something other than a shell would</source>
  <translation>{} hat anders geantwortet als eine Shell</translation></message>
<message><source>cannot install the runner in '{}' on {}</source>
  <translation>der Runner kann nicht in '{}' auf {} installiert werden</translation></message>
<message><source>Installing the runner</source>
  <translation>Runner wird installiert</translation></message>
<message><source>the option 'runner' needs a full path or a bare name, not '{}'</source>
  <translation>die Option 'runner' braucht einen absoluten Pfad oder einen bloßen Namen, nicht '{}'</translation></message>
<message><source>'{}' is no list of cores, such as 4-7 or 0,2</source>
  <translation>'{}' ist keine Liste von Kernen wie 4-7 oder 0,2</translation></message>
<message><source>{} gives no outputs, so data cannot be split</source>
  <translation>{} liefert keine Ausgaben, daher lassen sich die Daten nicht aufteilen</translation></message>
<message><source>a program with state must see its samples in order, so they cannot be split</source>
  <translation>ein Programm mit Zustand muss seine Beispiele der Reihe nach sehen, daher lassen sie sich nicht aufteilen</translation></message>
<message><source>data can be split only across identical devices, but {} and {} differ in {}: '{}' and '{}'</source>
  <translation>Daten lassen sich nur auf identische Geräte verteilen, aber {} und {} unterscheiden sich in {}: '{}' und '{}'</translation></message>
<message><source>the link was lost</source>
  <translation>die Verbindung ist abgerissen</translation></message>
<message><source>cannot send to {}</source>
  <translation>Senden an {} ist nicht möglich</translation></message>
<message><source>cannot write '{}' on {}: {}</source>
  <translation>'{}' kann auf {} nicht geschrieben werden: {}</translation></message>
<message><source>cannot fetch from {}</source>
  <translation>Abrufen von {} ist nicht möglich</translation></message>
<message><source>{} did not answer</source>
  <translation>{} hat nicht geantwortet</translation></message>
<message><source>{} sent garbage in place of an answer</source>
  <translation>{} hat Datenmüll statt einer Antwort gesendet</translation></message>
<message><source>cannot reach {}</source>
  <translation>{} ist nicht erreichbar</translation></message>
<message><source>LOWERDECK_ADB names '{}', which is no program</source>
  <translation>LOWERDECK_ADB nennt '{}', und das ist kein Programm</translation></message>
<message><source>adb is not installed; install the package adb, or set LOWERDECK_ADB</source>
  <translation>adb ist nicht installiert; installieren Sie das Paket adb oder setzen Sie LOWERDECK_ADB</translation></message>
<message><source>cannot reach the adb server</source>
  <translation>der adb-Server ist nicht erreichbar</translation></message>
<message><source>{} has not allowed this computer; unlock it and accept USB debugging</source>
  <translation>{} hat diesen Computer nicht zugelassen; entsperren Sie das Gerät und erlauben Sie USB-Debugging</translation></message>
<message><source>this user may not open {}; add a udev rule for it and join the group plugdev</source>
  <translation>dieser Benutzer darf {} nicht öffnen; legen Sie dafür eine udev-Regel an und treten Sie der Gruppe plugdev bei</translation></message>
<message><source>adb lists {} as '{}'; let Android start, or plug it in again</source>
  <translation>adb führt {} als '{}'; lassen Sie Android starten oder schließen Sie das Gerät neu an</translation></message>
<message><source>adb sees no phone; attach one and turn on USB debugging</source>
  <translation>adb sieht kein Telefon; schließen Sie eines an und aktivieren Sie USB-Debugging</translation></message>
<message><source>adb sees several phones; name one of {}</source>
  <translation>adb sieht mehrere Telefone; geben Sie eines davon an: {}</translation></message>
<message><source>adb sees no phone '{}', only {}</source>
  <translation>adb sieht kein Telefon '{}', nur {}</translation></message>
<message><source>the account on {} does not run commands: {}</source>
  <translation>das Konto auf {} führt keine Befehle aus: {}</translation></message>
<message><source>the host key of {} has changed; run `{}` to see why that matters</source>
  <translation>der Host-Schlüssel von {} hat sich geändert; führen Sie `{}` aus, um zu sehen, warum das wichtig ist</translation></message>
<message><source>the host key of {} is not known; run `{}` once, and check the key there</source>
  <translation>der Host-Schlüssel von {} ist unbekannt; führen Sie einmal `{}` aus und prüfen Sie dort den Schlüssel</translation></message>
<message><source>{} accepts none of your keys, and Lowerdeck asks for no password; copy a key there with ssh-copy-id, and unlock it with ssh-add</source>
  <translation>{} akzeptiert keinen Ihrer Schlüssel, und Lowerdeck fragt nicht nach Passwörtern; kopieren Sie mit ssh-copy-id einen Schlüssel dorthin und entsperren Sie ihn mit ssh-add</translation></message>
<message><source>the connection to {} failed: {}</source>
  <translation>die Verbindung zu {} ist fehlgeschlagen: {}</translation></message>
<message><source>'ssh://{}' should read ssh://host, or ssh://user@host:port</source>
  <translation>'ssh://{}' sollte ssh://host oder ssh://user@host:port lauten</translation></message>
<message><source>{} did not answer for {} s</source>
  <translation>{} hat {} s lang nicht geantwortet</translation></message>
</context>
</TS>
