"""Designs: the ways in which a site may look, of which each seed draws one."""
