<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.lowerdeck.Lowerdeck</id>
  <name>Lowerdeck</name>
  <summary>Put PyTorch models on edge NPUs</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only AND Apache-2.0</project_license>
  <description>
    <p>
      Open an exported model, see which operators are delegated and why the rest are not, toggle
      quantization and placement, and deploy to read accuracy and latency off a chart. The compiler
      writes ExecuTorch programs for XNNPACK, Arm Ethos-U, NXP Neutron and Qualcomm HTP.
    </p>
  </description>
  <launchable type="desktop-id">lowerdeck.desktop</launchable>
  <provides>
    <binary>lowerdeck</binary>
    <binary>lowerdeck-cli</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
