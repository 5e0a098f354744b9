"""Task templates and their experts, in the site's own words."""
