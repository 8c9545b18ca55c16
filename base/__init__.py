"""Errors, limits, safe files, and the worker process."""

VERSION = "0.1.0"
