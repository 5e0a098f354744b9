"""Roles, names, states and boxes as Playwright's own script finds them, apart from Chromium's."""
