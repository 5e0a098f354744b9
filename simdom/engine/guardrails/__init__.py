"""The safety rules, as they are enforced in each step."""
