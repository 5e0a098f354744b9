"""Packs in a real browser: serving them, comparing with BrowserGym, and going back to real sites."""
