"""The pack's files: routes, layouts, data and transitions."""
