"""Writing the page as an observation's text."""
