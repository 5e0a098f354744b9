"""The pack language, which is a part of Python, to the interpreter's instructions."""
