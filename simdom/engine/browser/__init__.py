"""What a browser does: loading pages, clicks, keys, fields, forms, frames and tabs."""
