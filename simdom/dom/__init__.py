"""HTML to a semantic tree, as Chromium and BrowserGym show it."""
