"""The tables behind a site, its kinds of page, and what each post does to the rows."""
