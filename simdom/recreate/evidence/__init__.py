"""What a recording shows: pages as trees, forms, and what was seen and sent when."""
