"""The stand-in converter under the names of the SDK's newer or, on request, older generation."""

from types import SimpleNamespace

import converter

_shared = {"CompilationContext": converter.new_context, "getNeutronTarget": str}
if converter.BEHAVIOUR in ("older", "version 0"):
    neutron_converter = SimpleNamespace(convertModel=converter.convert, **_shared)
else:
    neutron_compiler = SimpleNamespace(compileModel=converter.convert, **_shared)
