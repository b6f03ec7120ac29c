"""The equity and draw calculator."""
