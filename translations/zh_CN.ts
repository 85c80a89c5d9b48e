<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<!-- Machine-translated. No native speaker has reviewed it. -->
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context><name>Lowerdeck</name>
<message><source>Time by operator</source>
  <translation>各算子耗时</translation></message>
<message><source>%1M</source>
  <translation>%1M</translation></message>
<message><source>%1k</source>
  <translation>%1k</translation></message>
<message><source>Confusion matrix</source>
  <translation>混淆矩阵</translation></message>
<message><source>worst %1 of %2</source>
  <translation>%2 个中最差的 %1 个</translation></message>
<message><source>label ↓  answer →</source>
  <translation>标签 ↓  预测 →</translation></message>
<message><source>Labelled %1, answered %2: %3 of %4
Click to see them</source>
  <translation>标签为 %1，预测为 %2：%3 / %4
单击查看</translation></message>
<message><source>Histogram</source>
  <translation>直方图</translation></message>
<message><source>Drag an end of the range. Or pick one with Home or End, and move it with the arrow keys. Delete resets the range.</source>
  <translation>拖动范围的一端，或用 Home、End 选中一端后用方向键移动。按 Delete 重置范围。</translation></message>
<message><source>From %1 to %2</source>
  <translation>从 %1 到 %2</translation></message>
<message><source>%1 clipped</source>
  <translation>%1 被截断</translation></message>
<message><source>ROC curve</source>
  <translation>ROC 曲线</translation></message>
<message><source>Precision-recall curve</source>
  <translation>精确率-召回率曲线</translation></message>
<message><source>Precision</source>
  <translation>精度</translation></message>
<message><source>Anomalies
found</source>
  <translation>异常
检出率</translation></message>
<message><source>Recall at an IoU of 0.5</source>
  <translation>IoU 为 0.5 时的召回率</translation></message>
<message><source>False alarms</source>
  <translation>误报率</translation></message>
<message><source>Accuracy against latency</source>
  <translation>准确率与延迟</translation></message>
<message><source>%1: %2</source>
  <translation>%1：%2</translation></message>
<message><source>%1; log scale</source>
  <translation>%1；对数刻度</translation></message>
<message><source>%1: no latency</source>
  <translation>%1：无延迟数据</translation></message>
<message><source>Loss and accuracy during training</source>
  <translation>训练中的损失与准确率</translation></message>
<message><source>Step</source>
  <translation>步数</translation></message>
<message><source>Loss (solid)</source>
  <translation>损失（实线）</translation></message>
<message><source>%1, % (dotted)</source>
  <translation>%1，%（虚线）</translation></message>
<message><source>folded</source>
  <translation>已折叠</translation></message>
<message><source>there is no language '{}'; choose en, de or zh_CN</source>
  <translation>没有语言“{}”；请选择 en、de 或 zh_CN</translation></message>
<message><source>cannot read the translation '{}'</source>
  <translation>无法读取翻译“{}”</translation></message>
<message><source>to %1</source>
  <translation>转为 %1</translation></message>
<message><source>dequantize</source>
  <translation>反量化</translation></message>
<message><source>requantize</source>
  <translation>重量化</translation></message>
<message><source>quantize</source>
  <translation>量化</translation></message>
<message><source>CPU</source>
  <translation>CPU</translation></message>
<message><source>not on %1: %2</source>
  <translation>不在 %1 上：%2</translation></message>
<message><source>%1.</source>
  <translation>%1。</translation></message>
<message><source>%1: %2 of %3</source>
  <translation>%1：%2 / %3</translation></message>
<message><source>%1, about %2 s left</source>
  <translation>%1，约剩 %2 秒</translation></message>
<message><source>%1, about %2 min left</source>
  <translation>%1，约剩 %2 分钟</translation></message>
<message><source>%1 and %2 more</source>
  <translation>%1 及另外 %2 个</translation></message>
<message><source>Cycles</source>
  <translation>周期数</translation></message>
<message><source>1,000 cycles</source>
  <translation>千周期</translation></message>
<message><source>%1 cycles</source>
  <translation>%1 周期</translation></message>
<message><source>SRAM</source>
  <translation>SRAM</translation></message>
<message><source>KiB in use</source>
  <translation>占用（KiB）</translation></message>
<message><source>%1 at the peak</source>
  <translation>峰值 %1</translation></message>
<message><source>Flash</source>
  <translation>闪存</translation></message>
<message><source>KiB of weights</source>
  <translation>权重（KiB）</translation></message>
<message><source>%1 of weights and commands</source>
  <translation>权重与命令共 %1</translation></message>
<message><source>Estimates</source>
  <translation>估算</translation></message>
<message><source>Estimates by layer</source>
  <translation>各层估算</translation></message>
<message><source>Estimated by %1</source>
  <translation>由 %1 估算</translation></message>
<message><source>%1, in order of execution</source>
  <translation>%1，按执行顺序</translation></message>
<message><source>Other</source>
  <translation>其他</translation></message>
<message><source>Operators end to end (ticks), %1</source>
  <translation>算子总计（时钟周期数），%1</translation></message>
<message><source>Operators end to end (ms), %1</source>
  <translation>算子依次累计（ms），%1</translation></message>
<message><source>Whole inferences (ms), %1. Runs: %2</source>
  <translation>完整推理（ms），%1。运行次数：%2</translation></message>
<message><source>% of runs</source>
  <translation>运行占比（%）</translation></message>
<message><source>median %1</source>
  <translation>中位数 %1</translation></message>
<message><source>Operators</source>
  <translation>算子</translation></message>
<message><source>In Order</source>
  <translation>按顺序</translation></message>
<message><source>Slowest</source>
  <translation>最慢</translation></message>
<message><source>Timeline</source>
  <translation>时间线</translation></message>
<message><source>Latency</source>
  <translation>延迟</translation></message>
<message><source>Distribution of the latency</source>
  <translation>延迟分布</translation></message>
<message><source>No profile yet</source>
  <translation>尚无性能数据</translation></message>
<message><source>Press Deploy to time each operator. A click on a bar then selects its node.</source>
  <translation>按“部署”为每个算子计时，之后单击条形即可选中对应节点。</translation></message>
<message><source>%1: %2 with the tracer on, in order of execution</source>
  <translation>%1：开启跟踪器时为 %2，按执行顺序</translation></message>
<message><source>%1: %2 in all, in order of execution</source>
  <translation>%1：共 %2，按执行顺序</translation></message>
<message><source>%1: %2 in all, the slowest first</source>
  <translation>%1：共 %2，最慢的在前</translation></message>
<message><source>Time (ticks), %1</source>
  <translation>时间（时钟周期数），%1</translation></message>
<message><source>Time (ms), %1</source>
  <translation>耗时（ms），%1</translation></message>
<message><source>Latency (ms), measured: median and p10–p90</source>
  <translation>延迟（ms），实测：中位数与 p10–p90</translation></message>
<message><source>No run has a latency</source>
  <translation>各次运行均无延迟数据</translation></message>
<message><source>Latency (ms): ◆ measured, ◇ %1</source>
  <translation>延迟（ms）：◆ 实测，◇ %1</translation></message>
<message><source>Latency (ms), %1</source>
  <translation>延迟（ms），%1</translation></message>
<message><source>Program (KiB)</source>
  <translation>程序（KiB）</translation></message>
<message><source>RAM (KiB), measured</source>
  <translation>RAM（KiB），实测</translation></message>
<message><source>RAM (KiB), estimated</source>
  <translation>RAM（KiB），估计</translation></message>
<message><source>Not scored</source>
  <translation>未评分</translation></message>
<message><source>%1 (%2)</source>
  <translation>%1（%2）</translation></message>
<message><source>Runs</source>
  <translation>运行</translation></message>
<message><source>Horizontal axis</source>
  <translation>横轴</translation></message>
<message><source>Vertical axis</source>
  <translation>纵轴</translation></message>
<message><source>Filter the runs</source>
  <translation>筛选运行</translation></message>
<message><source>against</source>
  <translation>对比</translation></message>
<message><source>No runs yet</source>
  <translation>尚无运行</translation></message>
<message><source>Press Deploy to measure accuracy and latency. Each run becomes a point here, and a click on a point brings its recipe back.</source>
  <translation>按“部署”测量准确率和延迟。每次运行在此显示为一个点，单击该点可恢复其配方。</translation></message>
<message><source>Accuracy</source>
  <translation>准确率</translation></message>
<message><source>Size</source>
  <translation>大小</translation></message>
<message><source>Memory</source>
  <translation>内存</translation></message>
<message><source>Pale points are of other test data</source>
  <translation>浅色点使用其他测试数据</translation></message>
<message><source>The runs have no score in common.</source>
  <translation>两次运行没有共同的指标。</translation></message>
<message><source>Samples</source>
  <translation>样本</translation></message>
<message><source>Their scores cannot be compared: %1</source>
  <translation>两者的得分无法比较：%1</translation></message>
<message><source>%1 changes by %2, and these samples cannot tell whether that is noise.</source>
  <translation>%1 变化了 %2，这些样本无法判断是否为噪声。</translation></message>
<message><source>%1 changes by %2, with a 95% interval of %3</source>
  <translation>%1 变化了 %2，95% 置信区间为 %3</translation></message>
<message><source>Their accuracy is the same within noise: %1.</source>
  <translation>两者的准确率在噪声范围内相同：%1。</translation></message>
<message><source>%1 is more accurate, beyond noise: %2.</source>
  <translation>%1 更准确，且超出噪声范围：%2。</translation></message>
<message><source>They do not both have a latency.</source>
  <translation>并非两者都有延迟数据。</translation></message>
<message><source>One latency is %1 and the other %2, so they cannot be compared.</source>
  <translation>一个延迟为%1，另一个为%2，因此无法比较。</translation></message>
<message><source>The change in latency is within noise. Deploy again on a quiet device to be sure.</source>
  <translation>延迟的变化在噪声范围内。如需确认，请在空闲的设备上再次部署。</translation></message>
<message><source>Their estimated latency is the same.</source>
  <translation>两者的估计延迟相同。</translation></message>
<message><source>%1 is %2 times as fast, %3. The medians differ beyond noise.</source>
  <translation>%1 的速度是另一个的 %2 倍（%3）。中位数的差异超出噪声范围。</translation></message>
<message><source>%1 is %2 times as fast, %3.</source>
  <translation>%1 的速度是另一个的 %2 倍（%3）。</translation></message>
<message><source>Median's 95% interval</source>
  <translation>中位数的 95% 区间</translation></message>
<message><source>It is a trade-off.</source>
  <translation>两者各有取舍。</translation></message>
<message><source>Neither is more accurate or faster.</source>
  <translation>两者都不更准确，也不更快。</translation></message>
<message><source>%1 is better.</source>
  <translation>%1 更好。</translation></message>
<message><source>calibrated on %1</source>
  <translation>用 %1 校准</translation></message>
<message><source>tested on %1</source>
  <translation>用 %1 测试</translation></message>
<message><source>ran on %1</source>
  <translation>运行于 %1</translation></message>
<message><source>Only in</source>
  <translation>仅见于</translation></message>
<message><source>Setting</source>
  <translation>设置</translation></message>
<message><source>another export of the model</source>
  <translation>模型的另一次导出</translation></message>
<message><source>Change</source>
  <translation>变化</translation></message>
<message><source>RAM</source>
  <translation>RAM</translation></message>
<message><source>Not scored. Choose labelled test data.</source>
  <translation>未评分。请选择带标签的测试数据。</translation></message>
<message><source>Top-5 %1</source>
  <translation>Top-5 %1</translation></message>
<message><source>Pixels %1</source>
  <translation>像素 %1</translation></message>
<message><source>Against the float model, since the data has no labels</source>
  <translation>数据没有标签，因此与浮点模型相比</translation></message>
<message><source>Not timed</source>
  <translation>未计时</translation></message>
<message><source>No latency: a simulator's time is not the chip's</source>
  <translation>无延迟数据：仿真器的耗时不代表芯片</translation></message>
<message><source>No vendor's compiler made a program</source>
  <translation>厂商编译器未生成程序</translation></message>
<message><source>Program %1, arena %2</source>
  <translation>程序 %1，内存池 %2</translation></message>
<message><source>%1 by %2</source>
  <translation>由 %2 %1</translation></message>
<message><source>%1 on %2</source>
  <translation>%1，在 %2 上</translation></message>
<message><source>Does not fit</source>
  <translation>放不下</translation></message>
<message><source>Only runs with the same letter saw the same samples</source>
  <translation>只有字母相同的运行使用了相同的样本</translation></message>
<message><source>Recipe</source>
  <translation>配方</translation></message>
<message><source>p10–p90</source>
  <translation>p10–p90</translation></message>
<message><source>Source</source>
  <translation>来源</translation></message>
<message><source>Device</source>
  <translation>设备</translation></message>
<message><source>A best trade-off: no run on this device and data beats it on both axes</source>
  <translation>最优权衡之一：在此设备和数据上，没有运行在两个轴上都优于它</translation></message>
<message><source>Latency by size</source>
  <translation>按尺寸的延迟</translation></message>
<message><source>Elements of the first input that varies</source>
  <translation>第一个可变输入的元素数</translation></message>
<message><source>ms</source>
  <translation>毫秒</translation></message>
<message><source>depthwise %1</source>
  <translation>逐通道 %1</translation></message>
<message><source>outside the modules</source>
  <translation>模块之外</translation></message>
<message><source>Block</source>
  <translation>块</translation></message>
<message><source>Module</source>
  <translation>模块</translation></message>
<message><source>Operator</source>
  <translation>算子</translation></message>
<message><source>Nodes</source>
  <translation>节点</translation></message>
<message><source>Time, %1</source>
  <translation>耗时（%1）</translation></message>
<message><source>Share</source>
  <translation>占比</translation></message>
<message><source>Of the time, or of the work where nothing was timed</source>
  <translation>占时间的比例；未计时则为占计算量的比例</translation></message>
<message><source>MACs</source>
  <translation>乘加次数</translation></message>
<message><source>Multiply-accumulates, estimated</source>
  <translation>乘加次数（估算）</translation></message>
<message><source>Parameters</source>
  <translation>参数量</translation></message>
<message><source>Worst SNR</source>
  <translation>最差 SNR</translation></message>
<message><source>SNR against float, %1</source>
  <translation>相对浮点的 SNR（%1）</translation></message>
<message><source>Slowest: %1</source>
  <translation>最慢：%1</translation></message>
<message><source>Most work: %1</source>
  <translation>计算量最大：%1</translation></message>
<message><source>%1, but %2 do equal work, so that may be noise</source>
  <translation>%1，但有 %2 个的计算量相同，因此可能是噪声</translation></message>
<message><source>%1, but %2 others come within 10%</source>
  <translation>%1，但另有 %2 个与之相差不到 10%</translation></message>
<message><source>%1, but %2 comes within 10%</source>
  <translation>%1，但 %2 与之相差不到 10%</translation></message>
<message><source>Totals</source>
  <translation>合计</translation></message>
<message><source>Blocks</source>
  <translation>块</translation></message>
<message><source>Modules</source>
  <translation>模块</translation></message>
<message><source>Time by block</source>
  <translation>各块耗时</translation></message>
<message><source>No program yet</source>
  <translation>尚无程序</translation></message>
<message><source>Its time and work show here once a recipe builds.</source>
  <translation>配方构建完成后，这里会显示耗时和计算量。</translation></message>
<message><source>Deploy to measure times</source>
  <translation>部署后可测得耗时</translation></message>
<message><source>Time (ms)</source>
  <translation>时间（ms）</translation></message>
<message><source>Million MACs</source>
  <translation>百万次乘加</translation></message>
<message><source>Simulated</source>
  <translation>仿真</translation></message>
<message><source>Miscomputed</source>
  <translation>计算有误</translation></message>
<message><source>Layer errors</source>
  <translation>逐层误差</translation></message>
<message><source>SNR by layer</source>
  <translation>各层 SNR</translation></message>
<message><source>No layer errors yet</source>
  <translation>尚无逐层误差</translation></message>
<message><source>Measure compares each layer's output with the float model's, to show where the error comes in.</source>
  <translation>“测量”会把每层的输出与浮点模型比较，以显示误差从何处引入。</translation></message>
<message><source>Against float, in the graph's order</source>
  <translation>与浮点相比，按计算图顺序</translation></message>
<message><source>SNR (dB)</source>
  <translation>SNR（dB）</translation></message>
<message><source>Sensitivity</source>
  <translation>敏感度</translation></message>
<message><source>Share of the noise by layer</source>
  <translation>各层噪声占比</translation></message>
<message><source>No ranking yet</source>
  <translation>尚未排序</translation></message>
<message><source>Rank quantizes each layer alone, and lists first those that move the outputs most.</source>
  <translation>“排序”单独量化每一层，对输出影响最大的排在最前。</translation></message>
<message><source>Each layer quantized alone, the costliest first</source>
  <translation>逐层单独量化，损失最大的在前</translation></message>
<message><source>% of noise</source>
  <translation>噪声占比（%）</translation></message>
<message><source>Checks</source>
  <translation>检查项</translation></message>
<message><source>Nothing checked yet</source>
  <translation>尚未检查</translation></message>
<message><source>This runs the program on the device and compares its outputs with a reference. If they differ, it names the sample and the first layer at fault.</source>
  <translation>这会在设备上运行程序，并把输出与参考比较。若有差异，会指出样本和第一个出错的层。</translation></message>
<message><source>Share of time, %1</source>
  <translation>耗时占比（%1）</translation></message>
<message><source>Share of work, estimated</source>
  <translation>计算量占比（估算）</translation></message>
<message><source>Not on %1</source>
  <translation>不在 %1 上</translation></message>
<message><source>In float</source>
  <translation>使用浮点</translation></message>
<message><source>Kind</source>
  <translation>类型</translation></message>
<message><source>Reason</source>
  <translation>原因</translation></message>
<message><source>Remedy</source>
  <translation>补救措施</translation></message>
<message><source>Problems</source>
  <translation>问题</translation></message>
<message><source>No problems</source>
  <translation>没有问题</translation></message>
<message><source>Operators that stay on the CPU are listed here, each with its cause and a remedy. So are failures and warnings.</source>
  <translation>留在 CPU 上的算子会连同原因和补救办法列在这里，错误和警告也是。</translation></message>
<message><source>Apply</source>
  <translation>应用</translation></message>
<message><source>Remedy: %1</source>
  <translation>补救办法：%1</translation></message>
<message><source>Graph</source>
  <translation>计算图</translation></message>
<message><source>Board: %1</source>
  <translation>开发板：%1</translation></message>
<message><source>Test data: %1</source>
  <translation>测试数据：%1</translation></message>
<message><source>Verdict</source>
  <translation>结论</translation></message>
<message><source>Run %1</source>
  <translation>运行 %1</translation></message>
<message><source>Charts</source>
  <translation>图表</translation></message>
<message><source>'{}' must end in .html, .png, .svg, .dot or .csv</source>
  <translation>“{}”必须以 .html、.png、.svg、.dot 或 .csv 结尾</translation></message>
<message><source>there is not enough memory for '{}'</source>
  <translation>内存不足，无法生成“{}”</translation></message>
<message><source>Node</source>
  <translation>节点</translation></message>
<message><source>Runs on</source>
  <translation>运行于</translation></message>
<message><source>Partition</source>
  <translation>分区</translation></message>
<message><source>Type</source>
  <translation>类型</translation></message>
<message><source>Work</source>
  <translation>计算量</translation></message>
<message><source>SNR</source>
  <translation>SNR</translation></message>
<message><source>Bytes of result and weights</source>
  <translation>结果与权重的字节数</translation></message>
<message><source>Deploy this recipe to see times</source>
  <translation>部署此配方后可查看耗时</translation></message>
<message><source>Measure Layer Errors to see them here</source>
  <translation>测量逐层误差后在此显示</translation></message>
<message><source>mixed</source>
  <translation>混合</translation></message>
<message><source>Placement</source>
  <translation>运行位置</translation></message>
<message><source>Time</source>
  <translation>耗时</translation></message>
<message><source>Quantization error</source>
  <translation>量化误差</translation></message>
<message><source>Multiply-accumulates</source>
  <translation>乘加次数</translation></message>
<message><source>Graphviz could not lay out the graph</source>
  <translation>Graphviz 无法完成计算图布局</translation></message>
<message><source>Laying out</source>
  <translation>正在布局</translation></message>
<message><source>A double click expands it.</source>
  <translation>双击可展开。</translation></message>
<message><source>%1 alike</source>
  <translation>%1 个同类</translation></message>
<message><source>Zoom In</source>
  <translation>放大</translation></message>
<message><source>Zoom Out</source>
  <translation>缩小</translation></message>
<message><source>Actual Size</source>
  <translation>实际大小</translation></message>
<message><source>Fit Graph</source>
  <translation>适应窗口</translation></message>
<message><source>Sideways</source>
  <translation>横向排列</translation></message>
<message><source>Wheel Zooms</source>
  <translation>滚轮缩放</translation></message>
<message><source>Trace Selection</source>
  <translation>追踪所选</translation></message>
<message><source>Select Ancestors</source>
  <translation>选择上游节点</translation></message>
<message><source>Select Descendants</source>
  <translation>选择下游节点</translation></message>
<message><source>Stage</source>
  <translation>阶段</translation></message>
<message><source>As Exported</source>
  <translation>导出时</translation></message>
<message><source>As Compiled</source>
  <translation>编译后</translation></message>
<message><source>Inside Delegate</source>
  <translation>委托内部</translation></message>
<message><source>Group</source>
  <translation>分组</translation></message>
<message><source>By Partition</source>
  <translation>按分区</translation></message>
<message><source>By Module</source>
  <translation>按模块</translation></message>
<message><source>Flat</source>
  <translation>不分组</translation></message>
<message><source>Colour</source>
  <translation>着色</translation></message>
<message><source>Expand All</source>
  <translation>全部展开</translation></message>
<message><source>Collapse All</source>
  <translation>全部折叠</translation></message>
<message><source>Collapse Around Selection</source>
  <translation>折叠所选周围</translation></message>
<message><source>Show Names</source>
  <translation>显示名称</translation></message>
<message><source>Show Attributes</source>
  <translation>显示属性</translation></message>
<message><source>Show Weights</source>
  <translation>显示权重</translation></message>
<message><source>Search Hits</source>
  <translation>搜索结果</translation></message>
<message><source>Select Hits</source>
  <translation>选择匹配项</translation></message>
<message><source>Hide Hits</source>
  <translation>隐藏匹配项</translation></message>
<message><source>Tint Hits</source>
  <translation>为匹配项着色</translation></message>
<message><source>Reset Hidden and Tinted Nodes</source>
  <translation>重置隐藏和着色的节点</translation></message>
<message><source>Selected in</source>
  <translation>所选位于</translation></message>
<message><source>Laying out the graph…</source>
  <translation>正在布局计算图…</translation></message>
<message><source>Minimap</source>
  <translation>缩略图</translation></message>
<message><source>%1, stride %2</source>
  <translation>%1，步长 %2</translation></message>
<message><source>weights %1</source>
  <translation>权重 %1</translation></message>
<message><source>state</source>
  <translation>状态</translation></message>
<message><source>input</source>
  <translation>输入</translation></message>
<message><source>output</source>
  <translation>输出</translation></message>
<message><source>next state</source>
  <translation>下一状态</translation></message>
<message><source>part of an op</source>
  <translation>某算子的一部分</translation></message>
<message><source>%1 in, %2 out</source>
  <translation>输入 %1，输出 %2</translation></message>
<message><source>Inserted by the compiler, on %1</source>
  <translation>由编译器插入，在 %1 上</translation></message>
<message><source>It writes %1</source>
  <translation>写入 %1</translation></message>
<message><source>nothing is delegated</source>
  <translation>没有任何委托</translation></message>
<message><source>{}</source>
  <translation>{}</translation></message>
<message><source>Drag to fit the program into less. At the right end, the board's own size counts.</source>
  <translation>拖动以让程序占用更少内存。在最右端则以开发板自身的容量为准。</translation></message>
<message><source>Layer, in the order that they run</source>
  <translation>层，按运行顺序</translation></message>
<message><source>RAM (KiB)</source>
  <translation>RAM（KiB）</translation></message>
<message><source>limit %1</source>
  <translation>上限 %1</translation></message>
<message><source>RAM by layer</source>
  <translation>各层的 RAM</translation></message>
<message><source>Alive at the peak</source>
  <translation>峰值时存活</translation></message>
<message><source>In RAM</source>
  <translation>RAM 中</translation></message>
<message><source>Sizes</source>
  <translation>大小</translation></message>
<message><source>RAM limit</source>
  <translation>RAM 上限</translation></message>
<message><source>Flash limit</source>
  <translation>闪存上限</translation></message>
<message><source>Peak</source>
  <translation>峰值</translation></message>
<message><source>Its memory shows here once a recipe builds.</source>
  <translation>配方构建成功后，在此显示其内存占用。</translation></message>
<message><source>NPU scratch of %1</source>
  <translation>%1 的 NPU 暂存区</translation></message>
<message><source>%1, temporary</source>
  <translation>%1，临时</translation></message>
<message><source>value %1</source>
  <translation>值 %1</translation></message>
<message><source>Peak during %2, with %1 of live tensors</source>
  <translation>峰值出现在 %2，存活张量共 %1</translation></message>
<message><source>%1, with a payload of %2</source>
  <translation>%1，载荷 %2</translation></message>
<message><source>Open %1 in your editor</source>
  <translation>在编辑器中打开 %1</translation></message>
<message><source>Line</source>
  <translation>代码行</translation></message>
<message><source>Find a Remedy</source>
  <translation>查找补救办法</translation></message>
<message><source>Delegate</source>
  <translation>委托</translation></message>
<message><source>Reset Range</source>
  <translation>重置范围</translation></message>
<message><source>Save as .npy</source>
  <translation>另存为 .npy</translation></message>
<message><source>Inspector</source>
  <translation>检查器</translation></message>
<message><source>Precision of the selection</source>
  <translation>所选项的精度</translation></message>
<message><source>Values</source>
  <translation>数值</translation></message>
<message><source>Weights</source>
  <translation>权重</translation></message>
<message><source>Offer it to %1</source>
  <translation>尝试委托给 %1</translation></message>
<message><source>This target has no delegate</source>
  <translation>此目标没有委托</translation></message>
<message><source>Search layers</source>
  <translation>搜索层</translation></message>
<message><source>Search, such as on=cpu</source>
  <translation>搜索，如 on=cpu</translation></message>
<message><source>Every term must hold: a word, "exact text" or /regular expression/. Narrow one with name=, op=, module=, on=, precision=, shape=, weights= or an attribute, as in stride=2. A minus in front excludes.</source>
  <translation>所有条件须同时满足：单词、"精确文本" 或 /正则表达式/。可用 name=、op=、module=、on=、precision=、shape=、weights= 或属性（如 stride=2）限定条件。前加减号表示排除。</translation></message>
<message><source>Layers</source>
  <translation>层</translation></message>
<message><source>No layers</source>
  <translation>没有层</translation></message>
<message><source>Open a model to list them.</source>
  <translation>打开模型后在此列出。</translation></message>
<message><source>Nothing matches</source>
  <translation>没有匹配项</translation></message>
<message><source>Try a module, an operator, or “CPU”.</source>
  <translation>试试模块名、算子名或“CPU”。</translation></message>
<message><source>%1 to %2</source>
  <translation>%1 至 %2</translation></message>
<message><source>In float: %1</source>
  <translation>浮点：%1</translation></message>
<message><source>Exported as</source>
  <translation>导出名称</translation></message>
<message><source>%1 MACs, %2</source>
  <translation>%1 次乘加（%2）</translation></message>
<message><source>Constants</source>
  <translation>常量</translation></message>
<message><source>Bias</source>
  <translation>偏置</translation></message>
<message><source>Constant</source>
  <translation>常量</translation></message>
<message><source>Input</source>
  <translation>输入</translation></message>
<message><source>Types</source>
  <translation>类型</translation></message>
<message><source>Result</source>
  <translation>结果</translation></message>
<message><source>Attributes</source>
  <translation>属性</translation></message>
<message><source>scale %1, zero point %2</source>
  <translation>缩放系数 %1，零点 %2</translation></message>
<message><source>%1 scales, %2</source>
  <translation>%1 个缩放系数，%2</translation></message>
<message><source>Quantization</source>
  <translation>量化</translation></message>
<message numerus="yes"><source>Measured in float on %n calibration samples. Log scale.</source>
  <translation><numerusform>在 %n 个校准样本上以浮点实测。对数坐标。</numerusform></translation></message>
<message><source>Shaded: what %1 holds, %2.</source>
  <translation>阴影：%1 可表示的范围，%2。</translation></message>
<message><source>%1, as stored. Log scale.</source>
  <translation>%1，按存储值。对数坐标。</translation></message>
<message><source>%1, as stored. The histogram counts a sample of %2 values. Log scale.</source>
  <translation>%1，按存储值。直方图统计了抽取的 %2 个值。对数刻度。</translation></message>
<message><source>Inserted by the compiler</source>
  <translation>由编译器插入</translation></message>
<message><source>An input of the program</source>
  <translation>程序的输入</translation></message>
<message><source>A buffer that is kept from call to call</source>
  <translation>在多次调用间保留的缓冲区</translation></message>
<message><source>Inputs</source>
  <translation>输入</translation></message>
<message><source>%1, pinned</source>
  <translation>%1，已固定</translation></message>
<message><source>Outputs</source>
  <translation>输出</translation></message>
<message><source>Arena</source>
  <translation>内存池</translation></message>
<message><source>Whole model</source>
  <translation>整个模型</translation></message>
<message><source>%1 as exported</source>
  <translation>导出时有 %1</translation></message>
<message><source>%1, and %2 once constants are folded</source>
  <translation>%1，常量折叠后为 %2</translation></message>
<message><source>Select a node in the graph or a row in Layers to see where it runs and why, and to change that.</source>
  <translation>在计算图中选择节点或在“层”中选择一行，即可查看其运行位置及原因，并加以更改。</translation></message>
<message><source>It is not in the program: it was folded into a constant, or it does nothing.</source>
  <translation>它不在程序中：已折叠为常量，或不起任何作用。</translation></message>
<message><source>A module of %1</source>
  <translation>含 %1的模块</translation></message>
<message><source>%1 selected</source>
  <translation>已选择 %1</translation></message>
<message><source>Choose int8 to see how this value is distributed.</source>
  <translation>选择 int8 可查看此值的分布。</translation></message>
<message><source>Finished program</source>
  <translation>成品程序</translation></message>
<message><source>To change it, open its model.</source>
  <translation>如需更改，请打开其模型。</translation></message>
<message><source>4-bit weights in linear layers, in groups of 32</source>
  <translation>线性层使用 4 位权重，每组 32 个</translation></message>
<message><source>8-bit linear layers, with ranges found at run time</source>
  <translation>8 位线性层，范围在运行时确定</translation></message>
<message><source>8-bit weights in linear layers, computed in float</source>
  <translation>线性层使用 8 位权重，以浮点计算</translation></message>
<message><source>%1-bit activations, %2-bit weights</source>
  <translation>%1 位激活，%2 位权重</translation></message>
<message><source>on the CPU: %1 has none</source>
  <translation>在 CPU 上：%1 不支持</translation></message>
<message><source>16-bit float</source>
  <translation>16 位浮点</translation></message>
<message><source>32-bit float</source>
  <translation>32 位浮点</translation></message>
<message><source>Payload</source>
  <translation>载荷</translation></message>
<message><source>Scores</source>
  <translation>评分</translation></message>
<message><source>Classes</source>
  <translation>类别</translation></message>
<message><source>Baseline</source>
  <translation>基线</translation></message>
<message><source>Mend the Data Settings</source>
  <translation>修正数据设置</translation></message>
<message><source>Changed</source>
  <translation>有变化</translation></message>
<message><source>Worst</source>
  <translation>最差</translation></message>
<message><source>Confusion</source>
  <translation>混淆</translation></message>
<message><source>ROC</source>
  <translation>ROC</translation></message>
<message><source>Scoring…</source>
  <translation>评分设置…</translation></message>
<message><source>%1 against</source>
  <translation>%1 对比</translation></message>
<message><source>This scored far better when it was tried: %1</source>
  <translation>试用后得分明显更高：%1</translation></message>
<message><source>Cancel</source>
  <translation>取消</translation></message>
<message><source>Run Float Model</source>
  <translation>运行浮点模型</translation></message>
<message><source>Curve</source>
  <translation>曲线</translation></message>
<message><source>Solid: %1. Dashed: %2</source>
  <translation>实线：%1。虚线：%2</translation></message>
<message><source>No pictures: %1</source>
  <translation>无图片：%1</translation></message>
<message><source>%1: %2 of the pixels are right</source>
  <translation>%1：%2 的像素正确</translation></message>
<message><source>Label</source>
  <translation>标签</translation></message>
<message><source>%1: a mean squared error of %2</source>
  <translation>%1：均方误差为 %2</translation></message>
<message><source>Label: %1</source>
  <translation>标签：%1</translation></message>
<message><source>%1, row %2</source>
  <translation>%1，第 %2 行</translation></message>
<message><source>SNR %1 dB</source>
  <translation>SNR %1 dB</translation></message>
<message><source>%1; the first %2 are shown</source>
  <translation>%1；仅显示前 %2 个</translation></message>
<message><source>The samples that are furthest from float</source>
  <translation>与浮点偏差最大的样本</translation></message>
<message><source>The samples that are furthest from their targets</source>
  <translation>与目标相差最大的样本</translation></message>
<message><source>%1 of %2 pictures have missed objects, or false boxes (dotted)</source>
  <translation>%1 张图片（共 %2 张）有漏检或误检框（虚线）</translation></message>
<message><source>The masks with the fewest right pixels</source>
  <translation>正确像素最少的掩码</translation></message>
<message><source>%1 of %2 answers are wrong</source>
  <translation>%2 个预测中有 %1 个错误</translation></message>
<message><source>Labelled %1, answered %2: %3</source>
  <translation>标签为 %1，预测为 %2：%3</translation></message>
<message><source>%1 from float, within noise</source>
  <translation>较浮点 %1，在噪声范围内</translation></message>
<message><source>%1 from float</source>
  <translation>较浮点 %1</translation></message>
<message><source>not scored</source>
  <translation>未评分</translation></message>
<message><source>Deploy to score it on test data</source>
  <translation>部署后用测试数据评分</translation></message>
<message><source>Deploy to score it</source>
  <translation>部署后评分</translation></message>
<message><source>checking…</source>
  <translation>正在检查…</translation></message>
<message><source>approximated</source>
  <translation>已近似</translation></message>
<message><source>A rewrite changed the model. Deploy to score it</source>
  <translation>改写改变了模型。部署后评分</translation></message>
<message><source>no limit is set</source>
  <translation>未设上限</translation></message>
<message><source>%1 of %2</source>
  <translation>%1 / %2</translation></message>
<message><source>%1 too much</source>
  <translation>超出 %1</translation></message>
<message><source>%1 free</source>
  <translation>剩余 %1</translation></message>
<message><source>compiling…</source>
  <translation>正在编译…</translation></message>
<message><source>not known</source>
  <translation>未知</translation></message>
<message><source>There is no program</source>
  <translation>没有程序</translation></message>
<message><source>method pool</source>
  <translation>方法池</translation></message>
<message><source>temp pool</source>
  <translation>临时池</translation></message>
<message><source>slow RAM</source>
  <translation>慢速 RAM</translation></message>
<message><source>not known yet</source>
  <translation>尚未知</translation></message>
<message><source>Deploy to measure it</source>
  <translation>部署后测量</translation></message>
<message><source>within the firmware's pools</source>
  <translation>在固件的内存池之内</translation></message>
<message><source>The size of the .pte file, without the runtime</source>
  <translation>.pte 文件的大小，不含运行时</translation></message>
<message><source>%1 of the time on %2</source>
  <translation>%1 的时间在 %2 上</translation></message>
<message><source>%1 of the work on %2</source>
  <translation>%1 的计算量在 %2 上</translation></message>
<message><source>%1 not on %2</source>
  <translation>%1不在 %2 上</translation></message>
<message><source>estimated, clock assumed</source>
  <translation>估算，时钟为假定值</translation></message>
<message><source>not timed</source>
  <translation>未计时</translation></message>
<message><source>close to float</source>
  <translation>接近浮点</translation></message>
<message><source>some loss</source>
  <translation>有些损失</translation></message>
<message><source>ruined</source>
  <translation>已毁坏</translation></message>
<message><source>not judged</source>
  <translation>未判定</translation></message>
<message><source>SNR %1, simulated</source>
  <translation>SNR %1，模拟</translation></message>
<message><source>repaired</source>
  <translation>已修复</translation></message>
<message><source>Stop</source>
  <translation>停止</translation></message>
<message><source>%1 The Log has %2 more.</source>
  <translation>%1 日志中另有 %2 条。</translation></message>
<message><source>Unfinished</source>
  <translation>未完成</translation></message>
<message><source>Of an earlier build</source>
  <translation>来自较早的构建</translation></message>
<message><source>Commands</source>
  <translation>命令</translation></message>
<message><source>Type a command</source>
  <translation>输入命令</translation></message>
<message><source>{} holds '{}', which is not a number</source>
  <translation>{}中的“{}”不是数字</translation></message>
<message><source>{} holds '{}', which is not a whole number of at least {}</source>
  <translation>{}中的“{}”不是大于等于 {} 的整数</translation></message>
<message><source>'{}' is not a Python file on this computer</source>
  <translation>“{}”不是本机上的 Python 文件</translation></message>
<message><source>no editor could be started; name yours under View &gt; Source Editor</source>
  <translation>无法启动编辑器；请在“视图 &gt; 源代码编辑器”中指定</translation></message>
<message><source>Source Editor</source>
  <translation>源代码编辑器</translation></message>
<message><source>The command that a click on a source line starts. With none, the desktop's editor opens the file at its top.</source>
  <translation>点击源代码行时启动的命令。留空则由桌面的编辑器从文件开头打开。</translation></message>
<message><source>Command</source>
  <translation>命令</translation></message>
<message><source>class %1</source>
  <translation>类别 %1</translation></message>
<message><source>Calibration Data</source>
  <translation>校准数据</translation></message>
<message><source>int8 needs the range of every value. Choose a few hundred typical samples, and not those that you test with.</source>
  <translation>int8 需要每个值的范围。请选择几百个典型样本，不要使用测试样本。</translation></message>
<message><source>Training Data</source>
  <translation>训练数据</translation></message>
<message><source>The quantized model trains on these samples. Choose others than those that you test with.</source>
  <translation>量化模型将用这些样本训练。请勿使用测试样本。</translation></message>
<message><source>Test Data</source>
  <translation>测试数据</translation></message>
<message><source>Deploy runs these samples on the device and scores its outputs: against the labels, or else against the float model.</source>
  <translation>部署时在设备上运行这些样本并为输出评分：有标签时对照标签，否则对照浮点模型。</translation></message>
<message><source>Use This Data</source>
  <translation>使用此数据</translation></message>
<message><source>The model takes %1.</source>
  <translation>模型的输入为 %1。</translation></message>
<message><source>Empty fields follow the model's own preprocessing.</source>
  <translation>留空的字段沿用模型自身的预处理。</translation></message>
<message><source>As the model will see them</source>
  <translation>模型实际看到的样本</translation></message>
<message><source>No Data: Latency Only</source>
  <translation>不用数据：仅测延迟</translation></message>
<message><source>Choose a file or a folder, and its first samples appear here.</source>
  <translation>选择文件或文件夹后，此处显示其前几个样本。</translation></message>
<message><source>Reading…</source>
  <translation>正在读取…</translation></message>
<message><source>1 sample</source>
  <translation>1 个样本</translation></message>
<message numerus="yes"><source>%Ln samples</source>
  <translation><numerusform>%Ln 个样本</numerusform></translation></message>
<message><source>labelled</source>
  <translation>有标签</translation></message>
<message><source>no labels</source>
  <translation>无标签</translation></message>
<message><source>values here from %1 to %2</source>
  <translation>此处数值为 %1 至 %2</translation></message>
<message><source>{} takes one number</source>
  <translation>{}只能填一个数</translation></message>
<message><source>.npz, .npy, .pt, or a folder</source>
  <translation>.npz、.npy、.pt 或文件夹</translation></message>
<message><source>1, or such as 1/255</source>
  <translation>1，或如 1/255</translation></message>
<message><source>0, or one for each channel</source>
  <translation>0，或每通道一个值</translation></message>
<message><source>1, or one for each channel</source>
  <translation>1，或每通道一个值</translation></message>
<message><source>to the crop</source>
  <translation>同裁剪尺寸</translation></message>
<message><source>to the input</source>
  <translation>同输入尺寸</translation></message>
<message><source>default</source>
  <translation>默认</translation></message>
<message><source>bilinear</source>
  <translation>双线性</translation></message>
<message><source>bicubic</source>
  <translation>双三次</translation></message>
<message><source>nearest</source>
  <translation>最近邻</translation></message>
<message><source>detect</source>
  <translation>自动检测</translation></message>
<message><source>all samples</source>
  <translation>全部样本</translation></message>
<message><source>none</source>
  <translation>无</translation></message>
<message><source>a CSV, .npy or COCO file</source>
  <translation>CSV、.npy 或 COCO 文件</translation></message>
<message><source>a folder, for segmentation</source>
  <translation>文件夹，用于分割</translation></message>
<message><source>a folder of wanted outputs</source>
  <translation>存放期望输出的文件夹</translation></message>
<message><source>a file with one name a line</source>
  <translation>每行一个名称的文件</translation></message>
<message><source>From</source>
  <translation>来源</translation></message>
<message><source>File…</source>
  <translation>文件…</translation></message>
<message><source>Folder…</source>
  <translation>文件夹…</translation></message>
<message><source>Random</source>
  <translation>随机</translation></message>
<message><source>Limit</source>
  <translation>上限</translation></message>
<message><source>Seed</source>
  <translation>随机种子</translation></message>
<message><source>Pick</source>
  <translation>选取</translation></message>
<message><source>Values: (x × scale − mean) / std</source>
  <translation>数值：(x × 缩放系数 − 均值) / 标准差</translation></message>
<message><source>Scale</source>
  <translation>缩放系数</translation></message>
<message><source>Mean</source>
  <translation>均值</translation></message>
<message><source>Std</source>
  <translation>标准差</translation></message>
<message><source>Images</source>
  <translation>图像</translation></message>
<message><source>Resize</source>
  <translation>调整尺寸</translation></message>
<message><source>Crop</source>
  <translation>裁剪</translation></message>
<message><source>Filter</source>
  <translation>插值</translation></message>
<message><source>Stored as</source>
  <translation>存储布局</translation></message>
<message><source>Fit</source>
  <translation>适配</translation></message>
<message><source>Channels</source>
  <translation>通道</translation></message>
<message><source>White</source>
  <translation>白色值</translation></message>
<message><source>of 16-bit images: 4095 for 12 bits</source>
  <translation>用于 16 位图像：12 位为 4095</translation></message>
<message><source>Audio</source>
  <translation>音频</translation></message>
<message><source>Sample rate</source>
  <translation>采样率</translation></message>
<message><source>in Hz, as the model takes it</source>
  <translation>模型所需，单位 Hz</translation></message>
<message><source>Features</source>
  <translation>特征</translation></message>
<message><source>Window</source>
  <translation>窗长</translation></message>
<message><source>Hop</source>
  <translation>帧移</translation></message>
<message><source>Mel bands</source>
  <translation>梅尔频带</translation></message>
<message><source>Labels</source>
  <translation>标签</translation></message>
<message><source>Masks</source>
  <translation>掩码</translation></message>
<message><source>Targets</source>
  <translation>目标</translation></message>
<message><source>First label</source>
  <translation>起始标签</translation></message>
<message><source>Map</source>
  <translation>映射</translation></message>
<message><source>Boxes</source>
  <translation>检测框</translation></message>
<message><source>Head</source>
  <translation>检测头</translation></message>
<message><source>NMS IoU</source>
  <translation>NMS IoU</translation></message>
<message><source>Browse</source>
  <translation>浏览</translation></message>
<message><source>Choose a Folder</source>
  <translation>选择文件夹</translation></message>
<message><source>Choose a File</source>
  <translation>选择文件</translation></message>
<message><source>Probe</source>
  <translation>探测</translation></message>
<message><source>Build</source>
  <translation>构建</translation></message>
<message><source>Send</source>
  <translation>发送</translation></message>
<message><source>Run</source>
  <translation>运行</translation></message>
<message><source>Fetch</source>
  <translation>取回</translation></message>
<message><source>Score</source>
  <translation>评分</translation></message>
<message><source>Deployment</source>
  <translation>部署</translation></message>
<message><source>Such as bench-pi</source>
  <translation>如 bench-pi</translation></message>
<message><source>Name</source>
  <translation>名称</translation></message>
<message><source>URL</source>
  <translation>URL</translation></message>
<message><source>Devices</source>
  <translation>设备</translation></message>
<message><source>Deploy to</source>
  <translation>部署到</translation></message>
<message><source>Status</source>
  <translation>状态</translation></message>
<message><source>&amp;Split the test data across the ticked devices, which must be identical</source>
  <translation>将测试数据分摊到勾选的设备，这些设备必须相同(&amp;S)</translation></message>
<message><source>Found</source>
  <translation>已发现</translation></message>
<message><source>&amp;Add…</source>
  <translation>添加(&amp;A)…</translation></message>
<message><source>&amp;Edit…</source>
  <translation>编辑(&amp;E)…</translation></message>
<message><source>&amp;Test</source>
  <translation>测试(&amp;T)</translation></message>
<message><source>Try a &amp;Model</source>
  <translation>试运行模型(&amp;M)</translation></message>
<message><source>Run a known model on it, and see which step fails</source>
  <translation>在其上运行一个已知模型，查看哪一步失败</translation></message>
<message><source>&amp;Clean</source>
  <translation>清理(&amp;C)</translation></message>
<message><source>Remove the samples and programs that Lowerdeck has stored on it</source>
  <translation>删除 Lowerdeck 存放在该设备上的样本和程序</translation></message>
<message><source>&amp;Remove</source>
  <translation>移除(&amp;R)</translation></message>
<message><source>Found on this computer</source>
  <translation>在本机上发现</translation></message>
<message><source>A&amp;dd…</source>
  <translation>添加(&amp;D)…</translation></message>
<message><source>&amp;Look Again</source>
  <translation>重新查找(&amp;L)</translation></message>
<message><source>Add a Device</source>
  <translation>添加设备</translation></message>
<message><source>Edit a Device</source>
  <translation>编辑设备</translation></message>
<message><source>Remove a Device</source>
  <translation>移除设备</translation></message>
<message><source>Remove %1 and its settings? Its runs stay.</source>
  <translation>移除 %1 及其设置？其运行记录将保留。</translation></message>
<message><source>Remove</source>
  <translation>移除</translation></message>
<message><source>Running a known model…</source>
  <translation>正在运行已知模型…</translation></message>
<message><source>trying</source>
  <translation>试运行</translation></message>
<message><source>cleaning</source>
  <translation>正在清理</translation></message>
<message><source>looking</source>
  <translation>查找</translation></message>
<message><source>Looking…</source>
  <translation>正在查找…</translation></message>
<message><source>Android devices, serial ports and emulated boards appear here.</source>
  <translation>此处显示 Android 设备、串口和模拟开发板。</translation></message>
<message><source>This computer</source>
  <translation>本机</translation></message>
<message><source>accuracy and latency</source>
  <translation>准确率和延迟</translation></message>
<message><source>Measured</source>
  <translation>实测</translation></message>
<message><source>LibTorch simulation</source>
  <translation>LibTorch 仿真</translation></message>
<message><source>fast; not exact to the bit</source>
  <translation>快速；非逐位精确</translation></message>
<message><source>cannot run this target</source>
  <translation>无法运行此目标</translation></message>
<message><source>real firmware; slow</source>
  <translation>真实固件；较慢</translation></message>
<message><source>Boards</source>
  <translation>开发板</translation></message>
<message><source>Add a Board…</source>
  <translation>添加开发板…</translation></message>
<message><source>%1 devices</source>
  <translation>%1 台设备</translation></message>
<message><source>sharing the data</source>
  <translation>分摊数据</translation></message>
<message><source>side by side</source>
  <translation>并行对比</translation></message>
<message><source>Ticked in the device manager</source>
  <translation>已在设备管理器中勾选</translation></message>
<message><source>Device, simulated</source>
  <translation>设备（仿真）</translation></message>
<message><source>Device cannot run this target</source>
  <translation>设备无法运行此目标</translation></message>
<message><source>Click to manage devices</source>
  <translation>单击以管理设备</translation></message>
<message><source>Busy</source>
  <translation>忙碌</translation></message>
<message><source>Ready</source>
  <translation>就绪</translation></message>
<message><source>Failed</source>
  <translation>失败</translation></message>
<message><source>Not tested</source>
  <translation>未测试</translation></message>
<message><source>Overwrite Firmware</source>
  <translation>覆盖固件</translation></message>
<message><source>Runs on %1 replace the firmware on its board, and Lowerdeck keeps no copy. You are asked once for this device.</source>
  <translation>在 %1 上运行会替换其开发板上的固件，且 Lowerdeck 不保留副本。对此设备只询问一次。</translation></message>
<message><source>Overwrite</source>
  <translation>覆盖</translation></message>
<message><source>%1 test samples</source>
  <translation>%1 个测试样本</translation></message>
<message><source>%1 calibration samples</source>
  <translation>%1 个校准样本</translation></message>
<message><source>Layer Errors</source>
  <translation>逐层误差</translation></message>
<message><source>Measure</source>
  <translation>测量</translation></message>
<message><source>Measure Layer &amp;Errors</source>
  <translation>测量逐层误差(&amp;E)</translation></message>
<message><source>device: %1</source>
  <translation>设备：%1</translation></message>
<message><source>simulated by LibTorch</source>
  <translation>由 LibTorch 仿真</translation></message>
<message><source>Rank</source>
  <translation>排序</translation></message>
<message><source>Rank &amp;Layers by Sensitivity</source>
  <translation>按敏感度为层排序(&amp;L)</translation></message>
<message><source>Weights and activations</source>
  <translation>权重和激活</translation></message>
<message><source>Weights only</source>
  <translation>仅权重</translation></message>
<message><source>Activations only</source>
  <translation>仅激活</translation></message>
<message><source>What is rounded</source>
  <translation>舍入对象</translation></message>
<message><source>the whole build: %1, simulated</source>
  <translation>整个构建：%1（仿真）</translation></message>
<message><source>Board Check</source>
  <translation>板上检查</translation></message>
<message><source>Run Check</source>
  <translation>开始检查</translation></message>
<message><source>Check A&amp;gainst a Reference</source>
  <translation>对照参考检查(&amp;G)</translation></message>
<message><source>Reference</source>
  <translation>参考</translation></message>
<message><source>Limits…</source>
  <translation>限值…</translation></message>
<message><source>%1 of %2 missed</source>
  <translation>%2 项中有 %1 项未达标</translation></message>
<message><source>Simulation</source>
  <translation>仿真</translation></message>
<message><source>in LibTorch</source>
  <translation>在 LibTorch 中</translation></message>
<message><source>CPU kernels</source>
  <translation>CPU 内核</translation></message>
<message><source>the same quantization</source>
  <translation>量化方式相同</translation></message>
<message><source>Float model</source>
  <translation>浮点模型</translation></message>
<message><source>Another recipe</source>
  <translation>其他配方</translation></message>
<message><source>Recipe File…</source>
  <translation>配方文件…</translation></message>
<message><source>Reference Recipe</source>
  <translation>参考配方</translation></message>
<message><source>Recipes (*.json)</source>
  <translation>配方 (*.json)</translation></message>
<message><source>'{}' needs a whole number from {} up, not '{}'</source>
  <translation>“{}”需要不小于 {} 的整数，而不是“{}”</translation></message>
<message><source>'{}' needs a number from {} to {}, not '{}'</source>
  <translation>“{}”需要 {} 到 {} 之间的数，而不是“{}”</translation></message>
<message><source>not checked</source>
  <translation>不检查</translation></message>
<message><source>nodes, operator kinds or modules</source>
  <translation>节点、算子类型或模块</translation></message>
<message><source>Limits</source>
  <translation>限值</translation></message>
<message><source>Each that is filled in must hold. With no limit on the outputs, float must be all-close and anything else reach 20 dB.</source>
  <translation>已填写的各项都必须满足。若未对输出设限，浮点须在容差内一致，其他精度须达到 20 dB。</translation></message>
<message><source>All-close: absolute</source>
  <translation>绝对容差</translation></message>
<message><source>All-close: relative</source>
  <translation>相对容差</translation></message>
<message><source>Most integer steps</source>
  <translation>最大整数步长数</translation></message>
<message><source>Least SNR (dB)</source>
  <translation>最低 SNR（dB）</translation></message>
<message><source>Most changed classes (%)</source>
  <translation>类别变化上限（%）</translation></message>
<message><source>Partitions</source>
  <translation>分区</translation></message>
<message><source>Must be delegated</source>
  <translation>必须委托</translation></message>
<message><source>Must not be delegated</source>
  <translation>不得委托</translation></message>
<message><source>Bisect</source>
  <translation>二分定位</translation></message>
<message><source>&amp;Bisect a Fault</source>
  <translation>二分定位故障(&amp;B)</translation></message>
<message><source>Finds the operator that the chosen device computes otherwise than the simulation, and cuts it out for its vendor.</source>
  <translation>找出所选设备上计算结果与仿真不同的算子，并将其提取出来交给厂商。</translation></message>
<message><source>Save Reproducer…</source>
  <translation>保存复现用例…</translation></message>
<message><source>Keep the Fault off the Delegate</source>
  <translation>不委托故障算子</translation></message>
<message><source>A New Folder for the Reproducer</source>
  <translation>用于复现用例的新文件夹</translation></message>
<message><source>Changes the recipe to the marked row's. Undo takes it back.</source>
  <translation>将配方改为所标记行的配方。可以撤销。</translation></message>
<message><source>Remedies</source>
  <translation>补救措施</translation></message>
<message><source>Find</source>
  <translation>查找</translation></message>
<message><source>Find &amp;Remedies</source>
  <translation>查找补救措施(&amp;R)</translation></message>
<message><source>Compiles the fixes that suit refused nodes and costly boundaries, and lists those that work.</source>
  <translation>编译适用于被拒节点和高开销边界的修复方法，并列出有效的方法。</translation></message>
<message><source>Search</source>
  <translation>搜索</translation></message>
<message><source>&amp;Search for a Recipe</source>
  <translation>搜索配方(&amp;S)</translation></message>
<message><source>Finds the best precisions, placement, dim order and compression that keep to this loss and fit the board, on the chosen device. A stopped search goes on where it was.</source>
  <translation>在所选设备上寻找不超过此损失且适合开发板的最佳精度、放置、维度顺序和压缩。已停止的搜索会从中断处继续。</translation></message>
<message><source>Loss ≤ </source>
  <translation>损失 ≤ </translation></message>
<message><source>What to minimize</source>
  <translation>最小化的目标</translation></message>
<message><source> points</source>
  <translation> 点</translation></message>
<message><source>Apply Candidate %1</source>
  <translation>应用候选 %1</translation></message>
<message><source>Points, %1</source>
  <translation>点数，%1</translation></message>
<message><source>No recipe so far keeps to the loss and fits</source>
  <translation>目前还没有既满足损失要求又放得下的配方</translation></message>
<message><source>no recipe that was tried meets the limits; candidate {} came nearest</source>
  <translation>尝试过的配方均不满足限制；候选 {} 最接近</translation></message>
<message><source>Fastest, uncompressed</source>
  <translation>最快，不压缩</translation></message>
<message><source>Compress for latency</source>
  <translation>为延迟压缩</translation></message>
<message><source>Compress for flash</source>
  <translation>为闪存压缩</translation></message>
<message><source>Compress for RAM</source>
  <translation>为 RAM 压缩</translation></message>
<message><source>Build All</source>
  <translation>全部构建</translation></message>
<message><source>Try Other &amp;Targets</source>
  <translation>尝试其他目标(&amp;T)</translation></message>
<message><source>Shows this model on several chips, side by side, and follows each edit.</source>
  <translation>并排显示此模型在多种芯片上的情况，并随每次编辑更新。</translation></message>
<message><source>Chips</source>
  <translation>芯片</translation></message>
<message><source>Switch to %1</source>
  <translation>切换到 %1</translation></message>
<message><source>--weights, --python and libraries go with a model, not with a project or the sample</source>
  <translation>--weights、--python 和库只能与模型一起使用，不能用于项目或示例</translation></message>
<message><source>there is no display; lowerdeck-cli works without one</source>
  <translation>没有显示器；lowerdeck-cli 无需显示器即可使用</translation></message>
<message><source>Run This Code?</source>
  <translation>运行此代码？</translation></message>
<message><source>Opening this model runs the following on your computer:

%1

It can do whatever you can. Go on only if you trust it.</source>
  <translation>打开此模型将在你的计算机上运行以下内容：

%1

它拥有与你相同的权限。请仅在信任它时继续。</translation></message>
<message><source>Run and Open</source>
  <translation>运行并打开</translation></message>
<message><source>All that Lowerdeck opens (*.lowerdeck *.pt2 *.tflite *.onnx *.py *.pte *.etdp)</source>
  <translation>Lowerdeck 能打开的所有文件 (*.lowerdeck *.pt2 *.tflite *.onnx *.py *.pte *.etdp)</translation></message>
<message><source>Projects (*.lowerdeck)</source>
  <translation>项目 (*.lowerdeck)</translation></message>
<message><source>Models (*.pt2 *.tflite *.onnx *.py)</source>
  <translation>模型 (*.pt2 *.tflite *.onnx *.py)</translation></message>
<message><source>Programs and traces (*.pte *.etdp)</source>
  <translation>程序和跟踪记录 (*.pte *.etdp)</translation></message>
<message><source>All files (*)</source>
  <translation>所有文件 (*)</translation></message>
<message><source>Open</source>
  <translation>打开</translation></message>
<message><source>Open by Name</source>
  <translation>按名称打开</translation></message>
<message><source>A timm model such as resnet18.a1_in1k, torchvision:NAME or hf:NAME.
Its weights are downloaded the first time.</source>
  <translation>timm 模型（如 resnet18.a1_in1k）、torchvision:NAME 或 hf:NAME。
首次使用时会下载其权重。</translation></message>
<message><source>Load Weights</source>
  <translation>加载权重</translation></message>
<message><source>Changed on Disk</source>
  <translation>磁盘上的文件已更改</translation></message>
<message><source>Another window or program has changed %1.</source>
  <translation>另一个窗口或程序更改了 %1。</translation></message>
<message><source>Save Under Another Name…</source>
  <translation>以其他名称保存…</translation></message>
<message><source>Overwriting replaces the settings that cannot be merged with yours. New runs of the same model are kept.</source>
  <translation>覆盖将替换无法与您的设置合并的设置。同一模型的新运行记录会保留。</translation></message>
<message><source>Save Project</source>
  <translation>保存项目</translation></message>
<message><source>'{}' exists; choose it by that name to replace it</source>
  <translation>“{}”已存在；如需替换，请直接选择该名称</translation></message>
<message><source>Unsaved Changes</source>
  <translation>未保存的更改</translation></message>
<message><source>Save the recipe and the runs of %1 as a project first?</source>
  <translation>是否先把 %1 的配方和运行保存为项目？</translation></message>
<message><source>Don't Save</source>
  <translation>不保存</translation></message>
<message><source>nothing was exported, since the program does not fit the board; see Problems</source>
  <translation>程序在开发板上放不下，因此未导出；请看“问题”</translation></message>
<message><source>nothing was exported, since rounding ruins this model; see Problems, or tick Quantization &gt; Accept Loss</source>
  <translation>舍入毁坏了此模型，因此未导出；请看“问题”，或勾选“量化 &gt; 接受损失”</translation></message>
<message><source>there is no program to export</source>
  <translation>没有可导出的程序</translation></message>
<message><source>Export Program</source>
  <translation>导出程序</translation></message>
<message><source>ExecuTorch programs (*.pte)</source>
  <translation>ExecuTorch 程序 (*.pte)</translation></message>
<message><source>Export Weights</source>
  <translation>导出权重</translation></message>
<message><source>ExecuTorch weights (*.ptd)</source>
  <translation>ExecuTorch 权重 (*.ptd)</translation></message>
<message><source>Export Intermediates Into</source>
  <translation>导出中间文件到</translation></message>
<message><source>Export Firmware Sources Into</source>
  <translation>导出固件源码到</translation></message>
<message><source>Export for Model Explorer</source>
  <translation>导出到 Model Explorer</translation></message>
<message><source>Model Explorer graphs (*.json)</source>
  <translation>Model Explorer 计算图 (*.json)</translation></message>
<message><source>Save Weights</source>
  <translation>保存权重</translation></message>
<message><source>NumPy arrays (*.npy)</source>
  <translation>NumPy 数组 (*.npy)</translation></message>
<message><source>Import Recipe</source>
  <translation>导入配方</translation></message>
<message><source>Export Recipe</source>
  <translation>导出配方</translation></message>
<message><source>Overwriting drops that change.</source>
  <translation>覆盖将丢弃该更改。</translation></message>
<message><source>Try the Sample</source>
  <translation>试用示例</translation></message>
<message><source>Open a File…</source>
  <translation>打开文件…</translation></message>
<message><source>Open by Name…</source>
  <translation>按名称打开…</translation></message>
<message><source>More samples:</source>
  <translation>更多示例：</translation></message>
<message><source>Shape Detector</source>
  <translation>形状检测器</translation></message>
<message><source>Keyword Spotter</source>
  <translation>关键词识别器</translation></message>
<message><source>Put a PyTorch model on an edge device</source>
  <translation>将 PyTorch 模型部署到边缘设备</translation></message>
<message><source>Drop a .pt2, .tflite or .onnx file here, or choose one. A .py model, a finished .pte, an .etdp trace and a saved project open too. To export your own model:</source>
  <translation>将 .pt2、.tflite 或 .onnx 文件拖到此处，或选择一个文件。也可以打开 .py 模型、已生成的 .pte、.etdp 跟踪文件和已保存的项目。导出自己的模型：</translation></message>
<message><source>Recent</source>
  <translation>最近使用</translation></message>
<message><source>trying…</source>
  <translation>正在尝试…</translation></message>
<message><source>turn automatic repairs on</source>
  <translation>开启自动修复</translation></message>
<message><source>use %1</source>
  <translation>使用 %1</translation></message>
<message><source>exact</source>
  <translation>无误差</translation></message>
<message><source>approximate: %1, simulated</source>
  <translation>近似：%1，模拟</translation></message>
<message><source>delegate again</source>
  <translation>重新委托</translation></message>
<message><source>less rounding error</source>
  <translation>舍入误差更小</translation></message>
<message><source>Sensitivity shows which layers to keep in float</source>
  <translation>“敏感度”会显示哪些层应保持浮点</translation></message>
<message><source>Approximated</source>
  <translation>已近似</translation></message>
<message><source>Resizing repeats pixels, where the model interpolates.</source>
  <translation>缩放改为重复像素，而原模型使用插值。</translation></message>
<message><source>A cheaper activation stands in for the model's.</source>
  <translation>用更廉价的激活函数代替了模型原有的。</translation></message>
<message><source>take the rewrite back</source>
  <translation>撤回改写</translation></message>
<message><source>RAM %1, estimated; flash %2</source>
  <translation>RAM %1，估计；闪存 %2</translation></message>
<message><source>no setting makes it fit; Search can compress the model</source>
  <translation>任何设置都放不下；“搜索”可以压缩模型</translation></message>
<message><source>no rewrite helps; change the model, or the target</source>
  <translation>没有可用的改写；请更改模型或目标</translation></message>
<message><source>Log</source>
  <translation>日志</translation></message>
<message><source>Builds, runs and what the device prints appear here.</source>
  <translation>此处显示构建、运行及设备的输出。</translation></message>
<message><source>Opened %1</source>
  <translation>已打开 %1</translation></message>
<message><source>Reloaded %1</source>
  <translation>已重新加载 %1</translation></message>
<message><source>No longer matches: %1</source>
  <translation>不再匹配：%1</translation></message>
<message><source>Installed %1</source>
  <translation>已安装 %1</translation></message>
<message><source>Not built: %1</source>
  <translation>未构建：%1</translation></message>
<message><source>Built %1: %2</source>
  <translation>已构建 %1：%2</translation></message>
<message><source>Compiled with %1: program %2</source>
  <translation>已用 %1 编译：程序 %2</translation></message>
<message><source>Run %1: %2</source>
  <translation>运行 %1：%2</translation></message>
<message><source>Limit the RAM</source>
  <translation>限制 RAM</translation></message>
<message><source>Limit the Flash</source>
  <translation>限制闪存</translation></message>
<message><source>Methods</source>
  <translation>方法</translation></message>
<message><source>Not built</source>
  <translation>未构建</translation></message>
<message><source>Repaired</source>
  <translation>已修复</translation></message>
<message><source>Plain quantization gave an SNR of %1, simulated, so the build was repaired (%2). Raised nodes, marked ↑, use a wider type.</source>
  <translation>直接量化的 SNR 为 %1（仿真），因此构建已被修复（%2）。标有 ↑ 的提升节点使用更宽的类型。</translation></message>
<message><source>Text</source>
  <translation>文本</translation></message>
<message><source>Speed</source>
  <translation>速度</translation></message>
<message><source>Summary</source>
  <translation>概览</translation></message>
<message><source>Profile</source>
  <translation>性能分析</translation></message>
<message><source>By size</source>
  <translation>按尺寸</translation></message>
<message><source>Contents</source>
  <translation>内容</translation></message>
<message><source>Problems (%1)</source>
  <translation>问题（%1）</translation></message>
<message><source>Causes</source>
  <translation>原因</translation></message>
<message><source>E&amp;xperiments</source>
  <translation>实验(&amp;X)</translation></message>
<message><source>Search &amp;Afresh</source>
  <translation>重新搜索(&amp;A)</translation></message>
<message><source>Compare Two R&amp;uns</source>
  <translation>比较两次运行(&amp;U)</translation></message>
<message><source>Re&amp;name Run…</source>
  <translation>重命名运行(&amp;N)…</translation></message>
<message><source>Delete Runs</source>
  <translation>删除运行</translation></message>
<message><source>Compare</source>
  <translation>比较</translation></message>
<message><source>Compares the two marked runs, or the marked one with the one before it. Ctrl-click marks a second.</source>
  <translation>比较选中的两次运行，或比较选中的运行与前一次。按住 Ctrl 点击可选中第二个。</translation></message>
<message><source>Rename…</source>
  <translation>重命名…</translation></message>
<message><source>Delete</source>
  <translation>删除</translation></message>
<message><source>Deletes the marked runs. Undo brings them back.</source>
  <translation>删除选中的运行。撤销可恢复。</translation></message>
<message><source>Rename Run</source>
  <translation>重命名运行</translation></message>
<message><source>A name for run %1:</source>
  <translation>运行 %1 的名称：</translation></message>
<message><source>Delete Run %1</source>
  <translation>删除运行 %1</translation></message>
<message><source>Run %1 has no profile</source>
  <translation>运行 %1 没有性能数据</translation></message>
<message><source>It was simulated by %1, whose times say nothing about the chip. See Estimates.</source>
  <translation>它由 %1 模拟，其耗时不能代表芯片。请看“估算”。</translation></message>
<message><source>At %1 MHz</source>
  <translation>按 %1 MHz 计</translation></message>
<message><source>At an unknown clock</source>
  <translation>时钟未知</translation></message>
<message><source>Run %1, not the graph above</source>
  <translation>运行 %1，并非上方的计算图</translation></message>
<message><source>Waiting for %1</source>
  <translation>正在等待 %1</translation></message>
<message><source>Its estimates for this recipe appear here when it is done.</source>
  <translation>完成后，此处显示它对此配方的估算。</translation></message>
<message><source>Generated text</source>
  <translation>生成的文本</translation></message>
<message><source>Repair</source>
  <translation>修复</translation></message>
<message><source>Find Why</source>
  <translation>查找原因</translation></message>
<message><source>Search…</source>
  <translation>搜索…</translation></message>
<message><source>Shows what stays on the CPU, and why</source>
  <translation>显示哪些留在 CPU 上及其原因</translation></message>
<message><source>Tried, and it works: %1</source>
  <translation>已尝试且有效：%1</translation></message>
<message><source>To mend it, %1</source>
  <translation>解决办法：%1</translation></message>
<message><source>Trying…</source>
  <translation>尝试中…</translation></message>
<message><source>Board</source>
  <translation>开发板</translation></message>
<message><source>Give the memory that your firmware leaves for the model, such as 512 KiB. The project keeps these figures, and an empty one sets no limit.</source>
  <translation>请填写固件留给模型的内存，例如 512 KiB。项目会保存这些数值，留空表示不设上限。</translation></message>
<message><source>Target</source>
  <translation>目标</translation></message>
<message><source>Clock (MHz)</source>
  <translation>时钟（MHz）</translation></message>
<message><source>only for firmware that you cannot rebuild</source>
  <translation>仅用于无法重新构建的固件</translation></message>
<message><source>Slow RAM</source>
  <translation>慢速 RAM</translation></message>
<message><source>external RAM, if it has any</source>
  <translation>外部 RAM（如有）</translation></message>
<message><source>Fixed method pool</source>
  <translation>固定的方法池</translation></message>
<message><source>Fixed temp pool</source>
  <translation>固定的临时池</translation></message>
<message><source>Board File</source>
  <translation>开发板文件</translation></message>
<message><source>From a File…</source>
  <translation>从文件…</translation></message>
<message><source>'{}' is no clock in MHz</source>
  <translation>“{}”不是以 MHz 计的时钟频率</translation></message>
<message><source>'{}' is no size, such as 512 KiB</source>
  <translation>“{}”不是 512 KiB 这样的大小</translation></message>
<message><source>Use No Board</source>
  <translation>不使用开发板</translation></message>
<message><source>Set Board to %1</source>
  <translation>将开发板设为 %1</translation></message>
<message><source>My board</source>
  <translation>我的开发板</translation></message>
<message><source>Edit the Board</source>
  <translation>编辑开发板</translation></message>
<message><source>Set Target to %1</source>
  <translation>将目标设为 %1</translation></message>
<message><source>Change Target Options</source>
  <translation>更改目标选项</translation></message>
<message><source>Set Precision to %1</source>
  <translation>将精度设为 %1</translation></message>
<message><source>Set Dim Order to %1</source>
  <translation>将维度顺序设为 %1</translation></message>
<message><source>Use Integer I/O</source>
  <translation>使用整数 I/O</translation></message>
<message><source>Use Float I/O</source>
  <translation>使用浮点 I/O</translation></message>
<message><source>Support ExecuTorch %1</source>
  <translation>支持 ExecuTorch %1</translation></message>
<message><source>Change Calibration Data</source>
  <translation>更改校准数据</translation></message>
<message><source>Pin Shapes</source>
  <translation>固定形状</translation></message>
<message><source>Add a Model as a Method</source>
  <translation>将模型添加为方法</translation></message>
<message><source>Every %1</source>
  <translation>所有 %1</translation></message>
<message><source>Module %1</source>
  <translation>模块 %1</translation></message>
<message><source>Delegate %1</source>
  <translation>委托 %1</translation></message>
<message><source>Keep %1 on the CPU</source>
  <translation>将 %1 保留在 CPU 上</translation></message>
<message><source>Set %1 to %2</source>
  <translation>将 %1 设为 %2</translation></message>
<message><source>Reset Node Settings</source>
  <translation>重置节点设置</translation></message>
<message><source>Keep %2 in %1</source>
  <translation>将 %2 保持为 %1</translation></message>
<message><source>Quantize %2 to %1</source>
  <translation>将 %2 量化为 %1</translation></message>
<message><source>Preview</source>
  <translation>预览</translation></message>
<message><source>Conversions</source>
  <translation>转换</translation></message>
<message><source>Program</source>
  <translation>程序</translation></message>
<message><source>This will ask for calibration data.</source>
  <translation>此操作需要提供校准数据。</translation></message>
<message><source>It would not build: %1</source>
  <translation>将无法构建：%1</translation></message>
<message><source>A preview. It would change %1.</source>
  <translation>预览。将更改 %1。</translation></message>
<message><source>%1 Options</source>
  <translation>%1 选项</translation></message>
<message><source>In a recipe: %1</source>
  <translation>配方中写作：%1</translation></message>
<message><source>Input Shapes</source>
  <translation>输入形状</translation></message>
<message><source>A program has fixed shapes. A dimension that was exported as dynamic takes the size given here, or else that of the export's example. No other dimension can change.</source>
  <translation>程序的形状是固定的。导出为动态的维度采用此处给定的大小，未给定则采用导出示例的大小。其他维度不能更改。</translation></message>
<message><source>as exported</source>
  <translation>同导出时</translation></message>
<message><source>the shape of %1</source>
  <translation>%1 的形状</translation></message>
<message><source>Undo</source>
  <translation>撤销</translation></message>
<message><source>Install…</source>
  <translation>安装…</translation></message>
<message><source>Pin Shapes…</source>
  <translation>固定形状…</translation></message>
<message><source>Dismiss</source>
  <translation>忽略</translation></message>
<message><source>Build Again</source>
  <translation>重新构建</translation></message>
<message><source>Compile Again</source>
  <translation>重新编译</translation></message>
<message><source>The model has changed, and these edits no longer match: %1. They are out of the recipe; Undo brings them back.</source>
  <translation>模型已更改，以下编辑不再匹配：%1。它们已从配方中移除，可通过“撤销”恢复。</translation></message>
<message><source>That needs %1, which is not installed.</source>
  <translation>此操作需要 %1，但尚未安装。</translation></message>
<message><source>The placement is ready. To make a program of it, install %1.</source>
  <translation>运行位置已分配完毕。要生成程序，请安装 %1。</translation></message>
<message><source>This recipe is not built: %1</source>
  <translation>此配方未能构建：%1</translation></message>
<message><source>The graph shows the last one that was.</source>
  <translation>计算图显示的是上次成功的构建。</translation></message>
<message><source>The placement stands, but there is no program.</source>
  <translation>运行位置的分配仍有效，但没有程序。</translation></message>
<message><source>%1 more are listed under Problems.</source>
  <translation>另有 %1 条列在“问题”中。</translation></message>
<message><source>Test data</source>
  <translation>测试数据</translation></message>
<message><source>The test data is random, so accuracy means nothing.</source>
  <translation>测试数据是随机的，准确率没有意义。</translation></message>
<message><source>Model</source>
  <translation>模型</translation></message>
<message><source>Trace</source>
  <translation>跟踪记录</translation></message>
<message><source>A trace does not state its clock, so it is shown in ticks. Set Model &gt; Trace Clock for times: 1000 MHz on Linux and Android.</source>
  <translation>跟踪文件不注明时钟，因此以时钟周期数显示。要显示时间，请设置“模型 &gt; 跟踪时钟”：Linux 和 Android 上为 1000 MHz。</translation></message>
<message><source>{} was cancelled</source>
  <translation>{} 已取消</translation></message>
<message><source>No program</source>
  <translation>无程序</translation></message>
<message><source>time ×%1</source>
  <translation>耗时 ×%1</translation></message>
<message><source>Figures</source>
  <translation>数据</translation></message>
<message><source>Recipes</source>
  <translation>配方</translation></message>
<message><source>Back to the Graph</source>
  <translation>返回计算图</translation></message>
<message><source>Left run</source>
  <translation>左侧运行</translation></message>
<message><source>Right run</source>
  <translation>右侧运行</translation></message>
<message><source>Compiling…</source>
  <translation>正在编译…</translation></message>
<message><source>Placement or precision differs for %1</source>
  <translation>%1的运行位置或精度不同</translation></message>
<message><source>unless flagged, %1</source>
  <translation>未标记的均为 %1</translation></message>
<message><source>partitions %1 → %2</source>
  <translation>分区 %1 → %2</translation></message>
<message><source>times %1</source>
  <translation>耗时为%1值</translation></message>
<message><source>Not compared with float: %1</source>
  <translation>未与浮点比较：%1</translation></message>
<message><source>Float</source>
  <translation>浮点</translation></message>
<message><source>the model in LibTorch</source>
  <translation>LibTorch 中的模型</translation></message>
<message><source>Run %1 was not scored</source>
  <translation>运行 %1 未评分</translation></message>
<message><source>No scores yet</source>
  <translation>尚无评分</translation></message>
<message><source>Choose test data and press Deploy. The scores appear here, with the samples whose answer changed.</source>
  <translation>选择测试数据并按“部署”。此处将显示评分，以及预测有变化的样本。</translation></message>
<message numerus="yes"><source>%1 on %Ln samples</source>
  <translation><numerusform>%1，共 %Ln 个样本</numerusform></translation></message>
<message><source>Not compared with %1: %2</source>
  <translation>未与 %1 比较：%2</translation></message>
<message><source>measured in LibTorch</source>
  <translation>在 LibTorch 中实测</translation></message>
<message><source>%L1 of %L2</source>
  <translation>%L1 / %L2</translation></message>
<message><source>The data settings are changed. Deploy again.</source>
  <translation>数据设置已更改。请重新部署。</translation></message>
<message><source>Scoring</source>
  <translation>评分设置</translation></message>
<message><source>These apply from the next deployment on.</source>
  <translation>这些设置从下次部署起生效。</translation></message>
<message><source>Tell from the output and the labels</source>
  <translation>根据输出和标签判断</translation></message>
<message><source>Classification</source>
  <translation>分类</translation></message>
<message><source>Segmentation</source>
  <translation>分割</translation></message>
<message><source>Anomaly detection by reconstruction</source>
  <translation>基于重建的异常检测</translation></message>
<message><source>Other: do not score by the labels</source>
  <translation>其他：不按标签评分</translation></message>
<message><source>Object detection</source>
  <translation>目标检测</translation></message>
<message><source>Keyword spotting</source>
  <translation>关键词识别</translation></message>
<message><source>Enhancement of sound</source>
  <translation>语音增强</translation></message>
<message><source>A picture</source>
  <translation>图像</translation></message>
<message><source>An embedding</source>
  <translation>嵌入向量</translation></message>
<message><source>Regression</source>
  <translation>回归</translation></message>
<message><source>Task</source>
  <translation>任务</translation></message>
<message><source>Top-k</source>
  <translation>Top-k</translation></message>
<message><source>besides 1 and 5, such as 2, 3</source>
  <translation>1 和 5 以外的值，如 2, 3</translation></message>
<message><source>Run the float model with every deployment</source>
  <translation>每次部署都运行浮点模型</translation></message>
<message><source>That is slower, and adds SNR, cosine and absolute errors to a run with labels.</source>
  <translation>速度较慢，但会为带标签的运行增加 SNR、余弦相似度和绝对误差。</translation></message>
<message><source>Your own scorer</source>
  <translation>自定义评分程序</translation></message>
<message><source>Its last argument is a folder with outputs.npz, labels.npy and names.txt. It prints its figures as lines such as "mAP: 0.42", or as a JSON object.</source>
  <translation>其最后一个参数是包含 outputs.npz、labels.npy 和 names.txt 的文件夹。它应以“mAP: 0.42”这样的行或 JSON 对象输出指标。</translation></message>
<message><source>such as: python3 mean_ap.py --iou 0.5</source>
  <translation>如：python3 mean_ap.py --iou 0.5</translation></message>
<message><source>Runs in</source>
  <translation>工作目录</translation></message>
<message><source>top-k</source>
  <translation>top-k</translation></message>
<message><source>Install %1</source>
  <translation>安装 %1</translation></message>
<message><source>pip downloads these into %1. You can go on working meanwhile.</source>
  <translation>pip 会将这些内容下载到 %1。期间可继续工作。</translation></message>
<message><source>Install</source>
  <translation>安装</translation></message>
<message><source>Accept and Install</source>
  <translation>接受并安装</translation></message>
<message><source>&amp;Quantization</source>
  <translation>量化(&amp;Q)</translation></message>
<message><source>Range &amp;Method</source>
  <translation>范围计算方法(&amp;M)</translation></message>
<message><source>&amp;Min/Max</source>
  <translation>最小值/最大值(&amp;M)</translation></message>
<message><source>Moving &amp;Average</source>
  <translation>移动平均(&amp;A)</translation></message>
<message><source>&amp;Percentile…</source>
  <translation>百分位(&amp;P)…</translation></message>
<message><source>&amp;Least Squared Error</source>
  <translation>最小平方误差(&amp;L)</translation></message>
<message><source>Reset &amp;Clipping Ranges</source>
  <translation>重置截断范围(&amp;C)</translation></message>
<message><source>Reset Clipping Ranges</source>
  <translation>重置截断范围</translation></message>
<message><source>Repair &amp;Automatically</source>
  <translation>自动修复(&amp;A)</translation></message>
<message><source>Apply &amp;Exact Remedies</source>
  <translation>应用精确补救(&amp;E)</translation></message>
<message><source>Accept &amp;Loss</source>
  <translation>接受损失(&amp;L)</translation></message>
<message><source>&amp;Refine…</source>
  <translation>精调(&amp;R)…</translation></message>
<message><source>&amp;Train…</source>
  <translation>训练(&amp;T)…</translation></message>
<message><source>&amp;Discard Tuned Weights</source>
  <translation>丢弃调优权重(&amp;D)</translation></message>
<message><source>Discard Tuned Weights</source>
  <translation>丢弃调优权重</translation></message>
<message><source>Percentile</source>
  <translation>百分位</translation></message>
<message><source>Clip each end of a tensor at this percentile:</source>
  <translation>按此百分位截断张量的两端：</translation></message>
<message><source>Change Range Method</source>
  <translation>更改范围计算方法</translation></message>
<message><source>Refine</source>
  <translation>精调</translation></message>
<message><source>Equalizes channels, raises the precision of sensitive tensors, and rounds the weights so that their errors cancel. It needs no labels. Every fifth calibration sample is held back, and a step stays only if it helps there.</source>
  <translation>均衡各通道，提高敏感张量的精度，并以误差相互抵消的方式舍入权重。无需标签。每五个校准样本留出一个，只保留在留出样本上有效的步骤。</translation></message>
<message><source>% of the model</source>
  <translation>%（占模型）</translation></message>
<message><source>Nodes in 16 bits or float are more exact, but slower.</source>
  <translation>16 位或浮点节点更精确，但更慢。</translation></message>
<message><source>May leave &amp;int8</source>
  <translation>可不用 int8 的比例(&amp;I)</translation></message>
<message><source>&amp;Refine</source>
  <translation>精调(&amp;R)</translation></message>
<message><source>Cancelled. The recipe is as it was.</source>
  <translation>已取消。配方保持不变。</translation></message>
<message><source>Refining</source>
  <translation>正在精调</translation></message>
<message><source>On %1 held-back samples, the simulated SNR went from %2 to %3 dB.</source>
  <translation>在 %1 个留出样本上，仿真 SNR 从 %2 dB 变为 %3 dB。</translation></message>
<message><source>Kept, %1 dB: %2</source>
  <translation>已保留，%1 dB：%2</translation></message>
<message><source>Dropped, %1 dB: %2</source>
  <translation>已舍弃，%1 dB：%2</translation></message>
<message><source>Top-1</source>
  <translation>Top-1</translation></message>
<message><source>Agreement with float</source>
  <translation>与浮点的一致率</translation></message>
<message><source>The simulated loss on the training batches went from %1 to %2.</source>
  <translation>训练批次上的仿真损失从 %1 变为 %2。</translation></message>
<message><source>Stopped after %1 of %2 steps.</source>
  <translation>已在第 %1 步后停止，共 %2 步。</translation></message>
<message><source>Finished.</source>
  <translation>已完成。</translation></message>
<message><source>Deploy to score it on other samples.</source>
  <translation>部署后可在其他样本上评分。</translation></message>
<message><source>Quantization-Aware Training</source>
  <translation>量化感知训练</translation></message>
<message><source>Trains the weights of the quantized layers, starting from the recipe's refined or trained ones if it has any. They are saved with the project.</source>
  <translation>训练量化层的权重；若配方已有精调或训练过的权重，则以其为起点。权重随项目保存。</translation></message>
<message><source>&amp;Stop</source>
  <translation>停止(&amp;S)</translation></message>
<message><source>Res&amp;ume</source>
  <translation>继续(&amp;U)</translation></message>
<message><source>&amp;Train</source>
  <translation>训练(&amp;T)</translation></message>
<message><source>The labels</source>
  <translation>标签</translation></message>
<message><source>The float model</source>
  <translation>浮点模型</translation></message>
<message><source>About how many quantization steps a weight may move in one update. It falls to zero.</source>
  <translation>权重每次更新大约可移动的量化步数。该值会逐渐降至零。</translation></message>
<message><source>&amp;Data</source>
  <translation>数据(&amp;D)</translation></message>
<message><source>&amp;Learn from</source>
  <translation>学习对象(&amp;L)</translation></message>
<message><source>St&amp;eps</source>
  <translation>步数(&amp;E)</translation></message>
<message><source>&amp;Batch size</source>
  <translation>批大小(&amp;B)</translation></message>
<message><source>&amp;Rate</source>
  <translation>学习率(&amp;R)</translation></message>
<message><source>Training</source>
  <translation>正在训练</translation></message>
<message><source>Train</source>
  <translation>训练</translation></message>
<message><source>Progress</source>
  <translation>进度</translation></message>
<message><source>Close</source>
  <translation>关闭</translation></message>
<message><source>cannot encode the screenshot</source>
  <translation>无法编码截图</translation></message>
<message><source>'{}' is a trace; open it with inspect</source>
  <translation>“{}”是跟踪记录；请用 inspect 打开</translation></message>
<message><source>Welcome</source>
  <translation>欢迎</translation></message>
<message><source>Copied: %1</source>
  <translation>已复制：%1</translation></message>
<message><source>&amp;File</source>
  <translation>文件(&amp;F)</translation></message>
<message><source>&amp;Open…</source>
  <translation>打开(&amp;O)…</translation></message>
<message><source>Open &amp;by Name…</source>
  <translation>按名称打开(&amp;B)…</translation></message>
<message><source>Open Rece&amp;nt</source>
  <translation>最近打开(&amp;N)</translation></message>
<message><source>&amp;Examples</source>
  <translation>示例(&amp;E)</translation></message>
<message><source>Fashion-MNIST sample, with data</source>
  <translation>Fashion-MNIST 示例（含数据）</translation></message>
<message><source>Shape detector, with data</source>
  <translation>形状检测器（含数据）</translation></message>
<message><source>Keyword spotter, with data</source>
  <translation>关键词识别器（含数据）</translation></message>
<message><source>Load &amp;Weights…</source>
  <translation>加载权重(&amp;W)…</translation></message>
<message><source>&amp;Reload</source>
  <translation>重新加载(&amp;R)</translation></message>
<message><source>&amp;Save Project</source>
  <translation>保存项目(&amp;S)</translation></message>
<message><source>Save Project &amp;As…</source>
  <translation>项目另存为(&amp;A)…</translation></message>
<message><source>Export &amp;Program…</source>
  <translation>导出程序(&amp;P)…</translation></message>
<message><source>Export Program and &amp;Weights…</source>
  <translation>导出程序和权重(&amp;W)…</translation></message>
<message><source>Export In&amp;termediates…</source>
  <translation>导出中间文件(&amp;T)…</translation></message>
<message><source>Export &amp;Firmware Sources…</source>
  <translation>导出固件源码(&amp;F)…</translation></message>
<message><source>Export for &amp;Model Explorer…</source>
  <translation>导出到 Model Explorer(&amp;M)…</translation></message>
<message><source>Export Re&amp;cipe…</source>
  <translation>导出配方(&amp;C)…</translation></message>
<message><source>&amp;Import Recipe…</source>
  <translation>导入配方(&amp;I)…</translation></message>
<message><source>&amp;Quit</source>
  <translation>退出(&amp;Q)</translation></message>
<message><source>Export &amp;View</source>
  <translation>导出视图(&amp;V)</translation></message>
<message><source>Report as HTML</source>
  <translation>报告（HTML）</translation></message>
<message><source>Graph as PNG</source>
  <translation>计算图（PNG）</translation></message>
<message><source>Graph as SVG</source>
  <translation>计算图（SVG）</translation></message>
<message><source>Graph as DOT</source>
  <translation>计算图（DOT）</translation></message>
<message><source>Nodes as CSV</source>
  <translation>节点（CSV）</translation></message>
<message><source>&amp;Edit</source>
  <translation>编辑(&amp;E)</translation></message>
<message><source>Redo</source>
  <translation>重做</translation></message>
<message><source>&amp;Copy Names</source>
  <translation>复制名称(&amp;C)</translation></message>
<message><source>Copy as Command &amp;Line</source>
  <translation>复制为命令行(&amp;L)</translation></message>
<message><source>&amp;Find Layer</source>
  <translation>查找层(&amp;F)</translation></message>
<message><source>Reset &amp;Node Settings</source>
  <translation>重置节点设置(&amp;N)</translation></message>
<message><source>&amp;View</source>
  <translation>视图(&amp;V)</translation></message>
<message><source>Command &amp;Palette…</source>
  <translation>命令面板(&amp;P)…</translation></message>
<message><source>Pa&amp;nels</source>
  <translation>面板(&amp;N)</translation></message>
<message><source>&amp;Reset Layout</source>
  <translation>重置布局(&amp;R)</translation></message>
<message><source>Go to the Graph</source>
  <translation>转到计算图</translation></message>
<message><source>Go to the Inspector</source>
  <translation>转到检查器</translation></message>
<message><source>Go to the Reports</source>
  <translation>转到报告</translation></message>
<message><source>Source &amp;Editor…</source>
  <translation>源代码编辑器(&amp;E)…</translation></message>
<message><source>&amp;Model</source>
  <translation>模型(&amp;M)</translation></message>
<message><source>Deploy</source>
  <translation>部署</translation></message>
<message><source>&amp;Devices…</source>
  <translation>设备(&amp;D)…</translation></message>
<message><source>&amp;Calibration Data…</source>
  <translation>校准数据(&amp;C)…</translation></message>
<message><source>&amp;Test Data…</source>
  <translation>测试数据(&amp;T)…</translation></message>
<message><source>&amp;Board…</source>
  <translation>开发板(&amp;B)…</translation></message>
<message><source>Target &amp;Options…</source>
  <translation>目标选项(&amp;O)…</translation></message>
<message><source>Input &amp;Shapes…</source>
  <translation>输入形状(&amp;S)…</translation></message>
<message><source>Add a Model as a Method…</source>
  <translation>将模型添加为方法…</translation></message>
<message><source>Oldest &amp;Runtime</source>
  <translation>最低运行时版本(&amp;R)</translation></message>
<message><source>ExecuTorch %1</source>
  <translation>ExecuTorch %1</translation></message>
<message><source>Trace Cloc&amp;k…</source>
  <translation>跟踪时钟(&amp;K)…</translation></message>
<message><source>Model &amp;Properties</source>
  <translation>模型属性(&amp;P)</translation></message>
<message><source>Trace Clock</source>
  <translation>跟踪时钟</translation></message>
<message><source>Ticks on the device, in MHz:</source>
  <translation>设备的节拍频率（MHz）：</translation></message>
<message><source>&amp;Help</source>
  <translation>帮助(&amp;H)</translation></message>
<message><source>&amp;About Lowerdeck</source>
  <translation>关于 Lowerdeck(&amp;A)</translation></message>
<message><source>About Lowerdeck</source>
  <translation>关于 Lowerdeck</translation></message>
<message><source>Lowerdeck %1 compiles PyTorch models into ExecuTorch programs.

It is free software under the GNU GPL, version 3, and is built on Qt, Graphviz, QCustomPlot and LibTorch.</source>
  <translation>Lowerdeck %1 将 PyTorch 模型编译为 ExecuTorch 程序。

它是以 GNU GPL 第 3 版发布的自由软件，基于 Qt、Graphviz、QCustomPlot 和 LibTorch 构建。</translation></message>
<message><source>Choose…</source>
  <translation>选择…</translation></message>
<message><source>None</source>
  <translation>无</translation></message>
<message><source>Edit This Board…</source>
  <translation>编辑此开发板…</translation></message>
<message><source>Describe Your Board…</source>
  <translation>描述您的开发板…</translation></message>
<message><source>its RAM, flash and clock</source>
  <translation>RAM、闪存和时钟</translation></message>
<message><source>Microcontrollers</source>
  <translation>微控制器</translation></message>
<message><source>Linux boards</source>
  <translation>Linux 开发板</translation></message>
<message><source>Phones</source>
  <translation>手机</translation></message>
<message><source>RAM %1</source>
  <translation>RAM %1</translation></message>
<message><source>Toolbar</source>
  <translation>工具栏</translation></message>
<message><source>Dim order</source>
  <translation>维度顺序</translation></message>
<message><source>Inputs, outputs</source>
  <translation>输入、输出</translation></message>
<message><source>Integer</source>
  <translation>整数</translation></message>
<message><source>Method</source>
  <translation>方法</translation></message>
<message><source>Calibration data</source>
  <translation>校准数据</translation></message>
<message><source>Run the test data on the device, and chart the result (%1)</source>
  <translation>在设备上运行测试数据，并将结果绘成图表（%1）</translation></message>
<message><source>Of the program's 4-D inputs and outputs: contiguous or channels-last</source>
  <translation>程序四维输入和输出的维度顺序：contiguous 或 channels-last</translation></message>
<message><source>Take and return integers, with no conversion at either end. Needs a quantized model.</source>
  <translation>输入和输出均为整数，两端不做转换。需要量化模型。</translation></message>
<message><source>Target options</source>
  <translation>目标选项</translation></message>
<message><source>own</source>
  <translation>自带</translation></message>
<message><source>as the model was quantized</source>
  <translation>沿用模型自身的量化</translation></message>
<message><source>New Tab</source>
  <translation>新建标签页</translation></message>
<message><source>Next Tab</source>
  <translation>下一个标签页</translation></message>
<message><source>Previous Tab</source>
  <translation>上一个标签页</translation></message>
<message><source>Close Tab</source>
  <translation>关闭标签页</translation></message>
<message><source>&amp;Theme</source>
  <translation>主题(&amp;T)</translation></message>
<message><source>Light</source>
  <translation>浅色</translation></message>
<message><source>Dark</source>
  <translation>深色</translation></message>
<message><source>&amp;Language</source>
  <translation>语言(&amp;L)</translation></message>
<message><source>Open models</source>
  <translation>已打开的模型</translation></message>
<message><source>Unsaved Work</source>
  <translation>未保存的工作</translation></message>
<message><source>Lowerdeck ended before the work on %1 was saved. Recover its recipe and runs?</source>
  <translation>Lowerdeck 退出前未保存对 %1 的工作。要恢复其配方和运行记录吗？</translation></message>
<message><source>Recover</source>
  <translation>恢复</translation></message>
<message><source>Discard</source>
  <translation>丢弃</translation></message>
<message><source>Ask Me Next Time</source>
  <translation>下次再问</translation></message>
<message><source>Saved %1. Its README.md says what to do next.</source>
  <translation>已保存 %1。其中的 README.md 说明了后续步骤。</translation></message>
<message><source>Saved %1</source>
  <translation>已保存 %1</translation></message>
<message><source>Reports</source>
  <translation>报告</translation></message>
<message><source>A trace holds times, but no graph</source>
  <translation>跟踪记录只有耗时，没有计算图</translation></message>
<message><source>They are under Speed. To see times on the graph, open the model or its .pte and press Deploy.</source>
  <translation>它们在“速度”页。要在图上查看耗时，请打开模型或其 .pte 并按“部署”。</translation></message>
<message><source>No graph yet</source>
  <translation>尚无计算图</translation></message>
<message><source>It appears once a recipe builds. Change the settings in the toolbar or in Layers.</source>
  <translation>配方构建成功后即会显示。请在工具栏或“层”中更改设置。</translation></message>
<message><source>Inferences traced: %1</source>
  <translation>已跟踪的推理次数：%1</translation></message>
<message><source>no program without %1</source>
  <translation>缺少 %1，无法生成程序</translation></message>
<message><source>no program</source>
  <translation>无程序</translation></message>
<message><source>waiting for %1</source>
  <translation>正在等待 %1</translation></message>
<message><source>compiling took %1</source>
  <translation>编译耗时 %1</translation></message>
<message><source>Nothing to inspect</source>
  <translation>没有可检查的内容</translation></message>
<message><source>Open a model, then select one of its nodes.</source>
  <translation>请打开模型，然后选择一个节点。</translation></message>
<message><source>Drag an end to clip %1.</source>
  <translation>拖动一端以截断 %1。</translation></message>
<message><source>It shares its range with %1. Drag an end to clip both.</source>
  <translation>它与 %1 共用范围。拖动一端可同时截断两者。</translation></message>
<message><source>The back end fixes this range.</source>
  <translation>此范围由后端固定。</translation></message>
<message><source>Clip %1</source>
  <translation>截断 %1</translation></message>
<message><source>Reset Range of %1</source>
  <translation>重置 %1 的范围</translation></message>
<message><source>Copy Names</source>
  <translation>复制名称</translation></message>
<message><source>its outputs do not change with the input</source>
  <translation>其输出不随输入变化</translation></message>
<message><source>{} values of out{} are not finite</source>
  <translation>有 {} 个值在 out{} 中不是有限数</translation></message>
<message><source>out{} is at {} dB against the simulation</source>
  <translation>out{} 相对于模拟为 {} dB</translation></message>
<message><source>{} of {} values of out{} are not the simulation's</source>
  <translation>有 {} 个值（共 {} 个）在 out{} 中与模拟不同</translation></message>
<message><source>{} is faulty, so nothing is scored: {}; check that its firmware suits the program, and that an NPU reaches the program and the pools with no stale cache between</source>
  <translation>{} 有故障，因此不评分：{}; 请检查固件是否适合该程序，以及 NPU 能否在没有过期缓存的情况下访问程序和内存池</translation></message>
<message><source>nothing is scored, since {} gave the same outputs for all {} samples: it is faulty, unless the program ignores its input, which this computer cannot try</source>
  <translation>不评分，因为 {} 对全部 {} 个样本给出相同输出：除非程序忽略其输入（本机无法验证），否则设备有故障</translation></message>
<message><source>the decoder's answer does not fit its input</source>
  <translation>解码器的结果与其输入不符</translation></message>
<message><source>Generating text</source>
  <translation>正在生成文本</translation></message>
<message><source>the latency may leave out the NPU's time: the CPU counted {} cycles, fewer than the NPU takes; use a counter that runs on while the core sleeps</source>
  <translation>延迟可能未计入 NPU 的时间：CPU 计得 {} 个周期，少于 NPU 所需; 请使用内核休眠时仍计数的计数器</translation></message>
<message><source>{} was throttled, so its times may be too long: {}</source>
  <translation>{} 曾降频，耗时可能偏长：{}</translation></message>
<message><source>its clock is not known; set the board's, or save the trace to see its ticks</source>
  <translation>其时钟未知; 请设置开发板的时钟，或保存跟踪文件以查看时钟周期数</translation></message>
<message><source>it is of another program</source>
  <translation>它属于另一个程序</translation></message>
<message><source>{} gave no trace to save</source>
  <translation>{} 未返回可保存的跟踪记录</translation></message>
<message><source>the device's trace gives no profile</source>
  <translation>无法从设备的跟踪记录得出性能数据</translation></message>
<message><source>cannot read the program</source>
  <translation>无法读取程序</translation></message>
<message><source>{} gave no outputs</source>
  <translation>{} 未返回输出</translation></message>
<message><source>{} cannot resize inputs, so it ran a program for the example's sizes alone</source>
  <translation>{} 无法调整输入尺寸，因此运行的程序仅适用于示例尺寸</translation></message>
<message><source>LibTorch simulates a model, not a finished program; use evaluate on the model</source>
  <translation>LibTorch 只能仿真模型，不能仿真成品程序；请对模型使用 evaluate</translation></message>
<message><source>the program needs the delegate {}, and {} has only {}</source>
  <translation>程序需要委托 {}，而 {} 只有 {}</translation></message>
<message><source>{} has no kernel for {}; name a kernel library that has it</source>
  <translation>{} 没有 {} 的内核；请指定包含它的内核库</translation></message>
<message><source>the program takes {} KiB, and {} has room for {} KiB</source>
  <translation>程序占用 {} KiB，而 {} 只能容纳 {} KiB</translation></message>
<message><source>the program's tensors need {} KiB of memory, and {} has {} KiB for them</source>
  <translation>程序的张量需要 {} KiB 内存，而 {} 只能提供 {} KiB</translation></message>
<message><source>the program was compiled with {} {}, and {} would run it with {}; use an SDK that is at least as new</source>
  <translation>程序由 {} {} 编译，而 {} 将用 {} 运行它；请使用不低于编译版本的 SDK</translation></message>
<message><source>{} has ExecuTorch {}, and the program is for {}; set the oldest runtime to {}</source>
  <translation>{} 上是 ExecuTorch {}，而程序面向 {}；请将最低运行时版本设为 {}</translation></message>
<message><source>{} has ExecuTorch {}, and programs are tested from {} on</source>
  <translation>{} 上是 ExecuTorch {}，而程序只在 {} 及以上版本测试过</translation></message>
<message><source>the program is for {}, but {} ({}) runs {}; change the target</source>
  <translation>程序面向 {}，但 {}（{}）运行的是 {}；请更改目标</translation></message>
<message><source>{} cannot run the program</source>
  <translation>{} 无法运行该程序</translation></message>
<message><source>{} has a {}; compile with --option helium={}</source>
  <translation>{} 使用 {}；请用 --option helium={} 编译</translation></message>
<message><source>the program's weights are in a .ptd file; put that beside it, under the same name</source>
  <translation>程序的权重在 .ptd 文件中；请将其以相同名称放在程序旁边</translation></message>
<message><source>{} cannot take a separate .ptd file</source>
  <translation>{} 不接受单独的 .ptd 文件</translation></message>
<message><source>{} {} of the program is {}, which Lowerdeck cannot convert</source>
  <translation>程序的 {} {} 是 {}，Lowerdeck 无法转换</translation></message>
<message><source>input{} is dynamic, and runs at its largest shape, {}</source>
  <translation>input{} 是动态的，将以其最大形状 {} 运行</translation></message>
<message><source>there is no trace to save: this runs in {}, whose times say nothing of the target</source>
  <translation>没有可保存的跟踪记录：此次在 {} 中运行，其耗时不代表目标</translation></message>
<message><source>Running the samples</source>
  <translation>正在运行样本</translation></message>
<message><source>the device's answer for sample {} does not fit the program</source>
  <translation>设备对样本 {} 返回的结果与程序不符</translation></message>
<message><source>output {} has {} bytes for sample {}, but its type {} needs {}</source>
  <translation>输出 {0} 在样本 {2} 上有 {1} 字节，但其类型 {3} 需要 {4} 字节</translation></message>
<message><source>cannot score '{}'</source>
  <translation>无法为“{}”评分</translation></message>
<message><source>it was cancelled, so only the first {} of {} samples are scored</source>
  <translation>已取消，因此只对前 {} 个样本评分（共 {} 个）</translation></message>
<message><source>the device answered {} of {} samples</source>
  <translation>设备只返回了 {} / {} 个样本的结果</translation></message>
<message><source>Timing other sizes</source>
  <translation>正在测量其他尺寸</translation></message>
<message><source>partition {} has not been through its vendor's compiler</source>
  <translation>分区 {} 尚未经过厂商编译器编译</translation></message>
<message><source>a finished program for {} cannot run on this computer, since only the NPU understands it; evaluate its model to simulate it</source>
  <translation>面向 {} 的成品程序只有 NPU 能执行，无法在本机运行；如需仿真，请评估其模型</translation></message>
<message><source>the device's outputs do not fit the program</source>
  <translation>设备的输出与程序不符</translation></message>
<message><source>Transcribing</source>
  <translation>正在转录</translation></message>
<message><source>'{}' has no transcript, though other clips have</source>
  <translation>“{}”没有转录文本，而其他音频有</translation></message>
<message><source>--device names '{}' twice</source>
  <translation>--device 两次指定了“{}”</translation></message>
<message><source>--split needs --device for each of two or more identical devices</source>
  <translation>--split 需要用 --device 分别指定两台或更多相同的设备</translation></message>
<message><source>the simulation in LibTorch has no option '{}'</source>
  <translation>LibTorch 仿真没有选项“{}”</translation></message>
<message><source>Lowerdeck has stored no samples on %1.</source>
  <translation>Lowerdeck 未在 %1 上存放样本。</translation></message>
<message><source>The samples and programs in %1 on %2 were removed.</source>
  <translation>已删除 %2 上 %1 中的样本和程序。</translation></message>
<message><source>it has no PyTorch</source>
  <translation>其中没有 PyTorch</translation></message>
<message><source>Looking for devices</source>
  <translation>正在查找设备</translation></message>
<message><source>{} needs no agreement to overwrite a firmware</source>
  <translation>{} 无需同意即可覆盖固件</translation></message>
<message><source>a URL keeps no settings; save it with `devices add` first</source>
  <translation>URL 不保存设置; 请先用 `devices add` 保存</translation></message>
<message><source>the build would be compared with itself; choose another device or reference</source>
  <translation>该构建将与自身比较；请选择其他设备或参照</translation></message>
<message><source>the reference recipe does not build</source>
  <translation>参考配方无法构建</translation></message>
<message><source>no tap works on {}</source>
  <translation>{} 上没有可用的观测点</translation></message>
<message><source>'{}' cannot be tapped</source>
  <translation>无法在“{}”设置观测点</translation></message>
<message><source>taps change what {} computes: with them, out{} is {} dB from what it is without</source>
  <translation>观测点改变了 {} 的计算结果：设置后，out{} 相对于未设置时的 SNR 为 {} dB</translation></message>
<message><source>there are no samples to run; name test data or calibration data</source>
  <translation>没有可运行的样本；请指定测试数据或校准数据</translation></message>
<message><source>a search needs test data; choose it in the toolbar</source>
  <translation>搜索需要测试数据；请在工具栏中选择</translation></message>
<message><source>starting</source>
  <translation>正在启动</translation></message>
<message><source>building</source>
  <translation>构建</translation></message>
<message><source>checking</source>
  <translation>正在检查</translation></message>
<message><source>it was cancelled</source>
  <translation>已取消</translation></message>
<message><source>looking for cures</source>
  <translation>正在寻找解决办法</translation></message>
<message><source>Waiting for the device</source>
  <translation>正在等待设备</translation></message>
<message><source>Connecting</source>
  <translation>正在连接</translation></message>
<message><source>Use the Board's Kernels</source>
  <translation>使用开发板的内核</translation></message>
<message><source>the deployment failed</source>
  <translation>部署失败</translation></message>
<message><source>the deployment on {} failed</source>
  <translation>在 {} 上部署失败</translation></message>
<message><source>deploying</source>
  <translation>部署</translation></message>
<message><source>opening this would run '{}', and that needs your agreement</source>
  <translation>打开它会运行“{}”，需要你的同意</translation></message>
<message><source>opening</source>
  <translation>打开</translation></message>
<message><source>Drop Edits That No Longer Match</source>
  <translation>移除不再匹配的编辑</translation></message>
<message><source>reloading</source>
  <translation>重新加载</translation></message>
<message><source>Merge Saved Changes</source>
  <translation>合并已保存的更改</translation></message>
<message><source>Show %1</source>
  <translation>显示 %1</translation></message>
<message><source>exporting</source>
  <translation>导出</translation></message>
<message><source>the export failed</source>
  <translation>导出失败</translation></message>
<message><source>reading samples</source>
  <translation>读取样本</translation></message>
<message><source>'{}' must be a list of paths</source>
  <translation>“{}”必须是路径列表</translation></message>
<message><source>'location' is missing</source>
  <translation>缺少“location”</translation></message>
<message><source>in '{}'</source>
  <translation>在“{}”中</translation></message>
<message><source>expected a list</source>
  <translation>应为列表</translation></message>
<message><source>'model' is missing</source>
  <translation>缺少“model”</translation></message>
<message><source>cannot read the project '{}'</source>
  <translation>无法读取项目“{}”</translation></message>
<message><source>unsaved work is not safe from a crash</source>
  <translation>未保存的工作在崩溃时可能丢失</translation></message>
<message><source>that run had no data</source>
  <translation>该次运行没有数据</translation></message>
<message><source>that run is not of what is open</source>
  <translation>该次运行不属于当前打开的内容</translation></message>
<message><source>a finished program has no float model</source>
  <translation>成品程序没有浮点模型</translation></message>
<message><source>Restore Run %1</source>
  <translation>恢复运行 %1</translation></message>
<message><source>Running the float model</source>
  <translation>正在运行浮点模型</translation></message>
<message><source>installing</source>
  <translation>安装</translation></message>
<message><source>Running the program</source>
  <translation>正在运行程序</translation></message>
<message><source>the program as it is</source>
  <translation>原样的程序</translation></message>
<message><source>Tapping every tensor</source>
  <translation>正在抽取每个张量</translation></message>
<message><source>every tensor tapped</source>
  <translation>抽取每个张量</translation></message>
<message><source>Moving operators off the delegate</source>
  <translation>正在将算子移出委托</translation></message>
<message><source>'{}' off the delegate</source>
  <translation>不委托“{}”</translation></message>
<message><source>'{}' to '{}' off the delegate</source>
  <translation>不委托“{}”至“{}”</translation></message>
<message><source>Making a reproducer</source>
  <translation>正在生成复现用例</translation></message>
<message><source>it cannot be cut out</source>
  <translation>无法将其提取出来</translation></message>
<message><source>the fault does not show outside the whole model</source>
  <translation>该故障仅在完整模型中出现</translation></message>
<message><source>bisect compares a device with the simulation in LibTorch; name another device</source>
  <translation>二分定位将设备与 LibTorch 仿真进行比较；请指定其他设备</translation></message>
<message><source>Trying cures</source>
  <translation>正在尝试解决办法</translation></message>
<message><source>Exact</source>
  <translation>精确</translation></message>
<message><source>The same function, up to rounding.</source>
  <translation>除舍入外功能相同。</translation></message>
<message><source>Your application may have to follow this change.</source>
  <translation>您的应用程序可能需要随之修改。</translation></message>
<message><source>Approximate</source>
  <translation>近似</translation></message>
<message><source>It changes what the model computes.</source>
  <translation>这会改变模型的计算内容。</translation></message>
<message><source>%1 is at fault</source>
  <translation>%1 有故障</translation></message>
<message><source>The device agrees with the simulation</source>
  <translation>设备与仿真一致</translation></message>
<message><source>The device differs, but moving no one operator cures it</source>
  <translation>设备结果不同，但移走任何单个算子都无法消除</translation></message>
<message><source>fewer levels: %1</source>
  <translation>更少的量化级：%1</translation></message>
<message><source>pruned: %1</source>
  <translation>已剪枝：%1</translation></message>
<message><source>low rank: %1</source>
  <translation>低秩：%1</translation></message>
<message><source>2:4 sparse: %1</source>
  <translation>2:4 稀疏：%1</translation></message>
<message><source>distilled</source>
  <translation>已蒸馏</translation></message>
<message><source>Relative error</source>
  <translation>相对误差</translation></message>
<message><source>Not delegated</source>
  <translation>未委托</translation></message>
<message><source>Work delegated</source>
  <translation>已委托的工作量</translation></message>
<message><source>Converted</source>
  <translation>转换量</translation></message>
<message><source>SNR, simulated</source>
  <translation>SNR，仿真</translation></message>
<message><source>As it is</source>
  <translation>现状</translation></message>
<message><source>Nothing that was tried helps</source>
  <translation>尝试过的方法均无效</translation></message>
<message><source>builds tried: %1</source>
  <translation>已尝试的构建：%1</translation></message>
<message><source>SNR against the float model; samples: %1</source>
  <translation>相对浮点模型的 SNR；样本：%1</translation></message>
<message><source>Loss</source>
  <translation>损失</translation></message>
<message><source>In points against the float model</source>
  <translation>相对浮点模型的点数</translation></message>
<message><source>Held out</source>
  <translation>留出集</translation></message>
<message><source>Misses the limits: %1</source>
  <translation>不满足限制：%1</translation></message>
<message><source>Candidate %1 wins</source>
  <translation>候选 %1 胜出</translation></message>
<message><source>samples: %1, and %2 held out</source>
  <translation>样本：%1，另留出 %2</translation></message>
<message><source>Outcome</source>
  <translation>结果</translation></message>
<message><source>SNR against the simulation</source>
  <translation>相对仿真的 SNR</translation></message>
<message><source>Differs</source>
  <translation>不同</translation></message>
<message><source>Agrees</source>
  <translation>一致</translation></message>
<message><source>The reproducer.</source>
  <translation>复现用例。</translation></message>
<message><source>runs: %1</source>
  <translation>运行次数：%1</translation></message>
<message><source>Choose test data to see accuracy</source>
  <translation>选择测试数据以查看准确率</translation></message>
<message><source>Accuracy is %1; samples: %2</source>
  <translation>准确率为 %1；样本：%2</translation></message>
<message><source>split the stride</source>
  <translation>拆分步长</translation></message>
<message><source>pad separately</source>
  <translation>单独填充</translation></message>
<message><source>split the kernel</source>
  <translation>拆分卷积核</translation></message>
<message><source>split the groups</source>
  <translation>拆分分组</translation></message>
<message><source>lower the rank</source>
  <translation>降低维数</translation></message>
<message><source>slice the transpose</source>
  <translation>切分转置</translation></message>
<message><source>use a cheaper activation</source>
  <translation>使用更简单的激活函数</translation></message>
<message><source>resize by repeating pixels</source>
  <translation>通过重复像素来缩放</translation></message>
<message><source>take and return integers</source>
  <translation>输入和输出使用整数</translation></message>
<message><source>take and return images channels-last</source>
  <translation>输入和输出图像使用 channels-last</translation></message>
<message><source>return tiny partitions to the CPU</source>
  <translation>将极小的分区交还 CPU</translation></message>
<message><source>Trying remedies</source>
  <translation>正在尝试补救措施</translation></message>
<message><source>Combining remedies</source>
  <translation>正在组合补救措施</translation></message>
<message><source>a remedy does not compile</source>
  <translation>有一项补救措施无法编译</translation></message>
<message><source>no vendor's compiler has seen these remedies</source>
  <translation>这些补救措施未经厂商编译器检验</translation></message>
<message><source>a reproducer needs a folder's name</source>
  <translation>复现用例需要文件夹名称</translation></message>
<message><source>'{}' is in the way; a reproducer needs a new or empty folder</source>
  <translation>“{}”已被占用；复现用例需要新的或空的文件夹</translation></message>
<message><source>no candidate runs</source>
  <translation>没有候选可以运行</translation></message>
<message><source>there is no latency for {} here, so the candidates are ordered by their work</source>
  <translation>此处没有 {} 的延迟数据，因此候选按工作量排序</translation></message>
<message><source>the RAM limit leaves out what {} itself takes</source>
  <translation>RAM 限制不包括 {} 自身占用的内存</translation></message>
<message><source>Trying recipes</source>
  <translation>正在尝试配方</translation></message>
<message><source>the model was not compressed</source>
  <translation>模型未被压缩</translation></message>
<message><source>Confirming on held-out samples</source>
  <translation>正在用留出样本确认</translation></message>
<message><source>the winner cannot be confirmed</source>
  <translation>无法确认胜出者</translation></message>
<message><source>compressing needs calibration data</source>
  <translation>压缩需要校准数据</translation></message>
<message><source>with no calibration data, ranges come from the test data, held-out samples included</source>
  <translation>没有校准数据，范围来自测试数据（含留出样本）</translation></message>
<message><source>with no calibration data, ranges come from the test data</source>
  <translation>没有校准数据，范围来自测试数据</translation></message>
<message><source>Comparing targets</source>
  <translation>正在比较目标</translation></message>
<message><source>the data gives no score '{}'; it gives {}</source>
  <translation>数据没有“{}”指标；可用的有 {}</translation></message>
<message><source>a search needs {} samples or more, not {}</source>
  <translation>搜索至少需要 {} 个样本，而不是 {} 个</translation></message>
<message><source>the search has stopped with {} results kept, and goes on if started again</source>
  <translation>搜索已停止，保留了 {} 个结果，再次启动即可继续</translation></message>
<message><source>a candidate was left out</source>
  <translation>已略过一个候选</translation></message>
<message><source>the program's size is not known</source>
  <translation>程序大小未知</translation></message>
<message><source>the bundle would be too large</source>
  <translation>打包文件会过大</translation></message>
<message><source>{} is not a microcontroller's board</source>
  <translation>{} 不是微控制器开发板</translation></message>
<message><source>no microcontroller has the delegate {}; choose the target cpu, or its NPU's</source>
  <translation>没有微控制器具备委托 {}；请选择目标 cpu 或其 NPU 对应的目标</translation></message>
<message><source>the build has not been through its vendor's compiler</source>
  <translation>此构建尚未经过厂商编译器编译</translation></message>
<message><source>%1 MHz</source>
  <translation>%1 MHz</translation></message>
<message><source>{} and {} both name '{}', which would be overwritten</source>
  <translation>{} 和 {} 都指向“{}”，它将被覆盖</translation></message>
<message><source>{} names '{}', a file of another kind, which would be overwritten; choose another name, or delete it first</source>
  <translation>{} 指向的“{}”是另一类文件，它将被覆盖；请另选名称，或先将其删除</translation></message>
<message><source>{} needs a folder's name</source>
  <translation>{} 需要文件夹名</translation></message>
<message><source>{} needs a file name</source>
  <translation>{} 需要文件名</translation></message>
<message><source>cannot write '{}': its folder does not exist</source>
  <translation>无法写入“{}”：其所在文件夹不存在</translation></message>
<message><source>cannot open '{}'</source>
  <translation>无法打开“{}”</translation></message>
<message><source>'{}' is not a trace of the method '{}' of '{}'</source>
  <translation>“{0}”不是“{2}”中方法“{1}”的跟踪记录</translation></message>
<message><source>CifarNet (CIFAR-10)</source>
  <translation>CifarNet（CIFAR-10）</translation></message>
<message><source>MobileNetV2 (ImageNet)</source>
  <translation>MobileNetV2（ImageNet）</translation></message>
<message><source>MLPerf Tiny image classification (ResNet-8)</source>
  <translation>MLPerf Tiny 图像分类（ResNet-8）</translation></message>
<message><source>MLPerf Tiny keyword spotting (DS-CNN)</source>
  <translation>MLPerf Tiny 关键词识别（DS-CNN）</translation></message>
<message><source>MLPerf Tiny visual wake words (MobileNetV1)</source>
  <translation>MLPerf Tiny 视觉唤醒词（MobileNetV1）</translation></message>
<message><source>MLPerf Tiny anomaly detection (autoencoder)</source>
  <translation>MLPerf Tiny 异常检测（自编码器）</translation></message>
<message><source>Add a tensor to itself</source>
  <translation>张量与自身相加</translation></message>
<message><source>Add two tensors</source>
  <translation>两个张量相加</translation></message>
<message><source>Two int32 inputs, two outputs</source>
  <translation>两个 int32 输入，两个输出</translation></message>
<message><source>Softmax</source>
  <translation>Softmax</translation></message>
<message><source>'{}' is exported already, and takes no other inputs</source>
  <translation>“{}”已经导出，不接受其他输入</translation></message>
<message><source>'{}' holds its own weights; only a .py or a named model takes others</source>
  <translation>“{}”自带权重；只有 .py 模型或按名称打开的模型可使用其他权重</translation></message>
<message><source>cannot export '{}'</source>
  <translation>无法导出“{}”</translation></message>
<message><source>cannot create a folder in '{}': {}</source>
  <translation>无法在“{}”中创建文件夹：{}</translation></message>
<message><source>the exporter is of another version</source>
  <translation>导出器版本不符</translation></message>
<message><source>the exporter's report is damaged</source>
  <translation>导出器的报告已损坏</translation></message>
<message><source>Exporting the model with Python</source>
  <translation>正在用 Python 导出模型</translation></message>
<message><source>'{}' ended with code {} and no result</source>
  <translation>“{}”以代码 {} 结束，且没有结果</translation></message>
<message><source>'{}' ended with code {}: {}</source>
  <translation>“{}”以代码 {} 结束：{}</translation></message>
<message><source>the tokenizer failed: {}</source>
  <translation>分词器失败：{}</translation></message>
<message><source>the labels seem not to be in the model's order: these answers score {}%, and {}% with {}</source>
  <translation>标签顺序似乎与模型不符：这些回答得分 {}%，得分可达 {}%，只需使用 {}</translation></message>
<message><source>tried so on some samples, the float model scores {}%</source>
  <translation>按此方式在部分样本上试用，浮点模型得分 {}%</translation></message>
<message><source>the data seems to be read in another way than the model was trained: on some samples the float model scores {}%, and {}% with {}</source>
  <translation>数据的读取方式似乎与训练时不同：在部分样本上浮点模型得分 {}%，得分可达 {}%，只需使用 {}</translation></message>
<message><source>even the float model scores near chance, and no usual preprocessing or order of labels mends that</source>
  <translation>连浮点模型的得分也接近随机，常见的预处理和标签顺序都无法改善</translation></message>
<message><source>'{}' is not executable; put its interpreter before it</source>
  <translation>“{}”不可执行；请在前面加上其解释器</translation></message>
<message><source>'{}' is not on the PATH</source>
  <translation>“{}”不在 PATH 中</translation></message>
<message><source>'{}' is not on the PATH; write './{}', or put its interpreter before it</source>
  <translation>“{}”不在 PATH 中；请写成“./{}”，或在前面加上其解释器</translation></message>
<message><source>it exited with status {}</source>
  <translation>它以状态 {} 退出</translation></message>
<message><source>it exited with status {}: {}</source>
  <translation>它以状态 {} 退出：{}</translation></message>
<message><source>there is no folder '{}' to run it in</source>
  <translation>工作目录“{}”不存在</translation></message>
<message><source>cannot use the scorer '{}'</source>
  <translation>无法使用评分程序“{}”</translation></message>
<message><source>Running your scorer</source>
  <translation>正在运行自定义评分程序</translation></message>
<message><source>the scorer '{}' failed</source>
  <translation>评分程序“{}”失败</translation></message>
<message><source>a sample has {} target values, but the first output is {}</source>
  <translation>一个样本有 {} 个目标值，但第一个输出是 {}</translation></message>
<message><source>the labels are not class numbers</source>
  <translation>标签不是类别编号</translation></message>
<message><source>an embedding needs one label, not {}</source>
  <translation>一个嵌入向量需要一个标签，而不是 {}</translation></message>
<message><source>the first output has the shape of an input, but they are not 0 for normal and 1 for anomalous</source>
  <translation>第一个输出与某个输入形状相同，但标签不是以 0 表示正常、1 表示异常</translation></message>
<message><source>it is not what evaluate or run printed with --json</source>
  <translation>它不是 evaluate 或 run 加 --json 时的输出</translation></message>
<message><source>it ran {} samples, and this run has {}</source>
  <translation>它运行了 {} 个样本，而本次运行有 {} 个</translation></message>
<message><source>a finished program has no float model to compare with</source>
  <translation>成品程序没有可供比较的浮点模型</translation></message>
<message><source>cannot compare with '{}'</source>
  <translation>无法与“{}”比较</translation></message>
<message><source>the labels are not used</source>
  <translation>标签未被使用</translation></message>
<message><source>there is no top-k without class scores and labels</source>
  <translation>没有类别得分和标签就无法计算 top-k</translation></message>
<message><source>if the output is an embedding, give --task embedding; else --task classification looks for a reason</source>
  <translation>若输出是嵌入向量，请给出 --task embedding；否则 --task classification 会查找原因</translation></message>
<message><source>the model has changed since that run</source>
  <translation>该次运行之后模型已更改</translation></message>
<message><source>'{}' has {} samples now, and had {} in that run</source>
  <translation>“{}”现有 {} 个样本，而该次运行时有 {} 个</translation></message>
<message><source>"task" must be one of {}, not '{}'</source>
  <translation>"task" 必须是 {} 之一，而不是 '{}'</translation></message>
<message><source>"top_k" must hold numbers from 1 up</source>
  <translation>"top_k" 中的数必须不小于 1</translation></message>
<message><source>pip ended with code {}: {}</source>
  <translation>pip 以代码 {} 结束：{}</translation></message>
<message><source>there is no tool '{}'; the tools are {}</source>
  <translation>没有工具“{}”；可用工具有 {}</translation></message>
<message><source>the licence of {} has not been accepted</source>
  <translation>尚未接受 {} 的许可协议</translation></message>
<message><source>cannot install {}</source>
  <translation>无法安装 {}</translation></message>
<message><source>the recipe quantizes nothing, so there is nothing to refine or train</source>
  <translation>配方未量化任何内容，无可精调或训练</translation></message>
<message><source>refining and training need calibration data</source>
  <translation>精调和训练需要校准数据</translation></message>
<message><source>cannot read the recipe</source>
  <translation>无法读取配方</translation></message>
<message><source>{} needs static shapes</source>
  <translation>{} 需要静态形状</translation></message>
<message><source>{} has no operator for {}</source>
  <translation>{} 没有对应 {} 的算子</translation></message>
<message><source>{} has no operator for {} on {}</source>
  <translation>{0} 没有对应 {2} 类型 {1} 的算子</translation></message>
<message><source>{} has no operator for {} with these arguments</source>
  <translation>{} 没有支持这些参数的 {} 算子</translation></message>
<message><source>it has an empty tensor, of shape {}</source>
  <translation>它含有形状为 {} 的空张量</translation></message>
<message><source>LibTorch cannot compute a table of it</source>
  <translation>LibTorch 无法为它计算查找表</translation></message>
<message><source>it takes {} straight pieces to follow it, and the limit is {}</source>
  <translation>需要 {} 段直线才能逼近，上限为 {}</translation></message>
<message><source>it looks up in a scalar</source>
  <translation>它在标量中查找</translation></message>
<message><source>an NPU indexes only with one constant tensor, which counts from the front</source>
  <translation>NPU 只能用一个从前往后计数的常量张量做索引</translation></message>
<message><source>an NPU does logic only on booleans, not on {}</source>
  <translation>NPU 只对布尔值做逻辑运算，不支持 {}</translation></message>
<message><source>it computes with int64, which an NPU takes only as indices</source>
  <translation>它用 int64 计算，而 NPU 只把 int64 用作索引</translation></message>
<message><source>the option {} cannot be '{}' on {}; it can be {}</source>
  <translation>在 {2} 上，选项 {0} 不能为“{1}”；可选值为 {3}</translation></message>
<message><source>{} has no option '{}', nor any other</source>
  <translation>{} 没有选项“{}”，也没有任何其他选项</translation></message>
<message><source>{} has no option '{}'; it has {}</source>
  <translation>{} 没有选项“{}”；可用选项有 {}</translation></message>
<message><source>{} does not run {}; it runs {}</source>
  <translation>{} 不支持 {}；它支持 {}</translation></message>
<message><source>the program is for {}, and {} runs {}</source>
  <translation>程序面向 {}，而 {} 运行的是 {}</translation></message>
<message><source>ExecuTorch '{}' is not a supported runtime; those are {}</source>
  <translation>ExecuTorch“{}”不是受支持的运行时；受支持的有 {}</translation></message>
<message><source>the installation is incomplete: '{}' is missing</source>
  <translation>安装不完整：缺少“{}”</translation></message>
<message><source>{} is not installed; `lowerdeck-cli install {}` installs it</source>
  <translation>{} 未安装；可用 `lowerdeck-cli install {}` 安装</translation></message>
<message><source>{} could not compile partition {}</source>
  <translation>{} 无法编译分区 {}</translation></message>
<message><source>it has a tensor of {}; the Cortex-M kernels take quantized int8</source>
  <translation>它有一个 {} 张量；Cortex-M 内核只接受量化的 int8</translation></message>
<message><source>the firmware has no Cortex-M kernels</source>
  <translation>固件没有 Cortex-M 内核</translation></message>
<message><source>Cortex-M kernels</source>
  <translation>Cortex-M 内核</translation></message>
<message><source>The ExecuTorch release that the firmware was built with. Choosing a board sets it.</source>
  <translation>构建固件所用的 ExecuTorch 版本。选择开发板时会自动设置。</translation></message>
<message><source>Helium</source>
  <translation>Helium</translation></message>
<message><source>The firmware is built for the vector extension of a Cortex-M55 or M85.</source>
  <translation>固件是为 Cortex-M55 或 M85 的向量扩展构建的。</translation></message>
<message><source>Direct drive</source>
  <translation>直接驱动</translation></message>
<message><source>Linux drives the NPU, and not a Cortex-M's firmware.</source>
  <translation>由 Linux 而非 Cortex-M 固件驱动 NPU。</translation></message>
<message><source>Lowerdeck's model of CMSIS-NN</source>
  <translation>Lowerdeck 的 CMSIS-NN 模型</translation></message>
<message><source>Arm Cortex-M</source>
  <translation>Arm Cortex-M</translation></message>
<message><source>this firmware's CMSIS-NN pools only with Helium</source>
  <translation>此固件的 CMSIS-NN 只有在 Helium 下才能池化</translation></message>
<message><source>its padding is uneven, and CMSIS-NN's average pool pads both ends alike</source>
  <translation>它的填充不对称，而 CMSIS-NN 的平均池化两端填充相同</translation></message>
<message><source>CMSIS-NN's max pool has no dilation</source>
  <translation>CMSIS-NN 的最大池化不支持膨胀</translation></message>
<message><source>its input's steps are too fine for CMSIS-NN's softmax</source>
  <translation>其输入的步长对 CMSIS-NN 的 softmax 来说太细</translation></message>
<message><source>its slopes, {}, are larger than its input</source>
  <translation>其斜率 {} 比输入还大</translation></message>
<message><source>the Cortex-M kernels do not convert {} to {}</source>
  <translation>Cortex-M 内核不能把 {} 转换为 {}</translation></message>
<message><source>this firmware's CMSIS-NN is wrong for 1x1 convolutions in groups</source>
  <translation>此固件的 CMSIS-NN 对分组 1x1 卷积的计算有误</translation></message>
<message><source>CMSIS-NN's transposed convolution takes one image, equal strides within the kernel, and no groups, dilation or output padding</source>
  <translation>CMSIS-NN 的转置卷积只接受一张图像、不超过卷积核的相等步幅，且不支持分组、膨胀或输出填充</translation></message>
<message><source>CMSIS-NN's transposed convolution is wrong for this padding and stride</source>
  <translation>CMSIS-NN 的转置卷积在此填充和步幅下计算有误</translation></message>
<message><source>the Cortex-M kernels can only repeat pixels by whole factors</source>
  <translation>Cortex-M 内核只能按整数倍重复像素</translation></message>
<message><source>its {} are '{}', which is none of {}</source>
  <translation>其 {} 为“{}”，不属于 {}</translation></message>
<message><source>its firmware has no {} with {} arguments; compile with --option {}={}</source>
  <translation>其固件没有 {}（{} 个参数）；请用 --option {}={} 编译</translation></message>
<message><source>its result has so small a range beside its operands' that {} could overflow in scaling to it</source>
  <translation>其结果的范围相对于操作数过小，{} 在缩放时可能溢出</translation></message>
<message><source>the Cortex-M kernels of ExecuTorch {} lack {}</source>
  <translation>ExecuTorch {} 的 Cortex-M 内核缺少 {}</translation></message>
<message><source>it needs other kernels at other sizes</source>
  <translation>它在其他尺寸下需要其他内核</translation></message>
<message><source>no formula gives the arguments of {} at every size</source>
  <translation>没有公式能给出 {} 在每个尺寸下的参数</translation></message>
<message><source>ExecuTorch's convolution kernel is 1-D or 2-D, not {}-D</source>
  <translation>ExecuTorch 的卷积内核只支持一维或二维，不支持 {} 维</translation></message>
<message><source>ExecuTorch does not round as PyTorch does when it interpolates {}</source>
  <translation>ExecuTorch 对 {} 插值时的舍入方式与 PyTorch 不同</translation></message>
<message><source>the operator {} is unknown</source>
  <translation>算子 {} 未知</translation></message>
<message><source>ExecuTorch has no kernel for {}</source>
  <translation>ExecuTorch 没有 {} 的内核</translation></message>
<message><source>ExecuTorch {} has no kernel for {}; 1.6.0 has</source>
  <translation>ExecuTorch {} 没有 {} 的内核；1.6.0 中有</translation></message>
<message><source>its sums or products could overflow the 32 bits of {}</source>
  <translation>其和或积可能超出 {} 的 32 位范围</translation></message>
<message><source>it bends too sharply over this range for a 16-bit table, which has {} entries</source>
  <translation>它在此范围内变化过于剧烈，无法用只有 {} 项的 16 位查找表表示</translation></message>
<message><source>the summed dimension</source>
  <translation>求和维度</translation></message>
<message><source>the product of the dimensions on one side of the summed one</source>
  <translation>求和维度一侧各维度的乘积</translation></message>
<message><source>Lowerdeck does not write {} as TOSA</source>
  <translation>Lowerdeck 不支持将 {} 转换为 TOSA</translation></message>
<message><source>Lowerdeck does not write {} on {} as TOSA</source>
  <translation>Lowerdeck 不支持将 {1} 类型的 {0} 转换为 TOSA</translation></message>
<message><source>it has a tensor of {}; {} takes {}</source>
  <translation>它含有 {} 张量；{} 只接受 {}</translation></message>
<message><source>float32, int32 and quantized values</source>
  <translation>float32、int32 和量化值</translation></message>
<message><source>int32 and quantized values</source>
  <translation>int32 和量化值</translation></message>
<message><source>it has a tensor of {} dimensions; {} allows up to {}</source>
  <translation>它含有 {} 维张量；{} 最多允许 {} 维</translation></message>
<message><source>its tensor of shape {} is too large for {}</source>
  <translation>其形状为 {} 的张量对 {} 来说过大</translation></message>
<message><source>a quantized model keeps to TOSA's integer profile</source>
  <translation>量化模型只使用 TOSA 的整数规格</translation></message>
<message><source>it refuses the nodes from {} to {} together, though not in halves: {}</source>
  <translation>它拒绝从 {} 到 {} 的整段节点，但分成两半则可接受：{}</translation></message>
<message><source>it miscompiles the nodes from {} to {} together, though not in halves: {}</source>
  <translation>它错误编译从 {} 到 {} 的整段节点，但分成两半则正确：{}</translation></message>
<message><source>it refuses {}, which can be kept on the CPU: {}</source>
  <translation>它拒绝 {}，可将其保留在 CPU 上：{}</translation></message>
<message><source>it miscompiles {}, which can be kept on the CPU: {}</source>
  <translation>它错误编译 {}，可将其保留在 CPU 上：{}</translation></message>
<message><source>Finding the node that Vela refuses</source>
  <translation>正在查找 Vela 拒绝的节点</translation></message>
<message><source>with these options it compiles nothing at all: {}</source>
  <translation>使用这些选项时它无法编译任何内容：{}</translation></message>
<message><source>Finding the node that Vela miscompiles</source>
  <translation>正在查找 Vela 编译错误的节点</translation></message>
<message><source>System config</source>
  <translation>系统配置</translation></message>
<message><source>The clock and the memories' speeds, which Vela schedules and estimates for.</source>
  <translation>时钟和各存储器的速度，Vela 据此调度和估算。</translation></message>
<message><source>Memory mode</source>
  <translation>内存模式</translation></message>
<message><source>Where weights and activations lie. It must match the board's firmware.</source>
  <translation>权重和激活的存放位置。必须与开发板固件一致。</translation></message>
<message><source>Extra Vela flags</source>
  <translation>额外的 Vela 参数</translation></message>
<message><source>Such as --optimise Size, or a board's own --config, --system-config and --memory-mode.</source>
  <translation>如 --optimise Size，或开发板专用的 --config、--system-config 和 --memory-mode。</translation></message>
<message><source>Verify commands</source>
  <translation>验证命令</translation></message>
<message><source>Simulates Vela's commands, and checks them against the TOSA that it was given.</source>
  <translation>模拟 Vela 的命令，并对照交给它的 TOSA 进行检查。</translation></message>
<message><source>the TOSA reference model</source>
  <translation>TOSA 参考模型</translation></message>
<message><source>the Ethos-U simulator</source>
  <translation>Ethos-U 模拟器</translation></message>
<message><source>Arm</source>
  <translation>Arm</translation></message>
<message><source>{} cannot transpose it</source>
  <translation>{} 无法转置它</translation></message>
<message><source>{} is {}; {} allows up to {}</source>
  <translation>{}为 {}；{} 最多允许 {}</translation></message>
<message><source>lowering it gave {} {} instead of {}</source>
  <translation>转换后得到 {} {}，而不是 {}</translation></message>
<message><source>a matrix's width</source>
  <translation>矩阵宽度</translation></message>
<message><source>{} multiplies matrices only in int8</source>
  <translation>{} 只支持 int8 矩阵乘法</translation></message>
<message><source>the inner dimension</source>
  <translation>内维</translation></message>
<message><source>{} leaves converting between float and integers to the CPU</source>
  <translation>{} 将浮点与整数之间的转换交给 CPU</translation></message>
<message><source>{} adds integers only if both are tensors of int32</source>
  <translation>{} 只支持两个 int32 张量之间的整数加法</translation></message>
<message><source>{} adds integers only with an alpha of 1</source>
  <translation>{} 只支持 alpha 为 1 的整数加法</translation></message>
<message><source>the padding</source>
  <translation>填充</translation></message>
<message><source>the stride</source>
  <translation>步幅</translation></message>
<message><source>the kernel's height</source>
  <translation>核的高度</translation></message>
<message><source>the kernel's area</source>
  <translation>核的面积</translation></message>
<message><source>the longest dimension</source>
  <translation>最长的维度</translation></message>
<message><source>the image's side</source>
  <translation>图像边长</translation></message>
<message><source>a pool's dilation</source>
  <translation>池化的膨胀率</translation></message>
<message><source>an average pool's batch</source>
  <translation>平均池化的批大小</translation></message>
<message><source>a padded average pool's kernel</source>
  <translation>带填充的平均池化的核大小</translation></message>
<message><source>the numerator of the resize's factor</source>
  <translation>缩放倍数的分子</translation></message>
<message><source>the factor by which it grows</source>
  <translation>放大倍数</translation></message>
<message><source>the factor by which it shrinks</source>
  <translation>缩小倍数</translation></message>
<message><source>{} compares only quantized values</source>
  <translation>{} 只比较量化值</translation></message>
<message><source>it compares with NaN</source>
  <translation>它与 NaN 比较</translation></message>
<message><source>{} selects only among quantized values</source>
  <translation>{} 只在量化值之间选择</translation></message>
<message><source>the number of entries or of indices</source>
  <translation>条目数或索引数</translation></message>
<message><source>the compared dimension</source>
  <translation>被比较的维度</translation></message>
<message><source>{} finds an index only in int8</source>
  <translation>{} 只能在 int8 中查找索引</translation></message>
<message><source>{} does not cast {} to {}</source>
  <translation>{} 不能把 {} 转换为 {}</translation></message>
<message><source>{} flips only quantized values</source>
  <translation>{} 只翻转量化值</translation></message>
<message><source>the number of channels</source>
  <translation>通道数</translation></message>
<message><source>the sum of one channel's integer weights</source>
  <translation>单个通道的整数权重之和</translation></message>
<message><source>the kernel's side</source>
  <translation>核的边长</translation></message>
<message><source>its weights are not constant, and TOSA cannot dilate them here</source>
  <translation>其权重不是常量，TOSA 在此无法对其做膨胀</translation></message>
<message><source>the shift that fits its weights and bias into 32 bits</source>
  <translation>使权重和偏置能放入 32 位所需的移位量</translation></message>
<message><source>its list of {} tensors is cut short</source>
  <translation>其 {} 张量列表不完整</translation></message>
<message><source>Scratch</source>
  <translation>暂存区</translation></message>
<message><source>it does not start as Vela's streams do</source>
  <translation>其开头不符合 Vela 流的格式</translation></message>
<message><source>it ends before its last block</source>
  <translation>它在最后一个块之前就结束了</translation></message>
<message><source>its block '{}' is cut short</source>
  <translation>其块“{}”不完整</translation></message>
<message><source>in a separate file</source>
  <translation>在单独的文件中</translation></message>
<message><source>in int32 it only swaps the last two of up to 4 short dimensions</source>
  <translation>在 int32 下，它只能交换至多 4 个短维度中的最后两个</translation></message>
<message><source>every way has a dimension of more than {}</source>
  <translation>每种方式都有一个大于 {} 的维度</translation></message>
<message><source>it made {} {}s of the partition's {}</source>
  <translation>它生成了 {} 个 {}，而分区有 {} 个</translation></message>
<message><source>it made {} {}, which is {}, a tensor of {} with {}-byte elements</source>
  <translation>它将 {0} {1}（本为 {2}）生成为形状为 {3}、每个元素 {4} 字节的张量</translation></message>
<message><source>its results cannot be read: {}</source>
  <translation>无法读取其结果：{}</translation></message>
<message><source>its results are incomplete</source>
  <translation>其结果不完整</translation></message>
<message><source>a quote is not closed in vela_flags</source>
  <translation>vela_flags 中有引号未闭合</translation></message>
<message><source>vela_flags cannot hold {}, which follows from the target</source>
  <translation>vela_flags 不能包含 {}，它由目标决定</translation></message>
<message><source>vela_flags cannot hold what the option direct_drive sets</source>
  <translation>vela_flags 不能包含选项 direct_drive 所设置的内容</translation></message>
<message><source>vela_flags cannot hold --separate-io-regions: a Cortex-M runtime would ignore the regions, and overwrite its own inputs; for Linux, set the option direct_drive</source>
  <translation>vela_flags 不能包含 --separate-io-regions：Cortex-M 运行时会忽略这些区域并覆盖自己的输入; 对于 Linux，请设置选项 direct_drive</translation></message>
<message><source>both the option {} and {} in vela_flags are set; keep one</source>
  <translation>同时设置了选项 {} 和 vela_flags 中的 {}；请只保留一个</translation></message>
<message><source>Finding the operators that Vela fuses wrongly</source>
  <translation>正在查找 Vela 错误融合的算子</translation></message>
<message><source>Verifying Vela's commands</source>
  <translation>正在验证 Vela 的命令</translation></message>
<message><source>the TOSA reference model failed: {}</source>
  <translation>TOSA 参考模型失败：{}</translation></message>
<message><source>the kernel's size times its dilation</source>
  <translation>核大小与膨胀率的乘积</translation></message>
<message><source>it has a tensor of {}; Neutron takes only quantized int8</source>
  <translation>它含有 {} 张量；Neutron 只接受量化的 int8</translation></message>
<message><source>number of dimensions</source>
  <translation>维数</translation></message>
<message><source>it left {} outside the NPU; keep '{}' on the CPU</source>
  <translation>它将 {} 留在了 NPU 之外；请将“{}”保留在 CPU 上</translation></message>
<message><source>it left {} outside the NPU</source>
  <translation>它将 {} 留在了 NPU 之外</translation></message>
<message><source>it made {} NPU graphs, and not one</source>
  <translation>它生成了 {} 个 NPU 图，而不是一个</translation></message>
<message><source>its NPU graph has an unknown input or output, '{}'</source>
  <translation>其 NPU 图有未知的输入或输出“{}”</translation></message>
<message><source>it changed the type or the size of '{}'</source>
  <translation>它改变了“{}”的类型或大小</translation></message>
<message><source>its NPU graph lacks the microcode, the weights or the kernels</source>
  <translation>其 NPU 图缺少微码、权重或内核</translation></message>
<message><source>its NPU graph has {} outputs, and not {} or {}</source>
  <translation>其 NPU 图有 {} 个输出，而不是 {} 或 {} 个</translation></message>
<message><source>its NPU graph does not write every output</source>
  <translation>其 NPU 图没有写入全部输出</translation></message>
<message><source>its result cannot be read</source>
  <translation>无法读取其结果</translation></message>
<message><source>i.MX RT700</source>
  <translation>i.MX RT700</translation></message>
<message><source>NXP Neutron</source>
  <translation>NXP Neutron</translation></message>
<message><source>LiteRT's reference kernels</source>
  <translation>LiteRT 参考内核</translation></message>
<message><source>its {} is {}; Neutron allows up to {}</source>
  <translation>其{}为 {}；Neutron 最多允许 {}</translation></message>
<message><source>its result has steps {} times finer than what it computes from; the limit is {}</source>
  <translation>其结果的步长比计算所用数据精细 {} 倍；上限为 {}</translation></message>
<message><source>number of terms</source>
  <translation>项数</translation></message>
<message><source>number of classes</source>
  <translation>类别数</translation></message>
<message><source>number of rows</source>
  <translation>行数</translation></message>
<message><source>number of elements</source>
  <translation>元素数</translation></message>
<message><source>its input has steps of {}; softmax needs at least {}</source>
  <translation>其输入的步长为 {}；softmax 至少需要 {}</translation></message>
<message><source>its divisors reach from {} to {} in size, too far for int8</source>
  <translation>其除数的绝对值从 {} 到 {}，跨度超出 int8 的能力</translation></message>
<message><source>its input's range reaches below zero</source>
  <translation>其输入范围包含负值</translation></message>
<message><source>its input has steps of {}, too coarse for values as small as {}</source>
  <translation>其输入的步长为 {}，对小至 {} 的值来说过于粗糙</translation></message>
<message><source>Neutron divides only by constants</source>
  <translation>Neutron 只能除以常量</translation></message>
<message><source>it broadcasts both {} and {}; Neutron broadcasts only one input</source>
  <translation>它同时广播 {} 和 {}；Neutron 只能广播一个输入</translation></message>
<message><source>it makes {} copies, which Neutron would concatenate; the limit is {}</source>
  <translation>它会生成 {} 个副本并由 Neutron 拼接；上限为 {}</translation></message>
<message><source>it crops by {}; Neutron only reflects</source>
  <translation>它会裁剪 {}；Neutron 只支持反射填充</translation></message>
<message><source>kernel size</source>
  <translation>核大小</translation></message>
<message><source>a {}x{} kernel over {} channels takes {} weights; Neutron allows up to {}</source>
  <translation>{}x{} 的核在 {} 个通道上需要 {} 个权重；Neutron 最多允许 {} 个</translation></message>
<message><source>number of groups</source>
  <translation>分组数</translation></message>
<message><source>its kernel size is {}; Neutron needs at least the stride, {}, and more than the padding, {}</source>
  <translation>其核大小为 {}；Neutron 要求不小于步幅 {}，且大于填充 {}</translation></message>
<message><source>it leaves a padding of {} out of the mean; Neutron does that only for TensorFlow's 'same' padding</source>
  <translation>它求均值时不计入 {} 的填充；Neutron 只对 TensorFlow 的“same”填充这样处理</translation></message>
<message><source>it resizes {}x{} to {}x{}; Neutron enlarges by 1, 2, 4 or 8</source>
  <translation>它将 {}x{} 缩放为 {}x{}；Neutron 只能放大 1、2、4 或 8 倍</translation></message>
<message><source>it resizes {}x{} to {}x{} with align_corners, which Neutron takes only if the size less one grows by 1, 2, 4 or 8; use align_corners=False</source>
  <translation>它以 align_corners 将 {}x{} 缩放到 {}x{}，而 Neutron 仅在尺寸减一后放大 1、2、4 或 8 倍时才支持；请使用 align_corners=False</translation></message>
<message><source>Fetch constants to SRAM</source>
  <translation>将常量预取到 SRAM</translation></message>
<message><source>For weights that stay in flash. The firmware must be built with EXTERNAL_MEM.</source>
  <translation>适用于留在闪存中的权重。构建固件时必须启用 EXTERNAL_MEM。</translation></message>
<message><source>Dump kernel selection code</source>
  <translation>导出内核选择代码</translation></message>
<message><source>Adds a C file to the intermediates, with which the firmware links only the kernels that the model uses.</source>
  <translation>在中间文件中添加一个 C 文件，使固件只链接模型用到的内核。</translation></message>
<message><source>Profiling</source>
  <translation>性能分析</translation></message>
<message><source>Makes the NPU time each of its kernels, for ETDump traces.</source>
  <translation>让 NPU 为每个内核计时，供 ETDump 跟踪使用。</translation></message>
<message><source>the payload has version {}; 0 and 1 are known</source>
  <translation>载荷版本为 {}；已知版本为 0 和 1</translation></message>
<message><source>the microcode does not begin as Neutron's does</source>
  <translation>微码开头不符合 Neutron 的格式</translation></message>
<message><source>the microcode has {} inputs and {} outputs, and not {} and {}</source>
  <translation>微码有 {} 个输入和 {} 个输出，而不是 {} 个和 {} 个</translation></message>
<message><source>it has {} inputs and {} outputs; Neutron allows up to {} of each</source>
  <translation>它有 {} 个输入和 {} 个输出；Neutron 最多各允许 {} 个</translation></message>
<message><source>the microcode states {} bytes of code and {} of weights, but there are {} and {}</source>
  <translation>微码声明有 {} 字节代码和 {} 字节权重，实际为 {} 和 {} 字节</translation></message>
<message><source>the payload is cut short</source>
  <translation>载荷不完整</translation></message>
<message><source>Payload version</source>
  <translation>载荷版本</translation></message>
<message><source>NPU inputs</source>
  <translation>NPU 输入</translation></message>
<message><source>NPU outputs</source>
  <translation>NPU 输出</translation></message>
<message><source>Microcode</source>
  <translation>微码</translation></message>
<message><source>Kernels</source>
  <translation>内核</translation></message>
<message><source>SRAM for fetched constants</source>
  <translation>预取常量所用 SRAM</translation></message>
<message><source>Profiling buffer</source>
  <translation>性能分析缓冲区</translation></message>
<message><source>Debugging buffer</source>
  <translation>调试缓冲区</translation></message>
<message><source>{} is '{}', which is not a program</source>
  <translation>{} 为“{}”，但它不是程序</translation></message>
<message><source>{} is '{}', which neither is nor holds NXP's {} or {}</source>
  <translation>{} 为“{}”，但它既不是也不包含 NXP 的 {} 或 {}</translation></message>
<message><source>a program for the board needs NXP's eIQ Neutron SDK, which is not installed; get it from NXP, then set {} to a Python that has the package eiq-neutron-sdk, or {} to the unpacked SDK</source>
  <translation>为开发板生成程序需要 NXP 的 eIQ Neutron SDK，但尚未安装；请从 NXP 获取，然后将 {} 设为装有 eiq-neutron-sdk 包的 Python，或将 {} 设为解压后的 SDK</translation></message>
<message><source>{} is '{}', which is not a whole number of seconds</source>
  <translation>{} 为“{}”，但它不是整数秒数</translation></message>
<message><source>'{}' has no flag {}; set {} to use the SDK's Python package instead</source>
  <translation>“{}”没有参数 {}；请设置 {} 以改用 SDK 的 Python 包</translation></message>
<message><source>it exited with code {}</source>
  <translation>它以代码 {} 退出</translation></message>
<message><source>it exited with code {}: {}</source>
  <translation>它以代码 {} 退出：{}</translation></message>
<message><source>'{}' cannot import NXP's package eiq-neutron-sdk: {}</source>
  <translation>“{}”无法导入 NXP 的 eiq-neutron-sdk 包：{}</translation></message>
<message><source>it ended without writing {}</source>
  <translation>它结束时未写入 {}</translation></message>
<message><source>its buffer {} does not exist</source>
  <translation>其缓冲区 {} 不存在</translation></message>
<message><source>its tensor {} does not exist</source>
  <translation>其张量 {} 不存在</translation></message>
<message><source>it is not a TFLite file</source>
  <translation>它不是 TFLite 文件</translation></message>
<message><source>it has {} subgraphs, and not one</source>
  <translation>它有 {} 个子图，而不是一个</translation></message>
<message><source>its operator code {} does not exist</source>
  <translation>其算子代码 {} 不存在</translation></message>
<message><source>Lowerdeck has no QNN lowering for {}</source>
  <translation>Lowerdeck 不支持将 {} 转换为 QNN</translation></message>
<message><source>it has a tensor of {}; QNN gets float and quantized ones only</source>
  <translation>它含有 {} 张量；QNN 只接受浮点和量化张量</translation></message>
<message><source>the HTP of {} has no fp16</source>
  <translation>{} 的 HTP 不支持 fp16</translation></message>
<message><source>the SDK refuses '{}' ({} to {}), so keep it off QNN</source>
  <translation>SDK 拒绝“{}”（{}，结果为 {}），请勿将其委托给 QNN</translation></message>
<message><source>the SDK's binary is of no use</source>
  <translation>SDK 生成的二进制文件不可用</translation></message>
<message><source>this ExecuTorch has no QNN back end</source>
  <translation>此 ExecuTorch 没有 QNN 后端</translation></message>
<message><source>Qualcomm's HTP emulator</source>
  <translation>Qualcomm HTP 模拟器</translation></message>
<message><source>Qualcomm HTP</source>
  <translation>Qualcomm HTP</translation></message>
<message><source>its clamp leaves a single value, which the HTP cannot run</source>
  <translation>它的限幅只留下一个值，HTP 无法运行</translation></message>
<message><source>a logarithm is guarded by {}, which is too small for the HTP's fp16</source>
  <translation>对数运算的保护值为 {}，对 HTP 的 fp16 来说过小</translation></message>
<message><source>it meets values of magnitude {}; the HTP's fp16 ends at {}</source>
  <translation>它会遇到绝对值达 {} 的数值；HTP 的 fp16 上限为 {}</translation></message>
<message><source>QNN_SDK_ROOT names no SDK: '{}' does not exist</source>
  <translation>QNN_SDK_ROOT 未指向 SDK：“{}”不存在</translation></message>
<message><source>libraries cannot be loaded from '{}', which has a colon or semicolon in it</source>
  <translation>无法从“{}”加载库，因为路径含有冒号或分号</translation></message>
<message><source>the libraries in '{}' cannot be used</source>
  <translation>“{}”中的库无法使用</translation></message>
<message><source>ExecuTorch {} does not work with QAIRT {}; it works with {}</source>
  <translation>ExecuTorch {} 不兼容 QAIRT {}；兼容的版本为 {}</translation></message>
<message><source>it multiplies two 16-bit tensors, which needs HTP V73; {} has V{}</source>
  <translation>它将两个 16 位张量相乘，这需要 HTP V73；{} 为 V{}</translation></message>
<message><source>the HTP's PReLU needs constant slopes along one dimension of its input</source>
  <translation>HTP 的 PReLU 要求斜率为常量，且只沿输入的一个维度变化</translation></message>
<message><source>it broadcasts in {} separate dimensions; the HTP allows up to 4</source>
  <translation>它在 {} 个独立维度上广播；HTP 最多允许 4 个</translation></message>
<message><source>its alpha is {}; QNN needs a finite one</source>
  <translation>其 alpha 为 {}；QNN 要求为有限值</translation></message>
<message><source>the HTP follows a function only in int8</source>
  <translation>HTP 只在 int8 下逼近函数</translation></message>
<message><source>the HTP does not run {} on {}</source>
  <translation>HTP 不能运行 {}（类型为 {}）</translation></message>
<message><source>the HTP raises only to fractional powers</source>
  <translation>HTP 只支持分数次幂</translation></message>
<message><source>it compares with {}, which is outside its input's range</source>
  <translation>它与 {} 比较，而该值超出其输入的范围</translation></message>
<message><source>the HTP gathers only with indices for the whole of the other dimensions</source>
  <translation>HTP 的 gather 要求索引覆盖其余各维的全部</translation></message>
<message><source>the HTP</source>
  <translation>HTP</translation></message>
<message><source>the HTP reflects only a batch of images, and only outwards</source>
  <translation>HTP 只能对一批图像做反射填充，且只能向外</translation></message>
<message><source>its weights are computed; with groups, dilation or gaps QNN needs them constant</source>
  <translation>其权重由计算得出；有分组、膨胀或间隔时，QNN 要求权重为常量</translation></message>
<message><source>the HTP needs its kernel filled out with zeros, which would take {} weights</source>
  <translation>HTP 需要将其核补零，这将需要 {} 个权重</translation></message>
<message><source>its dilation is {}x{}; QNN's max pool has none</source>
  <translation>其膨胀率为 {}x{}；QNN 的最大池化不支持膨胀</translation></message>
<message><source>Per-channel convolutions</source>
  <translation>卷积逐通道量化</translation></message>
<message><source>Give each output channel of a convolution's weights its own scale.</source>
  <translation>为卷积权重的每个输出通道使用各自的缩放系数。</translation></message>
<message><source>Per-channel linear layers</source>
  <translation>线性层逐通道量化</translation></message>
<message><source>Give each output of a linear layer's weights its own scale.</source>
  <translation>为线性层权重的每个输出使用各自的缩放系数。</translation></message>
<message><source>Online prepare</source>
  <translation>在线准备（online prepare）</translation></message>
<message><source>Store the graph uncompiled. The device compiles it each time it loads.</source>
  <translation>保存未编译的计算图。设备每次加载时都会编译它。</translation></message>
<message><source>Shared buffer</source>
  <translation>共享缓冲区</translation></message>
<message><source>Leave inputs and outputs out of the memory plan, so that the application can put them in memory that the HTP shares.</source>
  <translation>不将输入和输出纳入内存规划，以便应用程序把它们放在与 HTP 共享的内存中。</translation></message>
<message><source>Performance mode</source>
  <translation>性能模式</translation></message>
<message><source>The clock and power setting that the program asks of the HTP.</source>
  <translation>程序向 HTP 请求的时钟和功耗设置。</translation></message>
<message><source>Profile level</source>
  <translation>性能分析级别</translation></message>
<message><source>What the HTP adds to a trace: nothing, totals, cycles for each operator, or an optrace.</source>
  <translation>HTP 向跟踪中添加的内容：无、总计、每个算子的周期数，或 optrace。</translation></message>
<message><source>Dump intermediate outputs</source>
  <translation>转储中间输出</translation></message>
<message><source>Hand every tensor inside a partition to the runtime's tracer. It runs slower.</source>
  <translation>将分区内的每个张量交给运行时的跟踪器。运行会变慢。</translation></message>
<message><source>Verify in the emulator</source>
  <translation>在仿真器中验证</translation></message>
<message><source>Runs each compiled partition, and checks it against the simulation.</source>
  <translation>运行每个已编译的分区，并对照模拟结果进行检查。</translation></message>
<message><source>ExecuTorch cannot dump intermediate outputs with online prepare; turn one off</source>
  <translation>使用 online prepare 时 ExecuTorch 无法转储中间输出；请关闭其中一项</translation></message>
<message><source>its header is cut short</source>
  <translation>其头部不完整</translation></message>
<message><source>its header promises {} bytes, and {} follow</source>
  <translation>其头部声明有 {} 字节，实际为 {} 字节</translation></message>
<message><source>it is empty</source>
  <translation>内容为空</translation></message>
<message><source>Form</source>
  <translation>形式</translation></message>
<message><source>DLC, which the device compiles as it loads</source>
  <translation>DLC，由设备在加载时编译</translation></message>
<message><source>context binary</source>
  <translation>上下文二进制文件</translation></message>
<message><source>Needs</source>
  <translation>需要</translation></message>
<message><source>the HTP measures its operators in cycles; their times are estimated, as shares of the time that it ran</source>
  <translation>HTP 以周期数测量算子；各算子的耗时是按占总运行时间的比例估算的</translation></message>
<message><source>the QNN worker ended ({})</source>
  <translation>QNN 工作进程已结束（{}）</translation></message>
<message><source>the QNN worker crashed ({})</source>
  <translation>QNN 工作进程崩溃（{}）</translation></message>
<message><source>the QNN worker failed</source>
  <translation>QNN 工作进程失败</translation></message>
<message><source>it has a tensor of {}; XNNPACK takes float32 and quantized int8</source>
  <translation>它含有 {} 张量；XNNPACK 只接受 float32 和量化的 int8</translation></message>
<message><source>it has a tensor of {} dimensions; XNNPACK allows up to {}</source>
  <translation>它含有 {} 维张量；XNNPACK 最多允许 {} 维</translation></message>
<message><source>its attributes depend on a dynamic size, and XNNPACK's are fixed</source>
  <translation>其属性取决于动态尺寸，而 XNNPACK 的属性是固定的</translation></message>
<message><source>it reshapes to several dynamic sizes, and XNNPACK works out only one</source>
  <translation>它重塑为多个动态尺寸，而 XNNPACK 只能推算一个</translation></message>
<message><source>Processors</source>
  <translation>处理器</translation></message>
<message><source>XNNPACK in fp16</source>
  <translation>XNNPACK（fp16）</translation></message>
<message><source>its input and output scales differ by a factor of {}; XNNPACK allows {} to {}</source>
  <translation>其输入与输出的缩放系数之比为 {}；XNNPACK 允许 {} 至 {}</translation></message>
<message><source>its weights or bias are computed; XNNPACK needs them constant</source>
  <translation>其权重或偏置由计算得出；XNNPACK 要求为常量</translation></message>
<message><source>its slope is {}; XNNPACK needs a finite one</source>
  <translation>其斜率为 {}；XNNPACK 要求为有限值</translation></message>
<message><source>its alpha is {}; XNNPACK needs a positive one</source>
  <translation>其 alpha 为 {}；XNNPACK 要求为正数</translation></message>
<message><source>XNNPACK in ExecuTorch {} has no tanh GELU; 1.6.0 has</source>
  <translation>ExecuTorch {} 中的 XNNPACK 没有 tanh GELU；1.6.0 中有</translation></message>
<message><source>output padding is {}; XNNPACK needs less than the stride, {}</source>
  <translation>输出填充为 {}；XNNPACK 要求小于步幅 {}</translation></message>
<message><source>{}x{} is not a whole multiple of {}x{}, which nearest resizing on XNNPACK needs</source>
  <translation>{}x{} 不是 {}x{} 的整数倍，而 XNNPACK 的最近邻缩放要求整数倍</translation></message>
<message><source>a value is not a tensor</source>
  <translation>某个值不是张量</translation></message>
<message><source>a tensor is too large</source>
  <translation>某个张量过大</translation></message>
<message><source>value {} is not declared</source>
  <translation>值 {} 未声明</translation></message>
<message><source>value {} is read before it is written</source>
  <translation>值 {} 在写入前被读取</translation></message>
<message><source>operator number {} is unknown</source>
  <translation>算子编号 {} 未知</translation></message>
<message><source>its header points outside it</source>
  <translation>其头部指向自身之外</translation></message>
<message><source>its format is not {}</source>
  <translation>其格式不是 {}</translation></message>
<message><source>it is damaged</source>
  <translation>它已损坏</translation></message>
<message><source>cannot start '{}'</source>
  <translation>无法启动“{}”</translation></message>
<message><source>'{}' is not a folder</source>
  <translation>“{}”不是文件夹</translation></message>
<message><source>'{}' exited with code {}</source>
  <translation>“{}”以代码 {} 退出</translation></message>
<message><source>'{}' was killed, perhaps for lack of memory</source>
  <translation>“{}”被终止，可能是内存不足</translation></message>
<message><source>'{}' crashed ({})</source>
  <translation>“{}”崩溃（{}）</translation></message>
<message><source>'{}' did not finish within {} s</source>
  <translation>“{}”未在 {} 秒内完成</translation></message>
<message><source>'{}' did not answer for {} s</source>
  <translation>“{}”已 {} 秒无响应</translation></message>
<message><source>cancelled</source>
  <translation>已取消</translation></message>
<message><source>cannot create the folder '{}': {}</source>
  <translation>无法创建文件夹“{}”：{}</translation></message>
<message><source>cannot write '{}': {}</source>
  <translation>无法写入“{}”：{}</translation></message>
<message><source>Waiting for another process</source>
  <translation>正在等待另一个进程</translation></message>
<message><source>cannot watch '{}'</source>
  <translation>无法监视“{}”</translation></message>
<message><source>'{}' does not exist</source>
  <translation>“{}”不存在</translation></message>
<message><source>'{}' is a folder, not a file</source>
  <translation>“{}”是文件夹，不是文件</translation></message>
<message><source>cannot read '{}': {}</source>
  <translation>无法读取“{}”：{}</translation></message>
<message><source>'{}' does not come to an end</source>
  <translation>“{}”没有结尾</translation></message>
<message><source>'{}' is not a text file</source>
  <translation>“{}”不是文本文件</translation></message>
<message><source>cannot write '{}': it is a folder</source>
  <translation>无法写入“{}”：它是文件夹</translation></message>
<message><source>it is cut short</source>
  <translation>内容不完整</translation></message>
<message><source>it has a tensor of {} bytes, and the limit is {}</source>
  <translation>其中有一个 {} 字节的张量，而上限是 {}</translation></message>
<message><source>it cannot be opened: {}</source>
  <translation>无法打开：{}</translation></message>
<message><source>it is not a regular file</source>
  <translation>它不是普通文件</translation></message>
<message><source>there is no folder for temporary files: {}</source>
  <translation>没有存放临时文件的文件夹：{}</translation></message>
<message><source>cannot create a file in '{}': {}</source>
  <translation>无法在“{}”中创建文件：{}</translation></message>
<message><source>cannot write a temporary file: {}</source>
  <translation>无法写入临时文件：{}</translation></message>
<message><source>it cannot be read: {}</source>
  <translation>无法读取：{}</translation></message>
<message><source>it unpacks to far more than its size explains</source>
  <translation>其解压后的大小远超文件大小所能解释的范围</translation></message>
<message><source>it is not compressed with LZMA</source>
  <translation>它不是用 LZMA 压缩的</translation></message>
<message><source>it is damaged or cut short</source>
  <translation>它已损坏或不完整</translation></message>
<message><source>it holds pickled Python objects; save numbers in arrays of one shape</source>
  <translation>它包含 pickle 序列化的 Python 对象；请将数值保存为形状一致的数组</translation></message>
<message><source>it holds text, not numbers</source>
  <translation>它包含文本，而不是数值</translation></message>
<message><source>it holds complex numbers, which no input takes</source>
  <translation>它包含复数，没有输入能接受复数</translation></message>
<message><source>it holds NumPy's type '{}'; save it as float32 or as integers</source>
  <translation>它包含 NumPy 类型“{}”；请保存为 float32 或整数</translation></message>
<message><source>it holds {}, which is too large</source>
  <translation>它包含 {}，该值过大</translation></message>
<message><source>NumPy has no {}</source>
  <translation>NumPy 没有 {}</translation></message>
<message><source>its pickle is damaged</source>
  <translation>其 pickle 已损坏</translation></message>
<message><source>it is not a pickle of protocol 2 or later</source>
  <translation>它不是协议 2 或更高版本的 pickle</translation></message>
<message><source>its pickle is damaged, or uses instruction {}, which tensors do not need</source>
  <translation>其 pickle 已损坏，或使用了张量不需要的指令 {}</translation></message>
<message><source>a tensor in it is damaged</source>
  <translation>其中某个张量已损坏</translation></message>
<message><source>it holds a tensor of {}, which is not supported</source>
  <translation>它包含不受支持的 {} 张量</translation></message>
<message><source>the file is empty</source>
  <translation>文件为空</translation></message>
<message><source>it has the format of PyTorch before 1.6; load it and save it again</source>
  <translation>它是 PyTorch 1.6 之前的格式；请加载后重新保存</translation></message>
<message><source>it was not written by torch.save</source>
  <translation>它不是由 torch.save 写入的</translation></message>
<message><source>it was saved on a big-endian computer</source>
  <translation>它是在大端序计算机上保存的</translation></message>
<message><source>it holds {} where a tensor should be</source>
  <translation>本应是张量的位置却是 {}</translation></message>
<message><source>its member '{}' is damaged or cut short</source>
  <translation>其成员“{}”已损坏或不完整</translation></message>
<message><source>it is not a zip archive, or a damaged one</source>
  <translation>它不是 zip 归档，或已损坏</translation></message>
<message><source>the file is truncated or damaged</source>
  <translation>文件不完整或已损坏</translation></message>
<message><source>it is not a zip archive, as files of this kind are</source>
  <translation>此类文件应为 zip 归档，但它不是</translation></message>
<message><source>it has no member '{}'</source>
  <translation>它没有成员“{}”</translation></message>
<message><source>its member '{}' claims {} bytes, more than the file holds</source>
  <translation>其成员“{}”声明有 {} 字节，超过了文件大小</translation></message>
<message><source>its member '{}' cannot be read: {}</source>
  <translation>无法读取其成员“{}”：{}</translation></message>
<message><source>with its member '{}' it unpacks to {} bytes, too many for a file of {}</source>
  <translation>加上成员“{}”后解压为 {} 字节，对于 {} 字节的文件来说过多</translation></message>
<message><source>cannot start a zip archive</source>
  <translation>无法创建 zip 归档</translation></message>
<message><source>cannot write a zip archive: {}</source>
  <translation>无法写入 zip 归档：{}</translation></message>
<message><source>it is nested more than {} levels deep</source>
  <translation>嵌套超过 {} 层</translation></message>
<message><source>the key {} appears twice</source>
  <translation>键 {} 出现了两次</translation></message>
<message><source>"{}" must be {}, not {}</source>
  <translation>"{}" 必须是 {}，而不是 {}</translation></message>
<message><source>line {} is not valid JSON ({})</source>
  <translation>第 {} 行不是有效的 JSON（{}）</translation></message>
<message><source>it is not valid JSON ({})</source>
  <translation>它不是有效的 JSON（{}）</translation></message>
<message><source>'{}' has {} bytes, and the limit is {}</source>
  <translation>“{}”有 {} 字节，而上限是 {}</translation></message>
<message><source>cannot read '{}'</source>
  <translation>无法读取“{}”</translation></message>
<message><source>its format is {}, not "{}"</source>
  <translation>其格式为 {}，而不是 "{}"</translation></message>
<message><source>it needs a "version" from 1 to {}</source>
  <translation>它需要 1 到 {} 之间的 "version"</translation></message>
<message><source>it has format version {}, and this Lowerdeck reads up to version {}; update it</source>
  <translation>其格式版本为 {}，而此 Lowerdeck 最高支持版本 {}；请更新 Lowerdeck</translation></message>
<message><source>an object was expected, not {}</source>
  <translation>应为对象，而不是 {}</translation></message>
<message><source>the key "{}" is unknown; the keys are {}</source>
  <translation>键 "{}" 未知；可用的键有 {}</translation></message>
<message><source>there is no folder for Lowerdeck's files; set HOME or {}</source>
  <translation>没有存放 Lowerdeck 文件的文件夹；请设置 HOME 或 {}</translation></message>
<message><source>cannot tell where this program is: {}</source>
  <translation>无法确定本程序的位置：{}</translation></message>
<message><source>there is no temporary folder: {}</source>
  <translation>没有临时文件夹：{}</translation></message>
<message><source>cannot write '{}': something else of that name is in the way</source>
  <translation>无法写入“{}”：已存在同名的其他项目</translation></message>
<message><source>{} bytes are not a {} tensor of shape {}</source>
  <translation>{0} 字节无法构成形状为 {2} 的 {1} 张量</translation></message>
<message><source>a {} tensor was read as {}</source>
  <translation>{} 张量被当作 {} 读取</translation></message>
<message><source>"{}" does not fit in 32 bits</source>
  <translation>"{}" 超出 32 位范围</translation></message>
<message><source>in "{}"</source>
  <translation>在 "{}" 中</translation></message>
<message><source>"{}" must hold {}, and no other field</source>
  <translation>"{}" 必须包含 {}，且不能有其他字段</translation></message>
<message><source>"counters" must be a list</source>
  <translation>"counters" 必须是列表</translation></message>
<message><source>"clock_mhz" must not be negative</source>
  <translation>"clock_mhz" 不能为负</translation></message>
<message><source>"{}" ends beyond 32-bit addresses</source>
  <translation>"{}" 的末尾超出 32 位地址范围</translation></message>
<message><source>there is no board '{}'; did you mean '{}'?</source>
  <translation>没有开发板“{}”；是否指“{}”？</translation></message>
<message><source>there is no board '{}'; name a .json file or one of {}</source>
  <translation>没有开发板“{}”；请指定 .json 文件或以下之一：{}</translation></message>
<message><source>boards extend each other in a circle</source>
  <translation>开发板之间存在循环继承</translation></message>
<message><source>cannot read the board '{}'</source>
  <translation>无法读取开发板“{}”</translation></message>
<message><source>a brace in "{}" is not closed</source>
  <translation>"{}" 中有花括号未闭合</translation></message>
<message><source>"{}" would match every line</source>
  <translation>"{}" 会匹配每一行</translation></message>
<message><source>the program needs {} bytes of flash, and {} has {}, so it is {} KiB over</source>
  <translation>程序需要 {} 字节的闪存，而 {} 只有 {}，超出 {} KiB</translation></message>
<message><source>the program needs {} bytes of {}, and {} has {}, so it is {} KiB over</source>
  <translation>程序需要 {} 字节的 {}，而 {} 只有 {}，超出 {} KiB</translation></message>
<message><source>Checking against float</source>
  <translation>正在对照浮点检查</translation></message>
<message><source>there is no calibration data to check it on</source>
  <translation>没有可用于检查的校准数据</translation></message>
<message><source>{} inputs say nothing about accuracy</source>
  <translation>{} 输入无法说明精度</translation></message>
<message><source>a repair raised it: it made {}% of the error (simulated), and adds {}% to the work (estimated)</source>
  <translation>修复提高了其精度：它造成了 {}% 的误差（模拟），并增加 {}% 的计算量（估算）</translation></message>
<message><source>a repair keeps it in float</source>
  <translation>修复使其保持浮点</translation></message>
<message><source>{}; --accept-loss, or Accept Loss in the window, writes it all the same</source>
  <translation>{}；使用 --accept-loss 或窗口中的“接受损失”仍可写出</translation></message>
<message><source>the weights were tuned for {} on {}; refine or train them again</source>
  <translation>这些权重是针对 {1} 上的 {0} 调优的；请重新精调或训练</translation></message>
<message><source>{} of {} tuned layers now have another precision, so they go back to the model's own weights</source>
  <translation>{} 个已调优的层（共 {} 个）现在使用其他精度，因此恢复为模型自身的权重</translation></message>
<message><source>the training was stopped after {} of {} steps</source>
  <translation>训练在第 {} 步后停止，共 {} 步</translation></message>
<message><source>'{}' matches all {} nodes of that kind; for the one node, write 'node:{}'</source>
  <translation>“{}”匹配该类型的全部 {} 个节点；若只指该节点，请写“node:{}”</translation></message>
<message><source>the exact remedy {} saves time, and was applied to {}</source>
  <translation>精确补救 {} 可节省时间，已应用于 {}</translation></message>
<message><source>{} runs no float; quantize the model to {}, with calibration data</source>
  <translation>{} 不支持浮点运算；请使用校准数据将模型量化为 {}</translation></message>
<message><source>input '{}' takes shapes from {} to {}; it is shown and checked at {}</source>
  <translation>输入“{}”接受从 {} 到 {} 的形状；按 {} 显示和检查</translation></message>
<message><source>keep those in float, or train the model with --qat</source>
  <translation>请将它们保持为浮点，或用 --qat 训练模型</translation></message>
<message><source>turn automatic repairs on, or leave out --no-repair</source>
  <translation>请开启自动修复，或去掉 --no-repair</translation></message>
<message><source>try float inputs and outputs</source>
  <translation>请尝试浮点输入和输出</translation></message>
<message><source>try int16, or keep those in float</source>
  <translation>请尝试 int16，或将它们保持为浮点</translation></message>
<message><source>keep those on the CPU</source>
  <translation>请将它们保留在 CPU 上</translation></message>
<message><source>rounding ruins this model, mostly at {}</source>
  <translation>舍入毁坏了此模型，主要在 {}</translation></message>
<message><source>the plain build scored {} dB against float, so it was repaired</source>
  <translation>普通构建对照浮点得分为 {} dB，因此已修复</translation></message>
<message><source>some accuracy is lost, so score this build on your test data</source>
  <translation>精度有所损失，请用测试数据为此构建评分</translation></message>
<message><source>the model is trained on the samples that it is scored on</source>
  <translation>模型训练所用的样本与评分所用的样本相同</translation></message>
<message><source>the model is refined on the samples that it is scored on</source>
  <translation>模型精调所用的样本与评分所用的样本相同</translation></message>
<message><source>the model has a method '{}' already</source>
  <translation>模型已有方法“{}”</translation></message>
<message><source>there is no method '{}'; the model has {}</source>
  <translation>没有方法“{}”；模型有 {}</translation></message>
<message><source>{} failed: {}</source>
  <translation>{} 失败：{}</translation></message>
<message><source>Verifying in the emulator</source>
  <translation>正在仿真器中验证</translation></message>
<message><source>Finding the node that is miscompiled</source>
  <translation>正在查找编译错误的节点</translation></message>
<message><source>the emulator's outputs are not the simulation's</source>
  <translation>仿真器的输出与模拟不同</translation></message>
<message><source>--quantize int8 takes about a quarter of that</source>
  <translation>--quantize int8 只需约四分之一</translation></message>
<message><source>search --minimize flash can compress its weights</source>
  <translation>search --minimize flash 可以压缩其权重</translation></message>
<message><source>--option memory_mode=Shared_Sram leaves its {} KiB of weights in flash</source>
  <translation>--option memory_mode=Shared_Sram 会把 {} KiB 的权重留在闪存中</translation></message>
<message><source>integer inputs and outputs, with --integer-io, free up to {} KiB</source>
  <translation>用 --integer-io 改为整数输入和输出，最多可省出 {} KiB</translation></message>
<message><source>search --minimize ram can prune its channels, or export it with a smaller input</source>
  <translation>search --minimize ram 可以剪除其通道，或者用更小的输入导出模型</translation></message>
<message><source>'{}' is kept off the NPU, since the vendor's compiler gets it wrong</source>
  <translation>'{}' 不放在 NPU 上，因为厂商的编译器会将其编译错误</translation></message>
<message><source>Waiting for the previous build</source>
  <translation>正在等待上一次构建</translation></message>
<message><source>quantizing this model needs calibration data</source>
  <translation>量化此模型需要校准数据</translation></message>
<message><source>Importing the model</source>
  <translation>正在导入模型</translation></message>
<message><source>the methods share {}; load them all into one arena before the first call</source>
  <translation>各方法共享 {}；请在首次调用前将它们全部加载到同一内存区</translation></message>
<message><source>in the method '{}'</source>
  <translation>在方法“{}”中</translation></message>
<message><source>the recipe's tuned weights are compressed already; discard them first</source>
  <translation>配方的调优权重已经压缩过；请先丢弃它们</translation></message>
<message><source>no layer with float weights is quantized</source>
  <translation>没有任何带浮点权重的层被量化</translation></message>
<message><source>Weighing the channels</source>
  <translation>正在评估通道</translation></message>
<message><source>array '{}'</source>
  <translation>数组“{}”</translation></message>
<message><source>it has no array 'x' for input '{}'; its arrays are {}</source>
  <translation>它没有供输入“{}”使用的数组“x”；现有数组为 {}</translation></message>
<message><source>the model's inputs need the arrays {}, or else {}; its arrays are {}</source>
  <translation>模型的输入需要数组 {}，或者 {}；现有数组为 {}</translation></message>
<message><source>each of {} could hold the labels; call that one 'y'</source>
  <translation>{} 都可能是标签；请将正确的那个命名为 'y'</translation></message>
<message><source>array '{}' has {} samples, but '{}' has {}</source>
  <translation>数组“{}”有 {} 个样本，但“{}”有 {} 个</translation></message>
<message><source>the arrays {} are not used; labels are called 'y' or 'labels'</source>
  <translation>数组 {} 未被使用；标签应命名为 'y' 或 'labels'</translation></message>
<message><source>it is one array, but the model has {} inputs; use an .npz with x0, x1, ...</source>
  <translation>它只是一个数组，但模型有 {} 个输入；请使用含 x0、x1 等的 .npz</translation></message>
<message><source>it holds sound, but input '{}' has shape {}; say which --features it takes</source>
  <translation>其中是音频，但输入 '{}' 的形状为 {}；请用 --features 指明特征</translation></message>
<message><source>it holds sound, but the model has {} inputs; use an .npz with x0, x1, ...</source>
  <translation>其中是音频，但模型有 {} 个输入；请使用含 x0、x1 等的 .npz</translation></message>
<message><source>it holds sound, but input '{}' is {}</source>
  <translation>其中是音频，但输入 '{}' 是 {}</translation></message>
<message><source>it holds sound, but input '{}' has shape {}</source>
  <translation>其中是音频，但输入 '{}' 的形状为 {}</translation></message>
<message><source>a clip comes frame by frame, which needs a batch of 1, not {}</source>
  <translation>音频片段逐帧送入，批大小须为 1，而不是 {}</translation></message>
<message><source>{} features of {} mels do not fit input '{}' of shape {}</source>
  <translation>{} 特征（{} 个梅尔频带）不适合输入 '{}'，其形状为 {}</translation></message>
<message><source>target '{}'</source>
  <translation>目标文件 '{}'</translation></message>
<message><source>'{}'</source>
  <translation>“{}”</translation></message>
<message><source>the sound was resampled from {} to {} Hz; if the model takes another rate, give --sample-rate</source>
  <translation>音频已从 {} Hz 重采样到 {} Hz；若模型需要其他采样率，请给出 --sample-rate</translation></message>
<message><source>it is damaged, or neither WAV nor FLAC</source>
  <translation>文件已损坏，或不是 WAV 或 FLAC</translation></message>
<message><source>it holds no sound</source>
  <translation>其中没有声音</translation></message>
<message><source>its sample rate is {} Hz</source>
  <translation>其采样率为 {} Hz</translation></message>
<message><source>it is longer than {} seconds, or does not say how long it is</source>
  <translation>其长度超过 {} 秒，或未注明长度</translation></message>
<message><source>it is damaged or cut short after {} samples</source>
  <translation>在 {} 个采样点之后损坏或被截断</translation></message>
<message><source>it holds values that are not numbers</source>
  <translation>其中有非数值</translation></message>
<message><source>it cannot be resampled from {} to {} Hz</source>
  <translation>无法从 {} Hz 重采样到 {} Hz</translation></message>
<message><source>it has {} classes, {}, and the model's {} head has {}; list the model's classes in --classes FILE, or give --label-map or another --head</source>
  <translation>其中有 {} 个类别（{}），而模型的 {} 检测头有 {} 个；请在 --classes FILE 中列出模型的类别，或给出 --label-map 或其他 --head</translation></message>
<message><source>the box has a corner that is not a number</source>
  <translation>该框有一个角不是数值</translation></message>
<message><source>the box has a negative size</source>
  <translation>该框的尺寸为负</translation></message>
<message><source>the box lies outside its image</source>
  <translation>该框位于图像之外</translation></message>
<message><source>this box reaches beyond its image, as {} do in all</source>
  <translation>该框超出了图像，这样的框共有 {} 个</translation></message>
<message><source>no class is named '{}'</source>
  <translation>没有名为“{}”的类别</translation></message>
<message><source>the box has class {}, but the model's classes are 0 to {}</source>
  <translation>该框的类别为 {}，但模型的类别是 0 到 {}</translation></message>
<message><source>each of {} could hold its boxes; name one of them</source>
  <translation>{} 都可能包含检测框；请指定其中一个</translation></message>
<message><source>'{}', line {}</source>
  <translation>'{}' 第 {} 行</translation></message>
<message><source>it is not valid JSON at line {}</source>
  <translation>第 {} 行不是有效的 JSON</translation></message>
<message><source>'{}' names '{}', which is not in the folder</source>
  <translation>'{}' 提到了 '{}'，但文件夹中没有该文件</translation></message>
<message><source>its image '{}' is not nearby; name the folder of images, and this file as --labels</source>
  <translation>附近找不到其图像 '{}'；请指定图像文件夹，并将此文件作为 --labels</translation></message>
<message><source>a category needs a number of its own as its id</source>
  <translation>每个类别的 id 须是唯一的数字</translation></message>
<message><source>an image needs a file_name, and an id of its own</source>
  <translation>每张图像须有 file_name 和唯一的 id</translation></message>
<message><source>there is no image with the id '{}'</source>
  <translation>没有 id 为 '{}' 的图像</translation></message>
<message><source>annotation {} has a category_id that is not among the categories</source>
  <translation>标注 {} 的 category_id 不在类别之中</translation></message>
<message><source>annotation {} needs a bbox of four numbers</source>
  <translation>标注 {} 的 bbox 须为四个数</translation></message>
<message><source>'{}' is no COCO file, which lists images and categories</source>
  <translation>'{}' 不是列有图像和类别的 COCO 文件</translation></message>
<message><source>the object's bndbox needs a number as its {}</source>
  <translation>该目标的 bndbox 的 {} 须为数字</translation></message>
<message><source>it cannot be read as XML</source>
  <translation>无法按 XML 读取</translation></message>
<message><source>'{}' is no VOC annotation</source>
  <translation>'{}' 不是 VOC 标注</translation></message>
<message><source>the object has no name</source>
  <translation>该目标没有名称</translation></message>
<message><source>'{}' has no image in '{}'</source>
  <translation>'{}' 在 '{}' 中没有对应的图像</translation></message>
<message><source>'{}' is not a number</source>
  <translation>'{}' 不是数字</translation></message>
<message><source>a line needs a class number, and a box's centre, width and height, with spaces between</source>
  <translation>每行须有类别编号以及框的中心、宽和高，以空格分隔</translation></message>
<message><source>class {} is unknown; there are 0 to {}</source>
  <translation>类别 {} 未知；只有 0 到 {}</translation></message>
<message><source>the box lies outside its image, whose sides count as 1</source>
  <translation>该框位于图像之外，图像边长按 1 计</translation></message>
<message><source>'{}' has no list of 'names'</source>
  <translation>'{}' 没有 'names' 列表</translation></message>
<message><source>the names must be numbered from 0, once each</source>
  <translation>名称须从 0 开始编号，且不得重复</translation></message>
<message><source>'{}' names '{}', which is not there</source>
  <translation>'{}' 提到了 '{}'，但它不存在</translation></message>
<message><source>'{}' is no YOLO data set, which has 'names' and 'val'</source>
  <translation>'{}' 不是含 'names' 和 'val' 的 YOLO 数据集</translation></message>
<message><source>no image of '{}' has labels in '{}'</source>
  <translation>'{}' 中的图像在 '{}' 中都没有标签</translation></message>
<message><source>it cannot be read as YAML ({})</source>
  <translation>无法按 YAML 读取（{}）</translation></message>
<message><source>no class is named '{}', as in line {} of the labels</source>
  <translation>没有名为 '{}' 的类别，见标签第 {} 行</translation></message>
<message><source>several classes are named '{}'</source>
  <translation>有多个类别名为“{}”</translation></message>
<message><source>classes file '{}'</source>
  <translation>类别文件“{}”</translation></message>
<message><source>classes are numbered alphabetically, which may not be the model's order</source>
  <translation>类别按字母顺序编号，可能与模型的顺序不同</translation></message>
<message><source>its subfolders {} are parts of a data set, not classes; name one of them</source>
  <translation>其子文件夹 {} 是数据集的各个部分，而不是类别；请指定其中一个</translation></message>
<message><source>{} of {} files are in no class folder, and were left out</source>
  <translation>{} / {} 个文件不在任何类别文件夹中，已略过</translation></message>
<message><source>{} of {} subfolders hold no samples, but count as classes</source>
  <translation>{} / {} 个子文件夹没有样本，但仍计为类别</translation></message>
<message><source>the folders' names were taken as class numbers; torchvision's ImageFolder would number them differently</source>
  <translation>文件夹名已用作类别编号；torchvision 的 ImageFolder 编号方式与此不同</translation></message>
<message><source>data set '{}'</source>
  <translation>数据集“{}”</translation></message>
<message><source>it holds no samples</source>
  <translation>其中没有样本</translation></message>
<message><source>pixels were scaled to the range of input '{}', {} to {}; give --scale, --mean and --std if the model was trained on others</source>
  <translation>像素已缩放到输入 '{}' 的范围，即 {} 到 {}；若模型以其他方式训练，请给出 --scale、--mean 和 --std</translation></message>
<message><source>a call takes {} of its samples for input '{}', but {} for '{}'</source>
  <translation>每次调用为输入“{1}”取 {0} 个样本，却为“{3}”取 {2} 个</translation></message>
<message><source>scale, mean and std need a float input, and one value or one for each of its channels, but '{}' is {} {}</source>
  <translation>缩放系数、均值和标准差要求输入为浮点，且只填一个值或每通道一个值，但“{}”为 {} {}</translation></message>
<message><source>it holds {} samples, fewer than the model's batch of {}</source>
  <translation>它只有 {} 个样本，少于模型的批大小 {}</translation></message>
<message><source>the last {} of {} samples do not fill a batch of {}, and were left out</source>
  <translation>最后 {} 个样本（共 {} 个）凑不满大小为 {} 的一批，已略过</translation></message>
<message><source>sample {}</source>
  <translation>样本 {}</translation></message>
<message><source>it has no label, though the first sample has</source>
  <translation>它没有标签，而第一个样本有</translation></message>
<message><source>it has {} samples, so there is no sample {}</source>
  <translation>它只有 {} 个样本，因此没有样本 {}</translation></message>
<message><source>the limit must be at least 1 sample, not {}</source>
  <translation>上限至少为 1 个样本，不能是 {}</translation></message>
<message><source>a detector's first input is an image, of four dimensions</source>
  <translation>检测器的第一个输入应是四维图像</translation></message>
<message><source>the outputs, {}, are not those of a {} head</source>
  <translation>输出 {} 不符合 {} 检测头</translation></message>
<message><source>the outputs, {}, are those of no known detector</source>
  <translation>输出 {} 不符合任何已知的检测器</translation></message>
<message><source>its samples have shape {}, which read as {} does not fit input '{}' of shape {}</source>
  <translation>其样本形状为 {0}，按 {1} 读取时与形状为 {3} 的输入“{2}”不符</translation></message>
<message><source>its samples look like NHWC images of shape {}, but input '{}' takes NCHW {}</source>
  <translation>其样本像是形状为 {} 的 NHWC 图像，但输入“{}”需要 NCHW {}</translation></message>
<message><source>its samples have shape {}, but input '{}' takes {}</source>
  <translation>其样本形状为 {}，但输入“{}”需要 {}</translation></message>
<message><source>input '{}' would get NaN</source>
  <translation>输入“{}”会得到 NaN</translation></message>
<message><source>input '{}' would get an infinite value</source>
  <translation>输入“{}”会得到无穷值</translation></message>
<message><source>samples of shape {} were read as NHWC and reordered for input '{}'</source>
  <translation>形状为 {} 的样本已按 NHWC 读取，并为输入“{}”重排</translation></message>
<message><source>samples of shape {} could be NHWC too, and were read as NCHW</source>
  <translation>形状为 {} 的样本也可能是 NHWC，现已按 NCHW 读取</translation></message>
<message><source>std cannot be 0</source>
  <translation>标准差不能为 0</translation></message>
<message><source>mean has {} values, but std has {}</source>
  <translation>均值有 {} 个值，但标准差有 {} 个</translation></message>
<message><source>it has shape {}, but the first sample has {}</source>
  <translation>其形状为 {}，但第一个样本为 {}</translation></message>
<message><source>it holds {}, which the {} input '{}' cannot take</source>
  <translation>它包含 {}，而 {} 输入“{}”无法接受</translation></message>
<message><source>its label is NaN</source>
  <translation>其标签为 NaN</translation></message>
<message><source>its label is infinite</source>
  <translation>其标签为无穷值</translation></message>
<message><source>its label has shape {}, but the first has {}</source>
  <translation>其标签形状为 {}，但第一个标签为 {}</translation></message>
<message><source>its label is {}, not a class number</source>
  <translation>其标签为 {}，不是类别编号</translation></message>
<message><source>its label is not one-hot, as the first is</source>
  <translation>其标签不是独热编码，而第一个标签是</translation></message>
<message><source>each of {} could hold its labels; name one as the labels file</source>
  <translation>{} 都可能包含其标签；请指定一个作为标签文件</translation></message>
<message><source>it holds no images</source>
  <translation>其中没有图像</translation></message>
<message><source>it holds neither images nor WAV or FLAC files</source>
  <translation>其中既没有图像，也没有 WAV 或 FLAC 文件</translation></message>
<message><source>it holds no images, WAV, FLAC, .bin or .raw files</source>
  <translation>其中没有图像、WAV、FLAC、.bin 或 .raw 文件</translation></message>
<message><source>it holds no images, WAV, FLAC, .bin or .raw files; name a file in it, such as '{}'</source>
  <translation>其中没有图像、WAV、FLAC、.bin 或 .raw 文件；请指定其中的一个文件，例如 '{}'</translation></message>
<message><source>files in other formats were left out: {}</source>
  <translation>已略过其他格式的文件：{}</translation></message>
<message><source>it is a table; name the folder of images that it labels</source>
  <translation>它是表格；请指定它所标注的图像文件夹</translation></message>
<message><source>it is not an .npz, .npy, .pt, .xz, .bin, image, audio, COCO or YOLO file, an input list or a folder</source>
  <translation>它不是 .npz、.npy、.pt、.xz、.bin、图像、音频、COCO 或 YOLO 文件，也不是输入列表或文件夹</translation></message>
<message><source>a folder of targets needs a folder of images or audio files</source>
  <translation>目标文件夹须与图像或音频文件夹一起使用</translation></message>
<message><source>a folder of masks needs a folder of images</source>
  <translation>掩码文件夹需要与图像文件夹配合使用</translation></message>
<message><source>resize and crop apply to image files only, and were not used</source>
  <translation>调整尺寸和裁剪只适用于图像文件，因此未使用</translation></message>
<message><source>the JPEG cannot be decoded: {}</source>
  <translation>无法解码 JPEG：{}</translation></message>
<message><source>the PNG cannot be decoded: {}</source>
  <translation>无法解码 PNG：{}</translation></message>
<message><source>the BMP cannot be decoded</source>
  <translation>无法解码该 BMP</translation></message>
<message><source>the WebP cannot be decoded</source>
  <translation>无法解码该 WebP</translation></message>
<message><source>the TIFF cannot be decoded</source>
  <translation>无法解码该 TIFF</translation></message>
<message><source>it is no JPEG, PNG, BMP, TIFF or WebP</source>
  <translation>它不是 JPEG、PNG、BMP、TIFF 或 WebP</translation></message>
<message><source>it is not a PNG</source>
  <translation>它不是 PNG</translation></message>
<message><source>it has class numbers above 255</source>
  <translation>它含有大于 255 的类别编号</translation></message>
<message><source>it holds colours; save class numbers as grey values or palette indices</source>
  <translation>它包含彩色；请将类别编号保存为灰度值或调色板索引</translation></message>
<message><source>it has no pixels</source>
  <translation>它没有像素</translation></message>
<message><source>it has too many pixels</source>
  <translation>它的像素过多</translation></message>
<message><source>at 16 bits it must be grey or RGB, interleaved and in strips</source>
  <translation>16 位时须为灰度或 RGB，且交错并按条带存储</translation></message>
<message><source>its header is damaged, or it is compressed</source>
  <translation>其文件头已损坏，或它经过压缩</translation></message>
<message><source>its header is damaged</source>
  <translation>其文件头已损坏</translation></message>
<message><source>it holds floats, signed numbers or over 16 bits; save such values as an .npz</source>
  <translation>其中是浮点数、有符号数或超过 16 位的数；请将这类数值存为 .npz</translation></message>
<message><source>it is damaged or animated</source>
  <translation>它已损坏或是动图</translation></message>
<message><source>{} takes one or two sides of 1 to {} pixels, not {}</source>
  <translation>{} 需要一个或两个 1 至 {} 像素的边长，而不是 {}</translation></message>
<message><source>its 16-bit images reach only {}, so they may hold {} bits or be dark; give --white {} for {} bits, --white 65535 for all 16, or --white 255 to leave the values as they are</source>
  <translation>其 16 位图像最大只到 {}，可能只有 {} 位，也可能偏暗；请给出 --white {} 表示 {} 位，--white 65535 表示完整 16 位，或 --white 255 保持原值</translation></message>
<message><source>it holds images, but the model has {} inputs; use an .npz with x0, x1, ...</source>
  <translation>它包含图像，但模型有 {} 个输入；请使用含 x0、x1 等的 .npz</translation></message>
<message><source>it holds images, but input '{}' has shape {}, not [N, 1 or 3, H, W]</source>
  <translation>它包含图像，但输入“{}”的形状为 {}，而不是 [N, 1 或 3, H, W]</translation></message>
<message><source>the crop is {}, but input '{}' has shape {}</source>
  <translation>裁剪尺寸为 {}，但输入“{}”的形状为 {}</translation></message>
<message><source>mask '{}'</source>
  <translation>掩码“{}”</translation></message>
<message><source>it is {} x {} pixels, but its mask is {} x {}</source>
  <translation>它是 {} x {} 像素，但其掩码是 {} x {}</translation></message>
<message><source>it is {} x {} pixels, but its annotations say {} x {}</source>
  <translation>它是 {} x {} 像素，但其标注写的是 {} x {}</translation></message>
<message><source>any of {} columns could hold the labels; head one of them 'label'</source>
  <translation>有 {} 列都可能是标签；请将其中一列的标题设为“label”</translation></message>
<message><source>line {} has the label '{}', which is not a class number</source>
  <translation>第 {} 行的标签“{}”不是类别编号</translation></message>
<message><source>the {} class names {} were numbered alphabetically; a classes file would fix their numbers</source>
  <translation>{} 个类别名称 {} 已按字母顺序编号；可用类别文件固定其编号</translation></message>
<message><source>line {} names '{}', which is not in the folder</source>
  <translation>第 {} 行指定的“{}”不在文件夹中</translation></message>
<message><source>line {} names '{}', which could be several files</source>
  <translation>第 {} 行指定的“{}”可能对应多个文件</translation></message>
<message><source>lines {} and {} give '{}' different labels</source>
  <translation>第 {} 行和第 {} 行为“{}”给出了不同的标签</translation></message>
<message><source>{} of {} files have no label, and were left out</source>
  <translation>{} / {} 个文件没有标签，已略过</translation></message>
<message><source>line {} has more than one label</source>
  <translation>第 {} 行有多个标签</translation></message>
<message><source>no line has a label beside a file's name, such as '{}'</source>
  <translation>没有一行同时包含标签和文件名（如“{}”）</translation></message>
<message><source>it has {} labels for {} samples</source>
  <translation>它有 {} 个标签，而样本有 {} 个</translation></message>
<message><source>labels file '{}'</source>
  <translation>标签文件“{}”</translation></message>
<message><source>its NumPy header is damaged</source>
  <translation>其 NumPy 头部已损坏</translation></message>
<message><source>it holds records with named fields, not numbers</source>
  <translation>它包含带命名字段的记录，而不是数值</translation></message>
<message><source>it is not in NumPy's .npy format</source>
  <translation>它不是 NumPy 的 .npy 格式</translation></message>
<message><source>it has version {} of the .npy format, and 1 to 3 can be read</source>
  <translation>其 .npy 格式版本为 {}，而可读取的版本为 1 至 3</translation></message>
<message><source>it is a single number, but axis 0 must count samples</source>
  <translation>它是单个数值，但第 0 轴必须是样本轴</translation></message>
<message><source>it is cut short: shape {} needs {} bytes, and {} are there</source>
  <translation>内容不完整：形状 {} 需要 {} 字节，实际只有 {} 字节</translation></message>
<message><source>a sample of shape {} is too large</source>
  <translation>形状为 {} 的样本过大</translation></message>
<message><source>there are {} outputs to save, but the program has {}</source>
  <translation>要保存的输出有 {} 个，但程序有 {} 个</translation></message>
<message><source>output {} has shape {}, but the program declares {}</source>
  <translation>输出 {} 的形状为 {}，但程序声明为 {}</translation></message>
<message><source>'{}' is a file, not a folder</source>
  <translation>“{}”是文件，不是文件夹</translation></message>
<message><source>cannot write results to '{}': it holds '{}'; choose a new folder</source>
  <translation>无法将结果写入“{}”：其中已有“{}”；请选择新文件夹</translation></message>
<message><source>outputs of different sizes do not make one array; save them with --output-format raw-files</source>
  <translation>不同尺寸的输出无法组成一个数组；请用 --output-format raw-files 保存</translation></message>
<message><source>the data is random, so accuracy means nothing on it or after calibrating with it</source>
  <translation>数据是随机的，用它测试或校准后得到的准确率没有意义</translation></message>
<message><source>it has {} bytes, but input '{}' takes {}: {} {}</source>
  <translation>它有 {} 字节，但输入“{}”需要 {} 字节：{} {}</translation></message>
<message><source>line {} names {} files, but the model has {} inputs</source>
  <translation>第 {} 行指定了 {} 个文件，但模型有 {} 个输入</translation></message>
<message><source>line {} names input '{}' twice</source>
  <translation>第 {} 行两次指定了输入“{}”</translation></message>
<message><source>line {} names '{}', which does not exist</source>
  <translation>第 {} 行指定的“{}”不存在</translation></message>
<message><source>the model has {} inputs, but sample '{}' has files for {}; give each sample a folder with 00.bin, 01.bin, ...</source>
  <translation>模型有 {} 个输入，但样本“{}”有 {} 个输入的文件；请为每个样本建一个文件夹，放入 00.bin、01.bin 等</translation></message>
<message><source>it is shorter than its header says</source>
  <translation>它比文件头注明的短</translation></message>
<message><source>'{}' has no mask for any image, such as '{}.png'</source>
  <translation>“{}”中没有任何图像的掩码，如“{}.png”</translation></message>
<message><source>'{}' has no target for any sample, such as '{}'</source>
  <translation>'{}' 中没有任何样本的目标文件，例如 '{}'</translation></message>
<message><source>{} of {} images have no mask, and were left out</source>
  <translation>{} / {} 张图像没有掩码，已略过</translation></message>
<message><source>{} of {} files have no target, and were left out</source>
  <translation>{} 个文件（共 {} 个）没有目标文件，已略过</translation></message>
<message><source>its label is {}, and --label-map has only {} classes</source>
  <translation>其标签为 {}，而 --label-map 只有 {} 个类别</translation></message>
<message><source>it has {} classes, {}, and the model has {}, so the alphabet cannot number them; list all the model's classes in --classes FILE, or give the numbers of these with --label-map</source>
  <translation>其中有 {} 个类别（{}），而模型有 {} 个，无法按字母顺序编号；请在 --classes FILE 中列出模型的全部类别，或用 --label-map 给出这些类别的编号</translation></message>
<message><source>'{}' lists {} classes, and the model has {}</source>
  <translation>'{}' 列出了 {} 个类别，而模型有 {} 个</translation></message>
<message><source>if the model lacks those before '{}', give --first-label {}</source>
  <translation>若模型没有 '{}' 之前的类别，请给出 --first-label {}</translation></message>
<message><source>give --first-label 0 if the list starts with the model's first class, or {} if it ends with its last</source>
  <translation>若列表从模型的第一个类别开始，请给出 --first-label 0；若以最后一个类别结束，则给出 {}</translation></message>
<message><source>it holds {} tensors, but the model takes {}</source>
  <translation>它包含 {} 个张量，但模型需要 {} 个</translation></message>
<message><source>it stores no example inputs</source>
  <translation>它未存储示例输入</translation></message>
<message><source>it has shape {}, but input '{}' takes from {} to {}</source>
  <translation>其形状为 {}，但输入“{}”接受从 {} 到 {}</translation></message>
<message><source>the samples were cut or repeated to the example's size</source>
  <translation>样本已被裁剪或重复到示例尺寸</translation></message>
<message><source>it has {} values, but the model takes {}, which a label may follow</source>
  <translation>它有 {} 个值，但模型需要 {} 个（其后可跟一个标签）</translation></message>
<message><source>it holds {}, not a list of (tensor, label) pairs</source>
  <translation>它包含 {}，而不是（张量，标签）对的列表</translation></message>
<message><source>it holds {} tokens, and a sample needs {}</source>
  <translation>它包含 {} 个词元，而一个样本需要 {} 个</translation></message>
<message><source>'{}' must run on {}, but was folded away</source>
  <translation>“{}”必须在 {} 上运行，但已被折叠消除</translation></message>
<message><source>'{}' runs on {}: {} of {}</source>
  <translation>“{}”在 {} 上运行：{} / {}</translation></message>
<message><source>'{}' must run on {}, and {} of {} do; {} does not</source>
  <translation>“{}”必须在 {} 上运行，实际只有 {} / {} 个如此；{} 不在其上</translation></message>
<message><source>'{}' stays off {}</source>
  <translation>“{}”未在 {} 上运行</translation></message>
<message><source>'{}' must stay off {}, but {} of {} run there, such as {}</source>
  <translation>“{}”不得在 {} 上运行，但有 {} / {} 个在其上运行，如 {}</translation></message>
<message><source>SNR {} dB, largest error {}, in steps {}</source>
  <translation>SNR {} dB，最大误差 {}，合 {} 个步长</translation></message>
<message><source>SNR {} dB, largest error {}</source>
  <translation>SNR {} dB，最大误差 {}</translation></message>
<message><source>{} of its values are not finite</source>
  <translation>其中有 {} 个值不是有限值</translation></message>
<message><source>'{}' ({}) does not compute what its simulation does from the same inputs</source>
  <translation>输入相同时，“{}”（{}）的计算结果与其仿真不同</translation></message>
<message><source>'{}' ({}), though no layer is miscomputed</source>
  <translation>“{}”（{}），但没有任何层计算有误</translation></message>
<message><source>the number of partitions is {}, and must be {}</source>
  <translation>分区数为 {}，但必须为 {}</translation></message>
<message><source>the model has no output to compare</source>
  <translation>模型没有可比较的输出</translation></message>
<message><source>out{} is computed in float, so it has no integer steps to count</source>
  <translation>out{} 以浮点计算，没有可统计的整数步长</translation></message>
<message><source>the program's outputs differ from the reference's in number or shape</source>
  <translation>程序输出的数量或形状与参考不同</translation></message>
<message><source>out0, of shape {}, holds no classes that could change</source>
  <translation>形状为 {} 的 out0 不含可能变化的类别</translation></message>
<message><source>the SNR of {} falls to {} dB on one sample, and must be at least {}</source>
  <translation>{} 的信噪比在某个样本上降至 {} dB，必须至少为 {}</translation></message>
<message><source>the SNR of {} is {} dB, and must be at least {}</source>
  <translation>{} 的信噪比为 {} dB，必须至少为 {}</translation></message>
<message><source>{} of {} boxes came or went, which is {}%, and {}% may</source>
  <translation>{} 个框（共 {} 个）新增或消失，占 {}%，允许 {}%</translation></message>
<message><source>{} of {} values are not numbers, or are infinite on one side only</source>
  <translation>{} / {} 个值为 NaN，或仅一方为无穷值</translation></message>
<message><source>{} of {} values are beyond atol {} and rtol {}; the largest error is {}</source>
  <translation>{} / {} 个值超出 atol {} 和 rtol {}；最大误差为 {}</translation></message>
<message><source>the largest error in integer steps is {}, and may be {}</source>
  <translation>最大误差为 {} 个整数步长，允许 {} 个</translation></message>
<message><source>{} of {} classes changed, which is {}%, and {}% may</source>
  <translation>{} / {} 个类别改变，占 {}%，允许 {}%</translation></message>
<message><source>Looking for the first layer that diverges</source>
  <translation>正在查找首个偏差层</translation></message>
<message><source>the layers cannot be compared on {}</source>
  <translation>无法在 {} 上逐层比较</translation></message>
<message><source>no layer diverged when {} ran again with taps</source>
  <translation>{} 带观测点重新运行时，没有层出现偏差</translation></message>
<message><source>the reference takes inputs of other shapes</source>
  <translation>参考的输入形状不同</translation></message>
<message><source>Comparing</source>
  <translation>正在比较</translation></message>
<message><source>the calibration data may be mis-scaled: '{}' reads values from {} to {}, but its weights suit much smaller ones; check scale, mean and std</source>
  <translation>校准数据的缩放可能有误：“{}”读到的值为 {} 至 {}，但其权重适合小得多的值；请检查缩放系数、均值和标准差</translation></message>
<message><source>the calibration data may be mis-scaled: '{}' reads values from {} to {}, but its weights suit much larger ones; check scale, mean and std</source>
  <translation>校准数据的缩放可能有误：“{}”读到的值为 {} 至 {}，但其权重适合大得多的值；请检查缩放系数、均值和标准差</translation></message>
<message><source>ranges from fewer than {} calibration samples are often too narrow; there are {}</source>
  <translation>校准样本少于 {} 个时，得到的范围往往过窄；现有 {} 个</translation></message>
<message><source>the calibration data repeats itself: {} samples from it are equal</source>
  <translation>校准数据有重复：其中 {} 个样本相同</translation></message>
<message><source>the calibration data for '{}' looks like random noise, whose ranges are not those of real inputs</source>
  <translation>“{}”的校准数据像是随机噪声，其范围与真实输入不同</translation></message>
<message><source>'{}' is saturated: its range clips {}% of its values on {}</source>
  <translation>“{0}”已饱和：在 {2} 上，其范围截断了 {1}% 的值</translation></message>
<message><source>{} tensors in all clip over {}% of their values on {}</source>
  <translation>在 {2} 上，共有 {0} 个张量的值被截断超过 {1}%</translation></message>
<message><source>the samples and the calibration data are scaled differently: '{}' goes from {} to {} here, and went from {} to {} there</source>
  <translation>样本与校准数据的缩放不同：“{}”在样本中为 {} 至 {}，在校准数据中为 {} 至 {}</translation></message>
<message><source>on {}, '{}' is the first layer that is further from its simulation than rounding explains</source>
  <translation>在 {} 上，“{}”是首个与仿真的偏差超出舍入误差的层</translation></message>
<message><source>Measuring layers</source>
  <translation>正在测量各层</translation></message>
<message><source>no layer is quantized, so there is nothing to rank</source>
  <translation>没有量化的层，无可排序</translation></message>
<message><source>Ranking layers</source>
  <translation>正在为层排序</translation></message>
<message><source>of {} layers the {} costliest were measured, and the others' costs are estimated</source>
  <translation>在 {} 层中实测了损失最大的 {} 层，其余各层的损失为估算值</translation></message>
<message><source>the data holds no samples</source>
  <translation>数据中没有样本</translation></message>
<message><source>'{}' cannot run on {}</source>
  <translation>“{}”无法在 {} 上运行</translation></message>
<message><source>'{}' is not tapped, as that would move it off {}</source>
  <translation>未在“{}”设置观测点，否则它将移出 {}</translation></message>
<message><source>the CPU kernels cannot requantize while they move '{}'</source>
  <translation>CPU 内核在搬运“{}”时无法重量化</translation></message>
<message><source>LibTorch cannot take the model's gradient</source>
  <translation>LibTorch 无法计算模型的梯度</translation></message>
<message><source>the model takes {} inputs, not {}</source>
  <translation>模型需要 {} 个输入，而不是 {} 个</translation></message>
<message><source>input '{}' is {}, not {}</source>
  <translation>输入“{}”是 {}，而不是 {}</translation></message>
<message><source>LibTorch cannot run '{}'</source>
  <translation>LibTorch 无法运行“{}”</translation></message>
<message><source>the shape that {} yields depends on the data, and shapes must be static</source>
  <translation>{} 产生的形状取决于数据，而形状必须是静态的</translation></message>
<message><source>the operator {} is unknown; a custom operator needs its library (--op-library)</source>
  <translation>算子 {} 未知；自定义算子需要提供其库（--op-library）</translation></message>
<message><source>{} decomposes without end</source>
  <translation>{} 的分解无法终止</translation></message>
<message><source>{} returns a Python value, which a static program cannot use</source>
  <translation>{} 返回 Python 值，静态程序无法使用</translation></message>
<message><source>{} of complex numbers is not supported; take abs, real or imag first</source>
  <translation>不支持对复数执行 {}；请先取 abs、real 或 imag</translation></message>
<message><source>complex numbers must have float32 parts</source>
  <translation>复数的实部和虚部必须是 float32</translation></message>
<message><source>it reads complex numbers that were changed in place</source>
  <translation>它读取了被原地修改过的复数</translation></message>
<message><source>a Python number depends on the data; make it a tensor</source>
  <translation>一个 Python 数值取决于数据；请改用张量</translation></message>
<message><source>a shape depends on the data, and shapes must be static</source>
  <translation>某个形状取决于数据，而形状必须是静态的</translation></message>
<message><source>the loop has no bound; add a counter to its condition, as in (i &lt; 10) &amp; more</source>
  <translation>循环没有上限；请在条件中加入计数器，如 (i &lt; 10) &amp; more</translation></message>
<message><source>it has an empty tensor</source>
  <translation>它含有空张量</translation></message>
<message><source>stft needs float32 sound and a constant window, with no align_to_window</source>
  <translation>stft 需要 float32 音频和常量窗，且不能使用 align_to_window</translation></message>
<message><source>its window or its hop does not fit n_fft</source>
  <translation>其窗或帧移与 n_fft 不符</translation></message>
<message><source>a tensor of rank {} has no dimension {}</source>
  <translation>{} 维张量没有维度 {}</translation></message>
<message><source>it unrolls the model to more than {} nodes; use a shorter sequence or fewer parts</source>
  <translation>它将模型展开为超过 {} 个节点；请缩短序列或减少拆分的份数</translation></message>
<message><source>it computes {} bytes of constants, and the limit is {}</source>
  <translation>它要计算 {} 字节的常量，而上限是 {}</translation></message>
<message><source>input '{}' was exported with dynamic dimensions {}, and is pinned to {}</source>
  <translation>输入“{}”导出时带有动态维度 {}，现已固定为 {}</translation></message>
<message><source>it has a tensor of {} dimensions, and the limit is {}</source>
  <translation>其中有一个 {} 维的张量，而上限是 {}</translation></message>
<message><source>{} is not a shape</source>
  <translation>{} 不是形状</translation></message>
<message><source>nms needs boxes of shape [N, 4] and N scores</source>
  <translation>nms 需要形状为 [N, 4] 的框和 N 个分数</translation></message>
<message><source>the indices that nms keeps may only be cut short, padded, returned, or used to pick rows</source>
  <translation>nms 保留的索引只能被截取、填充、返回或用于选取行</translation></message>
<message><source>{} writes in place, and has no functional form</source>
  <translation>{} 是原地写入，且没有函数式版本</translation></message>
<message><source>as_strided reads the memory of a tensor that is not contiguous</source>
  <translation>as_strided 读取了非连续张量的内存</translation></message>
<message><source>as_strided counts its offset in a larger tensor than it is given</source>
  <translation>as_strided 的偏移量基于比传入张量更大的张量</translation></message>
<message><source>{} writes to a list of tensors</source>
  <translation>{} 写入张量列表</translation></message>
<message><source>{} cannot hold quantized values</source>
  <translation>{} 无法存放量化值</translation></message>
<message><source>its scales or zero points are malformed</source>
  <translation>其缩放系数或零点有误</translation></message>
<message><source>its data does not have the size of its shape</source>
  <translation>其数据大小与形状不符</translation></message>
<message><source>input '{}' has {} dimensions, so it cannot be {}</source>
  <translation>输入“{}”有 {} 维，因此不能为 {}</translation></message>
<message><source>dimension {} of input '{}' cannot be {}</source>
  <translation>输入“{1}”的维度 {0} 不能为 {2}</translation></message>
<message><source>it was exported with the fixed size {}</source>
  <translation>导出时其大小固定为 {}</translation></message>
<message><source>{} is not supported</source>
  <translation>不支持 {}</translation></message>
<message><source>a shape is given for '{}', but its inputs are {}</source>
  <translation>为“{}”给定了形状，但模型的输入为 {}</translation></message>
<message><source>it has more than {} nodes</source>
  <translation>其节点超过 {} 个</translation></message>
<message><source>its arguments are malformed ({})</source>
  <translation>其参数格式有误（{}）</translation></message>
<message><source>it returns no tensor</source>
  <translation>它不返回张量</translation></message>
<message><source>it cannot be built because of {}</source>
  <translation>由于 {}，无法构建</translation></message>
<message><source>its open sizes were taken as 1, so it may need --shape</source>
  <translation>其未定尺寸已按 1 处理，可能需要 --shape</translation></message>
<message><source>an argument is malformed</source>
  <translation>某个参数格式有误</translation></message>
<message><source>one of its sizes or settings depends on the data, and must be constant</source>
  <translation>其某个尺寸或设置取决于数据，但必须是常量</translation></message>
<message><source>it reads entry {} of {}</source>
  <translation>它读取第 {} 项，而总共只有 {} 项</translation></message>
<message><source>it is a Git LFS pointer, and not the model; run git lfs pull</source>
  <translation>这是 Git LFS 指针而非模型；请运行 git lfs pull</translation></message>
<message><source>it is a Keras model; convert it with tf.lite.TFLiteConverter</source>
  <translation>这是 Keras 模型；请用 tf.lite.TFLiteConverter 转换</translation></message>
<message><source>it is a GGUF file of llama.cpp; name its original as hf:NAME</source>
  <translation>这是 llama.cpp 的 GGUF 文件；请用 hf:NAME 指定原始模型</translation></message>
<message><source>it is in ONNX Runtime's own format; open the .onnx that it was made from</source>
  <translation>这是 ONNX Runtime 自有格式；请打开生成它的 .onnx</translation></message>
<message><source>it holds only weights; give it to a .py or a named model with --weights</source>
  <translation>它只包含权重；请用 --weights 提供给 .py 模型或具名模型</translation></message>
<message><source>it is a TensorFlow graph; convert it with tf.lite.TFLiteConverter</source>
  <translation>这是 TensorFlow 图；请用 tf.lite.TFLiteConverter 转换</translation></message>
<message><source>it is a MediaPipe bundle; unzip it, and open a .tflite in it</source>
  <translation>这是 MediaPipe 包；请解压并打开其中的 .tflite</translation></message>
<message><source>it was converted for another runtime; open the model that it was made from</source>
  <translation>它已为其他运行时转换；请打开生成它的模型</translation></message>
<message><source>it is no .pt2, .tflite or .onnx file</source>
  <translation>它不是 .pt2、.tflite 或 .onnx 文件</translation></message>
<message><source>it needs more memory than there is</source>
  <translation>所需内存超过可用内存</translation></message>
<message><source>its program is malformed ({})</source>
  <translation>其程序格式有误（{}）</translation></message>
<message><source>cannot import '{}'</source>
  <translation>无法导入“{}”</translation></message>
<message><source>the model is already quantized, and keeps its own parameters</source>
  <translation>模型已经量化，将保留其自身的参数</translation></message>
<message><source>cannot load the operator library '{}': {}</source>
  <translation>无法加载算子库“{}”：{}</translation></message>
<message><source>input '{}' is no tensor, or has no shape; give it one with --shape</source>
  <translation>输入 '{}' 不是张量或没有形状；请用 --shape 指定</translation></message>
<message><source>it reads '{}', which nothing defines</source>
  <translation>它读取了未定义的“{}”</translation></message>
<message><source>the file records its result as {}, but it comes out as {}</source>
  <translation>文件记录其结果为 {}，但实际得到 {}</translation></message>
<message><source>the argument '{}' is missing</source>
  <translation>缺少参数“{}”</translation></message>
<message><source>its weights '{}' lie outside its folder</source>
  <translation>其权重 '{}' 位于其文件夹之外</translation></message>
<message><source>its weights '{}' are cut short</source>
  <translation>其权重 '{}' 不完整</translation></message>
<message><source>it was saved by {}; archives of PyTorch {} are supported, so export it again</source>
  <translation>它由 {} 保存；仅支持 PyTorch {} 的归档，请重新导出</translation></message>
<message><source>it was saved on a big-endian machine</source>
  <translation>它是在大端序机器上保存的</translation></message>
<message><source>its member '{}' is not valid JSON</source>
  <translation>其成员“{}”不是有效的 JSON</translation></message>
<message><source>it is TorchScript, not the result of torch.export.save</source>
  <translation>它是 TorchScript，而不是 torch.export.save 的结果</translation></message>
<message><source>it is a torch.save checkpoint, not the result of torch.export.save</source>
  <translation>它是 torch.save 检查点，而不是 torch.export.save 的结果</translation></message>
<message><source>it is a zip archive, but not the result of torch.export.save</source>
  <translation>它是 zip 归档，但不是 torch.export.save 的结果</translation></message>
<message><source>it holds no exported program, perhaps only AOTInductor's code</source>
  <translation>其中没有导出的程序，可能只有 AOTInductor 的代码</translation></message>
<message><source>it holds no data for the tensor '{}'</source>
  <translation>其中没有张量“{}”的数据</translation></message>
<message><source>'{}' is a pickled tensor subclass, which only Python can load</source>
  <translation>“{}”是 pickle 序列化的张量子类，只有 Python 能加载</translation></message>
<message><source>the tensor '{}' of shape {} reaches beyond its {} stored elements</source>
  <translation>形状为 {1} 的张量“{0}”超出了所存储的 {2} 个元素</translation></message>
<message><source>the tensor '{}' of shape {} is spread from only {} stored elements</source>
  <translation>张量“{}”（形状 {}）仅由 {} 个存储元素扩展而成</translation></message>
<message><source>it is damaged: a whole number was expected, not {}</source>
  <translation>文件已损坏：应为整数，而不是 {}</translation></message>
<message><source>element type {} (complex, 8-bit float or wide unsigned) is not supported</source>
  <translation>不支持元素类型 {}（复数、8 位浮点或宽位无符号整数）</translation></message>
<message><source>it was exported as {} * n + {}</source>
  <translation>导出时其形式为 {} * n + {}</translation></message>
<message><source>it was exported for at least {}</source>
  <translation>导出时其下限为 {}</translation></message>
<message><source>it was exported for at most {}</source>
  <translation>导出时其上限为 {}</translation></message>
<message><source>it was exported as tied to another dimension, which is given differently</source>
  <translation>导出时它与另一维度绑定，而该维度给定的值不同</translation></message>
<message><source>export took dimension {} of '{}' to exceed 1, so a special case that the model has for size 1 is missing</source>
  <translation>导出时假定“{1}”的维度 {0} 大于 1，因此缺少模型针对大小为 1 的特殊处理</translation></message>
<message><source>the function {} is unknown</source>
  <translation>函数 {} 未知</translation></message>
<message><source>{} yields no size</source>
  <translation>{} 未产生大小值</translation></message>
<message><source>the argument '{}' is {}, and the limit is {}</source>
  <translation>参数“{}”为 {}，而上限是 {}</translation></message>
<message><source>it has an argument of the kind '{}', which is not supported</source>
  <translation>它有不受支持的“{}”类型参数</translation></message>
<message><source>{} has no argument '{}' in this LibTorch</source>
  <translation>在此 LibTorch 中，{} 没有参数“{}”</translation></message>
<message><source>these input shapes break its condition: {}</source>
  <translation>这些输入形状违反了其条件：{}</translation></message>
<message><source>the operator {} is not supported</source>
  <translation>不支持算子 {}</translation></message>
<message><source>the model returns complex numbers; return torch.view_as_real of them</source>
  <translation>模型返回了复数；请改为返回其 torch.view_as_real</translation></message>
<message><source>it was exported on the condition {}, which cannot be checked for other shapes</source>
  <translation>它导出时带有条件 {}，无法针对其他形状检查该条件</translation></message>
<message><source>it was exported on the condition {}, which these shapes break</source>
  <translation>它导出时带有条件 {}，而这些形状违反了该条件</translation></message>
<message><source>it has an input that is not a tensor or a fixed value: {}</source>
  <translation>它有一个既非张量也非固定值的输入：{}</translation></message>
<message><source>input '{}' cannot have shape {}</source>
  <translation>输入“{}”的形状不能为 {}</translation></message>
<message><source>it writes to '{}', which shares memory with '{}'</source>
  <translation>它写入“{}”，而后者与“{}”共享内存</translation></message>
<message><source>it writes to '{}', which it does not have</source>
  <translation>它写入了不存在的“{}”</translation></message>
<message><source>it returns something that is neither a tensor nor a number</source>
  <translation>它返回的内容既不是张量也不是数值</translation></message>
<message><source>the model writes to its input '{}'; the caller gets that as output {}</source>
  <translation>模型写入其输入“{}”；调用方通过输出 {} 得到它</translation></message>
<message><source>a dynamic dimension is too intricate to pin to another size</source>
  <translation>某个动态维度过于复杂，无法固定为其他大小</translation></message>
<message><source>one of its tensors is greatest for smaller inputs</source>
  <translation>其中一个张量在较小的输入下最大</translation></message>
<message><source>its sizes are too intricate to follow</source>
  <translation>其尺寸关系过于复杂，无法推导</translation></message>
<message><source>'{}' depends on the data, so every call computes all that it might need</source>
  <translation>'{}' 取决于数据，因此每次调用都会计算所有可能用到的部分</translation></message>
<message><source>blocks of {} do not fit shape {}</source>
  <translation>大小为 {} 的块不适合形状 {}</translation></message>
<message><source>the mapping {} is not supported</source>
  <translation>不支持映射 {}</translation></message>
<message><source>it cannot be normalized in {} groups</source>
  <translation>无法分成 {} 组进行归一化</translation></message>
<message><source>batch norm in float64 is not supported</source>
  <translation>不支持 float64 的批归一化</translation></message>
<message><source>the model was exported in training mode; call eval() on it and export again</source>
  <translation>模型是在训练模式下导出的；请对其调用 eval() 后重新导出</translation></message>
<message><source>it has {} subgraphs, and the first is the model</source>
  <translation>它有 {} 个子图，第一个是模型</translation></message>
<message><source>a vendor's compiler has been over it; open the .tflite that went in</source>
  <translation>它已经过厂商编译器处理；请打开原始的 .tflite</translation></message>
<message><source>'{}' has the element type {}, which is not supported</source>
  <translation>'{}' 的元素类型为 {}，不受支持</translation></message>
<message><source>'{}' is quantized in blocks, which is not supported</source>
  <translation>'{}' 按块量化，不受支持</translation></message>
<message><source>the payload of {} does not show its operators</source>
  <translation>{} 的载荷未显示其算子</translation></message>
<message><source>Lowerdeck cannot compile for {}</source>
  <translation>Lowerdeck 无法为 {} 编译</translation></message>
<message><source>it needs other operators at other sizes, from '{}' on</source>
  <translation>它在其他尺寸下需要其他算子，从“{}”开始</translation></message>
<message><source>'{}' reads a constant whose values depend on the sizes</source>
  <translation>“{}”读取的常量的值取决于尺寸</translation></message>
<message><source>a tensor is {} for smaller inputs, but only {} for the greatest</source>
  <translation>某个张量在较小输入下为 {}，在最大输入下却只有 {}</translation></message>
<message><source>no formula gives the size of output {}</source>
  <translation>没有公式能给出输出 {} 的尺寸</translation></message>
<message><source>it takes {} inputs, not {}</source>
  <translation>它需要 {} 个输入，而不是 {} 个</translation></message>
<message><source>the type of {} must be declared</source>
  <translation>必须声明 {} 的类型</translation></message>
<message><source>weights of shape {} and a bias of shape {} do not fit an input of shape {}</source>
  <translation>形状为 {} 的权重和形状为 {} 的偏置与形状为 {} 的输入不符</translation></message>
<message><source>shapes {} and {} cannot be multiplied</source>
  <translation>形状 {} 和 {} 无法相乘</translation></message>
<message><source>dimensions {} are not an ascending list</source>
  <translation>维度 {} 不是升序列表</translation></message>
<message><source>it takes float32, not {}</source>
  <translation>它需要 float32，而不是 {}</translation></message>
<message><source>it takes {} dimensions, but the input has shape {}</source>
  <translation>它需要 {} 维，但输入形状为 {}</translation></message>
<message><source>shape {} has no dimension {}</source>
  <translation>形状 {} 没有维度 {}</translation></message>
<message><source>the range [{}, {}] is empty</source>
  <translation>范围 [{}, {}] 为空</translation></message>
<message><source>scale {} and the range {} to {} are not valid quantization parameters</source>
  <translation>缩放系数 {} 和范围 {} 至 {} 不是有效的量化参数</translation></message>
<message><source>shapes {} and {} do not broadcast</source>
  <translation>形状 {} 和 {} 无法广播</translation></message>
<message><source>an argument refers to more than its {} inputs</source>
  <translation>某个参数的引用超出了其 {} 个输入</translation></message>
<message><source>it has no result</source>
  <translation>它没有结果</translation></message>
<message><source>shape {} cannot become {}</source>
  <translation>形状 {} 无法变为 {}</translation></message>
<message><source>{} is not an order of the dimensions of shape {}</source>
  <translation>{} 不是形状 {} 各维度的排列</translation></message>
<message><source>a box of {} at {} does not lie in shape {}</source>
  <translation>大小为 {}、起点为 {} 的区域不在形状 {} 之内</translation></message>
<message><source>shape {} cannot be padded by {} and {}</source>
  <translation>形状 {} 无法按 {} 和 {} 填充</translation></message>
<message><source>there is nothing to join</source>
  <translation>没有可拼接的内容</translation></message>
<message><source>{} and {} cannot be joined along dimension {}</source>
  <translation>{} 和 {} 无法沿维度 {} 拼接</translation></message>
<message><source>kernel, stride and dilation must be positive, but one is {}</source>
  <translation>核大小、步幅和膨胀率必须为正，但其中一个为 {}</translation></message>
<message><source>padding cannot be negative</source>
  <translation>填充不能为负</translation></message>
<message><source>a window of {} does not fit into {}</source>
  <translation>大小为 {} 的窗口放不进 {}</translation></message>
<message><source>weights of shape {} in {} groups do not fit an input of shape {}</source>
  <translation>形状为 {}、分 {} 组的权重与形状为 {} 的输入不符</translation></message>
<message><source>a bias of shape {} does not fit {} channels</source>
  <translation>形状为 {} 的偏置与 {} 个通道不符</translation></message>
<message><source>padding {} leaves no output</source>
  <translation>填充 {} 导致没有输出</translation></message>
<message><source>cannot resize to {}</source>
  <translation>无法缩放到 {}</translation></message>
<message><source>only 4-D tensors can be channels-last, not shape {}</source>
  <translation>只有四维张量可以是 channels-last，形状 {} 不可以</translation></message>
<message><source>{} cannot be quantized storage</source>
  <translation>{} 不能用作量化存储类型</translation></message>
<message><source>a tensor of shape {} has no groups of {}</source>
  <translation>形状为 {} 的张量无法按 {} 分组</translation></message>
<message><source>it needs {} scales, not {}</source>
  <translation>它需要 {} 个缩放系数，而不是 {} 个</translation></message>
<message><source>{} is not a usable scale</source>
  <translation>{} 不是可用的缩放系数</translation></message>
<message><source>its content is {}, not {}</source>
  <translation>其内容为 {}，而不是 {}</translation></message>
<message><source>its input has no result {}</source>
  <translation>其输入没有结果 {}</translation></message>
<message><source>a convert cannot change the dim order</source>
  <translation>convert 不能改变维度顺序</translation></message>
<message><source>a reorder cannot convert</source>
  <translation>reorder 不能转换类型</translation></message>
<message><source>it takes {} and yields {} with no convert between</source>
  <translation>它接受 {} 并产生 {}，但中间没有 convert</translation></message>
<message><source>it comes before one of its inputs</source>
  <translation>它位于自己的某个输入之前</translation></message>
<message><source>it takes no inputs</source>
  <translation>它不接受输入</translation></message>
<message><source>its result is {}, not {}</source>
  <translation>其结果为 {}，而不是 {}</translation></message>
<message><source>the graph's inputs are not its input nodes</source>
  <translation>计算图的输入与其输入节点不一致</translation></message>
<message><source>an output is not in the graph</source>
  <translation>某个输出不在计算图中</translation></message>
<message><source>an update names no state</source>
  <translation>某个更新未指定状态</translation></message>
<message><source>a state of {} cannot hold {}</source>
  <translation>{} 类型的状态无法保存 {}</translation></message>
<message><source>%{} = {} is not valid</source>
  <translation>%{} = {} 无效</translation></message>
<message><source>{}, its label or its preprocessing has changed since that run</source>
  <translation>该次运行之后，{} 或其标签、预处理已更改</translation></message>
<message><source>one ran {} samples and the other {}</source>
  <translation>一次运行了 {} 个样本，另一次为 {} 个</translation></message>
<message><source>the data, its labels or its preprocessing differ, first at {}</source>
  <translation>数据、标签或预处理不同，首个差异在 {}</translation></message>
<message><source>their outputs were scored as different tasks</source>
  <translation>两者的输出是按不同任务评分的</translation></message>
<message><source>it kept no answers by sample</source>
  <translation>它未保留逐样本的预测</translation></message>
<message><source>its answers were kept by a newer Lowerdeck</source>
  <translation>其预测由更新版本的 Lowerdeck 保存</translation></message>
<message><source>its answers by sample are damaged</source>
  <translation>其逐样本的预测已损坏</translation></message>
<message><source>most boxes end before they start; if they are offsets from anchors, let the model decode them</source>
  <translation>多数框的终点在起点之前；若它们是相对锚框的偏移量，请让模型自行解码</translation></message>
<message><source>a tensor of shape {} cannot be compared with one of shape {}</source>
  <translation>形状为 {} 的张量无法与形状为 {} 的张量比较</translation></message>
<message><source>it printed no figure, such as 'mAP: 0.5'</source>
  <translation>它没有输出“mAP: 0.5”这样的指标</translation></message>
<message><source>it printed {} for '{}'</source>
  <translation>它为“{1}”输出了 {0}</translation></message>
<message><source>it printed '{}' twice</source>
  <translation>它两次输出了“{}”</translation></message>
<message><source>no shell runs the command, so put what needs '{}' into a script</source>
  <translation>命令不经 shell 运行，请将需要“{}”的部分写入脚本</translation></message>
<message><source>the command has a {} that is never closed</source>
  <translation>命令中有未闭合的 {}</translation></message>
<message><source>the command is empty</source>
  <translation>命令为空</translation></message>
<message><source>it printed an object that is not valid JSON, or that holds NaN</source>
  <translation>它输出的对象不是有效的 JSON，或含有 NaN</translation></message>
<message><source>the float model has not run on these samples</source>
  <translation>浮点模型尚未在这些样本上运行</translation></message>
<message><source>"provenance" must be measured, simulated or estimated, not '{}'</source>
  <translation>"provenance" 必须是 measured、simulated 或 estimated，而不是“{}”</translation></message>
<message><source>"top_k" has the key '{}', which is not a number</source>
  <translation>"top_k" 的键“{}”不是数字</translation></message>
<message><source>"{}" cannot be {}</source>
  <translation>"{}" 不能为 {}</translation></message>
<message><source>"{}" must be an object</source>
  <translation>"{}" 必须是对象</translation></message>
<message><source>a result must be an object</source>
  <translation>结果必须是对象</translation></message>
<message><source>an autoencoder is scored with 0 for normal and 1 for anomalous</source>
  <translation>自编码器评分时以 0 表示正常、1 表示异常</translation></message>
<message><source>no input has the first output's shape</source>
  <translation>没有输入与第一个输出形状相同</translation></message>
<message><source>{} has no label</source>
  <translation>{} 没有标签</translation></message>
<message><source>the program's outputs differ from the model's in number or size</source>
  <translation>程序输出的数量或大小与模型不同</translation></message>
<message><source>the outputs for {} of {} samples hold values that are not numbers</source>
  <translation>{} / {} 个样本的输出含有 NaN</translation></message>
<message><source>on these samples the outputs are far from float's</source>
  <translation>在这些样本上，输出与浮点相差很大</translation></message>
<message><source>the model's class numbers fit the boxes only if they count from {}, and were read so; --first-label settles that</source>
  <translation>模型的类别编号只有从 {} 开始才与检测框相符，已按此读取；可用 --first-label 指定</translation></message>
<message><source>no pixel is labelled with one of the model's classes</source>
  <translation>没有像素的标签属于模型的类别</translation></message>
<message><source>there is no mAP, since no object is labelled</source>
  <translation>没有标注任何目标，因此没有 mAP</translation></message>
<message><source>there is no AUC without both normal and anomalous samples</source>
  <translation>须同时有正常和异常样本才能计算 AUC</translation></message>
<message><source>pixels labelled beyond the model's classes, 0 to {}, do not count; the first is {} in {}</source>
  <translation>标签超出模型类别（0 至 {0}）的像素不计入；首个是 {2} 中的 {1}</translation></message>
<message><source>{} has no target for the first output, {}</source>
  <translation>{} 没有与第一个输出 {} 对应的目标值</translation></message>
<message><source>{} has the token {}, which the model lacks</source>
  <translation>{} 含有模型没有的词元 {}</translation></message>
<message><source>the first output, {}, is not class scores for masks of shape {}</source>
  <translation>第一个输出 {} 不是形状为 {} 的掩码的类别得分</translation></message>
<message><source>the first output, {}, has the shape of no input, so it is no reconstruction</source>
  <translation>第一个输出 {} 与任何输入的形状都不同，因此不是重建结果</translation></message>
<message><source>the first output, {}, has no row for each of {} labels</source>
  <translation>第一个输出 {} 的行无法与 {} 个标签一一对应</translation></message>
<message><source>the labels are classes, not masks</source>
  <translation>标签是类别，而不是掩码</translation></message>
<message><source>the labels are masks of shape {}</source>
  <translation>标签是形状为 {} 的掩码</translation></message>
<message><source>the first output, {}, is not a row of class scores for each label</source>
  <translation>第一个输出 {} 不是每个标签一行的类别得分</translation></message>
<message><source>the first output, {}, is no picture</source>
  <translation>第一个输出 {} 不是图像</translation></message>
<message><source>the first output is empty</source>
  <translation>第一个输出为空</translation></message>
<message><source>the first output, {}, is not rows of class scores</source>
  <translation>第一个输出 {} 不是按行排列的类别得分</translation></message>
<message><source>the first output, {}, is neither a mask nor scores for one</source>
  <translation>第一个输出 {} 既不是掩码，也不是掩码的得分</translation></message>
<message><source>{} has the label {}, but the model's classes are 0 to {}; if labels count from 1, give --first-label 1</source>
  <translation>{} 的标签为 {}，但模型的类别是 0 到 {}；若标签从 1 开始，请给出 --first-label 1</translation></message>
<message><source>{} has the label {}, but the model's classes are 0 to {}</source>
  <translation>{} 的标签为 {}，但模型的类别为 0 至 {}</translation></message>
<message><source>row {} of the batch that starts at {} has the label {}, but the model's classes are 0 to {}</source>
  <translation>从 {1} 开始的批次中，第 {0} 行的标签为 {2}，但模型的类别为 0 至 {3}</translation></message>
<message><source>{} values of {} are not finite</source>
  <translation>有 {} 个值（属于 {}）不是有限值</translation></message>
<message><source>{}% of the decisions in {} change</source>
  <translation>{}% 的判定（属于 {}）发生变化</translation></message>
<message><source>the boxes are at {} dB against float</source>
  <translation>检测框相对浮点为 {} dB</translation></message>
<message><source>{} is at {} dB against float</source>
  <translation>{} 对照浮点为 {} dB</translation></message>
<message><source>the rewrite {} suits nothing that '{}' matches</source>
  <translation>改写 {} 不适用于“{}”匹配的任何节点</translation></message>
<message><source>the rewrite {} went wrong</source>
  <translation>图改写 {} 出错</translation></message>
<message><source>'{}' cannot name metadata: the name is empty or the program uses it</source>
  <translation>“{}”不能用作元数据名称：名称为空或已被程序使用</translation></message>
<message><source>Compiling</source>
  <translation>正在编译</translation></message>
<message><source>it is too little work for a partition of its own</source>
  <translation>工作量太小，不值得单独成为一个分区</translation></message>
<message><source>a partition of its own would change nothing: quantizing does the clamp</source>
  <translation>单独成为分区不会有任何作用：量化已完成限幅</translation></message>
<message><source>a partition of its own would only reshape, which costs nothing on the CPU</source>
  <translation>单独成为分区只会改变形状，而这在 CPU 上没有开销</translation></message>
<message><source>a partition of its own would round floats only to move them</source>
  <translation>单独成为分区会仅为搬运数据而舍入浮点值</translation></message>
<message><source>it clamps to {} to {}, outside the range that it must share with its input</source>
  <translation>它将值限制在 {} 至 {}，超出了必须与输入共用的范围</translation></message>
<message><source>nothing can convert {} to {}</source>
  <translation>无法将 {} 转换为 {}</translation></message>
<message><source>{} runs {} only in float</source>
  <translation>{} 只能以浮点运行 {}</translation></message>
<message><source>{} does not run {} in {}</source>
  <translation>{0} 不能以 {2} 运行 {1}</translation></message>
<message><source>{} does not run {} in float; quantize it</source>
  <translation>{} 不能以浮点运行 {}；请将其量化</translation></message>
<message><source>{} does not run {} in float</source>
  <translation>{} 不能以浮点运行 {}</translation></message>
<message><source>its values reach from {} to {}, too far for fp16</source>
  <translation>其值从 {} 到 {}，超出 fp16 的范围</translation></message>
<message><source>{} cannot run</source>
  <translation>{} 无法运行</translation></message>
<message><source>the recipe keeps it off {}</source>
  <translation>配方指定它不在 {} 上运行</translation></message>
<message><source>it depends on state that another method writes, which calibration does not see</source>
  <translation>它依赖于另一方法写入的状态，而校准看不到该状态</translation></message>
<message><source>the recipe keeps it in float</source>
  <translation>配方指定它保持浮点</translation></message>
<message><source>file header</source>
  <translation>文件头</translation></message>
<message><source>constants for CPU kernels</source>
  <translation>CPU 内核的常量</translation></message>
<message><source>initial contents of states</source>
  <translation>状态的初始内容</translation></message>
<message><source>weights for delegates</source>
  <translation>委托的权重</translation></message>
<message><source>delegates' programs</source>
  <translation>委托的程序</translation></message>
<message><source>methods, values and instructions</source>
  <translation>方法、值和指令</translation></message>
<message><source>segment data that nothing refers to</source>
  <translation>未被引用的段数据</translation></message>
<message><source>alignment padding</source>
  <translation>对齐填充</translation></message>
<message><source>tensor data {} does not exist</source>
  <translation>张量数据 {} 不存在</translation></message>
<message><source>tensor data {} lies outside its segment</source>
  <translation>张量数据 {} 位于其所在段之外</translation></message>
<message><source>it is not an ExecuTorch program</source>
  <translation>它不是 ExecuTorch 程序</translation></message>
<message><source>its format is {}, and only {} is supported</source>
  <translation>其格式为 {}，而目前只支持 {}</translation></message>
<message><source>it is cut short, after {} bytes</source>
  <translation>内容不完整，在 {} 字节后中断</translation></message>
<message><source>segment {} does not exist</source>
  <translation>段 {} 不存在</translation></message>
<message><source>a delegate's program is missing</source>
  <translation>缺少某个委托的程序</translation></message>
<message><source>the program has no method that computes anything</source>
  <translation>程序没有任何执行计算的方法</translation></message>
<message><source>the program has no method '{}'; it has {}</source>
  <translation>程序没有方法“{}”；现有方法为 {}</translation></message>
<message><source>ExecuTorch cannot hold a tensor of shape {}</source>
  <translation>ExecuTorch 无法容纳形状为 {} 的张量</translation></message>
<message><source>a tensor has the impossible shape {}</source>
  <translation>某个张量的形状 {} 无效</translation></message>
<message><source>a tensor {} has too little data</source>
  <translation>某个 {} 张量的数据不足</translation></message>
<message><source>value {} does not exist</source>
  <translation>值 {} 不存在</translation></message>
<message><source>value {} is not an integer</source>
  <translation>值 {} 不是整数</translation></message>
<message><source>cannot look inside delegate {} of '{}'</source>
  <translation>无法查看“{1}”的委托 {0} 的内部</translation></message>
<message><source>kernel {} does not exist</source>
  <translation>内核 {} 不存在</translation></message>
<message><source>delegate {} does not exist</source>
  <translation>委托 {} 不存在</translation></message>
<message><source>instruction {} is of an unknown kind</source>
  <translation>指令 {} 的类型未知</translation></message>
<message><source>its method '{}' is damaged</source>
  <translation>其方法“{}”已损坏</translation></message>
<message><source>it is not an ETDump trace</source>
  <translation>它不是 ETDump 跟踪记录</translation></message>
<message><source>it is cut short, after {} of {} bytes</source>
  <translation>内容不完整，只有 {} / {} 字节</translation></message>
<message><source>it holds no timed inference</source>
  <translation>其中没有已计时的推理</translation></message>
<message><source>the operators inside instruction {} are left out: they add up to more than the whole call, so their clock has another unit</source>
  <translation>已略过指令 {} 内部的算子：其耗时之和超过整个调用，说明其时钟单位不同</translation></message>
<message><source>most of the profile is a delegate's overhead, which includes the tracer's own work and operators too short for the delegate's clock</source>
  <translation>性能数据中大部分是委托的开销，包括跟踪器自身的工作，以及短到委托的时钟无法测量的算子</translation></message>
<message><source>the calibration data holds no samples</source>
  <translation>校准数据中没有样本</translation></message>
<message><source>Calibrating</source>
  <translation>正在校准</translation></message>
<message><source>quantizing needs calibration data</source>
  <translation>量化需要校准数据</translation></message>
<message><source>the result of '{}' has not been calibrated</source>
  <translation>“{}”的结果尚未校准</translation></message>
<message><source>it is part of a division, root or logarithm, where rounding causes large errors</source>
  <translation>它属于除法、开方或对数运算，舍入会造成很大误差</translation></message>
<message><source>its weights are not constant</source>
  <translation>其权重不是常量</translation></message>
<message><source>its values reach from {} to {}, too far for integers</source>
  <translation>其值从 {} 到 {}，跨度过大，无法用整数表示</translation></message>
<message><source>it pads with {}, far outside its input's range</source>
  <translation>它用 {} 填充，远超其输入的范围</translation></message>
<message><source>its input reaches from {} to {}, far beyond its result</source>
  <translation>其输入从 {} 到 {}，远超其结果的范围</translation></message>
<message><source>its weights or bias are not finite in output channel {}</source>
  <translation>其权重或偏置在输出通道 {} 中不是有限值</translation></message>
<message><source>its weights are not finite</source>
  <translation>其权重不是有限值</translation></message>
<message><source>'{}' cannot be quantized</source>
  <translation>“{}”无法量化</translation></message>
<message><source>'{}' cannot be stored as {}: its values reach from {} to {}</source>
  <translation>“{}”无法存储为 {}：其值从 {} 到 {}</translation></message>
<message><source>there is no tensor '{}' to clip; the nearest is '{}'</source>
  <translation>没有可截断的张量“{}”；最接近的是“{}”</translation></message>
<message><source>there is no tensor '{}' to clip</source>
  <translation>没有可截断的张量“{}”</translation></message>
<message><source>'{}' cannot be clipped from {} to {}</source>
  <translation>“{}”无法截断到 {} 至 {}</translation></message>
<message><source>"{}" must be {}, not '{}'</source>
  <translation>"{}" 必须是 {}，而不是“{}”</translation></message>
<message><source>"{}" must be a whole number from 0 up</source>
  <translation>"{}" 必须是非负整数</translation></message>
<message><source>there is no rewrite '{}'; there are {}</source>
  <translation>没有“{}”这种改写；可用的有 {}</translation></message>
<message><source>'{}' matches no node, operator kind or module; the nearest is '{}'</source>
  <translation>“{}”不匹配任何节点、算子类型或模块；最接近的是“{}”</translation></message>
<message><source>'{}' matches no node, operator kind or module</source>
  <translation>“{}”不匹配任何节点、算子类型或模块</translation></message>
<message><source>"{}" must be 16 hexadecimal digits</source>
  <translation>"{}" 必须是 16 位十六进制数字</translation></message>
<message><source>it needs a "location"</source>
  <translation>它需要 "location"</translation></message>
<message><source>it needs a "file"</source>
  <translation>它需要 "file"</translation></message>
<message><source>cannot use the recipe '{}'</source>
  <translation>无法使用配方“{}”</translation></message>
<message><source>cannot save the tuned weights</source>
  <translation>无法保存调优权重</translation></message>
<message><source>'{}' no longer holds the recipe's tuned weights</source>
  <translation>“{}”中已没有配方的调优权重</translation></message>
<message><source>cannot write '{}': JSON cannot hold a name that is not UTF-8, or a number that is not finite</source>
  <translation>无法写入“{}”：JSON 不能包含非 UTF-8 的名称或非有限的数值</translation></message>
<message><source>"{}" must be float, int8, int16, 16a4w, 16a4w-g32, 16a16w, 8da4w, dynamic-int8 or int8-weights, not '{}'</source>
  <translation>"{}" 必须是 float、int8、int16、16a4w、16a4w-g32、16a16w、8da4w、dynamic-int8 或 int8-weights，而不是 '{}'</translation></message>
<message><source>"{}" must be two numbers, the lower one first</source>
  <translation>"{}" 必须是两个数，较小的在前</translation></message>
<message><source>"{}" must be a number, text, true or false</source>
  <translation>"{}" 必须是数字、文本、true 或 false</translation></message>
<message><source>"{}" must be a list</source>
  <translation>"{}" 必须是列表</translation></message>
<message><source>in {} {}</source>
  <translation>在 {} {} 中</translation></message>
<message><source>it needs a "match"</source>
  <translation>它需要 "match"</translation></message>
<message><source>"{}" must be {}</source>
  <translation>"{}" 必须是 {}</translation></message>
<message><source>{} needs {}, not '{}'</source>
  <translation>{} 需要 {}，而不是“{}”</translation></message>
<message><source>Finding where accuracy is lost</source>
  <translation>正在查找精度损失的位置</translation></message>
<message><source>Checking a repair</source>
  <translation>正在检查修复</translation></message>
<message><source>The check, simulated</source>
  <translation>检查结果（模拟）</translation></message>
<message><source>Raised by the repair</source>
  <translation>被修复提高精度的节点</translation></message>
<message><source>Cosine %1 · largest error %2</source>
  <translation>余弦相似度 %1 · 最大误差 %2</translation></message>
<message><source>%1 LSB</source>
  <translation>%1 LSB</translation></message>
<message><source>%1, miscomputed</source>
  <translation>%1，计算有误</translation></message>
<message><source>Layer</source>
  <translation>层</translation></message>
<message><source>This layer only</source>
  <translation>仅此层</translation></message>
<message><source>SNR against float when only this layer is rounded; simulated</source>
  <translation>仅对此层舍入时相对浮点的 SNR；模拟</translation></message>
<message><source>SNR against float, with the error of all layers before it</source>
  <translation>相对浮点的 SNR，含之前所有层的误差</translation></message>
<message><source>The device's values against float</source>
  <translation>设备值与浮点相比</translation></message>
<message><source>Device vs simulation</source>
  <translation>设备对比模拟</translation></message>
<message><source>SNR of the device's values against the simulation's</source>
  <translation>设备的值相对模拟值的 SNR</translation></message>
<message><source>Largest device error</source>
  <translation>设备最大误差</translation></message>
<message><source>Against this layer simulated on the device's own inputs. An LSB is one step of the integer type.</source>
  <translation>对照用设备自身输入模拟的此层。1 LSB 是整数类型的一个步长。</translation></message>
<message><source>Clipped</source>
  <translation>截断</translation></message>
<message><source>Output SNR</source>
  <translation>输出 SNR</translation></message>
<message><source>Of noise</source>
  <translation>噪声占比</translation></message>
<message><source>Classes changed</source>
  <translation>类别变化</translation></message>
<message><source>Check</source>
  <translation>检查项</translation></message>
<message><source>Worst on</source>
  <translation>最差样本</translation></message>
<message><source>Output</source>
  <translation>输出</translation></message>
<message><source>First layer that diverges</source>
  <translation>首个偏差层</translation></message>
<message><source>Met</source>
  <translation>达标</translation></message>
<message><source>Missed</source>
  <translation>未达标</translation></message>
<message><source>%1, which is %2 over %3</source>
  <translation>%1，超出 %2，上限为 %3</translation></message>
<message><source>Planned tensors</source>
  <translation>已规划的张量</translation></message>
<message><source>Scratch of the NPU and of kernels</source>
  <translation>NPU 和内核的暂存区</translation></message>
<message><source>The NPU's fast scratch</source>
  <translation>NPU 的快速暂存区</translation></message>
<message><source>Inputs and outputs outside the plan</source>
  <translation>规划之外的输入和输出</translation></message>
<message><source>The program, which the NPU reads in RAM</source>
  <translation>程序，NPU 从 RAM 中读取</translation></message>
<message><source>Planned tensors in slow RAM</source>
  <translation>慢速 RAM 中已规划的张量</translation></message>
<message><source>The runtime's structures</source>
  <translation>运行时的结构</translation></message>
<message><source>Region</source>
  <translation>区域</translation></message>
<message><source>Slow</source>
  <translation>慢速</translation></message>
<message><source>%1, without the delegate's own</source>
  <translation>%1，不含委托自身所用</translation></message>
<message><source>method pool %1</source>
  <translation>方法池 %1</translation></message>
<message><source>temp pool %1</source>
  <translation>临时池 %1</translation></message>
<message><source>slow RAM %1</source>
  <translation>慢速 RAM %1</translation></message>
<message><source>Flash %1</source>
  <translation>闪存 %1</translation></message>
<message><source>%1 delegated</source>
  <translation>%1已委托</translation></message>
<message><source>1 partition</source>
  <translation>1 个分区</translation></message>
<message numerus="yes"><source>%n partitions</source>
  <translation><numerusform>%n 个分区</numerusform></translation></message>
<message><source>Signature or value</source>
  <translation>签名或值</translation></message>
<message><source>Instructions</source>
  <translation>指令</translation></message>
<message><source>Part of the file</source>
  <translation>文件组成</translation></message>
<message><source>Bytes</source>
  <translation>字节</translation></message>
<message><source>All</source>
  <translation>全部</translation></message>
<message><source>every %1</source>
  <translation>所有 %1</translation></message>
<message><source>delegated</source>
  <translation>已委托</translation></message>
<message><source>scalar</source>
  <translation>标量</translation></message>
<message><source>clipped: %1</source>
  <translation>已截断：%1</translation></message>
<message><source>tuned weights %1</source>
  <translation>调优权重 %1</translation></message>
<message><source>integer I/O</source>
  <translation>整数 I/O</translation></message>
<message><source>%1 ranges</source>
  <translation>%1 范围</translation></message>
<message><source>governor %1</source>
  <translation>调频策略 %1</translation></message>
<message><source>%1 of %2 MHz</source>
  <translation>%1 / %2 MHz</translation></message>
<message><source>%1 to %2 °C</source>
  <translation>%1 至 %2 °C</translation></message>
<message><source>%1 °C</source>
  <translation>%1 °C</translation></message>
<message><source>cores %1</source>
  <translation>核心 %1</translation></message>
<message><source>Median %1 (10th to 90th percentile %2), %3 on %4</source>
  <translation>中位数 %1（第 10 至 90 百分位 %2），在 %4 上%3</translation></message>
<message><source>Runs: %1, after %2 to warm up. Threads: %3</source>
  <translation>运行次数：%1，此前预热 %2 次。线程数：%3</translation></message>
<message><source>Conditions, measured: %1</source>
  <translation>运行条件（实测）：%1</translation></message>
<message><source>Throttled: %1</source>
  <translation>已降频：%1</translation></message>
<message><source>%1: %2, %3</source>
  <translation>%1：%2，%3</translation></message>
<message><source>Sent %1 of program and %2 of data</source>
  <translation>已发送程序 %1、数据 %2</translation></message>
<message><source>%1 + delegate</source>
  <translation>%1 + 委托</translation></message>
<message><source>%1 at %2 MHz</source>
  <translation>%1（%2 MHz）</translation></message>
<message><source>1 step on the CPU</source>
  <translation>CPU 上的 1 个步骤</translation></message>
<message numerus="yes"><source>%n steps on the CPU</source>
  <translation><numerusform>CPU 上的 %n 个步骤</numerusform></translation></message>
<message><source>without %1</source>
  <translation>不含 %1</translation></message>
<message><source>%1 of it for %2</source>
  <translation>其中 %1 用于 %2</translation></message>
<message><source>%1, estimated by %2</source>
  <translation>%1，由 %2 估算</translation></message>
<message><source>%1 cycles · SRAM %2 · flash %3, estimated</source>
  <translation>%1 周期 · SRAM %2 · 闪存 %3（估算）</translation></message>
<message><source>%1 cycles, estimated</source>
  <translation>%1 个周期，估计值</translation></message>
<message><source>%1 ticks</source>
  <translation>%1 个时钟周期</translation></message>
<message><source>The device does not time this operator on its own</source>
  <translation>设备不单独对此算子计时</translation></message>
<message><source>Delegates %1 · CPU %2 · runtime %3</source>
  <translation>委托 %1 · CPU %2 · 运行时 %3</translation></message>
<message><source>Time by operator, with the tracer on</source>
  <translation>各算子耗时（已开启跟踪）</translation></message>
<message><source>Cost by node (estimated by %1)</source>
  <translation>各节点开销（由 %1 估算）</translation></message>
<message><source>▼ worse</source>
  <translation>▼ 变差</translation></message>
<message><source>▲ better</source>
  <translation>▲ 变好</translation></message>
<message><source>Sample</source>
  <translation>样本</translation></message>
<message><source>Now</source>
  <translation>当前</translation></message>
<message><source>Pixels</source>
  <translation>像素</translation></message>
<message><source>%1 (the first %2; all: --by-class)</source>
  <translation>%1（前 %2 个；全部：--by-class）</translation></message>
<message><source>Value</source>
  <translation>值</translation></message>
<message><source>Scores (%1)</source>
  <translation>评分（%1）</translation></message>
<message><source>%1, against the float model (measured with LibTorch)</source>
  <translation>%1，对比浮点模型（用 LibTorch 实测）</translation></message>
<message><source>The mean over all classes; one that is absent scores 0</source>
  <translation>所有类别的平均值；未出现的类别计 0 分</translation></message>
<message><source>The mean over the samples, against their targets</source>
  <translation>各样本相对其目标的平均值</translation></message>
<message><source>The mean over the samples, against float</source>
  <translation>各样本相对浮点的平均值</translation></message>
<message><source>Top-%1</source>
  <translation>Top-%1</translation></message>
<message><source>How often the answer is the label</source>
  <translation>预测与标签一致的比例</translation></message>
<message><source>How often the label is among the %1 best scores</source>
  <translation>标签位于得分前 %1 名的比例</translation></message>
<message><source>mAP</source>
  <translation>mAP</translation></message>
<message><source>COCO's mean average precision, at IoUs from 0.5 to 0.95</source>
  <translation>COCO 的平均精度均值，IoU 从 0.5 到 0.95</translation></message>
<message><source>mAP at 0.5</source>
  <translation>mAP@0.5</translation></message>
<message><source>Mean average precision, at an IoU of 0.5</source>
  <translation>IoU 为 0.5 时的平均精度均值</translation></message>
<message><source>Recall at 1</source>
  <translation>Recall@1</translation></message>
<message><source>How often the nearest other sample has the same label</source>
  <translation>最近的其他样本具有相同标签的比例</translation></message>
<message><source>False accepts</source>
  <translation>误接受</translation></message>
<message><source>Of the clips with no keyword, those taken for one</source>
  <translation>不含关键词的片段中被当作关键词的比例</translation></message>
<message><source>False rejects</source>
  <translation>误拒绝</translation></message>
<message><source>Of the clips with a keyword, those not taken for it</source>
  <translation>含关键词的片段中未被识别为该词的比例</translation></message>
<message><source>PSNR</source>
  <translation>PSNR</translation></message>
<message><source>SSIM</source>
  <translation>SSIM</translation></message>
<message><source>SI-SDR</source>
  <translation>SI-SDR</translation></message>
<message><source>MAE</source>
  <translation>MAE</translation></message>
<message><source>The mean absolute error against the targets</source>
  <translation>相对目标的平均绝对误差</translation></message>
<message><source>RMSE</source>
  <translation>RMSE</translation></message>
<message><source>The root of the mean squared error against the targets</source>
  <translation>相对目标的均方根误差</translation></message>
<message><source>Perplexity</source>
  <translation>困惑度</translation></message>
<message><source>Of each next token of the text; lower is better</source>
  <translation>针对文本的每个下一个词元；越低越好</translation></message>
<message><source>Word error rate</source>
  <translation>词错误率</translation></message>
<message><source>Wrong, missing and extra words, against the transcripts</source>
  <translation>相对于转录文本的错词、漏词和多词</translation></message>
<message><source>Word errors to float</source>
  <translation>相对浮点的词错误</translation></message>
<message><source>Wrong, missing and extra words, against float</source>
  <translation>相对于浮点的错词、漏词和多词</translation></message>
<message><source>Neighbour recall</source>
  <translation>近邻召回率</translation></message>
<message><source>How many of a sample's nearest in float are still its nearest</source>
  <translation>样本在浮点下的近邻中仍为其近邻的比例</translation></message>
<message><source>PSNR to float</source>
  <translation>相对浮点的 PSNR</translation></message>
<message><source>SSIM to float</source>
  <translation>相对浮点的 SSIM</translation></message>
<message><source>SI-SDR to float</source>
  <translation>相对浮点的 SI-SDR</translation></message>
<message><source>Pixel accuracy</source>
  <translation>像素准确率</translation></message>
<message><source>Of all pixels that count</source>
  <translation>基于所有计入的像素</translation></message>
<message><source>Mean pixel accuracy</source>
  <translation>平均像素准确率</translation></message>
<message><source>Mean IoU</source>
  <translation>平均 IoU</translation></message>
<message><source>Mean IoU, present</source>
  <translation>平均 IoU（已出现类别）</translation></message>
<message><source>The mean over the classes in the labels or the answers</source>
  <translation>标签或预测中出现的类别的平均值</translation></message>
<message><source>Class-agnostic IoU</source>
  <translation>类别无关 IoU</translation></message>
<message><source>The mean over the images, with all classes but 0 taken as one</source>
  <translation>各图像的平均值，0 以外的类别视为一类</translation></message>
<message><source>AUC</source>
  <translation>AUC</translation></message>
<message><source>How often an anomaly is reconstructed worse than a normal sample</source>
  <translation>异常样本的重建效果差于正常样本的概率</translation></message>
<message><source>Printed by your scorer</source>
  <translation>由自定义评分程序输出</translation></message>
<message><source>Agreement</source>
  <translation>一致率</translation></message>
<message><source>The same classes, boxes or next tokens as the float model's</source>
  <translation>与浮点模型相同的类别、框或下一个词元</translation></message>
<message><source>Against float, of the worst part of an output</source>
  <translation>对照浮点，取输出中最差的部分</translation></message>
<message><source>Cosine</source>
  <translation>余弦相似度</translation></message>
<message><source>Maximum error</source>
  <translation>最大误差</translation></message>
<message><source>Absolute, against float</source>
  <translation>绝对值，与浮点相比</translation></message>
<message><source>Mean error</source>
  <translation>平均误差</translation></message>
<message><source>Compression</source>
  <translation>压缩比</translation></message>
<message><source>The size of the float weights over that of the program</source>
  <translation>浮点权重大小与程序大小之比</translation></message>
<message><source>Class</source>
  <translation>类别</translation></message>
<message><source>Objects</source>
  <translation>目标数</translation></message>
<message><source>AP</source>
  <translation>AP</translation></message>
<message><source>AP at 0.5</source>
  <translation>AP@0.5</translation></message>
<message><source>In AP</source>
  <translation>按 AP 计</translation></message>
<message><source>No interval: too few samples, or not a score by sample</source>
  <translation>无区间：样本太少，或该评分不按样本计算</translation></message>
<message><source>Where the change would lie on other samples like these, with 95% confidence</source>
  <translation>在其他同类样本上，变化量的 95% 置信区间</translation></message>
<message><source>within noise</source>
  <translation>在噪声范围内</translation></message>
<message><source>Within noise: the interval holds 0</source>
  <translation>在噪声范围内：区间包含 0</translation></message>
<message><source>%1 dB</source>
  <translation>%1 dB</translation></message>
<message><source>no answer</source>
  <translation>无预测</translation></message>
<message><source>normal</source>
  <translation>正常</translation></message>
<message><source>anomalous</source>
  <translation>异常</translation></message>
<message><source>%1 of %2 answers changed</source>
  <translation>%2 个预测中有 %1 个改变</translation></message>
<message><source>%1: %2 for the worse, %3 for the better</source>
  <translation>%1：%2 个变差，%3 个变好</translation></message>
<message><source>95% interval</source>
  <translation>95% 区间</translation></message>
<message><source>Recall</source>
  <translation>召回率</translation></message>
<message><source>IoU</source>
  <translation>IoU</translation></message>
<message><source>In IoU</source>
  <translation>IoU 的变化</translation></message>
<message><source>In recall</source>
  <translation>召回率的变化</translation></message>
<message><source>measured</source>
  <translation>实测</translation></message>
<message><source>simulated</source>
  <translation>仿真</translation></message>
<message><source>estimated</source>
  <translation>估算</translation></message>
<message numerus="yes"><source>%n samples</source>
  <translation><numerusform>%n 个样本</numerusform></translation></message>
<message><source>1 op</source>
  <translation>1 个算子</translation></message>
<message numerus="yes"><source>%n ops</source>
  <translation><numerusform>%n 个算子</numerusform></translation></message>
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
  <translation>%1%</translation></message>
<message><source>Input shapes</source>
  <translation>输入形状</translation></message>
<message><source>Median ms</source>
  <translation>中位数（毫秒）</translation></message>
<message><source>prefill %1 tokens/s</source>
  <translation>预填充 %1 词元/秒</translation></message>
<message><source>decode %1 tokens/s</source>
  <translation>解码 %1 词元/秒</translation></message>
<message><source>By</source>
  <translation>来源</translation></message>
<message><source>run and float</source>
  <translation>运行和浮点</translation></message>
<message><source>run</source>
  <translation>运行</translation></message>
<message><source>float</source>
  <translation>浮点</translation></message>
<message><source>right</source>
  <translation>正确</translation></message>
<message><source>cannot be judged: %1</source>
  <translation>无法评判：%1</translation></message>
<message><source>%1: %2 against float, simulated on %3</source>
  <translation>%1：对照浮点 %2，在 %3 上模拟</translation></message>
<message><source>%1, without the rules for float and the CPU</source>
  <translation>%1，不含浮点和 CPU 规则</translation></message>
<message><source>ranges narrowed: %1</source>
  <translation>收窄的范围：%1</translation></message>
<message><source>layers equalized: %1</source>
  <translation>均衡的层：%1</translation></message>
<message><source>layers rounded: %1</source>
  <translation>重新舍入的层：%1</translation></message>
<message><source>nodes raised: %1</source>
  <translation>提高精度的节点：%1</translation></message>
<message><source>Pooled</source>
  <translation>合并</translation></message>
<message><source>Typical sample</source>
  <translation>典型样本</translation></message>
<message><source>Worst sample</source>
  <translation>最差样本</translation></message>
<message><source>Decisions changed</source>
  <translation>变化的判定</translation></message>
<message><source>Not finite</source>
  <translation>非有限值</translation></message>
<message><source>Of the error, simulated</source>
  <translation>误差占比（模拟）</translation></message>
<message><source>More work, estimated</source>
  <translation>增加的计算量（估算）</translation></message>
<message><source>there is no target '{}'; the targets are {}</source>
  <translation>没有目标“{}”；可用目标有 {}</translation></message>
<message><source>Reading samples</source>
  <translation>正在读取样本</translation></message>
<message><source>Measuring channels</source>
  <translation>正在测量通道</translation></message>
<message><source>Equalizing</source>
  <translation>正在均衡</translation></message>
<message><source>a model that writes to a buffer, as this one does to '{}', cannot be tuned</source>
  <translation>会写入缓冲区的模型无法调优，而此模型会写入“{}”</translation></message>
<message><source>it reads values that are not finite</source>
  <translation>它读到了非有限值</translation></message>
<message><source>'{}' cannot be refined</source>
  <translation>“{}”无法精调</translation></message>
<message><source>it is no layer</source>
  <translation>它不是层</translation></message>
<message><source>it is no matrix</source>
  <translation>它不是矩阵</translation></message>
<message><source>its channels differ</source>
  <translation>其通道不一致</translation></message>
<message><source>the recipe's tuned weights were made for another model or shape; discard them</source>
  <translation>配方的调优权重是为其他模型或形状生成的；请将其丢弃</translation></message>
<message><source>the recipe's tuned weights have not been loaded</source>
  <translation>配方的调优权重尚未加载</translation></message>
<message><source>a tensor has the wrong type, or lies outside the file</source>
  <translation>某个张量类型有误，或位于文件之外</translation></message>
<message><source>a scale is not a positive number</source>
  <translation>某个缩放系数不是正数</translation></message>
<message><source>a layer's scales or bias do not fit its weights</source>
  <translation>某层的缩放系数或偏置与其权重不符</translation></message>
<message><source>it has no header</source>
  <translation>它没有头部</translation></message>
<message><source>its header is damaged: {}</source>
  <translation>其头部已损坏：{}</translation></message>
<message><source>the recipe's tuned weights are missing</source>
  <translation>缺少配方的调优权重</translation></message>
<message><source>'{}' does not hold the tuned weights that the recipe names</source>
  <translation>“{}”中没有配方指定的调优权重</translation></message>
<message><source>Finding sensitive tensors</source>
  <translation>正在查找敏感张量</translation></message>
<message><source>equalizing the channels of {} layers</source>
  <translation>均衡 {} 个层的通道</translation></message>
<message><source>finding sensitive tensors</source>
  <translation>查找敏感张量</translation></message>
<message><source>raising {} nodes to {}, {}% of the model</source>
  <translation>将 {} 个节点提升为 {}，占模型的 {}%</translation></message>
<message><source>the back end would refuse some</source>
  <translation>后端会拒绝其中一部分</translation></message>
<message><source>rounding and bias correction of {} layers</source>
  <translation>对 {} 个层进行舍入和偏置校正</translation></message>
<message><source>Checking on held-back samples</source>
  <translation>正在用留出样本检验</translation></message>
<message><source>refining needs at least {} calibration samples; there are {}</source>
  <translation>精调至少需要 {} 个校准样本；现有 {} 个</translation></message>
<message><source>the training data holds no samples</source>
  <translation>训练数据中没有样本</translation></message>
<message><source>the first output, {}, is not class scores; train by distillation</source>
  <translation>第一个输出 {} 不是类别得分；请用蒸馏方式训练</translation></message>
<message><source>Checking samples</source>
  <translation>正在检查样本</translation></message>
<message><source>{} has no label; train by distillation</source>
  <translation>{} 没有标签；请用蒸馏方式训练</translation></message>
<message><source>the label of {} has the shape {}, which does not fit the output {}</source>
  <translation>{} 的标签形状为 {}，与输出 {} 不符</translation></message>
<message><source>the precision of '{}' has changed since the training was stopped</source>
  <translation>训练停止后，“{}”的精度已更改</translation></message>
<message><source>the loss or its gradient is not finite at step {}</source>
  <translation>第 {} 步的损失或其梯度不是有限值</translation></message>
<message><source>the recipe names no stopped training to resume</source>
  <translation>配方中没有可继续的已停止训练</translation></message>
<message><source>a resumed training keeps its loss, batch size, rate and seed</source>
  <translation>继续训练时须沿用原有的损失函数、批大小、学习率和随机种子</translation></message>
<message><source>the samples are not those that the training began with</source>
  <translation>这些样本与训练开始时的不同</translation></message>
<message><source>the training has taken {} steps already</source>
  <translation>训练已进行 {} 步</translation></message>
<message><source>steps, batch size and rate must be above 0</source>
  <translation>步数、批大小和学习率必须大于 0</translation></message>
<message><source>no layer with float weights is quantized, so there is nothing to train</source>
  <translation>没有带浮点权重的层被量化，无可训练</translation></message>
<message><source>the optimizer's state does not fit its layer</source>
  <translation>优化器的状态与其对应的层不符</translation></message>
<message><source>a gdb device needs the option 'board', which gives its addresses</source>
  <translation>gdb 设备需要选项“board”来提供地址</translation></message>
<message><source>the option 'flash' needs 'project', the folder that it runs in</source>
  <translation>选项“flash”需要“project”，即其工作目录</translation></message>
<message><source>GDB server</source>
  <translation>GDB 服务器</translation></message>
<message><source>none is on the PATH</source>
  <translation>PATH 中没有</translation></message>
<message><source>for a debug probe, install pyOCD, OpenOCD, J-Link's tools or LinkServer</source>
  <translation>如使用调试探针，请安装 pyOCD、OpenOCD、J-Link 工具或 LinkServer</translation></message>
<message><source>Board descriptions</source>
  <translation>开发板描述</translation></message>
<message><source>mend or remove the file</source>
  <translation>请修复或删除该文件</translation></message>
<message><source>QEMU for Cortex-M</source>
  <translation>用于 Cortex-M 的 QEMU</translation></message>
<message><source>not installed</source>
  <translation>未安装</translation></message>
<message><source>Emulated board</source>
  <translation>模拟开发板</translation></message>
<message><source>mend its file</source>
  <translation>请修复其文件</translation></message>
<message><source>Emulated board's firmware</source>
  <translation>模拟开发板的固件</translation></message>
<message><source>join the port's group, usually dialout, and log in again</source>
  <translation>请加入该端口的用户组（通常为 dialout）并重新登录</translation></message>
<message><source>Serial ports</source>
  <translation>串口</translation></message>
<message><source>no USB serial port</source>
  <translation>没有 USB 串口</translation></message>
<message><source>plug in the board's debug port</source>
  <translation>请连接开发板的调试端口</translation></message>
<message><source>Baud rate</source>
  <translation>波特率</translation></message>
<message><source>Of the serial port (default: the board's)</source>
  <translation>串口的波特率（默认：开发板的设置）</translation></message>
<message><source>Firmware</source>
  <translation>固件</translation></message>
<message><source>The runner's ELF file (default: the board's)</source>
  <translation>运行器的 ELF 文件（默认：开发板的设置）</translation></message>
<message><source>Simulator</source>
  <translation>仿真器</translation></message>
<message><source>Its name, if this is no hardware; then no times are taken</source>
  <translation>若不是真实硬件，填写其名称；此时不计时</translation></message>
<message><source>Cortex-M through a GDB server</source>
  <translation>通过 GDB 服务器连接的 Cortex-M</translation></message>
<message><source>Console</source>
  <translation>控制台</translation></message>
<message><source>The board's serial port, or HOST:PORT, for its times</source>
  <translation>开发板的串口或 HOST:PORT，用于获取耗时</translation></message>
<message><source>Reset command</source>
  <translation>复位命令</translation></message>
<message><source>The monitor command that resets and halts (default: reset halt)</source>
  <translation>用于复位并暂停的 monitor 命令（默认：reset halt）</translation></message>
<message><source>Overwrite firmware</source>
  <translation>覆盖固件</translation></message>
<message><source>Agree that runs replace the firmware on this board</source>
  <translation>同意运行时替换此开发板上的固件</translation></message>
<message><source>Firmware with the model compiled in</source>
  <translation>已编入模型的固件</translation></message>
<message><source>Our harness (default), a vendor's demo, or NXP's executorch_modelrunner</source>
  <translation>我们的测试固件（默认）、厂商演示程序或 NXP 的 executorch_modelrunner</translation></message>
<message><source>Project folder</source>
  <translation>项目文件夹</translation></message>
<message><source>The firmware's; the program is exported into its folder 'lowerdeck'</source>
  <translation>固件的项目文件夹；程序将导出到其中的“lowerdeck”文件夹</translation></message>
<message><source>Build and flash</source>
  <translation>构建并烧录</translation></message>
<message><source>A shell command, run in the project folder</source>
  <translation>在项目文件夹中运行的 shell 命令</translation></message>
<message><source>Reuse</source>
  <translation>复用</translation></message>
<message><source>Skip that command if the harness holds the program</source>
  <translation>若测试框架中已有该程序，则跳过此命令</translation></message>
<message><source>Flash time-out</source>
  <translation>烧录超时</translation></message>
<message><source>Seconds that the command may take (default 1800)</source>
  <translation>命令可用的秒数（默认 1800）</translation></message>
<message><source>Emulated Cortex-M, with a simulated NPU</source>
  <translation>仿真的 Cortex-M，带模拟 NPU</translation></message>
<message><source>{}; its console says: {}</source>
  <translation>{}；其控制台输出：{}</translation></message>
<message><source>Building and flashing</source>
  <translation>正在构建并烧录</translation></message>
<message><source>the demo did not finish in {}</source>
  <translation>演示程序未在 {} 内完成</translation></message>
<message><source>the demo did not start in {}; check the baud rate and the board's patterns</source>
  <translation>演示程序未在 {} 内启动；请检查波特率和开发板的匹配模式</translation></message>
<message><source>the board holds another program, of {} bytes instead of {}</source>
  <translation>开发板上是另一个程序，大小为 {} 字节而不是 {} 字节</translation></message>
<message><source>the console does not show which program ran; set the option 'flash'</source>
  <translation>控制台未显示运行的是哪个程序；请设置选项“flash”</translation></message>
<message><source>only its size shows that the board holds this program</source>
  <translation>仅凭大小判断开发板上是此程序</translation></message>
<message><source>nothing is scored, since a demo has its input compiled in; the harness takes samples</source>
  <translation>未评分，因为演示程序的输入已编入固件；测试框架可接收样本</translation></message>
<message><source>nothing is scored, since a demo has its input compiled in (its highest output is number {} of {}); the harness takes samples</source>
  <translation>未评分，因为演示程序的输入已编入固件（其最大的输出是第 {} 号，共 {} 个）；测试框架可接收样本</translation></message>
<message><source>Waiting for the demo</source>
  <translation>正在等待演示程序</translation></message>
<message><source>Press the board's reset button</source>
  <translation>请按开发板的复位键</translation></message>
<message><source>the demo failed</source>
  <translation>演示程序失败</translation></message>
<message><source>there is no latency: the demo printed no time that the board's patterns match</source>
  <translation>没有延迟：演示程序未打印与开发板模式匹配的时间</translation></message>
<message><source>the Ethos-U simulator stopped: {}</source>
  <translation>Ethos-U 模拟器已停止：{}</translation></message>
<message><source>QEMU did not start: {}</source>
  <translation>QEMU 未启动：{}</translation></message>
<message><source>QEMU did not start in {}</source>
  <translation>QEMU 未在 {} 内启动</translation></message>
<message><source>QEMU refused the command {}</source>
  <translation>QEMU 拒绝了命令 {}</translation></message>
<message><source>{} did not answer for {}</source>
  <translation>{} 在 {} 内无响应</translation></message>
<message><source>QEMU is not installed; install your system's package {}</source>
  <translation>QEMU 未安装；请安装系统软件包 {}</translation></message>
<message><source>'{}' is no kernel's name</source>
  <translation>“{}”不是内核名称</translation></message>
<message><source>the firmware of {} has no kernel for {}</source>
  <translation>{} 的固件没有 {} 的内核</translation></message>
<message><source>the program has Vela's memory mode {}, and the firmware of {} takes {}</source>
  <translation>程序使用的 Vela 内存模式为 {}，而 {} 的固件需要 {}</translation></message>
<message><source>the program is for an Ethos-U under Linux; compile it without direct_drive</source>
  <translation>该程序用于 Linux 下的 Ethos-U; 请不带 direct_drive 编译</translation></message>
<message><source>{} sent garbage instead of GDB's remote protocol</source>
  <translation>{} 发来的是乱码，而不是 GDB 远程协议</translation></message>
<message><source>{} cannot read memory at 0x{}</source>
  <translation>{} 无法读取 0x{} 处的内存</translation></message>
<message><source>{} cannot write memory at 0x{}</source>
  <translation>{} 无法写入 0x{} 处的内存</translation></message>
<message><source>{} cannot program the flash at {}</source>
  <translation>{} 无法烧录 {} 处的闪存</translation></message>
<message><source>{} cannot read the register r{} of a 32-bit core</source>
  <translation>{} 无法读取 32 位核心的寄存器 r{}</translation></message>
<message><source>{} cannot write the register r{}</source>
  <translation>{} 无法写入寄存器 r{}</translation></message>
<message><source>{} cannot set a breakpoint at {}</source>
  <translation>{} 无法在 {} 处设置断点</translation></message>
<message><source>{} says that the target has gone</source>
  <translation>{} 报告目标已断开</translation></message>
<message><source>{} cannot run the core</source>
  <translation>{} 无法运行核心</translation></message>
<message><source>{} cannot halt the core</source>
  <translation>{} 无法暂停核心</translation></message>
<message><source>this firmware runs only a program's first method, and '{}' is not</source>
  <translation>此固件只运行程序的第一个方法，而“{}”不是第一个</translation></message>
<message><source>the program keeps state, which is lost as this firmware restarts for each sample; use the harness over serial://</source>
  <translation>程序带有状态，而此固件每个样本都会重启，状态会丢失；请通过 serial:// 使用测试框架</translation></message>
<message><source>the board has {} bytes for {}, and {} are needed</source>
  <translation>开发板有 {} 字节可用于 {}，但需要 {} 字节</translation></message>
<message><source>a run would overwrite the board's firmware; agree to that with `lowerdeck-cli devices allow NAME` for a saved device, or with the option overwrite=yes</source>
  <translation>运行会覆盖开发板的固件; 对已保存的设备请用 `lowerdeck-cli devices allow NAME` 表示同意，或使用选项 overwrite=yes</translation></message>
<message><source>{} is attached to a {}, and {} has a {}; name the right board</source>
  <translation>{} 连接的是 {}，而 {} 搭载的是 {}；请指定正确的开发板</translation></message>
<message><source>{} names no firmware to emulate</source>
  <translation>{} 未指定要模拟的固件</translation></message>
<message><source>the firmware of {} is not installed; `lowerdeck-cli install {}` installs it</source>
  <translation>{} 的固件未安装；可用 `lowerdeck-cli install {}` 安装</translation></message>
<message><source>the board's description puts inputs or outputs into flash; they need RAM</source>
  <translation>开发板描述将输入或输出放在闪存中；它们需要 RAM</translation></message>
<message><source>the program's place in flash must be whole blocks of {} bytes</source>
  <translation>程序在闪存中的区域必须由完整的 {} 字节块组成</translation></message>
<message><source>the board's description stops at '{}', and no firmware has that symbol</source>
  <translation>开发板描述指定在“{}”处停止，但固件中没有该符号</translation></message>
<message><source>{} did not reset and halt the core on '{}' ({}); check the board's power, or set the option 'reset'</source>
  <translation>{} 未能通过 '{}' 复位并暂停内核（{}）; 请检查开发板电源，或设置选项 'reset'</translation></message>
<message><source>the firmware did not finish in {}, and hangs in {}</source>
  <translation>固件未在 {} 内完成，卡在 {}</translation></message>
<message><source>the firmware crashed, in {}</source>
  <translation>固件在 {} 中崩溃</translation></message>
<message><source>the firmware failed</source>
  <translation>固件失败</translation></message>
<message><source>the firmware ended without writing its outputs to {}</source>
  <translation>固件结束时未将输出写入 {}</translation></message>
<message><source>Running samples</source>
  <translation>正在运行样本</translation></message>
<message><source>there is no latency without the board's console; set the option 'console'</source>
  <translation>没有开发板的控制台就无法测量延迟；请设置选项“console”</translation></message>
<message><source>there is no latency: the console gave no time, nor cycles and a clock</source>
  <translation>无延迟数据：控制台既未给出耗时，也未给出周期数和时钟频率</translation></message>
<message><source>Timing</source>
  <translation>正在计时</translation></message>
<message><source>only garbage came from {} for {}; check the baud rate and the cable</source>
  <translation>{} 在 {} 内只发来乱码；请检查波特率和线缆</translation></message>
<message><source>the board hangs in the model, and did not answer for {}</source>
  <translation>开发板卡在模型中，{} 内无响应</translation></message>
<message><source>the harness on {} did not answer for {}</source>
  <translation>{} 上的测试框架在 {} 内无响应</translation></message>
<message><source>the board restarted during the run</source>
  <translation>开发板在运行期间重启</translation></message>
<message><source>the board cannot load the program (ExecuTorch error {})</source>
  <translation>开发板无法加载程序（ExecuTorch 错误 {}）</translation></message>
<message><source>the program failed on the board (ExecuTorch error {})</source>
  <translation>程序在开发板上运行失败（ExecuTorch 错误 {}）</translation></message>
<message><source>the board's method pool of {} bytes is too small; raise MODEL_METHOD_POOL_SIZE</source>
  <translation>开发板的方法池（{} 字节）太小；请增大 MODEL_METHOD_POOL_SIZE</translation></message>
<message><source>the board's temp pool of {} bytes is too small; raise MODEL_TEMP_POOL_SIZE</source>
  <translation>开发板的临时池（{} 字节）太小；请增大 MODEL_TEMP_POOL_SIZE</translation></message>
<message><source>the harness refused a request as ill-formed</source>
  <translation>测试框架因格式有误拒绝了请求</translation></message>
<message><source>the harness sent less than it announced</source>
  <translation>测试框架发送的数据少于其声明的量</translation></message>
<message><source>Fetching the trace</source>
  <translation>正在取回跟踪记录</translation></message>
<message><source>{} frames had to be sent again; the results are not affected</source>
  <translation>有 {} 帧经过重发；结果不受影响</translation></message>
<message><source>the board's firmware has no {} {}</source>
  <translation>开发板的固件没有 {} {}</translation></message>
<message><source>Loading the program</source>
  <translation>正在加载程序</translation></message>
<message><source>there is no latency: the board's counter stands still</source>
  <translation>无延迟数据：开发板的计数器没有计数</translation></message>
<message><source>there is no latency: neither the firmware nor its board gives the clock</source>
  <translation>无延迟数据：固件和开发板均未给出时钟频率</translation></message>
<message><source>the trace's clock runs at about {} Hz, not the {} Hz that the firmware states; the first is used</source>
  <translation>跟踪记录的时钟约为 {} Hz，而不是固件声明的 {} Hz；已采用前者</translation></message>
<message><source>there is no profile: the firmware needs ET_EVENT_TRACER_ENABLED, and a trace buffer of {} bytes</source>
  <translation>无性能数据：固件需要 ET_EVENT_TRACER_ENABLED 和 {} 字节的跟踪缓冲区</translation></message>
<message><source>there is no profile: et_pal_current_ticks stands still</source>
  <translation>没有性能分析：et_pal_current_ticks 不计数</translation></message>
<message><source>the memory at {} does not keep what is written to it; check the board's addresses</source>
  <translation>{} 处的内存无法保持写入的内容；请检查开发板的地址</translation></message>
<message><source>the program is too large for the firmware's buffer</source>
  <translation>程序超出固件缓冲区</translation></message>
<message><source>the firmware refuses the input; NXP's build takes up to 256 KiB</source>
  <translation>固件拒绝该输入; NXP 的版本最多接受 256 KiB</translation></message>
<message><source>the program failed on the board, or its outputs exceed the firmware's buffer</source>
  <translation>程序在开发板上失败，或其输出超出固件缓冲区</translation></message>
<message><source>the board has lost the program; it may have restarted</source>
  <translation>开发板丢失了程序; 它可能已重启</translation></message>
<message><source>the firmware's ExecuTorch cannot read the program</source>
  <translation>固件中的 ExecuTorch 无法读取该程序</translation></message>
<message><source>the program's tensors do not fit the firmware's method pool</source>
  <translation>程序的张量放不进固件的方法内存池</translation></message>
<message><source>the firmware cannot load the method: it may lack a kernel or memory, or have another version of Neutron's software than the converter</source>
  <translation>固件无法加载该方法：可能缺少内核或内存，或其 Neutron 软件版本与转换器不同</translation></message>
<message><source>the firmware gave error {}</source>
  <translation>固件返回错误 {}</translation></message>
<message><source>garbage keeps getting into the frames; check the cable and the baud rate</source>
  <translation>帧中不断出现乱码; 请检查线缆和波特率</translation></message>
<message><source>the firmware's results have another form than those of executorch_modelrunner</source>
  <translation>固件结果的格式与 executorch_modelrunner 不同</translation></message>
<message><source>executorch_modelrunner did not answer on {} for {}; flash it, or reset the board</source>
  <translation>executorch_modelrunner 在 {} 上 {} 内无应答; 请烧录它或复位开发板</translation></message>
<message><source>the board did not answer for {}</source>
  <translation>开发板 {} 内无应答</translation></message>
<message><source>garbage got into an answer, and a program with state cannot run twice</source>
  <translation>应答中出现乱码，而带状态的程序不能重复运行</translation></message>
<message><source>executorch_modelrunner runs only a program's first method</source>
  <translation>executorch_modelrunner 只运行程序的第一个方法</translation></message>
<message><source>executorch_modelrunner takes only a program whose one input is a tensor</source>
  <translation>executorch_modelrunner 只接受唯一输入为张量的程序</translation></message>
<message><source>executorch_modelrunner returns only tensors that have planned memory</source>
  <translation>executorch_modelrunner 只返回已规划内存的张量</translation></message>
<message><source>executorch_modelrunner cannot load a kernel library</source>
  <translation>executorch_modelrunner 无法加载内核库</translation></message>
<message><source>there is no profile: executorch_modelrunner times only whole inferences</source>
  <translation>没有性能分析：executorch_modelrunner 只对整次推理计时</translation></message>
<message><source>executorch_modelrunner needs no flashing; leave out the option 'flash'</source>
  <translation>executorch_modelrunner 无需烧录; 请去掉选项 'flash'</translation></message>
<message><source>the board holds another program; {}</source>
  <translation>开发板上是另一个程序；{}</translation></message>
<message><source>no harness answers (for a vendor's demo, set firmware=demo)</source>
  <translation>测试框架无响应（若是厂商的演示程序，请设置 firmware=demo）</translation></message>
<message><source>the board's harness has version {}, and Lowerdeck's has {}; export it again</source>
  <translation>开发板上的测试框架版本为 {}，而 Lowerdeck 的为 {}；请重新导出</translation></message>
<message><source>the firmware's project folder '{}' does not exist</source>
  <translation>固件的项目文件夹“{}”不存在</translation></message>
<message><source>the flash command did not finish</source>
  <translation>烧录命令未完成</translation></message>
<message><source>the flash command ended with code {}: {}{}</source>
  <translation>烧录命令以代码 {} 结束：{}{}</translation></message>
<message><source>you may not open the serial port '{}'; join its group, usually dialout</source>
  <translation>你无权打开串口“{}”；请加入其用户组（通常为 dialout）</translation></message>
<message><source>cannot open the serial port '{}': {}</source>
  <translation>无法打开串口“{}”：{}</translation></message>
<message><source>there is no serial port '{}'; is the board plugged in?</source>
  <translation>没有串口“{}”；开发板是否已连接？</translation></message>
<message><source>there is no serial port '{}'; these are plugged in: {}</source>
  <translation>没有串口“{}”；已连接的有：{}</translation></message>
<message><source>'{}' is neither a port's path, such as /dev/ttyACM0, nor a host and port</source>
  <translation>“{}”既不是端口路径（如 /dev/ttyACM0），也不是主机和端口</translation></message>
<message><source>{} baud is not one of {}</source>
  <translation>波特率 {} 不在 {} 之列</translation></message>
<message><source>'{}' is not a serial port</source>
  <translation>“{}”不是串口</translation></message>
<message><source>another program is using {}; close its terminal</source>
  <translation>另一个程序正在使用 {}；请关闭其终端</translation></message>
<message><source>cannot set {} to {} baud: {}</source>
  <translation>无法将 {} 的波特率设为 {}：{}</translation></message>
<message><source>'{}' is no host and port, such as localhost:3333</source>
  <translation>“{}”不是主机和端口（如 localhost:3333）</translation></message>
<message><source>cannot reach {} in {}</source>
  <translation>无法在 {1} 内连通 {0}</translation></message>
<message><source>cannot connect to {}: {}</source>
  <translation>无法连接到 {}：{}</translation></message>
<message><source>cannot find the host '{}': {}</source>
  <translation>找不到主机“{}”：{}</translation></message>
<message><source>{} took no data for {}</source>
  <translation>{} 在 {} 内未接收任何数据</translation></message>
<message><source>the connection to {} was lost</source>
  <translation>与 {} 的连接已断开</translation></message>
<message><source>the phone's shell did not answer as Android's does</source>
  <translation>手机 shell 的响应与 Android 的不符</translation></message>
<message><source>Sending the runner</source>
  <translation>正在发送运行器</translation></message>
<message><source>a program that dumps its tensors is not timed</source>
  <translation>转储张量的程序不计时</translation></message>
<message><source>{} saves no intermediate tensors</source>
  <translation>{} 不保存中间张量</translation></message>
<message><source>Looking for the phone</source>
  <translation>正在查找手机</translation></message>
<message><source>cannot run on core {}; the phone's are 0 to {}</source>
  <translation>无法在核心 {} 上运行；手机的核心为 0 至 {}</translation></message>
<message><source>'{}' was built for {}, and the phone runs {}</source>
  <translation>“{}”是为 {} 构建的，而手机运行的是 {}</translation></message>
<message><source>the program was compiled for {}, and the phone has {}</source>
  <translation>程序是为 {} 编译的，而手机搭载的是 {}</translation></message>
<message><source>{} is no port; the highest is 65535</source>
  <translation>{} 不是有效端口；最大为 65535</translation></message>
<message><source>the folder on the phone needs a full path, not '{}'</source>
  <translation>手机上的文件夹需要完整路径，而不是“{}”</translation></message>
<message><source>the debug buffer takes from 1 byte to 2 GB</source>
  <translation>调试缓冲区的大小须为 1 字节至 2 GB</translation></message>
<message><source>'{}' is no SoC with an HTP; `lowerdeck-cli list-targets` lists them</source>
  <translation>“{}”不是带 HTP 的 SoC；可用 `lowerdeck-cli list-targets` 列出</translation></message>
<message><source>a phone needs a runner that was built for it; set the device's option build-folder, or LOWERDECK_ANDROID_BUILD, to your build of ExecuTorch</source>
  <translation>手机需要专为其构建的运行器；请将设备选项 build-folder 或 LOWERDECK_ANDROID_BUILD 设为你的 ExecuTorch 构建目录</translation></message>
<message><source>run `adb kill-server`, and check ANDROID_ADB_SERVER_PORT</source>
  <translation>请运行 `adb kill-server`，并检查 ANDROID_ADB_SERVER_PORT</translation></message>
<message><source>Android runner</source>
  <translation>Android 运行器</translation></message>
<message><source>none is named</source>
  <translation>未指定</translation></message>
<message><source>set LOWERDECK_ANDROID_BUILD to a build for Android; see docs/reference/devices.md</source>
  <translation>请将 LOWERDECK_ANDROID_BUILD 设为 Android 构建目录；参见 docs/reference/devices.md</translation></message>
<message><source>QNN libraries for Android</source>
  <translation>用于 Android 的 QNN 库</translation></message>
<message><source>set QNN_SDK_ROOT to Qualcomm's full QAIRT SDK</source>
  <translation>请将 QNN_SDK_ROOT 设为 Qualcomm 的完整 QAIRT SDK</translation></message>
<message><source>only a phone's HTP needs them</source>
  <translation>只有手机的 HTP 需要它们</translation></message>
<message><source>only Android devices need it</source>
  <translation>只有 Android 设备需要它</translation></message>
<message><source>Android over adb</source>
  <translation>通过 adb 连接的 Android</translation></message>
<message><source>Looking for the simulator</source>
  <translation>正在查找仿真器</translation></message>
<message><source>{} is not installed; {}</source>
  <translation>{} 未安装；{}</translation></message>
<message><source>the program has the memory mode {} and needs {} bytes of fast scratch, and the runner has {}; build the runner with that --memory_mode</source>
  <translation>程序的内存模式为 {}，需要 {} 字节快速暂存区，而运行器只有 {}; 请用该 --memory_mode 构建运行器</translation></message>
<message><source>an FVP needs a runner in the device's option runner or in LOWERDECK_FVP_RUNNER; {}</source>
  <translation>FVP 需要在设备选项 runner 或 LOWERDECK_FVP_RUNNER 中指定运行器；{}</translation></message>
<message><source>'{}' was built for {}, not for a Cortex-M; {}</source>
  <translation>“{}”是为 {} 而不是 Cortex-M 构建的；{}</translation></message>
<message><source>'{}' cannot read a program from a file; {}</source>
  <translation>“{}”无法从文件读取程序；{}</translation></message>
<message><source>the FVP did not finish a sample within {} s; a large program needs a higher timeout</source>
  <translation>FVP 未在 {} 秒内完成一个样本；大型程序需要更大的 timeout</translation></message>
<message><source>the runner repeats an inference on inputs that it may have overwritten; build it without ET_NUM_INFERENCES</source>
  <translation>运行器会用可能已被覆盖的输入重复推理；构建时请勿设置 ET_NUM_INFERENCES</translation></message>
<message><source>the names of {} inputs do not fit on an FVP's command line</source>
  <translation>{} 个输入的名称超出了 FVP 命令行的长度</translation></message>
<message><source>'{}' is no FVP; there are corstone-300, corstone-300-u65 and corstone-320</source>
  <translation>“{}”不是 FVP；可用的有 corstone-300、corstone-300-u65 和 corstone-320</translation></message>
<message><source>there is no {}{}</source>
  <translation>没有 {}{}</translation></message>
<message><source>it is not lowerdeck-runner, qnn_executor_runner, or an executor_runner that has --inputs and --output_file</source>
  <translation>它不是 lowerdeck-runner、qnn_executor_runner，也不是支持 --inputs 和 --output_file 的 executor_runner</translation></message>
<message><source>'{}' holds no executor_runner, lowerdeck-runner or examples/qualcomm/executor_runner/qnn_executor_runner</source>
  <translation>“{}”中没有 executor_runner、lowerdeck-runner 或 examples/qualcomm/executor_runner/qnn_executor_runner</translation></message>
<message><source>cannot use '{}'</source>
  <translation>无法使用“{}”</translation></message>
<message><source>Runner</source>
  <translation>运行器</translation></message>
<message><source>nxp_executor_runner, built from ExecuTorch's examples/nxp/executor_runner</source>
  <translation>由 ExecuTorch 的 examples/nxp/executor_runner 构建的 nxp_executor_runner</translation></message>
<message><source>the program nsys of NXP's package eiq_nsys</source>
  <translation>NXP 的 eiq_nsys 包中的 nsys 程序</translation></message>
<message><source>Configuration</source>
  <translation>配置</translation></message>
<message><source>neutron-imxrt700.ini of ExecuTorch's examples/nxp/executor_runner</source>
  <translation>ExecuTorch 的 examples/nxp/executor_runner 中的 neutron-imxrt700.ini</translation></message>
<message><source>NSYS needs {}; name it in the device's option {}, or in {}</source>
  <translation>NSYS 需要 {}；请在设备选项 {} 或 {} 中指定</translation></message>
<message><source>NXP's NSYS</source>
  <translation>NXP 的 NSYS</translation></message>
<message><source>NSYS simulates {}, not '{}'</source>
  <translation>NSYS 仿真的是 {}，而不是“{}”</translation></message>
<message><source>NXP NSYS</source>
  <translation>NXP NSYS</translation></message>
<message><source>not set up; it runs a finished Neutron program</source>
  <translation>未配置；它用于运行 Neutron 成品程序</translation></message>
<message><source>a variable names no file</source>
  <translation>某个变量未指向文件</translation></message>
<message><source>NXP NSYS simulator</source>
  <translation>NXP NSYS 仿真器</translation></message>
<message><source>'{}' on the phone holds files that are not Lowerdeck's; choose another folder</source>
  <translation>手机上的“{}”含有不属于 Lowerdeck 的文件；请选择其他文件夹</translation></message>
<message><source>cannot write in '{}' on the phone, whose disk may be full: {}</source>
  <translation>无法在手机的“{}”中写入，存储空间可能已满：{}</translation></message>
<message><source>the phone's disk is too full: it has {} of space, and {} are needed</source>
  <translation>手机存储空间不足：剩余 {}，需要 {}</translation></message>
<message><source>garbage got into what was sent to the phone</source>
  <translation>发送到手机的数据中混入了乱码</translation></message>
<message><source>garbage got into the results on their way from the phone</source>
  <translation>结果从手机传回时混入了乱码</translation></message>
<message><source>the phone's disk may be full: its archive of the results is unusable</source>
  <translation>手机存储空间可能已满：其结果归档不可用</translation></message>
<message><source>{} takes and returns tensors alone, and the program has other values</source>
  <translation>{} 只接受和返回张量，而程序含有其他值</translation></message>
<message><source>{} needs a program with an output</source>
  <translation>{} 需要有输出的程序</translation></message>
<message><source>{} needs a program with an input</source>
  <translation>{} 需要有输入的程序</translation></message>
<message><source>{} needs a program whose memory plan holds its inputs and outputs</source>
  <translation>{} 要求程序的内存规划包含其输入和输出</translation></message>
<message><source>{} was killed, perhaps for lack of memory</source>
  <translation>{} 被终止，可能是内存不足</translation></message>
<message><source>{} failed</source>
  <translation>{} 失败</translation></message>
<message><source>{} crashed ({})</source>
  <translation>{} 崩溃（{}）</translation></message>
<message><source>{} exited with code {}</source>
  <translation>{} 以代码 {} 退出</translation></message>
<message><source>the program needs the back end {}, and {} was built without it</source>
  <translation>程序需要后端 {}，而 {} 构建时未包含它</translation></message>
<message><source>{} was built with no kernel for {}</source>
  <translation>{} 构建时未包含 {} 的内核</translation></message>
<message><source>{} runs only a program's first method, which '{}' is not</source>
  <translation>{} 只运行程序的第一个方法，而“{}”不是第一个</translation></message>
<message><source>the program has state, and {} would forget it between samples</source>
  <translation>程序带有状态，而 {} 不会在样本之间保留状态</translation></message>
<message><source>the runner ended without writing output {}</source>
  <translation>运行器结束时未写入输出 {}</translation></message>
<message><source>the runner wrote {} bytes for output {}, which has {}; is the disk full?</source>
  <translation>运行器为输出 {1} 写入了 {0} 字节，而它应有 {2} 字节；磁盘是否已满？</translation></message>
<message><source>Reading the results</source>
  <translation>正在读取结果</translation></message>
<message><source>the QNN libraries are older than the SDK that compiled the program</source>
  <translation>QNN 库比编译此程序的 SDK 旧</translation></message>
<message><source>the intermediate tensors do not fit; raise the device's option debug-bytes</source>
  <translation>中间张量放不下；请增大设备选项 debug-bytes</translation></message>
<message><source>Fetching the results</source>
  <translation>正在取回结果</translation></message>
<message><source>{} cannot be told how many threads to use</source>
  <translation>无法为 {} 指定线程数</translation></message>
<message><source>Sending the program</source>
  <translation>正在发送程序</translation></message>
<message><source>Warming up</source>
  <translation>正在预热</translation></message>
<message><source>{} logs no times; build it with -DEXECUTORCH_ENABLE_LOGGING=ON</source>
  <translation>{} 不记录耗时；请用 -DEXECUTORCH_ENABLE_LOGGING=ON 构建</translation></message>
<message><source>{} does not log each run, so the latency is the mean of {}</source>
  <translation>{} 不逐次记录运行，因此延迟是 {} 次的平均值</translation></message>
<message><source>{} writes no ETDump; build it with -DEXECUTORCH_BUILD_DEVTOOLS=ON -DEXECUTORCH_ENABLE_EVENT_TRACER=ON</source>
  <translation>{} 不写入 ETDump；请用 -DEXECUTORCH_BUILD_DEVTOOLS=ON -DEXECUTORCH_ENABLE_EVENT_TRACER=ON 构建</translation></message>
<message><source>Fetching the intermediate tensors</source>
  <translation>正在取回中间张量</translation></message>
<message><source>{} wrote no {}; it needs the event tracer</source>
  <translation>{} 未写入 {}；它需要事件跟踪器</translation></message>
<message><source>A board's name or file, which gives its chip and memory</source>
  <translation>开发板的名称或文件，用于确定其芯片和内存</translation></message>
<message><source>Cores</source>
  <translation>核心</translation></message>
<message><source>Run on these cores alone, such as 4-7 or 0,2</source>
  <translation>仅在这些核心上运行，如 4-7 或 0,2</translation></message>
<message><source>Threads</source>
  <translation>线程数</translation></message>
<message><source>For the runtime (default: one a core)</source>
  <translation>供运行时使用（默认：每个核心一个）</translation></message>
<message><source>the number of the program's tensor inputs is {}, but a sample has {}</source>
  <translation>程序有 {} 个张量输入，但某个样本有 {} 个</translation></message>
<message><source>input {} of the program takes {} bytes, but the sample has {}</source>
  <translation>程序的输入 {} 需要 {} 字节，但样本有 {} 字节</translation></message>
<message><source>Reach by</source>
  <translation>连接方式</translation></message>
<message><source>The places' resource (default: serial for a microcontroller, else ssh)</source>
  <translation>位置的资源（默认：微控制器用 serial，否则用 ssh）</translation></message>
<message><source>The most to take (default: all that are free)</source>
  <translation>最多占用的数量（默认：全部空闲的）</translation></message>
<message><source>Wait</source>
  <translation>等待</translation></message>
<message><source>Seconds to queue for a board (default 3600)</source>
  <translation>排队等待开发板的秒数（默认 3600）</translation></message>
<message><source>Hold</source>
  <translation>保留</translation></message>
<message><source>Seconds to keep the boards for the next run (default 30)</source>
  <translation>为下次运行保留开发板的秒数（默认 30）</translation></message>
<message><source>Python</source>
  <translation>Python</translation></message>
<message><source>The one that has labgrid (default: that of labgrid-client)</source>
  <translation>装有 labgrid 的那个（默认：labgrid-client 所用的）</translation></message>
<message><source>'{}' should read labgrid://host:port/tag=value, or labgrid:///tag=value</source>
  <translation>'{}' 应为 labgrid://host:port/tag=value 或 labgrid:///tag=value</translation></message>
<message><source>'{}' names no coordinator, and LG_COORDINATOR is not set</source>
  <translation>'{}' 未指明协调器，且未设置 LG_COORDINATOR</translation></message>
<message><source>the option '{}' is not for places that are reached by {}; set 'via'</source>
  <translation>选项 '{}' 不适用于通过 {} 连接的位置; 请设置 'via'</translation></message>
<message><source>install labgrid 25 or later, and put labgrid-client on the PATH</source>
  <translation>请安装 labgrid 25 或更高版本，并将 labgrid-client 加入 PATH</translation></message>
<message><source>only board farms need it</source>
  <translation>只有开发板集群需要它</translation></message>
<message><source>Board farm through labgrid</source>
  <translation>通过 labgrid 使用开发板集群</translation></message>
<message><source>no place with {} is left that works</source>
  <translation>带 {} 的位置已没有可用的</translation></message>
<message><source>on {}</source>
  <translation>在 {} 上</translation></message>
<message><source>{} was left out</source>
  <translation>已排除 {}</translation></message>
<message><source>cannot reach labgrid's coordinator at {}</source>
  <translation>无法连接位于 {} 的 labgrid 协调器</translation></message>
<message><source>'{}' lacks labgrid 25 or later ({}); name another in the option 'python'</source>
  <translation>'{}' 缺少 labgrid 25 或更高版本（{}）; 请在选项 'python' 中另行指定</translation></message>
<message><source>no place at {} has {}</source>
  <translation>{} 上没有带 {} 的位置</translation></message>
<message><source>no place at {} has {}; the tags there are {}</source>
  <translation>{} 上没有带 {} 的位置; 那里的标签有 {}</translation></message>
<message><source>none of {} offers a {} now; check their exporters, and the option 'via'</source>
  <translation>{} 目前都不提供 {}; 请检查其导出器和选项 'via'</translation></message>
<message><source>labgrid failed at {}: {}</source>
  <translation>labgrid 在 {} 失败：{}</translation></message>
<message><source>a farm needs labgrid; put labgrid-client on the PATH, or name its Python in LOWERDECK_LABGRID_PYTHON</source>
  <translation>集群需要 labgrid; 请将 labgrid-client 加入 PATH，或在 LOWERDECK_LABGRID_PYTHON 中指定其 Python</translation></message>
<message><source>Reserving boards</source>
  <translation>正在预留开发板</translation></message>
<message><source>Waiting for a free board</source>
  <translation>正在等待空闲的开发板</translation></message>
<message><source>no place with {} came free in {} s; the option 'wait' allows longer</source>
  <translation>带 {} 的位置在 {} 秒内都未空闲; 选项 'wait' 可延长等待</translation></message>
<message><source>it is not an ELF file</source>
  <translation>它不是 ELF 文件</translation></message>
<message><source>it is not for a 32-bit little-endian Arm core</source>
  <translation>它不适用于 32 位小端序 Arm 核心</translation></message>
<message><source>it holds nothing to load</source>
  <translation>其中没有可加载的内容</translation></message>
<message><source>cannot read the firmware '{}'</source>
  <translation>无法读取固件“{}”</translation></message>
<message><source>'{}' is too large to send</source>
  <translation>“{}”过大，无法发送</translation></message>
<message><source>it is not a tar file</source>
  <translation>它不是 tar 文件</translation></message>
<message><source>{} is set up as {}, with {}, but its chip is {}; choose another board</source>
  <translation>{} 被配置为 {}（搭载 {}），但其芯片是 {}；请选择其他开发板</translation></message>
<message><source>it needs a whole number, not '{}'</source>
  <translation>它需要整数，而不是“{}”</translation></message>
<message><source>it needs true or false, not '{}'</source>
  <translation>它需要 true 或 false，而不是“{}”</translation></message>
<message><source>it needs one of {}, not '{}'</source>
  <translation>它需要 {} 之一，而不是“{}”</translation></message>
<message><source>{} devices have no option '{}'; did you mean '{}'?</source>
  <translation>{} 设备没有选项“{}”；是否指“{}”？</translation></message>
<message><source>{} devices have no option '{}'; they have {}</source>
  <translation>{} 设备没有选项“{}”；可用选项有 {}</translation></message>
<message><source>Seconds of silence that count as a hang (default 120)</source>
  <translation>无响应多少秒视为卡死（默认 120）</translation></message>
<message><source>'{}' is no device's URL; these are: {}</source>
  <translation>“{}”不是设备 URL；有效的有：{}</translation></message>
<message><source>the option '{}' is wrong</source>
  <translation>选项“{}”有误</translation></message>
<message><source>a device needs a name</source>
  <translation>设备需要名称</translation></message>
<message><source>a device's name cannot be a URL, as '{}' is</source>
  <translation>设备名称不能是 URL，而“{}”是 URL</translation></message>
<message><source>there is a device named '{}' already</source>
  <translation>已有名为“{}”的设备</translation></message>
<message><source>'url' is missing</source>
  <translation>缺少“url”</translation></message>
<message><source>'options' must be an object</source>
  <translation>“options”必须是对象</translation></message>
<message><source>the option '{}' must be text or a number</source>
  <translation>选项“{}”必须是文本或数字</translation></message>
<message><source>'devices' must be a list</source>
  <translation>“devices”必须是列表</translation></message>
<message><source>in device {}</source>
  <translation>在设备 {} 中</translation></message>
<message><source>there is no device named '{}'; did you mean '{}'?</source>
  <translation>没有名为“{}”的设备；是否指“{}”？</translation></message>
<message><source>there is no saved device named '{}'; give a URL such as ssh://{}, or one of: {}</source>
  <translation>没有名为“{}”的已保存设备；请给出 URL（如 ssh://{}）或以下之一：{}</translation></message>
<message><source>cannot read the devices in '{}'</source>
  <translation>无法读取“{}”中的设备</translation></message>
<message><source>the program's settings for QNN are damaged</source>
  <translation>程序的 QNN 设置已损坏</translation></message>
<message><source>the program is for another of QNN's back ends than the HTP</source>
  <translation>程序面向的是 HTP 以外的 QNN 后端</translation></message>
<message><source>a phone needs the HTP libraries of Qualcomm's SDK; set QNN_SDK_ROOT, or the device's option qnn-sdk</source>
  <translation>手机需要 Qualcomm SDK 的 HTP 库；请设置 QNN_SDK_ROOT 或设备选项 qnn-sdk</translation></message>
<message><source>{} has an HTP V{}, for which Qualcomm's SDK lacks '{}'</source>
  <translation>{} 搭载 HTP V{}，而 Qualcomm SDK 缺少相应的“{}”</translation></message>
<message><source>libtorch:// takes no address</source>
  <translation>libtorch:// 不接受地址</translation></message>
<message><source>QNN SDK</source>
  <translation>QNN SDK</translation></message>
<message><source>Has the HTP's libraries (default $QNN_SDK_ROOT)</source>
  <translation>包含 HTP 的库（默认 $QNN_SDK_ROOT）</translation></message>
<message><source>SDK platform</source>
  <translation>SDK 平台</translation></message>
<message><source>The folder in the SDK's lib (default: one for Arm Linux)</source>
  <translation>SDK 的 lib 中的文件夹（默认：用于 Arm Linux 的）</translation></message>
<message><source>QNN back end</source>
  <translation>QNN 后端</translation></message>
<message><source>ExecuTorch's library for it, built for the board, unless the runner has it</source>
  <translation>ExecuTorch 为该开发板构建的相应库（运行器已包含时除外）</translation></message>
<message><source>LOWERDECK_RUNNER names no runner</source>
  <translation>LOWERDECK_RUNNER 未指向运行器</translation></message>
<message><source>lowerdeck-runner is not in '{}'; build it, or set LOWERDECK_RUNNER</source>
  <translation>“{}”中没有 lowerdeck-runner；请构建它，或设置 LOWERDECK_RUNNER</translation></message>
<message><source>local:// takes no address</source>
  <translation>local:// 不接受地址</translation></message>
<message><source>cannot run on {} threads; the range is 1 to {}</source>
  <translation>无法用 {} 个线程运行；范围为 1 至 {}</translation></message>
<message><source>cannot make {} runs; the range is 0 to {}</source>
  <translation>无法运行 {} 次；范围为 0 至 {}</translation></message>
<message><source>Starting the runner</source>
  <translation>正在启动运行器</translation></message>
<message><source>the device has too little memory for the program</source>
  <translation>设备内存不足，无法运行此程序</translation></message>
<message><source>cannot load the kernel library '{}'</source>
  <translation>无法加载内核库“{}”</translation></message>
<message><source>the runtime cannot load the program</source>
  <translation>运行时无法加载程序</translation></message>
<message><source>the program needs the back end {}, and the device has only {}</source>
  <translation>程序需要后端 {}，而设备只有 {}</translation></message>
<message><source>the device has no kernel for {}</source>
  <translation>设备没有 {} 的内核</translation></message>
<message><source>the runtime cannot load the method '{}'</source>
  <translation>运行时无法加载方法“{}”</translation></message>
<message><source>input {} of the program is not a tensor, a number or a string</source>
  <translation>程序的输入 {} 不是张量、数值或字符串</translation></message>
<message><source>output {} of the program is not a tensor, a number or a string</source>
  <translation>程序的输出 {} 不是张量、数值或字符串</translation></message>
<message><source>input {} of the program has a dimension {} of at most {}, but the sample has {}</source>
  <translation>程序的输入 {} 的维度 {} 最大为 {}，但样本为 {}</translation></message>
<message><source>the program failed while running</source>
  <translation>程序在运行中失败</translation></message>
<message><source>cannot run on the cores {}; the device has {}, numbered from 0</source>
  <translation>无法在核心 {} 上运行；设备有 {} 个核心，从 0 开始编号</translation></message>
<message><source>cannot write to '{}' on the device</source>
  <translation>无法写入设备上的“{}”</translation></message>
<message><source>a file in '{}' on the device was damaged; deploy again to send it anew</source>
  <translation>设备上“{}”中的某个文件已损坏；请再次部署以重新发送</translation></message>
<message><source>the runner did not understand what it was sent</source>
  <translation>运行器无法理解收到的内容</translation></message>
<message><source>the runtime had an internal error</source>
  <translation>运行时发生内部错误</translation></message>
<message><source>it needs something that this runtime does not support</source>
  <translation>它需要此运行时不支持的功能</translation></message>
<message><source>an argument is invalid</source>
  <translation>某个参数无效</translation></message>
<message><source>a value has the wrong type</source>
  <translation>某个值的类型有误</translation></message>
<message><source>a kernel is missing</source>
  <translation>缺少某个内核</translation></message>
<message><source>something that it refers to is missing</source>
  <translation>它引用的某项内容缺失</translation></message>
<message><source>memory ran out</source>
  <translation>内存耗尽</translation></message>
<message><source>part of it cannot be read</source>
  <translation>部分内容无法读取</translation></message>
<message><source>it is damaged or not an ExecuTorch program</source>
  <translation>它已损坏，或不是 ExecuTorch 程序</translation></message>
<message><source>its weights are in a separate file</source>
  <translation>其权重在单独的文件中</translation></message>
<message><source>a delegate was compiled for another version of its back end</source>
  <translation>某个委托是为其后端的另一版本编译的</translation></message>
<message><source>the runtime gave error {}</source>
  <translation>运行时返回错误 {}</translation></message>
<message><source>the runner sent something that is not part of its protocol</source>
  <translation>运行器发送了不符合其协议的内容</translation></message>
<message><source>the runner was killed, perhaps for lack of memory</source>
  <translation>运行器被终止，可能是内存不足</translation></message>
<message><source>the runner crashed ({})</source>
  <translation>运行器崩溃（{}）</translation></message>
<message><source>the runner speaks version {} of the protocol, and this program version {}</source>
  <translation>运行器使用协议版本 {}，而本程序使用版本 {}</translation></message>
<message><source>the board is '{}', and ExecuTorch ships its runtime for 64-bit Linux on x86 and Arm; build a runner for it, and name that in the option 'runner'</source>
  <translation>开发板为“{}”，而 ExecuTorch 只提供 x86 和 Arm 上 64 位 Linux 的运行时；请为其构建运行器，并在选项“runner”中指定</translation></message>
<message><source>this installation has no runner for '{}'; docs/reference/devices.md says how to build one</source>
  <translation>当前安装没有适用于“{}”的运行器；构建方法见 docs/reference/devices.md</translation></message>
<message><source>Sending a kernel library</source>
  <translation>正在发送内核库</translation></message>
<message><source>Sending the SDK's libraries</source>
  <translation>正在发送 SDK 的库</translation></message>
<message><source>'{}' was built for another processor than that of {} ({})</source>
  <translation>“{}”不是为 {} 的处理器（{}）构建的</translation></message>
<message><source>a command there exited with code {}</source>
  <translation>设备上的某个命令以代码 {} 退出</translation></message>
<message><source>{} answered with something other than a shell would</source>
  <translation>{} 的响应不像来自 shell</translation></message>
<message><source>cannot install the runner in '{}' on {}</source>
  <translation>无法将运行器安装到 {1} 的“{0}”中</translation></message>
<message><source>Installing the runner</source>
  <translation>正在安装运行器</translation></message>
<message><source>the option 'runner' needs a full path or a bare name, not '{}'</source>
  <translation>选项“runner”需要完整路径或不带路径的名称，而不是“{}”</translation></message>
<message><source>'{}' is no list of cores, such as 4-7 or 0,2</source>
  <translation>“{}”不是核心列表（如 4-7 或 0,2）</translation></message>
<message><source>{} gives no outputs, so data cannot be split</source>
  <translation>{} 不返回输出，因此无法分摊数据</translation></message>
<message><source>a program with state must see its samples in order, so they cannot be split</source>
  <translation>带状态的程序必须按顺序处理样本，因此无法分摊</translation></message>
<message><source>data can be split only across identical devices, but {} and {} differ in {}: '{}' and '{}'</source>
  <translation>数据只能在相同的设备间分摊，但 {} 和 {} 的 {} 不同：“{}”与“{}”</translation></message>
<message><source>the link was lost</source>
  <translation>连接已断开</translation></message>
<message><source>cannot send to {}</source>
  <translation>无法发送到 {}</translation></message>
<message><source>cannot write '{}' on {}: {}</source>
  <translation>无法在 {1} 上写入“{0}”：{2}</translation></message>
<message><source>cannot fetch from {}</source>
  <translation>无法从 {} 取回</translation></message>
<message><source>{} did not answer</source>
  <translation>{} 无响应</translation></message>
<message><source>{} sent garbage in place of an answer</source>
  <translation>{} 返回了乱码</translation></message>
<message><source>cannot reach {}</source>
  <translation>无法连通 {}</translation></message>
<message><source>LOWERDECK_ADB names '{}', which is no program</source>
  <translation>LOWERDECK_ADB 指定的“{}”不是程序</translation></message>
<message><source>adb is not installed; install the package adb, or set LOWERDECK_ADB</source>
  <translation>adb 未安装；请安装软件包 adb，或设置 LOWERDECK_ADB</translation></message>
<message><source>cannot reach the adb server</source>
  <translation>无法连通 adb 服务器</translation></message>
<message><source>{} has not allowed this computer; unlock it and accept USB debugging</source>
  <translation>{} 尚未授权本机；请解锁并允许 USB 调试</translation></message>
<message><source>this user may not open {}; add a udev rule for it and join the group plugdev</source>
  <translation>当前用户无权打开 {}；请为其添加 udev 规则并加入 plugdev 组</translation></message>
<message><source>adb lists {} as '{}'; let Android start, or plug it in again</source>
  <translation>adb 显示 {} 的状态为“{}”；请等待 Android 启动，或重新插拔</translation></message>
<message><source>adb sees no phone; attach one and turn on USB debugging</source>
  <translation>adb 未发现手机；请连接手机并开启 USB 调试</translation></message>
<message><source>adb sees several phones; name one of {}</source>
  <translation>adb 发现多部手机；请从 {} 中指定一部</translation></message>
<message><source>adb sees no phone '{}', only {}</source>
  <translation>adb 未发现手机“{}”，只有 {}</translation></message>
<message><source>the account on {} does not run commands: {}</source>
  <translation>{} 上的账户无法运行命令：{}</translation></message>
<message><source>the host key of {} has changed; run `{}` to see why that matters</source>
  <translation>{} 的主机密钥已更改；请运行 `{}` 了解其影响</translation></message>
<message><source>the host key of {} is not known; run `{}` once, and check the key there</source>
  <translation>{} 的主机密钥未知；请运行一次 `{}` 并核对密钥</translation></message>
<message><source>{} accepts none of your keys, and Lowerdeck asks for no password; copy a key there with ssh-copy-id, and unlock it with ssh-add</source>
  <translation>{} 不接受你的任何密钥，且 Lowerdeck 不会询问密码；请用 ssh-copy-id 复制密钥，并用 ssh-add 解锁</translation></message>
<message><source>the connection to {} failed: {}</source>
  <translation>连接 {} 失败：{}</translation></message>
<message><source>'ssh://{}' should read ssh://host, or ssh://user@host:port</source>
  <translation>“ssh://{}”应写作 ssh://host 或 ssh://user@host:port</translation></message>
<message><source>{} did not answer for {} s</source>
  <translation>{} 已 {} 秒无响应</translation></message>
</context>
</TS>
