"""A shortened Numba pipeline for functions that are only ever inlined into kernels.

Numba would optimize each one and turn it into machine code that nothing calls, and do so again
for every level of helpers above it. Leaving that to the kernel halves the time to compile.
"""

from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _UnoptimizedLibrary(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class HelperCompiler(Compiler):  # type: ignore[misc]
    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        context = self.state.targetctx  # This compilation's own copy.
        self.state.library = _UnoptimizedLibrary(context.codegen(), "helper")
        # Numba files a compiled function under its entry point, which must be a distinct builtin.
        context.get_executable = lambda *unused: [].copy
