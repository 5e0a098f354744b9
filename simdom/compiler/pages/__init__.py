"""Routes, templates and transitions to layout programs, drawings and handlers."""
