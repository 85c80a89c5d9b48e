<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-lowerdeck-project">
    <comment>Lowerdeck project</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.lowerdeck"/>
  </mime-type>
  <mime-type type="application/x-pytorch-export">
    <comment>Exported PyTorch model</comment>
    <sub-class-of type="application/zip"/>
    <glob pattern="*.pt2"/>
    <glob pattern="*.tflite"/>
    <glob pattern="*.onnx"/>
  </mime-type>
  <mime-type type="application/x-executorch-program">
    <comment>ExecuTorch program</comment>
    <magic><match type="string" offset="4" value="ET12"/></magic>
    <glob pattern="*.pte"/>
  </mime-type>
  <mime-type type="application/x-executorch-trace">
    <comment>ExecuTorch trace</comment>
    <glob pattern="*.etdp"/>
  </mime-type>
</mime-info>
