"""Teplitz & Kling on the rule of four."""
