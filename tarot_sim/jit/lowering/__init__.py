"""All that knows the insides of numba and LLVM. Only a compile imports numba."""
