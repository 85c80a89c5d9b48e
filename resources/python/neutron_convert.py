"""Converts a .tflite file with NXP's eIQ Neutron SDK. It runs in whichever Python has the SDK.

neutron_convert.py IN.tflite OUT.tflite TARGET [OPTION ...]
"""

import importlib
import sys
from pathlib import Path
from typing import Any

SDK_MISSING = 66


def import_sdk() -> Any:
    """The module of either generation. Each is an attribute of the package or a submodule."""
    failures = []
    for name in ("neutron_compiler", "neutron_converter"):
        try:
            package = importlib.import_module("eiq_neutron_sdk")
            return getattr(package, name, None) or importlib.import_module(
                f"eiq_neutron_sdk.{name}"
            )
        except ImportError as error:
            failures.append(str(error))
    print("; ".join(dict.fromkeys(failures)), file=sys.stderr)
    sys.exit(SDK_MISSING)


def main(source: str, result: str, target: str, *switches: str) -> None:
    sdk = import_sdk()
    is_newer = hasattr(sdk, "compileModel")
    context = sdk.CompilationContext()
    context.targetOpts = sdk.getNeutronTarget(target)
    options = context.compilationOpts
    options.minNumOpsPerGraph = 1
    # ExecuTorch's own back end always leaves these two out.
    options.excludeGraphPasses = "HoistSliceAboveTranspose,MergeTranspose"
    options.fetchConstantsToSRAM = "fetch_constants_to_sram" in switches
    options.dumpKernelSelectionCode = "dump_kernel_selection_code" in switches
    if "use_profiling" in switches:
        if not is_newer:
            sys.exit("profiling needs an SDK that has neutron_compiler, and this one is older")
        # What these print is the only link from the NPU's events to the model's operators.
        options.useProfiling = options.verbose = options.dumpMicrocode = True
        options.dumpAfterImport = options.dumpAfterGenerate = "console"
    convert = sdk.compileModel if is_newer else sdk.convertModel
    Path(result).write_bytes(bytes(convert(list(Path(source).read_bytes()), context)))


if __name__ == "__main__":
    main(*sys.argv[1:])
