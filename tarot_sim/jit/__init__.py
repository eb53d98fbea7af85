"""All that knows numba's insides. The layers above write plain Python with its decorators."""
